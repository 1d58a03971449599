"""Gather the texts that a grader sees into the .ts files, and compile those to .qm files.

Run it with the Python of .venv after changing a `tr()` text or a translation. The translations are
model-made. The analyst's screens, the self-test and the connection check are in English only.
"""

import subprocess
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = Path(sysconfig.get_path("scripts"))

ENGLISH_ONLY = (
    "collect/**/*.py",
    "train/**/*.py",
    "plots/*.py",
    "panels/camera/controls.py",
    "measure/*.py",
    "panels/ftnir/explorer.py",
    "reports/injury_card.py",
    "laboratory.py",
    "reports/model_card.py",
    "reports/numeric_card.py",
    "connection_dialog.py",
    "selftest*.py",
)
GRADERS_PLOTS = ("base", "colour_plane", "reflectance", "spectra", "tile_chart")


def sources() -> list[Path]:
    ui = ROOT / "workbench" / "ui"
    left_out = {path for pattern in ENGLISH_ONLY for path in ui.glob(pattern)}
    plots = {ui / "plots" / f"{name}.py" for name in GRADERS_PLOTS}
    return sorted(set(ui.rglob("*.py")) - left_out | plots)


def gather(catalogues: list[Path]) -> None:
    options = ["-locations", "none", "-no-obsolete"]
    subprocess.run(
        [TOOLS / "pyside6-lupdate", *options, *sources(), "-ts", *catalogues], check=True
    )


def main() -> None:
    catalogues = sorted((ROOT / "resources" / "translations").glob("*.ts"))
    gather(catalogues)
    subprocess.run([TOOLS / "pyside6-lrelease", "-nounfinished", *catalogues], check=True)


if __name__ == "__main__":
    main()
