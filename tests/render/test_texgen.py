"""The library's texgen against desktop GL's, and shaders/lib/texgen.glsl against the library."""
import os
import subprocess
import unittest
from typing import Iterator

import numpy as np

from support.program import BUILD, ROOT, STRICT_ES2, Environment, environment

TOLERANCE = 1e-5
MODES = "object eye sphere reflection normal cylindrical spherical projector triplanar".split()
GL_MODES = MODES[:5]
VERSIONS = {100: STRICT_ES2, 300: {}}
SIDE = 128
INCLUDES = "".join((ROOT / f"shaders/lib/{name}.glsl").read_text()
                   for name in ("texgen", "triplanar"))

# Each gives s, t, r and q from the position p and the normal n.
CALLS = [
    *((mode, "vec4(texgen_linear(p, PLANES[0], PLANES[1]), texgen_linear(p, PLANES[2], PLANES[3]))")
      for mode in ("object", "eye")),
    ("sphere", "vec4(texgen_sphere(p.xyz, n), 0.0, 1.0)"),
    ("reflection", "vec4(texgen_reflection(p.xyz, n), 1.0)"),
    ("normal", "vec4(texgen_normal(n), 1.0)"),
    ("cylindrical", "vec4(texgen_cylindrical(p.xyz), 0.0, 1.0)"),
    ("spherical", "vec4(texgen_spherical(p.xyz), 0.0, 1.0)"),
    ("projector", "texgen_projector(PROJECTOR, p)"),
    ("triplanar", "vec4(texgen_triplanar(p.xyz, n), 0.0, 1.0)"),
    ("triplanar", "vec4(vec2(0.0, 1.0) + vec2(1.0, -1.0) * main_uv(p.xyz, n), 0.0, 1.0)"),
]

GENERATE = """
vec2 main_uv(vec3 p, vec3 n) {
    if (abs(n.y) >= max(abs(n.x), abs(n.z)))
        return triplanar_uv_y(p, n);
    return abs(n.x) > abs(n.z) ? triplanar_uv_x(p, n) : triplanar_uv_z(p, n);
}
float generate(vec2 job, vec4 p, vec3 n) {
    vec4 made = vec4(0.0);
    CALLS
    return dot(made, vec4(equal(vec4(job.y), vec4(0.0, 1.0, 2.0, 3.0))));
}
// The sign and the whole part, and then 24 bits of fraction.
vec4 as_bytes(float value) {
    vec3 fraction = floor(fract(abs(value) * vec3(1.0, 256.0, 65536.0)) * 256.0);
    return vec4(floor(abs(value)) + (value < 0.0 ? 128.0 : 0.0), fraction) / 255.0;
}
"""
VARYINGS = "varying vec4 v_place, v_position, v_normal;\nvarying float v_made;\n"
VERTEX = "attribute vec4 a_place, a_position, a_normal;\n" + VARYINGS + """void main() {
    v_place = a_place;
    v_position = a_position;
    v_normal = a_normal;
    gl_Position = vec4(a_place.xy, 0.0, 1.0);
    gl_PointSize = a_normal.w;
    BODY;
}"""
FRAGMENT = "uniform sampler2D u_map;\n" + VARYINGS + "void main() { BODY; }"
STAGES = {
    "vertex": ("v_made = generate(a_place.zw, a_position, a_normal.xyz)",
               "gl_FragColor = as_bytes(v_made)"),
    "fragment": ("", "gl_FragColor = as_bytes(generate(floor(v_place.zw + 0.5), v_position, "
                     "v_normal.xyz))"),
}

# A position and a normal: zeros, points on the axis, the sphere map's rim, and triplanar's ties.
AWKWARD = [(0, 0, 0, 0, 0, 0), (1, 2, 3, 0, 0, 0), (0, 0, 0, 0, 0, 1), (0, 1, 0, 1, 1, 1),
           (0, -1, 0, 1, 0, -1), (0, 0, -1, 1, 0, 0), (1, 2, 3, -1, -1, 0), (1, 2, 3, -1, 0, 1)]


def run(tool: str, data: bytes, *words: str, env: Environment = None) -> bytes:
    return subprocess.run([BUILD / "tests/tools" / tool, *words], input=data, check=True,
                          stdout=subprocess.PIPE, timeout=120,
                          env=environment({"SDL_VIDEODRIVER": "offscreen", **(env or {})})).stdout


def job(mode: str, planes: np.ndarray, matrix: np.ndarray, vertices: np.ndarray) -> bytes:
    return np.int32((MODES.index(mode), len(vertices))).tobytes() + b"".join(
        np.float32(part).tobytes() for part in (planes, matrix.T, vertices))


def generate(tool: str, jobs: list[bytes]) -> np.ndarray:
    return np.frombuffer(run(tool, b"".join(jobs)), np.float32).reshape(len(jobs), -1, 4)


def modelviews(random: np.random.Generator, count: int) -> Iterator[np.ndarray]:
    """Turned, stretched, sheared and moved; about half are mirrored."""
    for _ in range(count):
        first, second = (np.linalg.qr(random.normal(size=(3, 3)))[0] for _ in range(2))
        matrix = np.eye(4)
        matrix[:3, :3] = first * random.uniform(0.3, 2, 3) * random.choice((-1, 1), 3) @ second
        matrix[:3, 3] = random.uniform(-2, 2, 3)
        yield matrix


