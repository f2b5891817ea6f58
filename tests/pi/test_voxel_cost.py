"""What the voxel scene's ground costs a Pi 3 at low quality."""
import os

import numpy as np

from support.pi import variants
from support.program import ROOT, STRICT_ES2, ProgramTest, sets

BUDGET = 130  # fragment instructions a ground pixel


class VoxelCost(ProgramTest):
    def coverage(self) -> np.ndarray:
        """The pixels that each count of layers draws in the default view, under the sea as well."""
        colours = {"layers": "equal(ivec3(LAYERS), ivec3(1, 2, 3)), 1.0",
                   "sky": "0.0, 0.0, 0.0, 1.0", "sea": "0.0"}
        for name, colour in colours.items():
            text = (ROOT / f"shaders/voxel/{name}.glsl").read_text()
            self.put(f"mine/voxel/{name}.glsl",
                     text.replace("gl_FragColor = ", f"gl_FragColor = vec4({colour}) + 0.0 * "))
        seen = self.render("--scene", "voxel", "--shaders", "mine", *sets({"quality": "low"}),
                           size="1280x720", env=STRICT_ES2)[..., :3]
        return np.array([(seen == 255 * pure).all(axis=2).sum() for pure in np.eye(3)])

    def test_the_default_view_is_within_the_budget(self) -> None:
        costs = {int(variant.defines["LAYERS"]): variant.fragment.instructions
                 for variant in variants("vc4", "voxel/ground", "LOW_QUALITY", "LAYERS")
                 if "SEPARATE_TILES" not in variant.defines}
        pixels = self.coverage()
        self.assertGreater(pixels.sum(), 200000)
        average = np.average([costs[layers] for layers in (1, 2, 3)], weights=pixels)
        shares = ", ".join(f"{share:.0%} at {costs[i + 1]}"
                           for i, share in enumerate(pixels / pixels.sum()))
        figures = f"voxel ground on vc4: {average:.1f} instructions a pixel, from {shares}"
        if "SWARD_FIGURES" in os.environ:
            print(figures)
        self.assertLessEqual(average, BUDGET, figures)
