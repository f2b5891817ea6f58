"""SIGKILL in the real window, and what the next start offers."""
import json
import time
from pathlib import Path
from typing import Any

import numpy as np

from support.desktop import Desktop, WindowTest, wait_for
from support.program import sets
from support.worlds import read_world

BLOCK = [[100, 150], [500, 150], [500, 330], [100, 330]]
FLAT = sets({"camera.center": "320,240", "camera.zoom": 1, "edit.brush": 30})
ABOVE = sets({"camera.eye": "32,100,32", "camera.target": "32,0,32", "view": "materials"})
DIG = "key", "x", "mousemove", 320, 240, "click", 1


class Recovery(WindowTest):
    def copies(self) -> list[Path]:
        return sorted(file for file in self.state.glob("recovery/[!.]*")
                      if file.suffix != ".origin")

    def level(self) -> list[str]:
        self.put("cave.json", [BLOCK])
        self.sward("convert", "cave.json", "cave.sward", *self.small_art())
        return ["cave.sward", *FLAT]

    def rings(self, file: Any) -> int:
        return len(json.loads((self.folder / file).read_text())["shapes"][0]["rings"])

    def kill_after(self, desktop: Desktop, seconds: float) -> None:
        time.sleep(seconds)
        desktop.close()

    def crash_with_a_hole(self) -> Path:
        desktop = self.open(*self.level())
        desktop.do(*DIG)
        wait_for("a copy", lambda: [self.rings(copy) for copy in self.copies()] == [2])
        desktop.close()
        return self.copies()[0]

    def test_a_level_is_recovered_and_saved_to_its_own_file(self) -> None:
        desktop = self.open(*self.level())
        desktop.do(*DIG, "sleep", 1, "mousemove", 200, 240, "click", 1)
        self.kill_after(desktop, 5)
        [copy] = self.copies()
        self.assertEqual((self.rings("cave.sward"), self.rings(copy)), (1, 3))
        self.assertNotIn("checker", self.sward("render", copy, "-o", "a.png").stderr)

        desktop = self.open("cave.sward")
        self.assertRegex(desktop.errors(), f"cave.sward was kept, .* {copy}")
        desktop.xdotool("key", "ctrl+r")
        self.assertRegex(desktop.answers.get(timeout=60), "recovered .*cave.sward")
        desktop.do("key", "h")
        self.assertIn("*", desktop.xdotool("getwindowname", desktop.window))
        self.assertEqual(self.copies(), [copy])
        desktop.xdotool("key", "ctrl+s")
        self.assertRegex(desktop.answers.get(timeout=60), "saved .*cave.sward")
        wait_for("the copy to go", lambda: not list(self.state.glob("recovery/*")))
        saved = json.loads((self.folder / "cave.sward").read_text())
        self.assertEqual((self.rings("cave.sward"), saved["styles"][0]["fill"]),
                         (3, "small-fill.png"))
        self.assertEqual(list(self.folder.glob("*.bak")) + list(self.folder.glob("*unsaved*")), [])

    def test_a_world_is_recovered_from_another_scene(self) -> None:
        self.put("flat.png", np.full((64, 64), 82))
        self.sward("convert", "flat.png", "before.swvox")
        desktop = self.open("flat.png", *ABOVE)
        desktop.do(*DIG, "sleep", 1, "mousemove", 200, 240, "click", 1)
        desktop.ask("export seen.swvox")
        self.kill_after(desktop, 5)
        seen = read_world(self.folder / "seen.swvox")
        self.assertNotEqual(seen, read_world(self.folder / "before.swvox"))
        self.assertEqual([read_world(copy) for copy in self.copies()], [seen])

        desktop = self.open(*self.level(), "--set=view=materials")
        self.assertRegex(desktop.ask("recover"), "recovered .*flat.png")
        desktop.xdotool("key", "ctrl+s")
        self.assertRegex(desktop.answers.get(timeout=60), "saved .*flat.swvox")
        self.assertEqual(read_world(self.folder / "flat.swvox"), seen)
        wait_for("the copy to go", lambda: not self.copies())

    def test_only_a_discard_deletes_the_work(self) -> None:
        copy = self.crash_with_a_hole()
        desktop = self.open("cave.sward")
        desktop.do("key", "Escape")
        desktop.tell("set border.width 5")
        desktop.ask("save cave.sward")
        desktop.tell("quit")
        self.assertEqual((desktop.program.wait(60), self.copies()), (0, [copy]))
        desktop = self.open("cave.sward")
        desktop.do("mousemove", *desktop.middle_of("Discard"), "click", 1)
        self.assertEqual((list(self.state.glob("recovery/*")), self.rings("cave.sward")), ([], 1))

    def test_work_saved_since_the_crash_outlives_the_recovered(self) -> None:
        self.crash_with_a_hole()
        self.console(["set border.width 5", "save cave.sward"], "cave.sward")
        later = (self.folder / "cave.sward").read_bytes()
        self.console(["recover", "save cave.sward"], "cave.sward")
        self.assertEqual((self.rings("cave.sward"),
                          (self.folder / "cave-unsaved.sward").read_bytes()), (2, later))

    def test_two_running_programs_leave_each_other_s_copies_alone(self) -> None:
        desktop = self.open(*self.level())
        desktop.do(*DIG)
        [first] = wait_for("a copy", self.copies)
        done = self.console(["discard", "set border.width 5", "save other.sward"], "cave.sward")
        self.assertIn("no unsaved work is on offer", done.stderr)
        (self.folder / "second").mkdir()
        second = Desktop(self.folder / "second", "../cave.sward", "--size=64x64", "--time=0")
        self.addCleanup(second.close)
        second.tell("set border.width 7")
        wait_for("a copy each", lambda: len(self.copies()) == 2)
        second.tell("quit")
        self.assertEqual((second.program.wait(60), self.copies()), (0, [first]))
        self.assertEqual(self.rings(first), 2)
        desktop.do("key", "ctrl+z")
        wait_for("undone work to need no copy", lambda: not self.copies())
