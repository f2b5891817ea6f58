"""Opening a large heightmap: its peak memory, and its time against a small one's."""
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from resource import struct_rusage
from statistics import median
from typing import Any

import numpy as np
from PIL import Image

from support.program import SWARD, environment

RUNS = 3


def hills(folder: Path, side: int) -> Path:
    """Hills of the same size on any map, so that the surface grows as its area."""
    random = np.random.default_rng(1)
    heights = np.zeros((side, side), np.float32)
    for period in 128, 64, 32, 16, 8:
        lattice = random.uniform(-1, 1, (side // period,) * 2).astype(np.float32)
        heights += period * np.asarray(Image.fromarray(lattice).resize((side, side), Image.BICUBIC))
    file = folder / f"hills-{side}.png"
    Image.fromarray(np.clip(32768 + 160 * heights, 0, 65535).astype(np.uint16)).save(file)
    return file


def measure(*words: Any) -> struct_rusage:
    program = subprocess.Popen([SWARD, *words], stdin=subprocess.DEVNULL, env=environment())
    _, status, usage = os.wait4(program.pid, 0)
    program.returncode = os.waitstatus_to_exitcode(status)
    assert program.returncode == 0
    return usage


def render(file: Path) -> struct_rusage:
    return measure("render", file, "-o", file.with_name("out.png"))


def seconds(usage: struct_rusage) -> float:
    return usage.ru_utime + usage.ru_stime


def report(name: str, detail: str, figure: float, limit: float) -> bool:
    met = figure <= limit
    print(f"{name:44}{detail:26}{figure:8.3g}  at most {limit:<6g}{'' if met else 'MISSED'}",
          flush=True)
    return met


def vast(folder: Path) -> Path:
    """The greatest size, as a file with no header, which is the larger kind."""
    with Image.open(hills(folder, 4097)) as image:
        tile = np.asarray(image).astype("<u2")
    file = folder / "vast.r16"
    np.pad(tile, (0, 16385 - 4097), "reflect").tofile(file)
    return file


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        large, small = (hills(Path(name), side) for side in (4097, 513))
        render(small)  # fills the driver's shader cache
        pairs = [(render(large), render(small)) for _ in range(RUNS)]
        with ProcessPoolExecutor(1) as pool:  # a child's peak memory starts from its parent's
            greatest = render(pool.submit(vast, Path(name)).result())
    detail = " / ".join(f"{median(map(seconds, runs)):.2f}" for runs in zip(*pairs)) + " s"
    met = [report("heightmap: CPU time, 4097 / 513", detail,
                  median(seconds(a) / seconds(b) for a, b in pairs), 3),
           report("heightmap 4097: peak memory", "MB",
                  max(usage.ru_maxrss for usage, _ in pairs) / 1024, 400),
           report("heightmap 16385: peak memory", f"MB, in {seconds(greatest):.1f} s",
                  greatest.ru_maxrss / 1024, 1500)]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
