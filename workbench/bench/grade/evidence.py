"""What a grader is shown beside a verdict: the sample, its readings, and what it resembles."""

from dataclasses import dataclass, field

from instruments.files.photos import load_pixels, thumbnail_jpeg
from instruments.readings import Floats
from workbench.bench.glimpses import xyz_of
from workbench.features.colour import swatch_rgb
from workbench.recipes.model import Finding, Model
from workbench.samples import Sample

Look = tuple[int, ...] | bytes
"""An sRGB colour or a JPEG; empty for what the eye cannot see, such as an infrared spectrum."""

_PHOTO_PX = 400


@dataclass(frozen=True)
class Evidence:
    """`nearest` has the names and looks of the closest training samples of the top two grades."""

    look: Look = b""
    reading_looks: tuple[Look, ...] = ()
    nearest: dict[str, list[tuple[str, Look]]] = field(default_factory=dict)


def evidence_of(model: Model, sample: Sample, finding: Finding) -> Evidence:
    expects, table = model.card.expects, model.table
    light = (expects.illuminant, expects.observer or 2)

    def swatch(xyz: Floats) -> Look:
        return tuple(swatch_rgb(xyz, *light).tolist())

    def colour_in(features: Floats) -> Look:
        if not expects.illuminant:
            return b""
        return swatch(features[[table.feature_names.index(name) for name in "XYZ"]])

    photo = thumbnail_jpeg(load_pixels(sample.photos[0]), _PHOTO_PX) if sample.photos else b""
    if finding.features is None:
        return Evidence(photo)
    readings = [xyz_of(each, *light) for each in sample.spectra if expects.illuminant]
    nearest = {
        grade: [(each.name, each.preview or colour_in(table.vectors[each.position])) for each in of]
        for grade, of in finding.neighbours.items()
    }
    return Evidence(photo or colour_in(finding.features), tuple(map(swatch, readings)), nearest)
