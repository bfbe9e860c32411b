"""Finding out whether a window can open, before Qt aborts the process over it."""

import ctypes
import os
import sys
from collections.abc import Callable, Mapping

# Each library that Qt's wheels expect of the system, with its Debian and Ubuntu package.
_ALWAYS = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb.so.1": "libxcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
_WITHOUT_WINDOW = "The command-line verbs work without one: see `ropewright --help`."


def _can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _x_server_answers(display: str) -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(os.fsencode(display), None))
    failed = xcb.xcb_connection_has_error(connection)
    if failed:
        xcb.xcb_disconnect(connection)
    # A good connection stays open, since a bare X server resets when its last client leaves.
    return not failed


def library_fault(*, x11: bool, can_load: Callable[[str], bool] = _can_load) -> str | None:
    needed = _ALWAYS | _X11 if x11 else _ALWAYS
    missing = [package for library, package in needed.items() if sys.platform == "linux" and not can_load(library)]
    if not missing:
        return None
    advice = "On Debian or Ubuntu, install them with:"
    return f"Qt needs system libraries that are missing. {advice}\n\n    sudo apt-get install {' '.join(missing)}\n"


def display_fault(
    environment: Mapping[str, str] = os.environ, can_load: Callable[[str], bool] = _can_load
) -> str | None:
    """Say why the editor cannot open a window and what to do about it, or return None."""
    if sys.platform != "linux":
        return None
    platform = environment.get("QT_QPA_PLATFORM") or ("wayland" if environment.get("WAYLAND_DISPLAY") else "xcb")
    x11, display = platform.startswith("xcb"), environment.get("DISPLAY")
    if x11 and not display:
        return f"there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set. {_WITHOUT_WINDOW}"
    if fault := library_fault(x11=x11, can_load=can_load):
        return fault
    if x11 and display and not _x_server_answers(display):
        return f"there is no display: nothing answers at DISPLAY={display}. {_WITHOUT_WINDOW}"
    return None
