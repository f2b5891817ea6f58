"""The default export of a world, in other programs."""
import json
import os
import re

import numpy as np

from support.engines import HERE, on_black
from support.godot import run_in_godot
from support.ground_views import FLOOR, SIZE_TEXT, GroundTest, shot_of
from support.program import psnr, sets
from support.three import Viewer
from support.worlds import ball, encode

BARE = "--set=plants=false"
SIZE = 960, 540
SKY_ROWS = 135  # those above the eye


def hills() -> np.ndarray:
    z, x = np.indices((128, 128))
    heights = 0.45 + 0.3 * np.sin(x / 17) * np.cos(z / 23) + 0.12 * np.sin((x + 2 * z) / 11)
    return (65535 * heights).astype(np.uint16)


class BakedWorlds(GroundTest):
    def home_of(self, world: str, *words: str) -> dict:
        """A window with no room for controls frames its subject as a render does."""
        said = self.console([f"get camera.{name}" for name in ("eye", "target", "fov")], world,
                            *words, size="16x9").stdout
        eye, target, fov = (json.loads(f"[{text}]") for text in re.findall("= (.*)", said))
        return {**shot_of("theirs.png", eye, target, *fov), "size": SIZE}

    def check_picture(self, name: str, ours: np.ndarray, theirs: np.ndarray) -> None:
        self.assertGreater((ours[..., 3] > 0).mean(), 0.1)
        both = (ours[..., 3] == 255) & (theirs[..., 3] == 255)
        name += f" ({psnr(ours[both][:, :3], theirs[both][:, :3]):.1f} dB on the ground alone)"
        self.check_psnr(name, on_black(ours), on_black(theirs), FLOOR)

    def check_engines(self, world: str, *look: str) -> None:
        shot = self.home_of(world, *look)
        ours = self.albedo(world, shot, *look)
        for file in "ground.glb", "ground.tscn":
            self.sward("convert", world, file, *look, "--set=export.shade=false")
        for engine, draw in (
                ("three.js", lambda: Viewer(self).draw("drawInThree", "ground", [shot])),
                ("Godot", lambda: run_in_godot(self, "ground.tscn", "%dx%d" % SIZE, [shot])),
                ("Blender", lambda: self.outside(
                    "blender", "--background", "--python-exit-code", 1, "--python",
                    HERE / "blender_ground.py", "--", json.dumps([["ground.glb", shot]]),
                    PATH=os.defpath))):
            with self.subTest(engine):
                (self.folder / shot["file"]).unlink(missing_ok=True)
                draw()
                self.check_picture(f"{engine}, {world}", ours, self.picture(shot["file"]))

    def test_the_island_looks_as_it_does_here(self) -> None:
        self.console(["save island.swvox"], "--scene", "voxel", BARE)
        self.check_engines("island.swvox", BARE)

    def test_patterned_hills_look_as_they_do_here(self) -> None:
        self.put("hills.png", hills())
        self.check_engines("hills.png", BARE, *self.put_tiles("tiles", 128))

    def test_plants_stand_in_godot_as_they_do_in_three_js(self) -> None:
        self.put("meadow.png", np.full((48, 48), 128))
        for file in "meadow.glb", "meadow.tscn":
            self.sward("convert", "meadow.png", file, "--set=plants=true",
                       *sets({"heightmap.height": 40, "export.resolution": 1, "export.scale": 2}))
        self.assertIn("MultiMeshInstance", (self.folder / "meadow.tscn").read_text())
        shot = shot_of("theirs.png", (48, 41, 150), (48, 41, 48))
        Viewer(self).draw("drawInThree", "meadow", [shot])
        three = self.picture("theirs.png")[:SKY_ROWS, :, 3] > 0
        run_in_godot(self, "meadow.tscn", SIZE_TEXT, [shot])
        godot = self.picture("theirs.png")[:SKY_ROWS, :, 3] > 0
        self.assertTrue(0.1 < three.mean() < 0.7)
        self.assertLess((three != godot).sum(), 0.01 * three.sum())

    def test_a_body_comes_to_rest_on_a_world_in_godot(self) -> None:
        origin, scale = np.array((-20, 50, 7)), 0.5
        world = ball((32, 12, 32), 24, origin=tuple(origin))
        world.density[:, 20:] = 0
        self.put("table.swvox", encode(world))
        self.sward("convert", "table.swvox", "table.tscn", *self.put_tiles("tiles", 16),
                   *sets({"export.scale": scale}))
        top = scale * (origin + (30, 19.5, 35))
        found, = run_in_godot(self, "table.tscn", SIZE_TEXT, [{"file": "home.png", "lit": True}],
                              [{"at": list(top + (0, 4, 0)), "radius": 0.5}])
        np.testing.assert_allclose(found["at"], top + (0, 0.5, 0), atol=0.3)
        self.assertLess(found["speed"], 0.01)

        # Its own camera shows all of it, and its sun is in the west.
        picture = self.picture("home.png")
        is_ground = picture[..., 3] > 0
        self.assertGreater(is_ground.mean(), 0.1)
        self.assertEqual(is_ground[1:-1, 1:-1].sum(), is_ground.sum())
        west, east = (half[half[..., 3] > 0].mean() for half in np.hsplit(picture[170:], 2))
        self.assertGreater(west, east + 5)
