"""Exporting long, rough levels under the defaults: how the CPU time grows, and the JSON's size."""
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.growth import METER
from bench.heightmap import report
from bench.terrain import workload
from support.meshes import NOISY_HILL
from support.program import SWARD, environment, sets


def export(level: Path, kind: str) -> tuple[float, float, float]:
    """Seconds, and the megabytes of peak memory and of the file."""
    file = level.with_name(f"out.{kind}")
    said = subprocess.run([sys.executable, "-SIc", METER, SWARD, "convert", level, file,
                           *sets(NOISY_HILL)], env=environment(), stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, text=True, check=True).stdout
    seconds, memory = map(float, said.split())
    size = file.stat().st_size / 1e6
    file.unlink()
    return seconds, memory, size


def measure(folder: Path, shape: str) -> list[bool]:
    small, middling, large = (workload(folder, shape, count) for count in (30000, 100000, 300000))
    met = [report(f"{shape} 100k: MB of JSON", "", export(middling, "json")[2], 100)]
    for kind in "json", "glb", "obj":
        (short, *_), (long, memory, size) = export(small, kind), export(large, kind)
        met.append(report(f"{shape} 300k / 30k: {kind}, {size:.0f} MB",
                          f"{long:.1f} / {short:.2f} s, {memory:.0f} MB", long / short, 15))
    return met


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        return not all([met for shape in ("hill", "island") for met in measure(Path(name), shape)])


if __name__ == "__main__":
    sys.exit(main())
