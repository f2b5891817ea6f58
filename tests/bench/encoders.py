"""The texture encoders against Android's libetc1, one thread each, on a 1024x1024 photograph. Each
time is a median of ratios of processor time, from runs that were made back to back on one core.
ETC2 also races etc2comp, which is inside Godot 3."""
import os
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from statistics import median
from typing import NamedTuple, Optional

import numpy as np
from PIL import Image

from support.program import BUILD

SIDE = 1024


class Race(NamedTuple):
    job: str
    runs: int
    most_time: float  # over libetc1's
    least_gain: Optional[float] = None  # in dB, over libetc1's


RACES = [Race("etc1-fast", 9, 1, 0), Race("etc1-best", 3, 40, 1),
         Race("etc2-fast", 5, 2, 0), Race("etc2-best", 3, 40, 1),
         Race("pvrtc4-fast", 5, 3), Race("pvrtc2-fast", 5, 3),
         Race("pvrtc4-best", 3, 40), Race("pvrtc2-best", 3, 40)]


# At the most effort that Godot gives it, with the plain error of RGB.
ETC2COMP = """extends SceneTree
func _init():
    var image = Image.new()
    image.load("photograph.png")
    image.compress(Image.COMPRESS_ETC2, Image.COMPRESS_SOURCE_GENERIC, 1.0)
    var file = File.new()
    file.open("given", File.WRITE)
    file.store_buffer(image.get_data())
    file.close()
    quit()
"""


class Run(NamedTuple):
    milliseconds: float
    psnr: float


def photograph() -> Optional[np.ndarray]:
    """SciPy's raccoon, with its last rows mirrored to make it square."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        try:
            from scipy.misc import face
        except ImportError:
            return None
        pixels = face()
    return np.pad(pixels, [(0, SIDE - len(pixels)), (0, 0), (0, 0)], "symmetric")


def run(timer: subprocess.Popen, job: str) -> Run:
    timer.stdin.write(job + "\n")
    return Run(*map(float, timer.stdout.readline().split()))


def judge(timer: subprocess.Popen, race: Race) -> bool:
    theirs, ours = zip(*[(run(timer, "libetc1"), run(timer, race.job)) for _ in range(race.runs)])
    ratio = median(a.milliseconds / b.milliseconds for a, b in zip(ours, theirs))
    gain = ours[0].psnr - theirs[0].psnr
    met = ratio <= race.most_time and (race.least_gain is None or gain >= race.least_gain)
    quality = "" if race.least_gain is None else f" ({gain:+.2f}, at least {race.least_gain:+g})"
    print(f"{race.job:12}{median(a.milliseconds for a in ours):6.0f} ms, {ratio:5.2f} times "
          f"libetc1's, at most {race.most_time:<3g} {ours[0].psnr:.2f} dB{quality}"
          f"{'' if met else '  MISSED'}", flush=True)
    return met


def judge_etc2(timer: subprocess.Popen, folder: Path) -> bool:
    (folder / "project.godot").write_text("config_version=4\n")
    (folder / "etc2comp.gd").write_text(ETC2COMP)
    subprocess.run(["xvfb-run", "--auto-servernum", "godot3", "--no-window", "--audio-driver",
                    "Dummy", "--script", "etc2comp.gd"], cwd=folder, check=True,
                   capture_output=True, env={**os.environ, "HOME": str(folder), "LANG": "en"})
    fast, best, etc1, peer = (run(timer, job).psnr for job in
                              ("etc2-fast", "etc2-best", "etc1-best", "etc2-given"))
    met = best > etc1 and min(fast, best) >= peer
    print(f"etc2-best is {best - etc1:+.2f} dB over etc1-best, more than 0; over etc2comp's "
          f"{peer:.2f} dB, fast is {fast - peer:+.2f} and best {best - peer:+.2f}, at least 0"
          f"{'' if met else '  MISSED'}", flush=True)
    return met


def main() -> int:
    pixels = photograph()
    if pixels is None:
        print("Skipped the encoders' benchmarks: this SciPy comes without its photograph")
        return 0
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "photograph.png"
        Image.fromarray(pixels).save(file)
        with subprocess.Popen([BUILD / "tests/bench/encode_timer", file], text=True, bufsize=1,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder) as timer:
            met = [*(judge(timer, race) for race in RACES), judge_etc2(timer, Path(folder))]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
