"""Sculpting in the real window, from straight above a flat heightmap."""
import numpy as np

from support.desktop import Desktop, WindowTest, wait_for
from support.program import sets
from support.worlds import SOLID, World, read_world

CAMERA = sets({"camera.eye": "32,100,32", "camera.target": "32,0,32", "view": "materials",
               "brush.radius": 6, "brush.strength": 1, "brush.material": 9})


def surface(world: World) -> tuple[np.ndarray, np.ndarray]:
    """The height and material of each column's top voxel, by the world's x and z."""
    x, _, z = world.origin
    solid = world.density[-x:64 - x, :, -z:64 - z] >= SOLID
    top = solid.shape[1] - 1 - solid[:, ::-1].argmax(axis=1)
    materials = np.take_along_axis(world.material[-x:64 - x, :, -z:64 - z], top[:, None], 1)
    return top + world.origin[1], materials[:, 0]


class Sculpting(WindowTest):
    def start(self) -> Desktop:
        self.put("flat.png", np.full((64, 64), 82))
        return self.open("flat.png", *CAMERA)

    def saved(self, desktop: Desktop, name: str) -> World:
        self.assertEqual(desktop.ask(f"save {name}"), f"saved {name}")
        return read_world(self.folder / name)

    def test_dig_paint_undo_save_and_reopen(self) -> None:
        desktop = self.start()
        desktop.do("key", "x", "mousemove", 220, 240, "click", 1, "key", "p", "mousemove", 400, 160,
                   "mousedown", 1, "mousemove", 400, 300, "mouseup", 1, "key", "b",
                   "mousemove", 320, 120, "click", 1, "key", "ctrl+z")
        desktop.xdotool("key", "ctrl+s")
        self.assertEqual(desktop.answers.get(timeout=60), "saved flat.swvox\n")
        world = read_world(self.folder / "flat.swvox")
        heights, materials = surface(world)
        voxels = 2 * (100 - 20.6) * np.tan(np.radians(float(desktop.get("camera.fov"))) / 2) / 480
        self.assertEqual((heights.max(), heights.min()), (20, 19))
        np.testing.assert_allclose(np.argwhere(heights < 20).mean(axis=0),
                                   (32 - 100 * voxels, 32), atol=0.7)
        painted = np.argwhere(materials == 9)
        np.testing.assert_allclose([painted.min(axis=0), painted.max(axis=0)],
                                   32 + voxels * np.array([(80, -80), (80, 60)]) + [[-6], [6]],
                                   atol=2.2)

        desktop.ask("screenshot before.png")
        self.assertTrue((self.picture("before.png")[240, 400] !=
                         self.picture("before.png")[240, 320]).any())
        np.testing.assert_array_equal(self.render("flat.swvox", *CAMERA, size="640x480"),
                                      self.picture("before.png"))
        desktop.tell("open flat.swvox")
        self.assertEqual(self.saved(desktop, "again.swvox"), world)

    def test_add_draws_new_ground_in_empty_space_beyond_the_world(self) -> None:
        desktop = self.start()
        for line in "set camera.eye -50,140,32", "set camera.target -50,70,32":
            desktop.tell(line)
        desktop.ask("stats")
        desktop.do("key", "b", "mousemove", 320, 240, "click", 1)
        world = self.saved(desktop, "a.swvox")
        solid = np.argwhere(world.density >= SOLID) + world.origin
        np.testing.assert_allclose(solid[solid[:, 0] < -5].mean(axis=0), (-50, 70, 32), atol=1)
        self.assertEqual((solid[:, 0] >= 0).sum(), 64 * 64 * 25)

    def test_a_height_image_is_stamped_and_a_ramp_is_dragged_down_from_it(self) -> None:
        self.put("block.png", np.pad(np.full((24, 24), 200), 4))
        desktop = self.start()
        desktop.do("key", "o")
        desktop.tell("set brush.stamp block.png")
        desktop.ask("stats")
        desktop.do("mousemove", 200, 240, "click", 1, "key", "r", "mousemove", 200, 240,
                   "mousedown", 1, "mousemove", 470, 240, "mouseup", 1)
        heights, _ = surface(self.saved(desktop, "a.swvox"))
        top = heights[:, 32].argmax()
        self.assertEqual((heights.max(), heights[58, 32]), (32, 20))
        self.assertEqual(set(np.diff(heights[top:58, 32])), {0, -1})

    def test_walking_keeps_to_the_ground_and_floats_on_the_sea(self) -> None:
        desktop = self.start()
        desktop.tell("set camera.target 32,90,0")
        desktop.do("key", "g")
        wait_for("the ground", lambda: abs(desktop.numbers("camera.eye")[1] - 24.58) < 0.05)
        desktop.xdotool("keydown", "shift+w")
        wait_for("the edge", lambda: desktop.numbers("camera.eye")[2] < 1)
        desktop.do("sleep", 0.5, "keyup", "shift+w")
        self.assertGreater(desktop.numbers("camera.eye")[2], -2)
        for line in "set sea true", "set sea.level 40":
            desktop.tell(line)
        wait_for("the surface", lambda: abs(desktop.numbers("camera.eye")[1] - 41) < 0.05)
        desktop.do("key", "c")
        self.assertEqual(desktop.get("camera.mode"), "orbit")

    def test_sculpting_outlives_a_setting_and_quitting_and_shift_only_looks(self) -> None:
        desktop = self.start()
        desktop.do("key", "b", "mousemove", 320, 240, "click", 1)
        desktop.tell("set heightmap.height 10")
        desktop.do("mousemove", 250, 240, "keydown", "shift", "mousedown", 1, "mousemove", 250, 200,
                   "mouseup", 1, "keyup", "shift")
        self.assertNotEqual(desktop.get("camera.eye"), "32,100,32")
        desktop.tell("quit")
        self.assertEqual(desktop.program.wait(60), 0)
        heights, _ = surface(read_world(self.folder / "flat-unsaved.swvox"))
        self.assertEqual(heights.min(), 20)
        np.testing.assert_allclose(np.argwhere(heights > 20).mean(axis=0), (32, 32), atol=0.7)

    def test_a_bad_material_map_leaves_the_world_and_saving_leaves_the_camera(self) -> None:
        self.put("map.png", np.full((8, 8), 2))
        self.put("hill.png", np.full((20, 20), 99))
        desktop = self.open("--scene", "voxel", "--material-map", "map.png", "--set", "view=uv")
        eye = desktop.get("camera.eye")
        self.put("map.png", np.full((8, 8), 200))
        desktop.tell("open hill.png")
        self.assertTrue(self.saved(desktop, "island.swvox").has_sea)
        self.assertIn("map.png", desktop.errors())
        self.assertNotIn("hill", desktop.xdotool("getwindowname", desktop.window))
        self.assertEqual(desktop.get("camera.eye"), eye)
