"""Opening a large heightmap: its peak memory, and how its time grows with the surface."""
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from resource import struct_rusage
from statistics import median

import numpy as np
from PIL import Image

from support.program import SWARD, environment

RUNS = 3


def hills(folder: Path, side: int) -> Path:
    """Hills of the same size on any map, so that the surface grows as its area."""
    random = np.random.default_rng(1)
    heights = np.zeros((side, side))
    for period in 128, 64, 32, 16, 8:
        lattice = random.uniform(-1, 1, (side // period,) * 2).astype(np.float32)
        heights += period * np.asarray(Image.fromarray(lattice).resize((side, side), Image.BICUBIC))
    file = folder / f"hills-{side}.png"
    Image.fromarray(np.clip(32768 + 160 * heights, 0, 65535).astype(np.uint16)).save(file)
    return file


def render(file: Path) -> struct_rusage:
    program = subprocess.Popen([SWARD, "render", file, "-o", file.with_name("out.png")],
                               stdin=subprocess.DEVNULL, env=environment())
    _, status, usage = os.wait4(program.pid, 0)
    program.returncode = os.waitstatus_to_exitcode(status)
    assert program.returncode == 0
    return usage


def seconds(usage: struct_rusage) -> float:
    return usage.ru_utime + usage.ru_stime


def report(name: str, detail: str, figure: float, limit: float) -> bool:
    met = figure <= limit
    print(f"{name:44}{detail:26}{figure:8.3g}  at most {limit:<6g}{'' if met else 'MISSED'}",
          flush=True)
    return met


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        large, small = (hills(Path(name), side) for side in (1024, 512))
        render(small)  # fills the driver's shader cache
        pairs = [(render(large), render(small)) for _ in range(RUNS)]
    detail = " / ".join(f"{median(map(seconds, runs)):.2f}" for runs in zip(*pairs)) + " s"
    met = [report("heightmap 1024: peak memory", "MB",
                  max(usage.ru_maxrss for usage, _ in pairs) / 1024, 500),
           report("heightmap: CPU time, 1024 / 512", detail,
                  median(seconds(a) / seconds(b) for a, b in pairs), 5)]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
