"""What the bundle carries, and what it leaves out."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).resolve().parents[1]
SOURCE_ROOTS = (ROOT / "core", ROOT / "editor")
MOST_BYTES = 195_000_000

Entry = tuple[str, str, str]  # as PyInstaller lists a file: its place in the bundle, its source and its type

UNUSED_MODULES = (
    *(f"PySide6.Qt{name}" for name in ("DBus", "Network", "PrintSupport", "Qml", "Quick", "UiTools")),
    *(f"numpy.{name}" for name in ("f2py", "fft", "polynomial", "random", "testing")),
    *(f"pyqtgraph.{name}" for name in ("examples", "jupyter", "opengl")),
    # Images are PNG, JPEG, GIF or WebP, and Pillow draws no text and shows no window.
    *(
        f"PIL.{name}"
        for name in ("_avif", "_imagingft", "_imagingmorph", "_imagingtk", "AvifImagePlugin", "ImageQt", "ImageTk")
    ),
    # Libraries import these if they are there, as they are once the tests have been set up.
    *("_pytest", "hypothesis", "matplotlib", "mypy", "pygments", "pytest", "scipy", "setuptools", "yaml"),
    *("curses", "readline", "sqlite3", "ssl", "tkinter"),
    "_hashlib",  # it would bring OpenSSL, and hashlib has its own SHA-256
)
# These hold debugging symbols. Stripping can break a library that was patched to go into its wheel.
STRIPPED = ("libpython*", "**/lib-dynload/*.so", "pathops/*.so", "backports/**/*.so")
_PLUGIN = re.compile(
    r"platforms/libq(xcb|wayland|offscreen)|platformthemes/libqxdgdesktopportal|platforminputcontexts/lib(compose|ibus)"
    r"|imageformats/libq(?!pdf)|iconengines/|xcbglintegrations/|wayland-(?!.*-server)"
)
# Every desktop has these, and its graphics drivers, fonts and settings work only with its own versions.
_OF_THE_DESKTOP = re.compile(
    r"lib(stdc\+\+|gcc_s|z|X11|X11-xcb|xcb|fontconfig|freetype|dbus-1|g(lib|thread|object|io)-2\.0|wayland-\w+)\.so"
)


def data_files() -> Iterator[tuple[Path, PurePosixPath]]:
    """Each with its folder in the bundle. The web export translates the rules' source, so that is data too."""
    translated = {file for name in ("_sim", "_scene", "_play") for file in (ROOT / "core/ropewright" / name).rglob("*")}
    places = {root: PurePosixPath() for root in SOURCE_ROOTS}
    places |= {ROOT / name: PurePosixPath("ropewright_editor/data", name) for name in ("levels", "resources")}
    for root, place in places.items():
        for file in sorted(root.rglob("*")):
            is_code = file.suffix == ".pyc" or (file.suffix == ".py" and file not in translated)
            if file.is_file() and not is_code:
                yield file, place / file.parent.relative_to(root)


def _is_unused(place: str) -> bool:
    if plugin := place.partition("PySide6/Qt/plugins/")[2]:
        return not _PLUGIN.match(plugin)
    is_of_the_build = ".dist-info/" in place and not place.endswith("/METADATA")  # it may name the builder's folders
    return is_of_the_build or place.startswith(("PySide6/Qt/translations/", "pyqtgraph/icons/peegee/"))


def pruned(entries: Iterable[Entry], needs_of: Callable[[str], list[str]]) -> list[Entry]:
    """Without unused plugins, and without the libraries that only they or the desktop's own would load."""
    kept = [entry for entry in entries if not _is_unused(entry[0])]
    libraries: dict[str, str] = {}
    waiting = []
    for place, source, kind in kept:
        name = PurePosixPath(place).name
        if kind == "BINARY" and name.startswith("lib") and not ("/plugins/" in place or name.startswith("libpython")):
            libraries[name] = source
        elif kind in ("BINARY", "EXTENSION"):
            waiting.append(source)
    while waiting:
        needed = (name for name in needs_of(waiting.pop()) if not _OF_THE_DESKTOP.match(name))
        waiting += [libraries.pop(name) for name in needed if name in libraries]
    kept = [entry for entry in kept if PurePosixPath(entry[0]).name not in libraries]
    places = {place for place, _, _ in kept}
    return [(place, source, kind) for place, source, kind in kept if kind != "SYMLINK" or source in places]
