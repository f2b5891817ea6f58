"""Playing the games in examples/ from a script."""
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

from support.program import BUILD, Environment, ProgramTest, environment

State = dict[str, float]


def game(name: str) -> Path:
    return BUILD / "examples" / name / name


class GameTest(ProgramTest):
    program: Path

    def attempt(self, *words: str, script: str = "",
                env: Environment = None) -> subprocess.CompletedProcess:
        return subprocess.run([self.program, *words], input=script, cwd=self.folder, text=True,
                              env=environment(env), capture_output=True, timeout=300)

    def play(self, script: str, size: str = "480x270", env: Environment = None) -> list[State]:
        """What each `print` gave. Semicolons may stand for line breaks."""
        lines = "".join(f"{line.strip()}\n" for line in script.replace(";", "\n").splitlines())
        done = self.attempt("--size", size, "--script", "-", script=lines, env=env)
        self.assertEqual(done.returncode, 0, done.stderr)
        return [{name: float(value) for name, value in (word.split("=") for word in line.split())}
                for line in done.stdout.splitlines() if "=" in line]  # Chipmunk prints a greeting

    def screenshot(self, name: str) -> np.ndarray:
        """Rows from the top, of red, green and blue."""
        with Image.open(self.folder / name) as image:
            return np.asarray(image.convert("RGB")).astype(int)
