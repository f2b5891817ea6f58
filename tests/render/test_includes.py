"""The includes of shaders/lib, pasted into the plain shaders of a program that is not sward."""
import os
import re
import subprocess
from typing import Optional

import numpy as np
from PIL import Image

from support.oracle import draw_repeating
from support.program import BUILD, ROOT, STRICT_ES2, ProgramTest, environment, psnr

VERSIONS = {100: STRICT_ES2, 300: {}}
WIDTH, HEIGHT = 1024, 512
PASTE = "// Paste the includes here."
PLANE = [(ROOT / f"docs/examples/plane.{stage}").read_text() for stage in ("vert", "frag")]
GRAVEL = ROOT / "assets/tiles/08-gravel.png"

# Across the picture, the normal takes every direction.
GLOBE = ["""#version 100
// Paste the includes here.
attribute vec2 a_corner;
varying vec2 v_angles;
void main() {
    v_angles = radians(a_corner * vec2(180.0, 90.0));
    gl_Position = vec4(a_corner, 0.0, 1.0);
}""", """#version 100
precision highp float;
// Paste the includes here.
varying vec2 v_angles;
void main() {
    vec2 c = cos(v_angles), s = sin(v_angles);
    vec3 normal = vec3(c.x * c.y, s.y, s.x * c.y);
    gl_FragColor = COLOR;
}"""]


def globe_normals() -> np.ndarray:
    around, up = np.meshgrid(((np.arange(WIDTH) + 0.5) / WIDTH * 2 - 1) * np.pi,
                             (0.5 - (np.arange(HEIGHT) + 0.5) / HEIGHT) * np.pi)
    return np.dstack((np.cos(around) * np.cos(up), np.sin(up), np.sin(around) * np.cos(up)))


def coloured(shaders: list[str], colour: str) -> list[str]:
    return [re.sub("gl_FragColor = .*", f"gl_FragColor = {colour};", text) for text in shaders]


def own_texture(tile: np.ndarray) -> np.ndarray:
    """The plane of plane.vert, drawn on ES3 with the tile as a GL_REPEAT texture."""
    corners = [np.array((x, y, 0, 1, 0.8 * x + 0.3, -1.2)) * depth
               for y, depth in ((-1, 1), (1, 100)) for x in (-1, 1)]
    return draw_repeating(tile, corners, WIDTH, HEIGHT)


def naive_plane() -> list[str]:
    """The plane from row 1 and column 1 of an ordinary mipmapped atlas of 4x4 tiles."""
    vertex, fragment = coloured(PLANE, "texture2D(u_plain, (fract(v_uv) + 1.0) / 4.0)")
    return [re.sub(r"atlas_tile\(.*\)", "vec2(0.0)", vertex),
            fragment.replace(PASTE, "uniform highp sampler2D u_plain;")]


def as_version_300(vertex: str, fragment: str) -> list[str]:
    vertex = vertex.replace("attribute", "in").replace("varying", "out")
    fragment = fragment.replace("varying", "out vec4 color;\nin").replace("gl_FragColor", "color")
    return [text.replace("#version 100", "#version 300 es").replace("texture2D(", "texture(")
            for text in (vertex, fragment)]


