"""The real window as one who has only that: stdin is closed, and controls are found by label."""
import ctypes
import os
import struct
from typing import Any, NamedTuple, Optional

from support.desktop import Desktop, wait_for

CLIENT_MESSAGE, EVENT_BYTES = 33, 192  # Xlib's


class Control(NamedTuple):
    group: str
    kind: str
    box: tuple[int, ...]
    states: list[str]
    label: str

    @property
    def middle(self) -> tuple[int, int]:
        return self.box[0] + self.box[2] // 2, self.box[1] + self.box[3] // 2


class User(Desktop):
    def start(self, *words: Any, **options: Any) -> None:
        self.list = self.folder / ".controls"
        self.list.unlink(missing_ok=True)
        self.env["SWARD_CONTROLS"] = str(self.list)
        super().start(*words, preexec_fn=lambda: os.close(0), **options)

    def attach(self) -> None:
        wait_for("the first frame", self.controls)
        self.find_window()

    def restart(self, *words: Any) -> None:
        self.stop()
        self.start(*words)
        self.attach()

    def controls(self) -> list[Control]:
        text = self.list.read_text(errors="replace") if self.list.exists() else ""
        return [Control(group, kind, tuple(map(int, box.split())), states.split(","), label)
                for group, kind, box, states, label in
                (line.split("\t") for line in text.split("\n")[:-1])]

    def find(self, name: str) -> Optional[Control]:
        """`name` is a label, or "group:label"."""
        return next((c for c in self.controls() if name in (c.label, f"{c.group}:{c.label}") and
                     "blocked" not in c.states and c.kind not in ("surface", "text")), None)

    def control(self, name: str) -> Control:
        def look() -> Optional[Control]:
            assert self.program.poll() is None, "the program has ended"
            return self.find(name)
        try:
            return wait_for(name, look)
        except AssertionError as failure:
            labels = [c.label for c in self.controls()]
            raise AssertionError(f"{failure}: {self.errors()} {labels}") from None

    def click(self, *names: str) -> None:
        """Each a little apart from the last, since two in one place would be a double click."""
        for name in names:
            x, y = self.control(name).middle
            self.nudge = 2 if getattr(self, "nudge", 0) < 0 else -2
            self.xdotool("mousemove", x + self.nudge, y, "click", 1)

    def type(self, field: str, text: str) -> None:
        self.control(field)
        self.xdotool("type", "--", text)

    def title(self) -> str:
        return self.xdotool("getwindowname", self.window).strip()

    def wait_for_title(self, end: str) -> None:
        wait_for(f"a title that ends with {end!r}", lambda: self.title().endswith(end))

    def press_close_button(self) -> None:
        """Sends what a window manager would, since the server has none."""
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(x11.XOpenDisplay(self.env["DISPLAY"].encode()))
        protocols, delete = (x11.XInternAtom(display, name, 0)
                             for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
        message = struct.pack("iLiPLLil", CLIENT_MESSAGE, 0, 1, 0, int(self.window), protocols, 32,
                              delete)
        x11.XSendEvent(display, ctypes.c_ulong(int(self.window)), 0, ctypes.c_long(0),
                       message.ljust(EVENT_BYTES, b"\0"))
        x11.XCloseDisplay(display)
