"""A crater in a live level, with its meshes and collision, against Clipper's difference plus earcut
and against itself. Each figure is a median of ratios of processor time, from runs that were made
back to back on one core."""
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import mapbox_earcut
import numpy as np

from bench.terrain import WORKLOADS, report, workload
from support.program import BUILD, ROOT

RUNS, BURST = 41, 10


class Run(NamedTuple):
    milliseconds: float
    x: float
    y: float
    bytes: float
    points: float


class Timer:
    def __init__(self, name: str, *words: Path) -> None:
        self.program = subprocess.Popen([BUILD / "tests/bench" / name, *words], text=True,
                                        bufsize=1, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, line: object) -> list[float]:
        print(line, file=self.program.stdin)
        return [float(word) for word in self.program.stdout.readline().split()]

    def close(self) -> None:
        self.program.stdin.close()
        assert self.program.wait() == 0


class Level(Timer):
    def __init__(self, file: Path) -> None:
        super().__init__("crater_timer", file, ROOT / "assets")

    def blow(self, count: int) -> Run:
        return Run(*self.ask(count))


def judge(name: str, pairs: list[tuple[float, float]], limit: float) -> bool:
    detail = " / ".join(f"{median(times):.2f}" for times in zip(*pairs)) + " ms"
    return report(name, detail, median(a / b for a, b in pairs), limit)


def race_peers(kind: str, file: Path) -> bool:
    points = np.array(json.loads(file.read_text())[0])
    level, clipper, pairs = Level(file), Timer("clipper_timer"), []
    print(len(points), *points.flat, file=clipper.program.stdin)
    for _ in range(RUNS):
        ours = level.blow(1)
        theirs, left = clipper.ask(f"{ours.x} {ours.y}")
        assert abs(left - len(points)) < 100
        start = time.process_time()
        mapbox_earcut.triangulate_float64(points, np.array([len(points)], np.uint32))
        pairs.append((ours.milliseconds, theirs + 1000 * (time.process_time() - start)))
    level.close()
    clipper.close()
    return judge(f"{kind} 10k: crater / Clipper and earcut", pairs, 0.2)


def race_sizes(kind: str, large_file: Path, small_file: Path) -> bool:
    large, small = Level(large_file), Level(small_file)
    pairs = [(large.blow(BURST).milliseconds, small.blow(BURST).milliseconds) for _ in range(RUNS)]
    large.close()
    small.close()
    return judge(f"{kind}: crater, 1M / 10k", pairs, 2)


def race_ages(kind: str, file: Path) -> list[bool]:
    """The hundred craters round the 10,000th, beside those round the 100th of a second level."""
    old, young = Level(file), Level(file)
    old.blow(9950)
    young.blow(50)
    pairs = [(old.blow(BURST).milliseconds, young.blow(BURST).milliseconds) for _ in range(10)]
    sizes = [level.blow(0) for level in (old, young)]
    old.close()
    young.close()
    late, early = (size.bytes / size.points for size in sizes)
    return [judge(f"{kind} 10k: 10,000th crater / 100th", pairs, 2),
            report(f"{kind} 10k: bytes a point then", f"{late:.0f} / {early:.0f}", late / early, 2)]


def main() -> int:
    if not WORKLOADS.exists():
        print(f"Skipped the craters' benchmarks: there is no {WORKLOADS}")
        return 0
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    met = []
    with tempfile.TemporaryDirectory() as name:
        for kind in "hill", "island":
            small, large = (workload(Path(name), kind, count) for count in (10000, 1000000))
            met += [race_peers(kind, small), race_sizes(kind, large, small)]
            met += race_ages(kind, small)
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
