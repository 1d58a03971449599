# Run by bundle.py, which draws the icon first and adds the rest afterwards.
import sys
from pathlib import Path

import contents
import notices
import opencv_blas

root = Path(SPECPATH).parent
analysis = Analysis(
    [str(root / "packaging" / "launch.py")],
    pathex=[str(root)],
    binaries=contents.display_libraries(),
    datas=[(str(root / "resources"), "workbench/resources")],
    hiddenimports=contents.own_modules(root) + contents.IMPORTED_BY_NAME,
    excludes=contents.UNUSED_MODULES,
)
files = contents.pruned(analysis.binaries + analysis.datas)
contents.refuse_gpl(files)
packages = notices.packages_of(analysis.pure + files)
notices.write(Path(DISTPATH, notices.FILE_NAME), packages, files)
files = opencv_blas.shared_with_scipy(files, Path(workpath))
files = contents.with_versions(contents.without_debug_symbols(files), packages)

# Only Windows tells a windowed program from a command line. It is blind to case, hence the suffix.
programs = {"leafbench": True}
if sys.platform == "win32":
    programs["leafbench-window"] = False

modules = PYZ(analysis.pure)
executables = [
    EXE(
        modules,
        analysis.scripts,
        name=name,
        console=console,
        exclude_binaries=True,
        icon=str(Path(DISTPATH, "leafbench.png")) if sys.platform == "win32" else None,
    )
    for name, console in programs.items()
]
COLLECT(*executables, files, name="leafbench")
