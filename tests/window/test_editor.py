"""Editing in the real window. At this camera a level unit is a pixel."""
import json
import signal

import numpy as np

from support.desktop import Desktop, WindowTest, wait_for
from support.meshes import areas, corners
from support.program import sets

BLOCK = [[100, 150], [500, 150], [500, 330], [100, 330]]
CAMERA = sets({"camera.center": "320,240", "camera.zoom": 1, "edit.brush": 30, "edit.grid": 25})
PAUSE = "sleep", 0.6  # so that two clicks are not a double one


class Editor(WindowTest):
    def start(self) -> Desktop:
        self.put("level.json", [BLOCK])
        return self.open("level.json", *CAMERA, *self.small_art())

    def mesh(self, desktop: Desktop) -> dict:
        self.assertEqual(desktop.ask("export now.json"), "saved now.json")
        return json.loads((self.folder / "now.json").read_text())

    def area(self, desktop: Desktop) -> float:
        return areas(corners(self.mesh(desktop), "fill")).sum()

    def shapes(self, name: str) -> list:
        return json.loads((self.folder / name).read_text())["shapes"]

    def test_edit_dig_undo_save_and_reopen_to_the_same_mesh(self) -> None:
        desktop = self.start()
        desktop.do("key", "p", "mousemove", 500, 150, "mousedown", 1, "mousemove", 500, 100,
                   "mouseup", 1)
        self.assertAlmostEqual(self.area(desktop), 400 * 180 + 400 * 25)
        desktop.do("key", "x", "mousemove", 200, 250, "mousedown", 1, "mousemove", 250, 250,
                   "mousemove", 300, 250, "mouseup", 1)
        self.assertAlmostEqual(self.area(desktop), 82000 - 6000 - np.pi * 900, delta=80)
        dug = self.mesh(desktop)
        self.assertEqual(len(dug["outlines"]), 2)
        desktop.do("key", "b", "mousemove", 560, 60, "click", 1)
        self.assertEqual(len(self.mesh(desktop)["outlines"]), 3)
        desktop.do("key", "ctrl+z", "ctrl+z")
        self.assertAlmostEqual(self.area(desktop), 82000)
        desktop.do("key", "ctrl+y")
        self.assertEqual(self.mesh(desktop), dug)

        desktop.xdotool("keydown", "ctrl+s", "keyup", "ctrl", "sleep", 0.3, "keyup", "s")
        self.assertEqual(desktop.answers.get(timeout=60), "saved level.sward\n")
        self.assertEqual(desktop.get("camera.center"), "320,240")  # S alone would have panned
        self.assertEqual(json.loads((self.folder / "level.json").read_text()), [BLOCK])
        desktop.do("key", "F5", "ctrl+z", "ctrl+y")  # its own save does not cost the history
        desktop.tell("open level.sward")
        self.assertEqual(self.mesh(desktop), dug)
        self.sward("convert", "level.sward", "now.json")
        self.assertEqual(json.loads((self.folder / "now.json").read_text()), dug)
        self.assertEqual(list(self.folder.glob("*unsaved*")), [])

    def test_points_are_added_snapped_smoothed_and_deleted(self) -> None:
        desktop = self.start()
        desktop.do("key", "p", "g", "mousemove", 303, 152, "mousedown", 1, "mousemove", 307,
                   96, "mouseup", 1, "key", "m", "o", "o", "mousemove", 100, 330, "click", 3)
        desktop.ask("save a.sward")
        ring, = self.shapes("a.sward")[0]["rings"]
        self.assertEqual([ring[0], *ring[2:]], BLOCK[:3])
        self.assertEqual((ring[1]["at"], ring[1]["edge"], ring[1]["smooth"]),
                         ([300, 100], "rock", True))
        handle = np.round(np.add(ring[1]["at"], ring[1]["out"])).astype(int)
        desktop.do("mousemove", 300, 100, "click", 1, "mousemove", *handle, "mousedown", 1,
                   "mousemove", 350, 50, "mouseup", 1)
        desktop.ask("save a.sward")
        point = self.shapes("a.sward")[0]["rings"][0][1]
        self.assertEqual(point["out"], [50, -50])
        self.assertAlmostEqual(point["in"][0], -point["in"][1])

    def test_shapes_are_drawn_moved_styled_and_deleted(self) -> None:
        desktop = self.start()
        clicks = [word for at in ((50, 50), (150, 50), (150, 120), (51, 51), (300, 50), (400, 60))
                  for word in ("mousemove", *at, "click", 1, *PAUSE)]
        desktop.do("key", "n", *clicks, "key", "Return", "p", "mousemove", 130, 70,
                   "mousedown", 1, "mousemove", 140, 90, "mouseup", 1, "key", "y")
        desktop.do("mousemove", 300, 250, "click", 1, "key", "Delete")
        desktop.ask("save a.sward")
        triangle, ledge = self.shapes("a.sward")
        self.assertEqual((triangle["rings"], triangle["style"]),
                         ([[[60, 70], [160, 70], [160, 140]]], "stone"))
        self.assertEqual(ledge["path"], [[300, 50], [400, 60]])

    def test_the_toolbar_works_and_the_texel_is_the_one_that_is_drawn(self) -> None:
        ramp = np.dstack([*np.mgrid[:16, :16][::-1] * 16, np.zeros((16, 16))])
        self.put("ramp.png", ramp)
        self.put("hill.json", [[[100, 300], [300, 100], [400, 120], [560, 300], [300, 400]]])
        look = sets({"view": "albedo", "filter": "nearest", "border.width": 90, "fill.tile": 128})
        desktop = self.open("hill.json", *CAMERA, *look, "--grass=ramp.png", "--fill=ramp.png")
        agreed = []
        for x, y in np.random.default_rng(3).integers((220, 110), (440, 330), (30, 2)):
            desktop.do("mousemove", x, y)
            picked = desktop.ask("pick")
            drawn = {"#%02x%02x%02xff" % desktop.pixel(x - i, y - k)
                     for i in (0, 1) for k in (0, 1)}
            agreed += [picked.split()[-1] in drawn] * (picked != "nothing")
        self.assertGreater(len(agreed), 20)
        self.assertGreaterEqual(sum(agreed), len(agreed) - 1)
        before = self.area(desktop)
        desktop.do("mousemove", *desktop.middle_of("Dig"), "click", 1,
                   "mousemove", 300, 260, "click", 1)
        self.assertAlmostEqual(before - self.area(desktop), np.pi * 900, delta=40)

    def test_unsaved_work_outlives_a_reload_another_file_and_quitting(self) -> None:
        desktop = self.start()
        self.put("other.json", [BLOCK])
        dig = "key", "x", "mousemove", 320, 240, "click", 1
        desktop.do(*dig)
        self.assertTrue(desktop.xdotool("getwindowname", desktop.window).strip().endswith("*"))
        self.put("level.json", [BLOCK + [[50, 200]]])
        wait_for("the rescue", lambda: "level-unsaved.sward" in desktop.errors())
        desktop.do(*dig)
        desktop.tell("open other.json")
        desktop.ask("stats")  # answered once it has opened
        desktop.do(*dig)
        desktop.program.send_signal(signal.SIGTERM)
        self.assertEqual(desktop.program.wait(60), 0)
        for name, points in ("level-unsaved", 4), ("level-unsaved-2", 5), ("other-unsaved", 4):
            outer, _ = self.shapes(name + ".sward")[0]["rings"]
            self.assertEqual(len(outer), points)

    def test_unsaved_work_outlives_the_terminal_and_the_display(self) -> None:
        for name, x in ("level-unsaved.sward", 320), ("level-unsaved-2.sward", 324):
            desktop = self.start()
            desktop.do("key", "x", "mousemove", x, 240, "click", 1)
            if "2" in name:
                desktop.server.terminate()
            else:
                desktop.program.send_signal(signal.SIGHUP)
            desktop.program.wait(60)
            desktop.server.terminate()
            desktop.server.wait()
            self.assertEqual(len(self.shapes(name)[0]["rings"]), 2)

    def test_settings_stay_with_their_level_and_an_outside_edit_is_kept(self) -> None:
        for name, width in ("a.sward", 20), ("b.sward", 30):
            self.put(name, {"format": "sward", "version": 1, "settings": {"border.width": width},
                            "shapes": [{"rings": [BLOCK]}]})
        desktop = self.open("a.sward")
        desktop.tell("set border.width 4")
        desktop.tell("open b.sward")
        self.assertEqual(desktop.get("border.width"), "30")
        rescued = json.loads((self.folder / "a-unsaved.sward").read_text())
        self.assertEqual(rescued["settings"]["border.width"], 4)
        self.put("b.sward", "{half done")
        desktop.ask("save b.sward")
        self.assertEqual((self.folder / "b-unsaved.sward").read_text(), "{half done")
