"""The bundle's `ropewright` program."""

import os
import sys
from collections.abc import MutableMapping


def restore_environment(environment: MutableMapping[str, str]) -> None:
    """Undo what PyInstaller has set, which would make a browser load our libraries in place of its own.

    This process has read it already. The solver's, which finds no trace of it, sets it up again for itself.
    """
    for name in list(environment):
        if name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH") or name.startswith("_PYI_"):
            del environment[name]
    if "LD_LIBRARY_PATH_ORIG" in environment:
        environment["LD_LIBRARY_PATH"] = environment.pop("LD_LIBRARY_PATH_ORIG")


if __name__ == "__main__":
    restore_environment(os.environ)
    from ropewright_editor.cli import main

    sys.exit(main())
