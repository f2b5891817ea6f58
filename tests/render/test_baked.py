"""A world's baked export, in the model scene, against the world's own picture."""
import os
import re
from typing import Any

import numpy as np

from support.ground_views import FLOOR, patterned_tile
from support.heights import hill
from support.program import ProgramTest, psnr

SIZE = "960x540"
TINY = "16x9"  # a window with no room for controls frames its subject as a render does


class Baked(ProgramTest):
    def check(self, on_ground: float, world: str, *look: Any) -> None:
        said = self.console(["get camera.eye", "get camera.target"], world, *look, size=TINY).stdout
        view = [f"--set={name}={value}" for name, value in re.findall("(.*) = (.*)", said)]
        self.sward("convert", world, "ground.glb", *look, "--set=export.shade=false")
        ours, baked = (self.render(*words, *view, "--set=view=albedo", size=SIZE)[..., :3]
                       for words in ([world, *look], ["ground.glb"]))
        both = ours.any(-1) & baked.any(-1)
        self.assertGreater(both.mean(), 0.1)
        figures = psnr(ours, baked), psnr(ours[both], baked[both])
        if "SWARD_FIGURES" in os.environ:
            print(f"{world}: %.1f dB, and %.1f on the ground alone" % figures)
        self.assertGreaterEqual(figures[0], FLOOR)
        self.assertGreaterEqual(figures[1], on_ground)

    def test_the_island(self) -> None:
        self.console(["save island.swvox"], "--scene", "voxel")
        self.check(30, "island.swvox")

    def test_a_hill_with_bold_tiles(self) -> None:
        self.put("hill.png", (65535 * hill(128)).astype(np.uint16))
        for number in range(5):
            self.put(f"tiles/{number}.png", patterned_tile(number, 64))
        # Hard edges, a few pixels apart, show how each scene filters.
        self.check(25, "hill.png", "--tiles", "tiles")
