"""The window while a large heightmap opens and is exported; and progress on a terminal."""
import os
import pty
import subprocess

import numpy as np

from bench.heightmap import hills
from support.desktop import Desktop, WindowTest, wait_for
from support.program import SWARD, environment
from support.surfaces import UNSIMPLIFIED

CANCEL, BAR = (350, 77), (slice(73, 83), slice(20, 280))
ACCENT = (0x5A, 0x94, 0x38)


def has_bar(desktop: Desktop) -> bool:
    return bool((desktop.screen[BAR][..., 2::-1] == ACCENT).all(axis=-1).any())


class Jobs(WindowTest):
    def setUp(self) -> None:
        super().setUp()
        self.hills = hills(self.folder, 1025).name

    def title(self, desktop: Desktop) -> str:
        return desktop.xdotool("getwindowname", desktop.window).strip()

    def check_it_is_alive(self, desktop: Desktop) -> None:
        """The panel opens and closes, and a drag moves the picture, all while the bar shows."""
        def seen_to_change(*words: object) -> None:
            before = desktop.screen[150:400, 380:630].copy()
            desktop.xdotool(*words)
            wait_for("a new picture", lambda: np.mean(
                desktop.screen[150:400, 380:630] != before) > 0.2)
        wait_for("the progress bar", lambda: has_bar(desktop))
        seen_to_change("key", "Tab")
        seen_to_change("key", "Tab")
        seen_to_change("mousemove", 300, 300, "mousedown", 3, "mousemove", 360, 280, "mouseup", 3)
        self.assertTrue(has_bar(desktop))

    def test_an_opening_goes_on_behind_the_old_picture_and_can_be_cancelled(self) -> None:
        desktop = self.open("--set", "quality=low", "--set", "heightmap.height=512",
                            "--set", "voxel.detail=0")  # and so slow
        desktop.tell(f"open {self.hills}")
        self.check_it_is_alive(desktop)
        desktop.xdotool("mousemove", *CANCEL, "click", 1)
        self.assertTrue(desktop.ask("stats").startswith("terrain"))
        self.assertEqual(self.title(desktop), "sward - terrain")
        self.assertEqual(desktop.errors(), "Cancelled\n")

    def test_an_export_and_a_rebuild_can_be_cancelled_and_leave_all_as_it_was(self) -> None:
        desktop = self.open(self.hills, "--set", "quality=low", "--set", "camera.eye=512,130,572",
                            "--set", "camera.target=512,30,512")
        self.put("out.obj", "mine")
        files = set(os.listdir(self.folder))
        desktop.tell("export out.obj")
        self.check_it_is_alive(desktop)
        desktop.xdotool("key", "Escape")
        desktop.ask("stats")
        self.assertEqual(set(os.listdir(self.folder)), files)
        self.assertEqual((self.folder / "out.obj").read_text(), "mine")

        height = desktop.get("heightmap.height")
        wait_for("the bar to go", lambda: not has_bar(desktop))
        for line in "camera.eye 512,900,1100", "voxel.detail 0", "heightmap.height 400":
            desktop.tell(f"set {line}")  # every voxel, or the rebuild would be over at once
        wait_for("the progress bar", lambda: has_bar(desktop))
        desktop.xdotool("key", "Escape")
        self.assertEqual(desktop.get("heightmap.height"), height)
        self.assertEqual(self.title(desktop), f"sward - voxel - {self.hills}")
        self.assertEqual(desktop.errors().count("Cancelled"), 2)

    def test_progress_shows_on_a_terminal_and_not_in_a_pipe(self) -> None:
        self.assertNotIn("%", self.sward("convert", self.hills, "out.glb", *UNSIMPLIFIED).stderr)
        ours, theirs = pty.openpty()
        with subprocess.Popen([SWARD, "convert", self.hills, "out.glb"], cwd=self.folder,
                              env=environment(), stdin=subprocess.DEVNULL,
                              stderr=theirs) as program:
            os.close(theirs)
            shown = b""
            while b"%" not in shown:
                shown += os.read(ours, 100)
            program.kill()
        os.close(ours)
        self.assertRegex(shown, rb"\w: \d+%")
