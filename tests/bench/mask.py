"""Tracing a 4096x4096 mask, from its file to a file of outlines, against Potrace. Both read the
same PGM, which is all that Potrace can."""
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import numpy as np
from PIL import Image

from bench.heightmap import report, seconds
from support.program import SWARD, environment

SIDE, RUNS = 4096, 7


def caves(feature: int, is_soft: bool) -> Image.Image:
    lattice = np.random.default_rng(1).uniform(-1, 1, (SIDE // feature,) * 2).astype(np.float32)
    field = np.asarray(Image.fromarray(lattice).resize((SIDE, SIDE), Image.BICUBIC))
    cover = np.clip(0.5 + field * feature, 0, 1) if is_soft else field > 0
    return Image.fromarray((255 * cover).astype(np.uint8))


def cpu_time(*words: object) -> float:
    program = subprocess.Popen(list(map(str, words)), stdin=subprocess.DEVNULL, env=environment())
    _, status, usage = os.wait4(program.pid, 0)
    program.returncode = os.waitstatus_to_exitcode(status)
    assert program.returncode == 0
    return seconds(usage)


def race(folder: Path, feature: int, is_soft: bool) -> bool:
    mask = folder / "mask.pgm"
    caves(feature, is_soft).save(mask)
    pairs = [(cpu_time(SWARD, "convert", mask, folder / "mask.sward", "--scene=terrain"),
              cpu_time("potrace", mask, "--svg", "-o", folder / "mask.svg")) for _ in range(RUNS)]
    detail = " / ".join(f"{median(times):.2f}" for times in zip(*pairs)) + " s"
    return report(f"mask, {'soft' if is_soft else 'hard'} caves of {feature}: / Potrace", detail,
                  median(ours / theirs for ours, theirs in pairs), 1)


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        return not all([race(Path(name), feature, is_soft) for feature in (512, 64)
                        for is_soft in (True, False)])


if __name__ == "__main__":
    sys.exit(main())
