"""Where the icons, fonts, translations and grade scales are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel or bundle carries the resources inside the package; a checkout has them beside it.
RESOURCES = (_PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent) / "resources"
