"""Picking from a test, and comparing picks with what is drawn."""
import json
import os
import subprocess
from typing import Any

import numpy as np

from support.program import BUILD, ROOT, Environment, ProgramTest, environment, sets

AS_PICKED = sets({"view": "albedo", "filter": "nearest"})
NO_TEXEL = 1  # the alpha that pick_picture gives such a hit


def noise(width: int, height: int, seed: int = 1) -> np.ndarray:
    """Opaque, and no texel like its neighbours."""
    pixels = np.random.default_rng(seed).integers(0, 256, (height, width, 4))
    pixels[..., 3] = 255
    return pixels


class PickingTest(ProgramTest):
    def pick(self, *words: Any) -> dict:
        return json.loads(self.sward("pick", *words, "--json").stdout)

    def pick_down(self, file: str, x: float, y: float, *words: Any) -> dict:
        """Along -z, from z = 10."""
        return self.pick(file, "--ray", f"{x},{y},10,0,0,-1", *words)

    def agreement(self, *words: Any, size: str = "320x240", env: Environment = None,
                  slack: int = 0) -> float:
        """Of the pixels where a texel is picked or drawn, the share where they are the same."""
        drawn = self.render(*words, *AS_PICKED, size=size, env=env)
        subprocess.run([BUILD / "tests/tools/pick_picture", *map(str, words), "--size", size,
                        "-o", "picked.png"], cwd=self.folder, check=True, capture_output=True,
                       env=environment({"SWARD_DATA": str(ROOT)}), timeout=300)
        picked = self.picture("picked.png")
        counted = (picked[..., 3] != NO_TEXEL) & ((picked[..., 3] > 0) | (drawn[..., 3] > 0))
        self.assertGreaterEqual(counted.sum(), 10000)
        share = float((abs(picked - drawn).max(axis=2) <= slack)[counted].mean())
        if "SWARD_FIGURES" in os.environ:
            print(f"{self.id()}: {share:.3%} of {counted.sum()} pixels")
        return share
