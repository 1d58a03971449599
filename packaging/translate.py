"""Gather the window's texts into the .ts files, and compile those to the .qm files it loads.

Run it with the Python of .venv after changing a `tr()` text or a translation.
"""

import subprocess
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = Path(sysconfig.get_path("scripts"))


def main() -> None:
    sources = sorted((ROOT / "workbench" / "ui").rglob("*.py"))
    catalogues = sorted((ROOT / "resources" / "translations").glob("*.ts"))
    options = ["-locations", "none", "-no-obsolete"]
    subprocess.run([TOOLS / "pyside6-lupdate", *options, *sources, "-ts", *catalogues], check=True)
    subprocess.run([TOOLS / "pyside6-lrelease", "-nounfinished", *catalogues], check=True)


if __name__ == "__main__":
    main()
