"""Generated land at low quality: what its stock views cost, and a long flight over each kind."""
import subprocess
import sys

import numpy as np

from bench.heightmap import report
from support.program import BUILD, environment, sets

LANDS = "islands", "mountains", "canyons"
FRAMES, PACE = 1500, 8  # voxels a frame


def fly(frames: int, pace: int, size: str, values: dict[str, str]) -> np.ndarray:
    """By frame: seconds, the process's megabytes and the GPU's, draws and triangles."""
    done = subprocess.run(
        [BUILD / "tests/bench/flight_timer", str(frames), str(pace), "--scene=voxel", "--es=2",
         f"--size={size}", *sets({"quality": "low", "recovery": "false", **values})],
        env=environment({"SDL_VIDEODRIVER": "offscreen"}), stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE, text=True, check=True)
    return np.array([line.split() for line in done.stdout.splitlines() if line[0].isdigit()], float)


def judge_costs(name: str, bare: np.ndarray, planted: np.ndarray) -> list[bool]:
    return [report(f"{name}: {what}", f"{planted[:, column].max():,.0f} with plants",
                   bare[:, column].max() / unit, limit)
            for column, what, unit, limit in ((2, "MB on the GPU", 1, 64), (3, "draws", 1, 120),
                                              (4, "thousand triangles", 1000, 300))]


def main() -> int:
    met = []
    for land in "island", *LANDS:
        views = (fly(1, 0, "1280x720", {"land": land, "plants": on}) for on in ("false", "true"))
        met += judge_costs(f"{land}, at home", *views)
    for land in LANDS:
        flight = fly(FRAMES, PACE, "1280x720", {"land": land})
        usual, slow = np.percentile(flight[:, 0], (50, 99))
        early, late = (part.max() for part in np.array_split(flight[:, 1], 3)[::2])
        met += [report(f"{land}, in flight: 99th percentile / median",
                       f"{1000 * slow:.0f} / {1000 * usual:.0f} ms", slow / usual, 2),
                report(f"{land}: peak memory, last third / first", f"{late:.0f} / {early:.0f} MB",
                       late / early, 1.1)]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
