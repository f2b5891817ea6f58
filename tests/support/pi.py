"""The Pi's tools, for tests/pi: what its compilers make of the stock shaders, and qemu."""
import json
import sys
from functools import cache

import numpy as np

from support.program import BUILD, ROOT, STRICT_ES2, ProgramTest
from support.promises import pixels_by_defines

sys.path.append(str(ROOT / "platforms" / "pi"))
# The tools are scripts outside any package, so their folder must be on the path first.
from compilers import GPUS, Variant, compile_variants  # noqa: E402
from emulation import QEMU, emulator, on_gpu  # noqa: E402

__all__ = ["GPUS", "Variant", "compile_variants", "emulator", "variants", "garden_variants",
           "on_gpu", "small_scenes"]

ARCHITECTURES = tuple(QEMU)

# `make test-pi` writes this before the tests, or with ONLY removes it.
COUNTS = BUILD / "shader-counts.json"


@cache
def variants(gpu: str, *words: str) -> list[Variant]:
    """The stock variants whose names have all these words, as in ("voxel/sea", "LOW_QUALITY")."""
    if not COUNTS.exists():
        return compile_variants(gpu, words=words)
    every = map(Variant.from_json, json.loads(COUNTS.read_text())[gpu])
    return [variant for variant in every if all(word in variant.name for word in words)]


def garden_variants(test: ProgramTest, size: str) -> list[tuple[Variant, int]]:
    """Those of vc4 that draw its default view at low quality, each with its count of pixels."""
    seen = pixels_by_defines(test, "--scene=model", "--set=quality=low", size=size, env=STRICT_ES2)
    return [(variant, count) for names, count in seen.items()
            for variant in compile_variants("vc4", words=["model/surface", "LOW_QUALITY", *names])
            if set(variant.defines) == {"VIEW_LIT", "LOW_QUALITY", *names}]


def small_scenes(test: ProgramTest) -> dict[str, list[str]]:
    """The options for each scene. The demo island would take qemu 20 s to make."""
    wave = np.sin(np.arange(40) / 5)
    hills = test.put("hills.png", 128 + 60 * np.outer(wave, wave))
    return {"terrain": ["--scene=terrain"], "voxel": [str(hills)], "model": ["--scene=model"]}
