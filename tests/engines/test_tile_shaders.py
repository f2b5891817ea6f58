"""export.texturing=tiles, drawn by the shaders that come with it."""
import numpy as np

from support.godot import run_in_godot
from support.ground_views import SIZE_TEXT, GroundTest, patterned_tile, scaled, shot_of
from support.program import sets
from support.three import Viewer
from support.worlds import ball, encode

ORIGIN, SCALE = (-1003, 50, 7001), 0.5
CENTRE = np.add(ORIGIN, (31.0, 32, 31))
ABOVE = shot_of("above.png", CENTRE + (10, 22, 32), CENTRE + (0, 12, 0))
BELOW = shot_of("below.png", CENTRE + (-22, -26, -24), CENTRE)
FAR = shot_of("far.png", CENTRE + (60, 40, -70), CENTRE)


class TileShaders(GroundTest):
    def check_engines(self, shots: list[dict], *look: str) -> None:
        """A ball has every slope. Its material 8 counts round again, to 3."""
        world = ball((31.3, 32.6, 30.9), 26, origin=ORIGIN)
        x, y, z = np.indices(world.density.shape)
        world.material[:] = np.where(x + 0.3 * y > 42, 1, np.where(y + 0.2 * z > 46, 2, 8))
        self.put("ball.swvox", encode(world))
        look = *look, "--set=voxel.tile=7"
        ours = [self.albedo("ball.swvox", shot, *look) for shot in shots]
        for file in "ball.glb", "ball.tscn":
            self.sward("convert", "ball.swvox", file, *look,
                       *sets({"export.texturing": "tiles", "export.scale": SCALE}))
        shots = [scaled(shot, SCALE) for shot in shots]
        viewer = Viewer(self)
        for engine, draw in (("three.js", lambda: viewer.draw("drawInThree", "ball", shots, True)),
                             ("GLES2", lambda: viewer.draw("drawInPlainGl", "ball", shots)),
                             ("Godot", lambda: run_in_godot(self, "ball.tscn", SIZE_TEXT, shots))):
            draw()
            for shot, picture in zip(shots, ours):
                self.check_ground(f"{engine}, {look[1]}, {shot['file']}", picture, shot["file"])

    def test_they_draw_as_we_do(self) -> None:
        self.check_engines([ABOVE, BELOW, FAR], *self.put_tiles("smooth", 128))

    def test_a_side_that_is_broken_or_from_elsewhere_is_not_exported(self) -> None:
        self.put("private/photo.png", patterned_tile(0, 8))
        self.folder /= "downloads/pack"
        self.put_tiles("tiles", 8)
        self.put("hills.png", np.full((8, 8), 99))
        self.sward("convert", "hills.png", "hills.swvox", "--tiles", "tiles")
        side = self.folder / "tiles/m1_side.png"
        export = "convert", "hills.swvox", "hills.glb", "--set=export.texturing=tiles"
        side.write_bytes(side.read_bytes()[:60])
        self.assertIn("m1_side.png", self.sward(*export, status=1).stderr)
        side.unlink()
        side.symlink_to("../../../private/photo.png")
        self.assertIn("--allow", self.sward(*export, status=1).stderr)

    def test_they_keep_pixel_art_crisp(self) -> None:
        self.check_engines([ABOVE], *self.put_tiles("pixels", 8), "--set=filter=nearest",
                           "--set=export.error=0")
