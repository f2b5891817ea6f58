"""A shader that plays in the real window, against a bare SDL program with the same file, on one X
server. Mesa's shader cache is off."""
import random
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Optional

from support.desktop import Desktop
from support.program import BUILD

ROUNDS, FRAMES = 31, 30
FRAME_LIMIT = 1.1
MARK = (1278, 360)


def shader(octaves: int, red: int) -> str:
    """Clouds, with a stripe of one colour at the right."""
    return f"""#version 300 es
precision highp float;
uniform vec2 u_resolution;
uniform float u_time;
out vec4 colour;
float hash(vec2 p) {{ return fract(sin(dot(p, vec2(41.3, 289.1))) * 9371.5); }}
float noise(vec2 p) {{
    vec2 i = floor(p), f = smoothstep(0.0, 1.0, p - i), o = vec2(0, 1);
    return mix(mix(hash(i), hash(i + o.yx), f.x), mix(hash(i + o), hash(i + o.yy), f.x), f.y);
}}
void main() {{
    vec2 p = 4.0 * gl_FragCoord.xy / u_resolution.y + u_time;
    float sum = 0.0;
    for (int i = 0; i < {octaves}; i++)
        sum += noise(p * exp2(float(i))) * exp2(-1.0 - float(i));
    colour = gl_FragCoord.x > 1270.0 ? vec4({red}.0 / 255.0, 0, 0, 1) : vec4(sum, sum, 1, 1);
}}
"""


def bare(desktop: Desktop) -> tuple[float, float]:
    """Its compile and its frame, while sward is stopped."""
    desktop.program.send_signal(signal.SIGSTOP)
    said = subprocess.run([BUILD / "tests/bench/toy_bare", "toy.frag", str(FRAMES)],
                          cwd=desktop.folder,
                          env=desktop.env, capture_output=True, text=True, check=True).stdout
    desktop.program.send_signal(signal.SIGCONT)
    first, frame = map(float, said.split())
    return first - frame, frame


def frame_number(desktop: Desktop) -> tuple[int, float]:
    return int(desktop.ask("stats").split("frame ")[1].split()[0]), time.perf_counter()


def ours(desktop: Desktop, seconds: float) -> float:
    frame_number(desktop)
    first, start = frame_number(desktop)
    time.sleep(seconds)
    last, end = frame_number(desktop)
    return 1000 * (end - start) / (last - first)


def save_to_frame(desktop: Desktop, octaves: int, red: int) -> float:
    time.sleep(random.uniform(0, 0.05))
    start = time.perf_counter()
    (desktop.folder / "toy.frag").write_text(shader(octaves, red))
    desktop.wait_for_pixel(*MARK, (red, 0, 0), pause=0.002)
    return 1000 * (time.perf_counter() - start)


def race(desktop: Desktop, octaves: int) -> list[tuple[float, ...]]:
    """By turns, since the machine's speed drifts: our frame and the bare one, and then our save and
    what it is allowed."""
    rounds = []
    for red in range(1, ROUNDS + 1):
        compile_ms, frame_ms = bare(desktop)
        rounds.append((ours(desktop, FRAMES * frame_ms / 1000), frame_ms,
                       save_to_frame(desktop, octaves, red), 2 * frame_ms + compile_ms))
    return rounds


def report(name: str, pairs: list, limit: Optional[float]) -> bool:
    ratio = median(a / b for a, b in pairs)
    met = not limit or ratio <= limit
    detail = ", ".join(f"{median(side):.1f}" for side in zip(*pairs)) + " ms"
    print(f"{name:70}{detail:18}{ratio:5.2f}{f'  at most {limit}' if limit else ''}"
          f"{'' if met else ' MISSED'}", flush=True)
    return met


def measure(octaves: int) -> bool:
    with tempfile.TemporaryDirectory(prefix="sward-bench-") as scratch:
        Path(scratch, "toy.frag").write_text(shader(octaves, 0))
        desktop = Desktop(Path(scratch), "toy.frag", "--size", "1280x720", screen="1280x720",
                          env={"MESA_SHADER_CACHE_DISABLE": "true", "XDG_STATE_HOME": scratch})
        try:
            desktop.attach()
            desktop.do("mousemove", 640, 360, "click", 1)  # which ends the first start's hint
            time.sleep(4)  # for the bars to hide
            rounds = race(desktop, octaves)
            desktop.tell("set ui.touch true")
            touched = race(desktop, octaves)
        finally:
            desktop.close()
    name = f"toy of {octaves} octaves: "
    return all([report(name + "frame / bare", [each[:2] for each in rounds], FRAME_LIMIT),
                report(name + "the same under a touch screen's bars",
                       [each[:2] for each in touched], None),
                report(name + "save to new frame / two bare frames and a compile",
                       [each[2:] for each in rounds], 1)])


if __name__ == "__main__":
    sys.exit(not all([measure(1), measure(6)]))
