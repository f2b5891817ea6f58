"""How soon a saved shader is on the screen, and what watching for it costs. Needs Linux."""
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from support.desktop import Desktop, flat_shader

SAVES = 40
IDLE_SECONDS = 10
LATENCY_TARGET, IDLE_TARGET = 80, 1  # milliseconds, and percent of a core
SKY = (630, 2)


def save_to_frame(desktop: Desktop, shader: Path) -> list[float]:
    """Waits for every save to show, so a lost one ends the run."""
    times = []
    for red in range(1, SAVES + 1):
        time.sleep(random.uniform(0.1, 0.3))
        start = time.perf_counter()
        shader.write_text(flat_shader(red, 0, 0))
        desktop.wait_for_pixel(*SKY, (red, 0, 0), pause=0.002)
        times.append(1000 * (time.perf_counter() - start))
    return times


def cpu_seconds(desktop: Desktop) -> float:
    fields = Path(f"/proc/{desktop.program.pid}/stat").read_text().rsplit(")")[-1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def idle_percent(desktop: Desktop) -> float:
    """Of the whole process, paused: the watcher, the console and SDL's events."""
    before = cpu_seconds(desktop)
    time.sleep(IDLE_SECONDS)
    return 100 * (cpu_seconds(desktop) - before) / IDLE_SECONDS


def measure(name: str, *words: str) -> bool:
    with tempfile.TemporaryDirectory(prefix="sward-bench-") as scratch:
        shader = Path(scratch, "terrain/sky.glsl")
        shader.parent.mkdir()
        shader.write_text(flat_shader(0, 0, 0))
        desktop = Desktop(Path(scratch), "--size", "640x480", "--shaders", ".", *words,
                          env={"MESA_SHADER_CACHE_DISABLE": "true"})
        try:
            desktop.attach()
            times = save_to_frame(desktop, shader)
            desktop.tell("set view lit")  # a frame with nothing to compile
            frame = float(desktop.ask("stats").split(": ")[1].split()[0])
            idle = idle_percent(desktop) if words else None
        finally:
            desktop.close()
    median = statistics.median(times)
    print(f"{name}: save to frame, median {median:.0f} ms (target under {LATENCY_TARGET}), "
          f"worst {max(times):.0f} ms; {len(times)} of {SAVES} saves shown; "
          f"{median / frame:.1f} times a frame's {frame:.0f} ms")
    if idle is not None:
        print(f"{name}: watching costs {idle:.1f}% of a core (target under {IDLE_TARGET})")
    return median < LATENCY_TARGET and (idle is None or idle < IDLE_TARGET)


if __name__ == "__main__":
    sys.exit(not all([measure("paused", "--time", "0"), measure("running")]))
