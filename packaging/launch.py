"""Where a bundle's programs begin."""

import os
import sys

from workbench.cli.main import main

# A Windows program without a console has no streams, and libraries take them for granted.
for stream in ("stdout", "stderr"):
    if getattr(sys, stream) is None:
        setattr(sys, stream, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115

# The loader has read its path by now. A file manager that we start must not get our libraries,
# and a second Leafbench must find them for itself.
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
if sys.platform == "linux":
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")

sys.exit(main())
