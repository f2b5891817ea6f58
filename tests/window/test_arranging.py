"""Selecting, arranging and planting in the real window, and art that changes under it. At this
camera a level unit is a pixel."""
import json

import numpy as np

from support.desktop import Desktop, WindowTest, wait_for
from support.meshes import areas, corners
from support.program import sets
from support.themes import level, plain

LEFT = [[100, 100], [200, 100], [200, 200]]
RIGHT = [[300, 100], [400, 100], [400, 200], [300, 200]]
CAMERA = sets({"camera.center": "320,240", "camera.zoom": 1, "edit.grid": 25})
PAUSE = "sleep", 0.6  # so that two clicks are not a double one


def drag(start: tuple, end: tuple) -> tuple:
    return "mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1, *PAUSE


def click(x: int, y: int, button: int = 1) -> tuple:
    return "mousemove", x, y, "click", button, *PAUSE


class Arranging(WindowTest):
    def start(self, *shapes: object, text: str = "decor-post.spacing = 0") -> Desktop:
        self.put("t/fill.png", plain(16, 16, (10, 20, 30)))
        self.put("t/grass.png", plain(64, 16))
        self.put("t/decor-post.png", plain(12, 40, (250, 0, 0)))
        self.put("t/theme.txt", text)
        self.put("in.sward", level(*shapes))
        self.desktop = self.open("in.sward", *CAMERA, "--set", "theme=t", "--set", "view=albedo")
        return self.desktop

    def saved(self) -> dict:
        self.desktop.ask("save out.sward")
        return json.loads((self.folder / "out.sward").read_text())

    def rings(self) -> list:
        return [shape["rings"][0] for shape in self.saved()["shapes"]]

    def test_a_box_selects_points_of_several_shapes_which_move_and_are_nudged(self) -> None:
        desktop = self.start(LEFT, RIGHT)
        desktop.do("key", "l", *drag((180, 60), (330, 130)), *drag((200, 100), (200, 80)),
                   "key", "Right", "shift+Down")
        self.assertEqual(self.rings(), [[LEFT[0], [201, 90], LEFT[2]], [[301, 90], *RIGHT[1:]]])
        self.assertEqual(desktop.get("camera.center"), "320,240")
        desktop.do("keydown", "shift", *click(400, 200), "keyup", "shift", "key", "g", "Left")
        self.assertEqual(self.rings()[1], [[276, 90], RIGHT[1], [375, 200], RIGHT[3]])
        desktop.do("key", *["ctrl+z"] * 4)
        self.assertEqual(self.rings(), [LEFT, RIGHT])

    def test_a_shape_is_flipped_turned_scaled_and_typed_into_place(self) -> None:
        desktop = self.start(LEFT)
        desktop.do("key", "l", *click(180, 120), "key", "f")
        self.assertEqual(self.rings(), [[[200, 100], [100, 100], [100, 200]]])
        desktop.do("key", "u")
        self.assertEqual(self.rings(), [[[200, 200], [200, 100], [100, 100]]])
        desktop.do("key", "t")
        desktop.do("type", "150.5, -2e1")
        desktop.do("key", "Return")
        desktop.tell("size 50,200")
        self.assertEqual(self.rings(), [[[200.5, 180], [200.5, -20], [150.5, -20]]])
        self.assertEqual(desktop.errors(), "")

    def test_the_grips_scale_and_turn(self) -> None:
        desktop = self.start(RIGHT)
        desktop.do("key", "l", *click(350, 150), *drag((412, 212), (512, 262)))
        self.assertEqual(self.rings(), [[[300, 100], [500, 100], [500, 250], [300, 250]]])
        desktop.do("key", "g", *drag((400, 64), (520, 178)))
        self.assertEqual(self.rings(), [[[475, 75], [475, 275], [325, 275], [325, 75]]])

    def test_shapes_are_dragged_out_copied_and_put_in_order(self) -> None:
        desktop = self.start(LEFT)
        desktop.do("key", "r", *drag((300, 100), (400, 200)), "key", "i",
                   *drag((450, 100), (550, 160)))
        self.assertEqual(self.rings()[1], RIGHT)
        desktop.ask("export now.json")
        fill = corners(json.loads((self.folder / "now.json").read_text()), "fill")
        self.assertAlmostEqual(areas(fill).sum(), 15000 + np.pi * 50 * 30, delta=20)
        desktop.do("key", "l", *click(180, 120), "key", "ctrl+d", "Prior", "ctrl+x", "ctrl+v")
        shapes = self.saved()["shapes"]
        self.assertEqual((len(shapes), shapes[3]["order"], shapes[3]["rings"]),
                         (4, 1, [np.add(LEFT, 48).tolist()]))
        desktop.do("key", "ctrl+a", "Delete")
        self.assertEqual(self.saved()["shapes"], [])

    def test_a_scattered_decoration_is_moved_and_removed_and_goes_with_its_shape(self) -> None:
        desktop = self.start([[20, 200], [620, 200], [620, 300], [20, 300]],
                             text="decor-post.spacing = 12")

        def posts() -> list[int]:
            desktop.do("mousemove", 5, 5)
            red = (desktop.screen[180, :640, 2::-1] == (250, 0, 0)).all(axis=1)
            return [int(x) + 6 for x in np.flatnonzero(red[1:] & ~red[:-1])]

        first, second, *rest = posts()
        desktop.do("key", "z", *drag((first, 180), (first + 30, 170)), *click(second, 180, 3))
        wait_for("the changes", lambda: posts() == [first + 30, *rest])
        desktop.do("key", "l", *click(300, 250), "key", "shift+Right", "h")
        placed, = (each for each in self.saved()["decorations"] if "removed" not in each)
        np.testing.assert_allclose(placed["at"], (first + 40, 200), atol=2)

    def test_a_themes_files_reload_and_a_folder_that_is_opened_is_applied(self) -> None:
        desktop = self.start(RIGHT)
        desktop.wait_for_pixel(350, 150, (10, 20, 30))
        self.put("t/fill.png", plain(8, 8, (1, 2, 3)))
        desktop.wait_for_pixel(350, 150, (1, 2, 3))
        self.put("t/rock.png", plain(64, 16, (7, 8, 9)))
        desktop.wait_for_pixel(398, 150, (7, 8, 9))
        self.put("t/theme.txt", "rock.slopes = 170, 180\ngrass.slopes = 0, 170")
        desktop.wait_for_pixel(398, 150, (200, 200, 200))
        self.put("other/soil.png", plain(8, 8, (4, 5, 6)))
        desktop.tell("open other")
        desktop.wait_for_pixel(350, 150, (4, 5, 6))
        desktop.do("key", "ctrl+z")
        desktop.wait_for_pixel(350, 150, (1, 2, 3))

    def test_a_reference_shows_in_the_window_alone(self) -> None:
        desktop = self.start(RIGHT)
        self.put("sketch.png", plain(10, 10, (0, 250, 0)))
        for line in "reference sketch.png", "reference.origin 320,140", "reference.scale 4", \
                    "reference.opacity 1":
            desktop.tell("set " + line)
        desktop.wait_for_pixel(350, 150, (0, 250, 0))
        self.assertEqual(desktop.pixel(365, 150), (10, 20, 30))
        self.saved()
        self.assertFalse((self.render("out.sward")[..., :3] == (0, 250, 0)).all(axis=2).any())

    def test_a_mask_that_is_painted_again_is_traced_again(self) -> None:
        self.put("fill.png", plain(8, 8, (1, 2, 3)))
        paint = np.zeros((480, 640, 4))
        paint[100:200, 100:200] = 255
        self.put("mask.png", paint)
        desktop = self.open("mask.png", "--scene=terrain", *CAMERA, "--fill=fill.png",
                            "--set", "view=albedo")
        desktop.wait_for_pixel(150, 150, (1, 2, 3))
        self.put("mask.png", np.roll(paint, 200, axis=1))
        desktop.wait_for_pixel(350, 150, (1, 2, 3))
        self.assertNotEqual(desktop.pixel(150, 150), (1, 2, 3))
