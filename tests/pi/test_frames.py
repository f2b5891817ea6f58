"""Each scene on ARM against this machine's own, both drawn by softpipe."""
import os
import subprocess

import numpy as np

from support.pi import ARCHITECTURES, emulator, small_scenes
from support.program import BUILD, ProgramTest, environment

SOFTPIPE = {"GALLIUM_DRIVER": "softpipe", "LIBGL_ALWAYS_SOFTWARE": "1"}
SIZE = "96x54"
# 64-bit ARM draws as a Pi 4 would at its best, and 32-bit as a Pi 3.
OPTIONS = {"arm64": ["--es=3", "--set=quality=high"], "armhf": ["--es=2", "--set=quality=low"]}
# Each architecture's C library and softpipe may round the last bit in its own way.
MOST_DIFFERENCE = 1


class Frames(ProgramTest):
    def test_every_scene_matches(self) -> None:
        for scene, words in small_scenes(self).items():
            for architecture in ARCHITECTURES:
                with self.subTest(scene=scene, architecture=architecture):
                    options = [*words, *OPTIONS[architecture], "--time=1"]
                    wanted = self.render(*options, size=SIZE, env=SOFTPIPE)
                    subprocess.run([*emulator(architecture), BUILD / architecture / "sward",
                                    "render", *options, "--size", SIZE, "-o", "arm.png"],
                                   cwd=self.folder, env=environment(SOFTPIPE), check=True,
                                   timeout=600)
                    difference = np.abs(self.picture("arm.png") - wanted)
                    if "SWARD_FIGURES" in os.environ:
                        print(f"{scene} on {architecture}: {difference.any(axis=2).sum()} pixels "
                              "differ")
                    self.assertGreater(wanted[..., :3].std(), 20)
                    self.assertLessEqual(difference.max(), MOST_DIFFERENCE)
