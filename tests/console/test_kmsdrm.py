"""The bare console of a Linux under qemu, where the user pi starts sward as on a Raspberry Pi."""
import json
import re
import tempfile
from pathlib import Path
from typing import Any, Callable

import numpy as np

from support.desktop import Desktop, wait_for
from support.guest import PATIENCE, Guest
from support.program import ProgramTest, psnr, sets

WIDTH, HEIGHT = 800, 480  # the Pi's own display
RED = (255, 0, 0)
LEVEL = [[[0, 0], [400, 0], [400, 120], [250, 200], [0, 140]]]
SQUARE = [[[0, 0], [100, 0], [100, 100], [0, 100]]]

# It covers 200 pixels each way in the middle of the screen.
RED_SQUARE = " ".join(["square.json --time 0 --grass red.ppm --fill red.ppm",
                       *sets({"view": "albedo", "border.outset": 0, "camera.zoom": 2})])


class BareConsole(ProgramTest):
    guest: Guest

    @classmethod
    def setUpClass(cls) -> None:
        home = tempfile.TemporaryDirectory(prefix="sward-guest-")
        cls.addClassCleanup(home.cleanup)
        folder = Path(home.name)
        (folder / "level.json").write_text(json.dumps(LEVEL))
        (folder / "square.json").write_text(json.dumps(SQUARE))
        (folder / "red.ppm").write_text("P3 1 1 255 255 0 0\n")
        cls.guest = Guest(folder, WIDTH, HEIGHT)
        cls.addClassCleanup(cls.guest.close)
        cls.guest.wait_for_boot()

    def setUp(self) -> None:
        super().setUp()
        self.guest.run("kill -9 $(pidof sward); chvt 1; rm -rf /tmp/controls /tmp/state *-unsaved*")
        self.enter("clear")
        self.wait("an empty screen", lambda: self.guest.text() == "$")

    def wait(self, what: str, condition: Callable[[], Any]) -> Any:
        try:
            return wait_for(what, condition, 0.2, PATIENCE)
        except AssertionError as failure:
            raise AssertionError(f"{failure}; the terminal has: {self.guest.text()}") from None

    def enter(self, command: str, terminal: int = 1) -> None:
        """The guest's shell can miss keys that come just after its prompt."""
        self.wait(command, lambda: self.guest.text(terminal).endswith(f"$ {command}") or
                  self.guest.press("ctrl+u") or self.guest.type(command))
        self.guest.press("ret")

    def start(self, words: str) -> None:
        self.guest.run(f"echo 'sward {words}; echo status=$?' >go")
        self.enter("sh go")
        self.box("Menu")

    def controls(self) -> list[list[str]]:
        return [line.split("\t") for line in
                self.guest.run("cat /tmp/controls 2>/dev/null").splitlines()]

    def box(self, label: str) -> list[int]:
        found = self.wait(label, lambda: [row for row in self.controls() if row[4:] == [label]])
        return [int(number) for number in found[0][2].split()]

    def point_at(self, x: int, y: int) -> None:
        self.guest.move(-WIDTH, -HEIGHT)
        self.guest.move(x, y)

    def click(self, label: str) -> None:
        x, y, width, height = self.box(label)
        self.point_at(x + width // 2, y + height // 2)
        self.guest.click()

    def wait_for_pixel(self, x: int, y: int, colour: tuple[int, ...]) -> None:
        self.wait(f"{colour} at {x},{y}", lambda: tuple(self.guest.screen()[y, x]) == colour)

    def wait_for_terminal(self, name: str) -> None:
        self.wait(name, lambda: self.guest.run("cat /sys/class/tty/tty0/active") == name)

    def check_shell(self, before: str, terminal: int = 1) -> None:
        """That it is on the screen, takes keys, and has been given no others."""
        self.wait(before, lambda: self.guest.text(terminal).endswith(before))
        self.enter("echo back", terminal)
        self.wait("the shell", lambda: self.guest.text(terminal).endswith("back $"))
        self.assertTrue(self.guest.text(terminal).endswith(f"{before} echo back back $"),
                        self.guest.text(terminal))
        self.wait("grey text", lambda: not np.ptp(s := self.guest.screen(), axis=2).any()
                  and s.any() and s.shape == (HEIGHT, WIDTH, 3))

    def test_the_screen_is_the_window_of_a_desktop_with_one_pointer(self) -> None:
        self.put("level.json", LEVEL)
        desktop = Desktop(self.folder, "level.json", "--time", 0, "--size", f"{WIDTH}x{HEIGHT}",
                          "--set", "ui.pointer=true")
        self.addCleanup(desktop.close)
        desktop.attach()
        self.start("level.json --time 0")

        def is_alike() -> bool:
            ours, theirs = self.guest.screen(), desktop.screen[:HEIGHT, :WIDTH, 2::-1].astype(int)
            self.assertEqual(ours.shape, theirs.shape)
            return psnr(ours, theirs) > 50 and np.abs(ours - theirs).max() < 32

        self.point_at(300, 200)
        desktop.do("mousemove", 300, 200)
        self.wait("the desktop's picture", is_alike)
        self.assertGreater(self.guest.screen()[210, 303].min(), 200)  # the pointer, over the soil
        planes = self.guest.run("cat /sys/kernel/debug/dri/0/state")
        self.assertEqual(re.findall(r"^\tfb=(0?)", planes, re.M), ["", "0"])  # and no cursor's

        self.click("Settings")
        desktop.do("mousemove", *desktop.middle_of("Settings"), "click", 1)
        self.wait("the desktop's panel", is_alike)
        self.guest.press("ctrl+q")
        self.check_shell("$ sh go status=0 $")

    def test_typing_goes_to_sward_alone(self) -> None:
        self.guest.run(r"printf 'void main() { gl_FragColor = vec4(\n0.\n, 0., 0., 1.); }\n' "
                       ">toy.frag; chown pi toy.frag")
        self.start("toy.frag --time 0")
        self.guest.press("f4")
        self.box("Revert")
        self.guest.press("ctrl+home", "down", "shift+end")
        # The kernel keeps only a few keys for a program that is busy with a frame.
        for text, place in ("1.", "2, column 3"), (" // Hello\n", "3, column 1"):
            self.guest.type(text)
            self.wait(place, lambda: f"Line {place}" in str(self.controls()))
        self.wait_for_pixel(20, HEIGHT // 2, RED)
        self.guest.press("ctrl+s")
        self.wait("the save", lambda: "\n1. // Hello\n" in self.guest.run("cat toy.frag"))
        self.guest.press("ctrl+q")
        self.check_shell("$ sh go saved toy.frag status=0 $")

    def test_another_terminal_has_the_screen_and_the_keys_until_the_user_is_back(self) -> None:
        self.start(RED_SQUARE)
        self.wait_for_pixel(305, 145, RED)
        before = self.guest.screen()
        for there, back in ("ctrl+alt+f2", "ctrl+alt+f1"), ("alt+f2", "alt+f1"):
            self.guest.press(there)
            self.wait_for_terminal("tty2")
            self.enter("clear 2 v", 2)  # sward would go to another scene and view
            self.check_shell("$", terminal=2)
            self.guest.press(back)
            self.wait("the same picture", lambda: np.array_equal(self.guest.screen(), before))
        self.point_at(400, 240)
        self.guest.send("btn", {"down": True, "button": "left"})
        self.guest.move(100, 0)
        self.guest.send("btn", {"down": False, "button": "left"})
        self.wait_for_pixel(595, 145, RED)
        self.guest.press("tab", "alt+f2")
        self.wait_for_terminal("tty2")
        self.guest.run("kill $(pidof sward)")
        self.wait("the end", lambda: "status" in self.guest.text())
        self.guest.press("alt+f1")
        self.check_shell("status=0 $")
        self.assertRegex(self.guest.text(), r"^\$ sh go (ERROR: [^:]*CRTC )?status=0")

    def test_over_ssh_the_keys_do_not_reach_the_shell_behind_the_picture(self) -> None:
        self.guest.run(f"echo 'set camera.zoom 3' | SSH_CONNECTION=1 setsid su pi -c "
                       f"'sward {RED_SQUARE}; echo status=$?' >log 2>&1 &")
        self.box("Menu")
        self.wait_for_pixel(255, 95, RED)
        self.guest.type("fg\n")
        self.guest.press("ctrl+alt+f2")
        self.wait("a word on it", lambda: "change terminals" in str(self.controls()))
        self.guest.press("ctrl+q")
        self.wait("the end", lambda: self.guest.run("cat log") == "status=0")
        self.check_shell("$")
        self.assertEqual(self.guest.text(), "$ echo back back $")

    def test_a_size_sets_the_mode_and_a_kill_leaves_the_console_working(self) -> None:
        self.start(f"{RED_SQUARE} --size 640x480")
        self.wait_for_pixel(225, 145, RED)
        self.assertEqual(self.guest.screen().shape, (480, 640, 3))
        self.guest.run("kill -9 $(pidof sward)")
        self.check_shell("status=137 $")

    def test_a_user_who_may_not_read_the_keyboard_is_told_and_can_leave(self) -> None:
        self.guest.run("chmod 600 /dev/input/*")
        self.addCleanup(self.guest.run, "chmod 660 /dev/input/*")
        self.enter("sward square.json --time 0 --set view=albedo")
        self.wait("the advice", lambda: "usermod -aG input" in str(self.controls()))
        self.guest.press("ctrl+c")
        self.check_shell("$")
