"""CxF3, the XML exchange format of ISO 17972."""

from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

import numpy as np
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from instruments.errors import FileProblem
from instruments.files.tables import column_name, number
from instruments.readings import Floats, Kind, Origin, Spectrum, Unit

_OBJECTS = "{*}Resources/{*}ObjectCollection/{*}Object"
_SPECIFICATIONS = "{*}Resources/{*}ColorSpecificationCollection/{*}ColorSpecification"


def read_cxf(path: Path, text: str) -> list[Spectrum]:
    """Read every reflectance spectrum. An object's tags become its columns."""
    try:
        root = fromstring(text.lstrip())
    except ParseError as error:
        raise FileProblem(path.name, f"is damaged or cut short ({error})") from error
    except DefusedXmlException as error:
        raise FileProblem(path.name, "defines XML entities, which CxF does not use") from error
    specifications = {element.get("Id"): element for element in root.iterfind(_SPECIFICATIONS)}
    spectra = []
    for sample in root.iterfind(_OBJECTS):
        tags = sample.iterfind("{*}TagCollection/{*}Tag")
        pairs = [*sample.items(), *((tag.get("Name", ""), tag.get("Value", "")) for tag in tags)]
        columns = {column_name(name): value for name, value in pairs}
        measured = sample.findall("{*}ColorValues/{*}ReflectanceSpectrum")
        for element in measured:
            key = element.get("ColorSpecification")
            name = sample.get("Name") or sample.get("Id") or path.name
            name += f" ({key})" if len(measured) > 1 else ""
            specification = specifications.get(key, Element("none"))
            x, y = _points(path, name, element, specification)
            origin = _origin(specification)
            spectra.append(Spectrum(name, x, y, Unit.NM, Kind.REFLECTANCE, origin, columns, path))
    if not spectra and root.find(_OBJECTS + "/{*}ColorValues/{*}EmissiveSpectrum") is not None:
        raise FileProblem(path.name, "holds the spectrum of a lamp or display, not a reflectance")
    return spectra


def _points(
    path: Path, name: str, element: Element, specification: Element
) -> tuple[Floats, Floats]:
    stated_range = specification.find("{*}MeasurementSpec/{*}WavelengthRange")
    axis = ({} if stated_range is None else stated_range.attrib) | element.attrib
    start_nm, step_nm = number(axis.get("StartWL", "")), number(axis.get("Increment", ""))
    if start_nm is None or step_nm is None:
        raise FileProblem(path.name, f'does not state the wavelengths of "{name}"')
    values = [number(word) for word in (element.text or "").split()]
    if None in values or not values:
        raise FileProblem(path.name, f'the spectrum of "{name}" is not a list of numbers')
    return start_nm + step_nm * np.arange(len(values), dtype=float), np.array(values)


def _origin(specification: Element) -> Origin:
    geometry = specification.findtext(".//{*}SphereGeometry", "").strip().lower()
    specular = geometry.removeprefix("specular_")
    return Origin(
        specification.findtext(".//{*}Device/{*}Model", ""),
        specification.findtext(".//{*}Device/{*}SerialNumber", ""),
        {"specular": specular} if specular in ("included", "excluded") else {},
    )
