"""Levels as Godot scenes."""
import numpy as np

from support.engines import EngineTest, on_black
from support.godot import run_in_godot
from support.program import ROOT, sets

DEMO = ROOT / "assets" / "demo.svg"
SIZE, CENTRE, ZOOM = "960x540", (800, 560), 0.9
RADIUS = 8

# Ground with a cave in it, and a platform above.
CAVE = """<svg xmlns="http://www.w3.org/2000/svg">
<path fill-rule="evenodd" d="M0 400 H800 V900 H0 Z M200 600 H600 V800 H200 Z"/>
<path fill="none" stroke="#000" d="M300 200 H400 H500"/>
</svg>"""


class GodotLevels(EngineTest):
    def test_godot_draws_a_level_as_we_do(self) -> None:
        view = sets({"view": "albedo", "camera.center": "%d,%d" % CENTRE, "camera.zoom": ZOOM})
        self.put("levels/.keep", "")
        for theme in "meadow", "cave":
            look = sets({"border.width": 48, "fill.tile": 320, "theme": theme})
            self.sward("convert", DEMO, "levels/my hills.tscn", *look, "--set=export.shade=false")
            run_in_godot(self, "levels/my hills.tscn", SIZE,
                         [{"file": "godot.png", "centre": CENTRE, "zoom": ZOOM}])
            ours = self.render(DEMO, *look, *view, size=SIZE)
            self.assertTrue(0.2 < (ours[..., 3] > 0).mean() < 0.9)
            theirs = self.picture("godot.png")[..., :3]  # premultiplied already
            self.check_psnr(f"Godot, {theme}", on_black(ours), theirs, 40)

    def test_bodies_rest_on_the_ground_and_pass_up_through_a_platform(self) -> None:
        self.sward("convert", self.put("cave.svg", CAVE), "cave.tscn", *self.small_art(),
                   "--set=export.scale=0.5")
        balls = [{"at": (50, 120)}, {"at": (200, 330)}, {"at": (170, 50)},
                 {"at": (230, 150), "velocity": (0, -150)}]
        found = run_in_godot(self, "cave.tscn", "1024x600", [{"file": "home.png"}],
                             [{**ball, "radius": RADIUS} for ball in balls])
        np.testing.assert_allclose(np.add([ball["at"] for ball in found], (0, RADIUS)),
                                   [(50, 200), (200, 400), (170, 100), (230, 100)], atol=1)
        self.assertLess(max(ball["speed"] for ball in found), 0.1)

        # Its own camera shows all of it, and little else.
        rows, columns = np.nonzero(self.picture("home.png")[..., 3])
        self.assertTrue(0 < rows.min() < 60 and 540 < rows.max() < 599)
        self.assertAlmostEqual((columns.min() + columns.max()) / 2, 512, delta=3)
