"""Each scene against a bare SDL program that draws one full-screen trilinear quad, on llvmpipe at
1280x720. They run by turns, and each figure is a median of ratios. Needs Linux.

frames.py [--cpu] [SCENE...]: with --cpu, times are the CPU's and not the clock's, which suits a
busy machine."""
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple, Optional

from support.program import BUILD, environment

FRAMES, WARM_UP_FRAMES, STARTS = 41, 3, 7
START_LIMIT, MEMORY_LIMIT = 4, 100  # times the bare program's, and MB above it
BY_CPU = "--cpu" in sys.argv
BARE = [BUILD / "tests/bench/frames_bare"]


class Scene(NamedTuple):
    words: list[str]
    frame_limit: float
    has_start_limits: bool = True  # of the first frame's time, and of memory


SCENES = {"terrain": Scene(["--scene=terrain"], 3),
          "voxel-low": Scene(["--scene=voxel", "--set=quality=low"], 5),
          "model": Scene(["--scene=model"], 10, False),
          "model-low": Scene(["--scene=model", "--set=quality=low"], 5, False)}


class Painter:
    """A program that has drawn its first frame, and draws another when asked."""

    def __init__(self, command: list, cache: Optional[str]) -> None:
        env = environment({"LIBGL_ALWAYS_SOFTWARE": "true", "GALLIUM_DRIVER": "llvmpipe",
                           "MESA_SHADER_CACHE_DISABLE": "false" if cache else "true",
                           "MESA_SHADER_CACHE_DIR": cache or ""})
        start = 0 if BY_CPU else time.perf_counter()
        self.program = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        bufsize=1, text=True, env=env)
        self.first_frame = self.wait_from(start)

    def now(self) -> float:
        process_clock = ~self.program.pid << 3 | 2  # what clock_getcpuclockid() gives
        return time.clock_gettime(process_clock) if BY_CPU else time.perf_counter()

    def wait_from(self, start: float) -> float:
        renderer = self.program.stdout.readline()
        assert "llvmpipe" in renderer, f"{self.program.args} drew with {renderer!r}"
        return 1000 * (self.now() - start)

    def frame(self) -> float:
        start = self.now()
        self.program.stdin.write("\n")
        return self.wait_from(start)

    def close(self) -> float:
        """Returns its peak memory, in MB."""
        status = Path(f"/proc/{self.program.pid}/status").read_text()
        self.program.communicate()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def report(name: str, pairs: list, unit: str, figure: float, limit: Optional[float]) -> bool:
    met = not limit or figure <= limit
    detail = ", ".join(f"{median(side):.1f}" for side in zip(*pairs)) + " " + unit
    target = f"  at most {limit:<6g}" if limit else ""
    print(f"{name:48}{detail:22}{figure:8.3g}{target}{'' if met else 'MISSED'}", flush=True)
    return met


def race(name: str, pairs: list, limit: Optional[float]) -> bool:
    return report(name, pairs, "ms", median(a / b for a, b in pairs), limit)


def first_frame(command: list, cache: Optional[str]) -> float:
    painter = Painter(command, cache)
    painter.close()
    return painter.first_frame


def measure(name: str, scene: Scene, cache: str) -> list[bool]:
    commands = [BUILD / "tests/bench/frames_timer", "--size", "1280x720", *scene.words], BARE
    # The cache is empty so far, so the peak includes the compiler's.
    painters = [Painter(command, cache) for command in commands]
    frames = [[each.frame() for each in painters] for _ in range(WARM_UP_FRAMES + FRAMES)]
    ours, bare = (each.close() for each in painters)
    met = [race(f"{name}: frame / bare", frames[WARM_UP_FRAMES:], scene.frame_limit)]
    # With the cache off, the time is the driver's compiler's, and has no target.
    for state, folder in ("warm", cache), ("off", None):
        starts = [[first_frame(command, folder) for command in commands] for _ in range(STARTS)]
        met.append(race(f"{name}: first frame / bare, shader cache {state}", starts,
                        scene.has_start_limits and folder and START_LIMIT))
    return met + [report(f"{name}: peak memory - bare", [(ours, bare)], "MB", ours - bare,
                         scene.has_start_limits and MEMORY_LIMIT)]


def main() -> int:
    print(f"Frames, by {'CPU time' if BY_CPU else 'the clock'}")
    met = []
    for name in [word for word in sys.argv[1:] if word != "--cpu"] or SCENES:
        with tempfile.TemporaryDirectory(prefix="sward-bench-") as cache:
            met += measure(name, SCENES[name], cache)
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
