"""Running sward from a test, in a folder of the test's own."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, Mapping, Optional

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
SHARED = ROOT / os.environ.get("SHARED", "../shared")
DATA = ROOT / "tests" / "data"
SWARD = BUILD / "sward"

# Makes Mesa refuse whatever bare ES2 lacks. In a shared cache, it would find ES3's verdicts.
STRICT_ES2 = {
    "MESA_SHADER_CACHE_DIR": str(BUILD / "shader-cache-es2"),
    "MESA_GLES_VERSION_OVERRIDE": "2.0",
    "MESA_EXTENSION_OVERRIDE": "-GL_OES_texture_npot -GL_OES_standard_derivatives "
                               "-GL_ARB_ES3_compatibility -GL_ARB_ES3_1_compatibility "
                               "-GL_ARB_ES3_2_compatibility -GL_EXT_texture_filter_anisotropic",
}
DIALECTS = {"ES3": {}, "strict ES2": STRICT_ES2}

# At the top of a shader, this makes its fragments a Mali-400's.
HALF_FLOATS = ("#ifdef FRAGMENT\nprecision mediump float;\nprecision mediump sampler2D;\n"
               "precision mediump samplerCube;\n#endif\n")

# Nothing that is run from here touches the user's own; each test then takes a fresh one.
os.environ["XDG_STATE_HOME"] = str(BUILD / "state")

Environment = Optional[Mapping[str, str]]


def environment(extra: Environment = None) -> dict[str, str]:
    """No display, and no session in which SDL could find one."""
    hidden = {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER", "SWARD_DATA",
              "SSH_CONNECTION"}
    return {**{k: v for k, v in os.environ.items() if k not in hidden},
            "MESA_SHADER_CACHE_DIR": str(BUILD / "shader-cache"), **(extra or {})}


def sets(values: Mapping[str, Any]) -> list[str]:
    return [word for name, value in values.items() for word in ("--set", f"{name}={value}")]


def psnr(a: np.ndarray, b: np.ndarray) -> float:
    error = np.mean((a.astype(float) - b) ** 2)
    return 10 * np.log10(255 ** 2 / error) if error else np.inf


class ProgramTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="sward-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        state = tempfile.TemporaryDirectory(prefix="sward-state-")
        self.addCleanup(state.cleanup)
        self.state = Path(state.name) / "sward"
        os.environ["XDG_STATE_HOME"] = state.name

    def put(self, name: str, content: Any) -> Path:
        """Writes text, bytes, an array as an image, or anything else as JSON."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, np.ndarray):
            Image.fromarray(content if content.dtype == np.uint16 else
                            content.astype(np.uint8)).save(path)
        elif isinstance(content, bytes):
            path.write_bytes(content)
        else:
            text = content if isinstance(content, str) else json.dumps(content)
            path.write_bytes(text.encode())
        return path

    def small_art(self) -> list[str]:
        """Options for images that take no time to export."""
        parts = "fill", "grass", "rock", "roots", "platform"
        for part in parts:
            self.put(f"small-{part}.png", np.full((16, 16 if part == "fill" else 64, 4), 200))
        return [word for part in parts for word in (f"--{part}", f"small-{part}.png")]

    def sward(self, *words: Any, status: int = 0, env: Environment = None,
              **options: Any) -> subprocess.CompletedProcess:
        if "input" not in options:
            options["stdin"] = subprocess.DEVNULL
        done = subprocess.run([SWARD, *map(str, words)], cwd=self.folder, env=environment(env),
                              capture_output=True, text=True, timeout=300, **options)
        self.assertEqual(done.returncode, status, f"sward {words}: {done.stderr}")
        return done

    def console(self, lines: list[str], *words: Any, size: str = "8x8",
                **options: Any) -> subprocess.CompletedProcess:
        """Runs the window unseen, types these, and quits."""
        return self.sward(*words, "--size", size, "--time=0", env={"SDL_VIDEODRIVER": "offscreen"},
                          input="\n".join([*lines, "quit\n"]), **options)

    def render(self, *words: Any, size: str = "480x270", env: Environment = None) -> np.ndarray:
        self.sward("render", *words, "--size", size, "-o", "out.png", env=env)
        return self.picture("out.png")

    def picture(self, name: str) -> np.ndarray:
        with Image.open(self.folder / name) as image:
            return np.asarray(image.convert("RGBA")).astype(int)

    def convert(self, level: Any, *words: Any) -> dict:
        self.sward("convert", level, "mesh.json", *words)
        return json.loads((self.folder / "mesh.json").read_text())
