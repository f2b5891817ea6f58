"""The look in the real window: undoing it, images that turn up, and asking before an export."""
import json

import numpy as np

from support.desktop import WindowTest, wait_for
from support.worlds import ball, read_world, write_world

RED, GREEN = (220, 30, 30), (30, 220, 30)
ALBEDO = "--set=view=albedo"


class Look(WindowTest):
    def level(self, name: str, fill: str) -> str:
        self.put(name, {"format": "sward", "version": 1, "settings": {"border.width": 4},
                        "styles": [{"name": "default", "fill": fill}],
                        "shapes": [{"rings": [[[0, 0], [160, 0], [160, 90], [0, 90]]]}]})
        return name

    def image(self, name: str, colour: tuple[int, int, int]) -> None:
        self.put(name, np.full((16, 16, 3), colour))

    def test_settings_images_and_digs_are_undone_in_turn_and_the_camera_is_not(self) -> None:
        self.image("red.png", RED)
        self.image("green.png", GREEN)
        desktop = self.open(self.level("a.sward", "red.png"), ALBEDO, "--set=edit.brush=10")

        def state() -> tuple:
            return (desktop.get("u_sky_top"), desktop.pixel(250, 240), desktop.pixel(400, 240),
                    "*" in desktop.xdotool("getwindowname", desktop.window))

        desktop.tell("set camera.zoom 3.5")
        desktop.do("key", "x", "mousemove", 5, 200)
        states = [state()]
        for line in "set u_sky_top #000001", "image fill green.png":
            desktop.tell(line)
            desktop.do("mousemove", 5, 200)
            states.append(state())
        desktop.do("mousemove", 400, 240, "click", 1, "mousemove", 5, 200)
        states.append(state())
        self.assertEqual([(each[1], each[3]) for each in states],
                         [(RED, False), (RED, True), (GREEN, True), (GREEN, True)])
        self.assertEqual(len(set(states)), 4)
        for key, expected in [("ctrl+z", each) for each in states[2::-1]] + [
                ("ctrl+y", each) for each in states[1:]]:
            desktop.do("key", key)
            self.assertEqual(state(), expected)
        self.assertEqual(desktop.get("camera.zoom"), "3.5")

    def test_a_world_s_settings_and_strokes_are_undone_in_turn(self) -> None:
        world = ball((16, 16, 16), 13, (1, 1, 1))
        write_world(self.folder / "a.swvox", world)
        desktop = self.open("a.swvox", "--set=view=materials")
        desktop.do("key", "x", "mousemove", 320, 240, "click", 1)
        desktop.tell("set sun.azimuth 5")
        for azimuth, is_whole in ("5", False), ("245", False), ("245", True):
            desktop.ask("export now.swvox")
            self.assertEqual((desktop.get("sun.azimuth"),
                              read_world(self.folder / "now.swvox") == world), (azimuth, is_whole))
            desktop.do("key", "ctrl+z")
        self.assertNotIn("*", desktop.xdotool("getwindowname", desktop.window))

    def test_a_missing_image_or_tile_shows_when_it_appears(self) -> None:
        write_world(self.folder / "a.swvox", ball((16, 16, 16), 13, (1, 1, 1)),
                    json.dumps({"tiles": "art/tiles", "materials": ["moss.png"]}).encode())
        desktop = self.open(self.level("a.sward", "pictures/new/dirt.png"), ALBEDO)
        self.assertIn("pictures/new/dirt.png", desktop.errors())
        self.image("pictures/new/dirt.png", RED)
        desktop.wait_for_pixel(320, 300, RED)
        desktop.tell("open a.swvox")
        wait_for("the warning", lambda: "art/tiles/moss.png" in desktop.errors())
        self.image("art/tiles/moss.png", GREEN)
        desktop.wait_for_pixel(320, 280, GREEN)
        self.assertNotIn("*", desktop.xdotool("getwindowname", desktop.window))

    def test_an_image_from_elsewhere_goes_out_only_after_a_yes(self) -> None:
        self.image("private/photo.png", RED)
        self.folder /= "downloads/pack"
        desktop = self.open(self.level("a.sward", "../../private/photo.png"), ALBEDO)
        desktop.do("key", "ctrl+e")
        desktop.do("key", "n")
        desktop.do("key", "ctrl+e")
        self.assertEqual(list(self.folder.glob("*.glb")), [])
        desktop.xdotool("key", "y")
        self.assertEqual(desktop.answers.get(timeout=60), "saved a.glb\n")
