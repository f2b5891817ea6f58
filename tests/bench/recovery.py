"""Sculpting a large heightmap with recovery copies, against the same without them."""
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from bench.heightmap import hills, report
from support.program import BUILD, environment, sets

RUNS = 3
# Small and close, so that drawing is quick and hides no hitch.
VIEW = ["--size=320x180", "--time=0", *sets({
    "quality": "low", "camera.eye": "512,130,572", "camera.target": "512,30,512"})]


def sculpt(file: Path, recovery: str) -> list[float]:
    """The worst frame, the median frame, and the copy's worst lag."""
    done = subprocess.run(
        [BUILD / "tests/bench/recovery_timer", file, *VIEW, f"--set=recovery={recovery}"],
        env=environment({"SDL_VIDEODRIVER": "offscreen", "XDG_STATE_HOME": str(file.parent)}),
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=True)
    return [float(word) for word in done.stdout.split()]


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        file = hills(Path(name), 1025)
        sculpt(file, "false")  # fills the driver's shader cache
        pairs = [(sculpt(file, "true"), sculpt(file, "false")) for _ in range(RUNS)]
    detail = " / ".join(f"{1000 * median(run[0] for run in runs):.0f}" for runs in zip(*pairs))
    usual = " / ".join(f"{1000 * median(run[1] for run in runs):.0f}" for runs in zip(*pairs))
    print(f"recovery: median frame, on / off: {usual} ms")
    return not all([report("recovery: worst frame, on / off", detail + " ms",
                           median(on[0] / off[0] for on, off in pairs), 1.5),
                    report("recovery: most that the copy was behind", "s",
                           max(on[2] for on, _ in pairs), 3)])


if __name__ == "__main__":
    sys.exit(main())
