"""sward/pick.h against Embree's rtcIntersect1 at its default quality, one thread each. Each figure
is a median of ratios of processor time, from runs that were made back to back on one core."""
import os
import subprocess
import sys
from statistics import median
from typing import NamedTuple

from support.program import BUILD

RUNS = 9
MOST_BUILD_TIME, LEAST_RAY_SPEED = 2, 1
# Embree's default test is not watertight, so a rare ray slips through for it.
MOST_DISAGREEMENT = 1e-4


class Run(NamedTuple):
    theirs: float
    ours: float
    rays: float
    hits: float
    disagreements: float


def race(triangles: int, jobs: list[str]) -> list[list[Run]]:
    lines = subprocess.run([BUILD / "tests/bench/ray_timer", str(triangles)], check=True, text=True,
                           input="\n".join(jobs * RUNS), stdout=subprocess.PIPE).stdout.splitlines()
    runs = [Run(*map(float, line.split())) for line in lines]
    return [runs[i::len(jobs)] for i in range(len(jobs))]


def report(name: str, detail: str, verdict: str, met: bool) -> bool:
    print(f"{name:32}{detail:56}{verdict}{'' if met else '  MISSED'}", flush=True)
    return met


def report_build(name: str, runs: list[Run]) -> bool:
    ratio = median(run.ours / run.theirs for run in runs)
    detail = f"{median(r.ours for r in runs):.1f} / {median(r.theirs for r in runs):.1f} ms"
    return report(name, detail, f"{ratio:6.2f} times as long, at most {MOST_BUILD_TIME}",
                  ratio <= MOST_BUILD_TIME)


def report_rays(name: str, runs: list[Run]) -> bool:
    _, _, rays, hits, disagreements = runs[0]
    assert hits > rays / 4 and disagreements <= rays * MOST_DISAGREEMENT, runs[0]
    speed = median(run.theirs / run.ours for run in runs)
    detail = (f"{rays / median(r.ours for r in runs) / 1000:.2f} / "
              f"{rays / median(r.theirs for r in runs) / 1000:.2f} M/s, "
              f"{hits / rays:.0%} hit, {disagreements:.0f} of {rays:.0f} differ")
    return report(name, detail, f"{speed:6.2f} times as fast, at least {LEAST_RAY_SPEED}",
                  speed >= LEAST_RAY_SPEED)


def main() -> int:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    met = []
    for name, triangles in ("100k", 100_000), ("1M", 1_000_000):
        build, camera, random = race(triangles, ["build", "camera", "random"])
        met += [report_build(f"BVH of {name}, build", build),
                report_rays(f"BVH of {name}, camera rays", camera),
                report_rays(f"BVH of {name}, random rays", random)]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
