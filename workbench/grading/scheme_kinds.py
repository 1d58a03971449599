"""The table of the kinds of scheme. `kind` tells them apart in the record, and never changes."""

from pydantic import TypeAdapter

from workbench.grading.schemes import ClassifierScheme, ModelsScheme, Scheme
from workbench.grading.table import TableScheme

_SCHEMES: TypeAdapter[Scheme] = TypeAdapter(ClassifierScheme | ModelsScheme | TableScheme)


def read_scheme(definition: str) -> Scheme:
    """Return the scheme whose `model_dump_json` this is."""
    return _SCHEMES.validate_json(definition)
