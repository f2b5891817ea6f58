"""Running other people's programs from a test."""
import json
import os
import subprocess
from pathlib import Path
from typing import Any

import numpy as np

from support.program import BUILD, ROOT, ProgramTest, environment, psnr

HERE = ROOT / "tests" / "engines"


def on_black(picture: np.ndarray) -> np.ndarray:
    return picture[..., :3] * picture[..., 3:] / 255


class EngineTest(ProgramTest):
    def outside(self, *words: Any, **env: str) -> str:
        done = subprocess.run(list(map(str, words)), cwd=self.folder, capture_output=True,
                              text=True, stdin=subprocess.DEVNULL, timeout=600,
                              env=environment({"HOME": str(self.folder), **env}))
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def check_psnr(self, name: str, ours: np.ndarray, theirs: np.ndarray, floor: float) -> None:
        figure = psnr(ours, theirs)
        if "SWARD_FIGURES" in os.environ:
            print(f"{name}: {figure:.1f} dB")
        self.assertGreater(figure, floor, name)

    def check_valid(self, source: Path, *words: Any) -> None:
        """Converts it to mesh.glb, for Khronos's validator."""
        self.sward("convert", source, "mesh.glb", *words)
        self.validate("mesh.glb")

    def validate(self, file: str) -> None:
        report = self.outside("node", HERE / "validate.js", file,
                              NODE_PATH=str(BUILD / "npm" / "node_modules"))
        issues = json.loads(report)["issues"]
        self.assertEqual((issues["numErrors"], issues["numWarnings"]), (0, 0), issues)