class Includes(ProgramTest):
    def draw(self, shaders: list[str], version: int, includes: str = "", index: int = 0,
             plain: Optional[np.ndarray] = None) -> np.ndarray:
        pasted = "".join((ROOT / f"shaders/lib/{name}.glsl").read_text()
                         for name in includes.split())
        texts = as_version_300(*shaders) if version == 300 else shaders
        files = [self.put(name, text.replace(PASTE, pasted))
                 for name, text in zip(("a.vert", "a.frag"), texts)]
        extra = [] if plain is None else [self.put("plain.png", plain)]
        subprocess.run([BUILD / "docs/examples/atlas", "atlas.png", "atlas.atlas.json", str(index),
                        *files, "out.png", *extra], cwd=self.folder, check=True, timeout=120,
                       env=environment({"SDL_VIDEODRIVER": "offscreen", **VERSIONS[version]}))
        return self.picture("out.png")

    def pack_among_blue(self, size: int, index: int, count: int) -> np.ndarray:
        """The tile that is returned has no blue, and all the others are nothing else."""
        with Image.open(GRAVEL) as image:
            tile = np.asarray(image.convert("RGB").resize((size, size), Image.NEAREST))
        tile = np.dstack((tile * (1, 1, 0), np.full((size, size), 255)))
        self.put("tile.png", tile)
        self.put("blue.png", np.full((size, size, 3), (0, 0, 255)))
        self.sward("atlas", *("tile.png" if i == index else "blue.png" for i in range(count)),
                   "-o", "atlas.png")
        return tile

    def judge(self, name: str, found: np.ndarray, wanted: np.ndarray) -> tuple[float, int]:
        quality = psnr(found[..., :2], wanted[..., :2])
        foreign = np.count_nonzero((found[..., 2] > 0) | (found[..., 3] < 255))
        if "SWARD_FIGURES" in os.environ:
            print(f"{name}: {quality:.1f} dB, {foreign} foreign pixels")
        self.assertGreater(wanted[..., 0].std(), 3)
        return quality, foreign

    def test_a_tile_looks_as_it_does_in_a_texture_of_its_own(self) -> None:
        for size, index, count in (16, 149, 300), (256, 17, 35), (512, 3, 6):
            wanted = own_texture(self.pack_among_blue(size, index, count))
            for version in VERSIONS:
                with self.subTest(size=size, version=version):
                    quality, foreign = self.judge(f"GLSL {version}, {count} tiles of {size}",
                                                  self.draw(PLANE, version, "atlas", index), wanted)
                    self.assertEqual(foreign, 0)
                    self.assertGreaterEqual(quality, 55)

    def test_wrapping_by_hand_in_a_mipmapped_atlas_fails_that_test(self) -> None:
        tile = self.pack_among_blue(256, 0, 1)
        grid = np.full((1024, 1024, 4), (0, 0, 255, 255))
        grid[256:512, 256:512] = tile
        quality, foreign = self.judge("fract()", self.draw(naive_plane(), 100, plain=grid),
                                      own_texture(tile))
        self.assertGreater(foreign, 10000)
        self.assertLess(quality, 30)

    def check_globe(self, includes: str, colour: str, wanted: np.ndarray) -> None:
        """`wanted` is from 0 to 1, in as many channels as matter."""
        self.pack_among_blue(2, 0, 1)
        for version in VERSIONS:
            with self.subTest(colour, version=version):
                found = self.draw(coloured(GLOBE, colour), version, includes)
                self.assertLess(np.abs(found[..., :wanted.shape[2]] - 255 * wanted).max(), 1)

    def test_triplanar_weights(self) -> None:
        weights = np.maximum(np.abs(globe_normals()) - 0.45, 0) ** 2
        self.check_globe("triplanar", "vec4(triplanar_weights(normal), 1.0)",
                         weights / weights.sum(axis=2, keepdims=True))

    def test_no_triplanar_projection_is_mirrored(self) -> None:
        """To one who faces a side from outside, u runs to the right and v runs down."""
        normals = globe_normals()
        for axis, facing, up in zip("xyz", np.eye(3), ((0, 1, 0), (0, 0, -1), (0, 1, 0))):
            right = np.cross(up, np.sign(normals) * facing)
            uv = np.dstack(((normals * right).sum(axis=2), -normals @ up))
            self.check_globe("triplanar", f"vec4(triplanar_uv_{axis}(normal, normal) * 0.5 + 0.5, "
                                          "0.0, 1.0)", uv * 0.5 + 0.5)

    def test_blinn_phong(self) -> None:
        normals = globe_normals()
        light, eye = np.array((0.6, 0.8, 0)), np.array((0, 0.28, 0.96))
        diffuse = np.maximum(normals @ light, 0)
        alignment = np.maximum(normals @ (light + eye) / np.linalg.norm(light + eye), 0)
        for includes in "blinn_phong", "atlas triplanar blinn_phong":
            self.check_globe(includes, "vec4(blinn_phong(normal, vec3(0.6, 0.8, 0.0), "
                                       "vec3(0.0, 0.28, 0.96), 24.0), 0.0, 1.0)",
                             np.dstack((diffuse, diffuse * alignment ** 24)))

    def test_the_array_form_compiles(self) -> None:
        self.pack_among_blue(2, 0, 1)
        array = [text.replace(PASTE, "#define ATLAS_ARRAY\n" + PASTE) for text in PLANE]
        unbound = self.draw(array, 300, "atlas")
        self.assertEqual(unbound[..., :3].max(), 0, "it read the flat pyramid")
