"""The window under Weston, which shows its desktop on an X server that sward is not told of."""
import subprocess
from pathlib import Path
from typing import Any

import numpy as np

from support.desktop import PATIENCE, Desktop, wait_for
from support.program import ProgramTest, psnr

WIDTH, HEIGHT = 480, 320
LEVEL = [[[0, 0], [400, 0], [400, 120], [250, 200], [0, 140]]]
LEVEL_ALONE = ["level.json", "--time", 0, "--set", "view=albedo"]
START = [*LEVEL_ALONE, "--size", f"{WIDTH}x{HEIGHT}"]
DESKTOP_COLOUR = (255, 0, 255)
SETTINGS = """[shell]
background-color=0xffff00ff
panel-position=none
startup-animation=none
close-animation=none
locking=false
"""


class Weston(Desktop):
    """Places are in the X server's pixels."""

    def __init__(self, folder: Path, *words: Any, scale: int) -> None:
        self.scale = scale
        super().__init__(folder, *words, screen=f"{800 * scale}x{600 * scale}")

    def start(self, *words: Any, **options: Any) -> None:
        (self.folder / "weston.ini").write_text(SETTINGS)
        self.x11 = {**self.env, "XDG_RUNTIME_DIR": str(self.folder)}
        self.weston = subprocess.Popen(
            ["weston", "--backend=x11-backend.so", "--use-pixman", "--width=800", "--height=600",
             f"--scale={self.scale}", f"--config={self.folder}/weston.ini", "--socket=wayland-1",
             "--idle-time=0"], env=self.x11, stderr=subprocess.DEVNULL)
        self.env = {**self.x11, "WAYLAND_DISPLAY": "wayland-1"}
        del self.env["DISPLAY"]
        wait_for("Weston", (self.folder / "wayland-1").exists)
        super().start(*words, **options)

    def attach(self) -> None:
        self.ask("stats")
        self.find_window("--class", "Weston")
        # Weston adds up the pointer's moves, so the two must start from one place.
        for place in (799, 599), (0, 0):
            self.do("mousemove", *(self.scale * each for each in place))

    def close(self) -> None:
        self.weston.terminate()
        self.weston.wait()
        super().close()

    def xdotool(self, *words: Any) -> str:
        return subprocess.run(["xdotool", *map(str, words)], env=self.x11, check=True, text=True,
                              capture_output=True, timeout=PATIENCE).stdout

    def clipboard(self) -> str:
        return subprocess.run(["wl-paste", "-n"], env=self.env, capture_output=True, text=True,
                              timeout=PATIENCE).stdout

    def picture(self) -> np.ndarray:
        return self.screen[:, :, 2::-1].astype(int)

    def place(self, width: int, height: int) -> tuple[int, int]:
        """Waits for the window to have that size. It is found by the albedo view's black."""
        def corner() -> Any:
            black = ~self.picture().any(axis=2)
            xs, ys = (np.flatnonzero(black.sum(axis) > 40) for axis in (0, 1))
            return (len(xs) and len(ys) and (np.ptp(xs) + 1, np.ptp(ys) + 1) == (width, height)
                    and (int(xs[0]), int(ys[0])))
        return wait_for(f"a window of {width}x{height}", corner, 0.1)

    def pull(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        """A drag of the frame, which Weston follows only once sward has passed the press on."""
        self.do("mousemove", *start)
        self.do("mousedown", 1)
        self.do("mousemove", (start[0] + end[0]) // 2, (start[1] + end[1]) // 2)
        self.do("mousemove", *end)
        self.do("mouseup", 1)


class Wayland(ProgramTest):
    def open(self, *words: Any, scale: int = 1) -> Weston:
        self.put("level.json", LEVEL)
        w = Weston(self.folder, *words, scale=scale)
        self.addCleanup(w.close)
        w.attach()
        return w

    def check_against_x11(self, scale: int) -> None:
        width, height = WIDTH * scale, HEIGHT * scale
        w = self.open(*START, "--set", "ui.pointer=true", scale=scale)
        left, top = w.place(width, height)
        x11 = Desktop(self.put("x11/level.json", LEVEL).parent, *START, "--size",
                      f"{width}x{height}", "--set", "ui.pointer=true", "--set", f"ui.scale={scale}")
        self.addCleanup(x11.close)
        x11.attach()

        def do_in_both(x: int, y: int, *then: Any) -> None:
            x, y = x // scale * scale, y // scale * scale
            w.do("mousemove", left + x, top + y, *then)
            x11.do("mousemove", x, y, *then)
            wait_for("X11's picture", lambda: psnr(w.picture()[top:top + height, left:left + width],
                                                   x11.screen[:height, :width, 2::-1]) > 60, 0.1)

        for each in w, x11:
            each.tell("set view lit")
        do_in_both(200, 150, "mousedown", 1)
        do_in_both(240, 170, "mouseup", 1)
        do_in_both(240, 170, "click", 4)
        do_in_both(*x11.middle_of("Menu"), "click", 1)
        do_in_both(240, 170, "key", "Escape", "key", "Tab")
        self.assertEqual((w.get("camera.center"), w.get("ui.scale"), w.errors()),
                         (x11.get("camera.center"), str(scale), ""))
        w.xdotool("key", "ctrl+q")
        self.assertEqual(w.program.wait(PATIENCE), 0)

    def test_the_picture_and_the_input_are_as_on_x11(self) -> None:
        self.check_against_x11(1)

    def test_at_scale_2_every_pixel_is_drawn(self) -> None:
        self.check_against_x11(2)

    def test_the_frame_moves_resizes_and_closes_the_window(self) -> None:
        w = self.open(*START)
        x, y = w.place(WIDTH, HEIGHT)
        w.xdotool("keydown", "super")  # the title bar may have been put off the screen
        w.pull((x + 240, y + 160), (300, 220))
        w.xdotool("keyup", "super")
        wait_for("a move", lambda: w.place(WIDTH, HEIGHT) == (60, 60))
        w.pull((120, 50), (160, 70))
        wait_for("a move by the title", lambda: w.place(WIDTH, HEIGHT) == (100, 80))
        w.pull((100 + WIDTH + 3, 80 + HEIGHT + 3), (100 + 603, 80 + 403))
        self.assertEqual(w.place(600, 400), (100, 80))
        w.do("mousemove", 400, 300, "click", 1)  # Weston has given the keyboard to the frame
        w.do("key", "F11")
        wait_for("the full screen", lambda: " 800x600," in w.ask("stats"))
        w.do("key", "F11")
        x, y = w.place(600, 400)
        w.xdotool("mousemove", x + 600 - 16, y - 12, "click", 1)
        self.assertEqual(w.program.wait(PATIENCE), 0)
        w.stop()
        Desktop.start(w, *LEVEL_ALONE)
        w.place(600, 400)

    def test_a_small_desktop_gets_a_window_that_fits(self) -> None:
        w = self.open(*LEVEL_ALONE)
        w.place(800, 560)

    def test_nothing_shows_through_a_picture_with_no_backdrop(self) -> None:
        w = self.open(*START)
        x, y = w.place(WIDTH, HEIGHT)
        w.tell("set backdrop none")
        w.tell("set view lit")
        w.do("mousemove", x + 100, y + 100, "key", "Tab")
        inside = w.picture()[y:y + HEIGHT, x:x + WIDTH]
        self.assertFalse((np.abs(inside - DESKTOP_COLOUR).sum(axis=2) < 150).any())

    def test_typing_and_the_clipboard(self) -> None:
        toy = self.put("toy.frag", "void main() { gl_FragColor = vec4(1.0); }\n")
        w = self.open(toy, "--time", 0, "--size", "640x480")
        w.tell("edit toy.frag:2")
        w.do("mousemove", 0, 0)
        w.do("type", "// Typed")
        w.do("key", "shift+Home", "key", "ctrl+c", "key", "End")
        wait_for("sward's copy", lambda: w.clipboard() == "// Typed")
        copier = subprocess.Popen(["wl-copy", "--foreground", " and pâsted"], env=w.env)
        self.addCleanup(copier.wait)
        self.addCleanup(copier.kill)
        wait_for("the copy", lambda: w.clipboard() == " and pâsted")
        w.do("mousemove", 0, 0)
        w.do("key", "ctrl+v", "key", "ctrl+s")
        wait_for("the save", lambda: "// Typed and pâsted" in toy.read_text())

    def test_work_is_put_aside_when_the_compositor_ends(self) -> None:
        w = self.open(*START)
        x, y = w.place(WIDTH, HEIGHT)
        w.do("key", "x")
        w.do("mousemove", x + WIDTH // 2, y + 80, "click", 1)
        wait_for("the edit", lambda: list(self.state.glob("recovery/*.sward")))
        w.weston.terminate()
        w.program.wait(PATIENCE)
        self.assertTrue((self.folder / "level-unsaved.sward").exists(), w.errors())
