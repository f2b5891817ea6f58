"""The fill, the border and the editor against their peers. Each figure is a median of ratios of
runs that were made back to back on one core, so that a busy machine slows both alike."""
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any, Callable

import mapbox_earcut
import numpy as np
from shapely.geometry import Polygon

from support.program import BUILD, SHARED, environment

WORKLOADS = SHARED / "tools/workloads.py"
Job = Callable[[], float]


class Timer:
    def __init__(self, level: Path) -> None:
        self.program = subprocess.Popen([BUILD / "tests/bench/terrain_timer", level], text=True,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=1,
                                        env=environment())
        self.figures: dict[str, list[float]] = {}

    def job(self, name: str) -> Job:
        def run() -> float:
            self.program.stdin.write(name + "\n")
            milliseconds, figure = map(float, self.program.stdout.readline().split())
            self.figures.setdefault(name, []).append(figure)
            return milliseconds
        return run

    def close(self) -> float:
        """Returns its peak memory, in MB."""
        self.program.stdin.close()
        return os.wait4(self.program.pid, 0)[2].ru_maxrss / 1024


def timed(work: Callable[[], Any]) -> Job:
    def run() -> float:
        start = time.perf_counter()
        work()
        return 1000 * (time.perf_counter() - start)
    return run


def report(name: str, detail: str, figure: float, limit: float) -> bool:
    met = figure <= limit
    print(f"{name:44}{detail:26}{figure:8.3g}  at most {limit:<6g}{'' if met else 'MISSED'}",
          flush=True)
    return met


def race(name: str, ours: Job, theirs: Job, runs: int, limit: float) -> bool:
    pairs = [(ours(), theirs()) for _ in range(runs + 1)][1:]
    detail = " / ".join(f"{median(times):.2f}" for times in zip(*pairs)) + " ms"
    return report(name, detail, median(a / b for a, b in pairs), limit)


def workload(folder: Path, kind: str, count: int) -> Path:
    file = folder / f"{kind}-{count}.json"
    if not file.exists():
        subprocess.run([sys.executable, WORKLOADS, kind, str(count), file], check=True)
    return file


def race_peers(folder: Path, kind: str, count: int) -> list[bool]:
    file = workload(folder, kind, count)
    points = np.array(json.loads(file.read_text())[0])
    polygon, ends, name = Polygon(points), np.array([count], np.uint32), f"{kind} {count // 1000}k"
    earcut = timed(lambda: mapbox_earcut.triangulate_float64(points, ends))
    timer = Timer(file)
    met = [race(f"{name}: fill / earcut", timer.job("fill"), earcut, 31, 0.5),
           race(f"{name}: fill and border / GEOS buffer", timer.job("border"),
                timed(lambda: polygon.buffer(-16)), 11, 0.5)]
    assert abs(timer.figures["fill"][0] / polygon.area - 1) < 1e-9
    for edit in ("drag", "dig") if count == 10000 else ():
        met += [race(f"{name}: {edit} / earcut", timer.job(edit), earcut, 31, 5),
                report(f"{name}: {edit}, border traced again", "%",
                       100 * median(timer.figures[edit]), 2)]
    timer.close()
    return met


def race_crossing(folder: Path) -> list[bool]:
    random = np.random.default_rng(1)
    outlines = {"scribble 300": random.uniform(0, 1000, (300, 2)),
                "random walk 10k": np.cumsum(random.normal(0, 4, (10000, 2)), axis=0)}
    for kind in "hill", "island":
        points = np.array(json.loads(workload(folder, kind, 10000).read_text())[0])
        outlines[f"shaken {kind} 10k"] = points + random.normal(0, 3, points.shape)
    met = []
    for name, points in outlines.items():
        (folder / "crossing.json").write_text(json.dumps([points.tolist()]))
        timer = Timer(folder / "crossing.json")
        met.append(race(f"{name}: fill / GLU", timer.job("fill"), timer.job("glu"), 7, 1))
        assert abs(timer.figures["fill"][0] / timer.figures["glu"][0] - 1) < 1e-6
        timer.close()
    return met


def race_sizes(folder: Path, kind: str) -> list[bool]:
    large, small = (Timer(workload(folder, kind, count)) for count in (1000000, 100000))
    met = race(f"{kind}: fill and border, 1M / 100k", large.job("border"), small.job("border"),
               5, 15)
    small.close()
    return [met, report(f"{kind} 1M: peak memory", "MB", large.close(), 1000)]


def main() -> int:
    if not WORKLOADS.exists():
        print(f"Skipped the terrain's benchmarks: there is no {WORKLOADS}")
        return 0
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    met = []
    with tempfile.TemporaryDirectory() as name:
        for kind in "hill", "island":
            met += race_peers(Path(name), kind, 10000) + race_peers(Path(name), kind, 100000)
            met += race_sizes(Path(name), kind)
        met += race_crossing(Path(name))
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
