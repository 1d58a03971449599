"""CxF3, the XML exchange format of ISO 17972."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

import numpy as np
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from instruments.files.stored import NO_SPECTRAL_DATA, Stored, Unreadable
from instruments.files.tables import column_name, number
from instruments.readings import Floats, Kind, Unit

_OBJECTS = "{*}Resources/{*}ObjectCollection/{*}Object"
_SPECIFICATIONS = "{*}Resources/{*}ColorSpecificationCollection/{*}ColorSpecification"


def recognises(head: bytes) -> bool:
    return bool(re.search(rb"<(\w+:)?cxf[\s>]", head))


def read(text: str) -> Iterator[Stored]:
    """Read every reflectance spectrum. An object's tags become its columns."""
    try:
        root = fromstring(text.lstrip())
    except ParseError as error:
        raise Unreadable(f"is damaged or cut short ({error})") from error
    except DefusedXmlException as error:
        raise Unreadable("defines XML entities, which CxF does not use") from error
    specifications = {element.get("Id"): element for element in root.iterfind(_SPECIFICATIONS)}
    spectra = []
    for sample in root.iterfind(_OBJECTS):
        tags = sample.iterfind("{*}TagCollection/{*}Tag")
        pairs = [*sample.items(), *((tag.get("Name", ""), tag.get("Value", "")) for tag in tags)]
        columns = tuple({column_name(name): value for name, value in pairs}.items())
        measured = sample.findall("{*}ColorValues/{*}ReflectanceSpectrum")
        for element in measured:
            key = element.get("ColorSpecification")
            name = sample.get("Name") or sample.get("Id", "")
            name += f" ({key})" if name and len(measured) > 1 else ""
            specification = specifications.get(key, Element("none"))
            x, y = _points(name, element, specification)
            spectrum = Stored(x, y, Unit.NM, Kind.REFLECTANCE, name=name, columns=columns)
            spectra.append(_with_origin(spectrum, specification))
    if not spectra and root.find(_OBJECTS + "/{*}ColorValues/{*}EmissiveSpectrum") is not None:
        raise Unreadable("holds the spectrum of a lamp or display, not a reflectance")
    if not spectra:
        raise Unreadable(NO_SPECTRAL_DATA)
    yield from spectra


def _points(name: str, element: Element, specification: Element) -> tuple[Floats, Floats]:
    stated_range = specification.find("{*}MeasurementSpec/{*}WavelengthRange")
    axis = ({} if stated_range is None else stated_range.attrib) | element.attrib
    start_nm, step_nm = number(axis.get("StartWL", "")), number(axis.get("Increment", ""))
    if start_nm is None or step_nm is None:
        raise Unreadable(f'does not state the wavelengths of "{name}"')
    values = [number(word) for word in (element.text or "").split()]
    if None in values or not values:
        raise Unreadable(f'the spectrum of "{name}" is not a list of numbers')
    return start_nm + step_nm * np.arange(len(values), dtype=float), np.array(values)


def _with_origin(spectrum: Stored, specification: Element) -> Stored:
    geometry = specification.findtext(".//{*}SphereGeometry", "").strip().lower()
    specular = geometry.removeprefix("specular_")
    return spectrum._replace(
        instrument=specification.findtext(".//{*}Device/{*}Model", ""),
        serial=specification.findtext(".//{*}Device/{*}SerialNumber", ""),
        settings=(("specular", specular),) if specular in ("included", "excluded") else (),
    )