def mat4(columns: np.ndarray) -> str:
    return f"mat4({', '.join(f'{value:.9e}' for value in np.float32(columns).flat)})"


def draw(version: int, functions: str, bodies: tuple[str, str], points: np.ndarray) -> np.ndarray:
    texts = [f"precision highp float;\n{INCLUDES}{functions}{text.replace('BODY', body)}"
             for text, body in zip((VERTEX, FRAGMENT), bodies)]
    if version == 300:
        texts = [texts[0].replace("attribute", "in").replace("varying ", "out "),
                 "out highp vec4 color;\n" + texts[1].replace("varying ", "in ")
                 .replace("gl_FragColor", "color").replace("texture2D(", "texture(")]
    head = "#version 300 es\n" if version == 300 else "#version 100\n"
    pixels = run("draw_points", np.float32(points).tobytes(), *(head + text for text in texts),
                 env=VERSIONS[version])
    return np.frombuffer(pixels, np.uint8).reshape(-1, 4).astype(int)


def point_for_each_value(vertices: np.ndarray) -> np.ndarray:
    """One pixel for each call, vertex and component, in that order."""
    call, vertex, component = np.indices((len(CALLS), len(vertices), 4)).reshape(3, -1)
    place = (np.array(np.divmod(np.arange(len(call)), SIDE))[::-1] + 0.5) / SIDE * 2 - 1
    ones = np.ones(len(call))
    return np.column_stack((*place, call, component, vertices[vertex, :3], ones,
                            vertices[vertex, 3:], ones))


class Texgen(unittest.TestCase):
    def check_close(self, name: str, found: np.ndarray, wanted: np.ndarray) -> None:
        worst = np.abs(found - wanted).max()
        if "SWARD_FIGURES" in os.environ:
            print(f"{name}: {worst:.1e}")
        with self.subTest(name):
            self.assertGreater(wanted[..., :2].std(), 0.1)
            self.assertLess(worst, TOLERANCE)

    def test_the_library_matches_desktop_gl(self) -> None:
        random = np.random.default_rng(1)
        cases = [(random.uniform(-2, 2, (4, 4)), matrix, random.uniform(-2, 2, (500, 6)))
                 for matrix in modelviews(random, 20)]
        jobs = [job(mode, *case) for mode in GL_MODES for case in cases]
        ours, theirs = (np.split(generate(tool, jobs), len(GL_MODES))
                        for tool in ("texgen_library", "texgen_oracle"))
        for mode, found, wanted in zip(GL_MODES, ours, theirs):
            self.check_close(f"{mode}, against GL", found, wanted)

    def test_the_shaders_match_the_library(self) -> None:
        random = np.random.default_rng(2)
        planes, projector = random.uniform(-2, 2, (2, 4, 4))
        vertices = np.vstack((AWKWARD, random.uniform(-2, 2, (400, 6))))
        wanted = generate("texgen_library", [
            job(mode, planes, projector if mode == "projector" else np.eye(4), vertices)
            for mode, _ in CALLS])
        calls = "".join(f"if (job.x == {i}.0) made = {call};\n"
                        for i, (_, call) in enumerate(CALLS))
        functions = (f"const mat4 PLANES = {mat4(planes)}, PROJECTOR = {mat4(projector.T)};\n" +
                     GENERATE.replace("CALLS", calls))
        for version in VERSIONS:
            for stage, bodies in STAGES.items():
                pixels = draw(version, functions, bodies, point_for_each_value(vertices))
                sizes = pixels[:, 0] % 128 + pixels[:, 1:] @ 256.0 ** np.array((-1, -2, -3))
                found = np.where(pixels[:, 0] < 128, sizes, -sizes)[:wanted.size]
                for (mode, _), *pair in zip(CALLS, found.reshape(wanted.shape), wanted):
                    self.check_close(f"{mode}, GLSL {version} {stage}", *pair)

    def test_two_reads_hide_the_seam_in_the_mips(self) -> None:
        """The picture goes once round a cylinder, and both seams fall inside blocks of pixels."""
        cure = next(line.strip("/ ") for line in INCLUDES.splitlines() if "mix(texture2D" in line)
        angle = f"(gl_FragCoord.x + {SIDE // 4 + 1}.0) * radians(360.0) / {SIDE}.0"
        start = f"float a = {angle}; vec2 st = texgen_cylindrical(vec3(sin(a), 0.0, cos(a)));"
        whole_picture = np.array((0,) * 11 + (SIDE,))
        for version in VERSIONS:
            for read, dark_columns in ("texture2D(map, st)", 2), (cure, 0):
                with self.subTest(read, version=version):
                    body = f"{start} gl_FragColor = {read.replace('(map', '(u_map')}"
                    pixels = draw(version, "", ("", body), whole_picture)
                    self.assertEqual(np.count_nonzero(pixels[:, 0] < 255), dark_columns * SIDE)
