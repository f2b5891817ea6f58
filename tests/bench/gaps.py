"""The longest gap between the window's frames while a large heightmap opens and is exported."""
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from bench.heightmap import hills, report
from support.program import BUILD, environment

RUNS, FRAMES, LEAST = 3, 3, 0.1  # a gap may be this many usual frames, or this many seconds


def measure(file: Path) -> list[list[float]]:
    """For the opening and the export: the longest gap, the usual one, and the time in all."""
    done = subprocess.run(
        [BUILD / "tests/bench/gap_timer", file, file.with_name("out.glb"), "--size=640x360",
         "--set=quality=low", "--set=recovery=false"],
        env=environment({"SDL_VIDEODRIVER": "offscreen"}), stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE, text=True, check=True)
    return [[float(word) for word in line.split()] for line in done.stdout.splitlines()
            if line[0].isdigit()]


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        file = hills(Path(name), 1025)
        measure(file)  # fills the driver's shader cache
        runs = [measure(file) for _ in range(RUNS)]
    met = []
    for job, rows in zip(("opening", "export"), zip(*runs)):
        longest, usual, taken = map(median, zip(*rows))
        met.append(report(f"longest gap in a 1025 heightmap's {job}",
                          f"ms, over {taken:.1f} s; usual {1000 * usual:.0f}", 1000 * longest,
                          round(1000 * max(FRAMES * usual, LEAST))))
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
