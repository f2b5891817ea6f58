"""Saving the same edits on a large heightmap and on a small one."""
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from bench.heightmap import hills, report
from support.program import BUILD, environment

RUNS = 3


def save(file: Path) -> list[float]:
    """The first save, and the median of the later ones."""
    done = subprocess.run([BUILD / "tests/bench/saving_timer", file], stdout=subprocess.PIPE,
                          env=environment({"XDG_STATE_HOME": str(file.parent)}), check=True)
    return [float(word) for word in done.stdout.split()]


def main() -> int:
    with tempfile.TemporaryDirectory(dir=BUILD) as name:  # where a sync reaches a disk
        large, small = (hills(Path(name), side) for side in (4097, 513))
        pairs = [(save(large), save(small)) for _ in range(RUNS)]
    first, later = (" / ".join(f"{1000 * median(run[i] for run in runs):.1f}"
                               for runs in zip(*pairs)) + " ms" for i in (0, 1))
    print(f"saving: the first save, 4097 / 513: {first}")
    return not report("saving: a later save, 4097 / 513", later,
                      median(a[1] / b[1] for a, b in pairs), 1.5)


if __name__ == "__main__":
    sys.exit(main())
