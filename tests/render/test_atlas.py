"""The voxel ground's textures, against the tile as its own repeating texture."""
import os

import numpy as np

from support.oracle import draw_repeating
from support.program import DIALECTS, ROOT, STRICT_ES2, ProgramTest, psnr, sets

WIDTH, HEIGHT, FOV, TILE = 1280, 720, 50, 16
LEVEL = 8 + 1 / 64  # a height that the volume's densities hold exactly
SIDE, FAR = 800, 400


def flat(colour: tuple[int, ...], size: int = 16) -> np.ndarray:
    return np.full((size, size, len(colour)), colour)


def oracle(tile: np.ndarray, eye: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The plane from the bottom of the picture up to FAR voxels away. Its corners are on the
    picture's edges and its UVs start near 0, so neither clipping nor floats blur the reference."""
    forward = (target - eye) / np.linalg.norm(target - eye)
    right = np.cross(forward, (0, 1, 0))
    right /= np.linalg.norm(right)
    up = np.cross(right, forward)
    reach = np.tan(np.radians(FOV / 2))
    far_y = ((LEVEL - eye[1]) / FAR - forward[1]) / (reach * up[1])
    top = np.floor(far_y * HEIGHT / 2) / (HEIGHT / 2)
    corners = []
    for x, y in (-1, -1), (1, -1), (-1, top), (1, top):
        ray = forward + reach * (x * WIDTH / HEIGHT * right + y * up)
        depth = (LEVEL - eye[1]) / ray[1]
        uv = (eye + depth * ray) / TILE - eye // TILE
        corners.append((x * depth, y * depth, 0, depth, uv[0], uv[2]))
    return draw_repeating(tile, corners, WIDTH, HEIGHT)


class Atlas(ProgramTest):
    def test_a_plane_to_the_horizon(self) -> None:
        """The tile has no blue, and all its neighbours in the atlas are nothing else."""
        tile = self.picture(ROOT / "assets/tiles/08-gravel.png") * (1, 1, 0, 1)
        for i in range(16):
            self.put(f"tiles/{i}.png", tile if i == 6 else flat((0, 0, 255, 255), 256))
        self.put("plane.png", np.full((SIDE, SIDE), 255))
        self.put("map.png", np.full((SIDE, SIDE), 6))
        eye, target = np.array((350, 14, 630)), np.array((353, 8, 612))
        wanted = oracle(tile, eye, target)
        covered = wanted[..., 3] == 255
        self.assertGreater(covered.sum(), 700000)
        words = ["plane.png", "--tiles", "tiles", "--material-map", "map.png",
                 *sets({"view": "albedo", "heightmap.height": LEVEL, "camera.fov": FOV,
                        "camera.eye": ",".join(map(str, eye)),
                        "camera.target": ",".join(map(str, target))})]
        for (name, env), floor in zip(DIALECTS.items(), (70, 55)):
            with self.subTest(name):
                found = self.render(*words, size=f"{WIDTH}x{HEIGHT}", env=env)
                quality = psnr(found[covered][:, :2], wanted[covered][:, :2])
                if "SWARD_FIGURES" in os.environ:
                    print(f"{name}: {quality:.1f} dB over {covered.sum()} pixels")
                self.assertEqual(found[covered][:, 3].min(), 255, "a crack")
                self.assertEqual(found[..., 2].max(), 0, "a foreign pixel")
                self.assertGreaterEqual(quality, floor)

    def test_a_gpu_that_keeps_structs_in_half_floats_draws_the_same(self) -> None:
        """As some Adreno drivers do. Without what an AtlasPoint holds of its loss, it would not."""
        rounding = """
            ATLAS_FINE vec4 rounded(ATLAS_FINE vec4 v) {
                ATLAS_FINE vec4 unit = exp2(floor(log2(max(abs(v), 6e-5))) - 10.0);
                return floor(v / unit + 0.5) * unit;
            }
            ATLAS_FINE vec2 rounded(ATLAS_FINE vec2 v) { return rounded(v.xyxy).xy; }
            #ifdef ATLAS_ARRAY
            #define AtlasPoint(a, b) AtlasPoint(rounded(a), KEPT * rounded(b))
            #else
            #define AtlasPoint(a, b, c) AtlasPoint(rounded(a), KEPT*rounded(b), rounded(vec2(c)).x)
            #endif
        """
        stock = (ROOT / "shaders/lib/atlas.glsl").read_text()
        self.assertEqual(stock.count("\n};\n"), 2)
        self.put("plane.png", np.full((64, 64), 255))
        self.put("tiles/noise.png", np.random.default_rng(1).integers(0, 256, (1024, 1024, 3)))
        words = ["plane.png", "--tiles=tiles", *sets({
            "view": "albedo", "heightmap.height": LEVEL, "camera.fov": 2, "voxel.tile": 2,
            "camera.eye": "31.6,9,31.5", "camera.target": "31.6,8,31.4"})]
        for name, env in DIALECTS.items():
            wanted = self.render(*words, size="64x64", env=env)
            qualities = []
            for kept in "1.0", "0.0":
                self.put("mine/lib/atlas.glsl", stock.replace(
                    "\n};\n", "\n};\n" + rounding.replace("KEPT", kept)))
                qualities.append(psnr(self.render(*words, "--shaders=mine", size="64x64", env=env),
                                      wanted))
            self.assertTrue(qualities[0] > 55 and qualities[1] < 35, f"{name}: {qualities}")

    def test_three_materials_meet_with_no_dark_or_foreign_pixel(self) -> None:
        """Pure red, green and blue mix to channels that sum to 255; the tiles between are white."""
        colours = {1: (255, 0, 0), 7: (0, 255, 0), 15: (0, 0, 255)}
        for i in range(16):
            self.put(f"tiles/tile{i}.png", flat(colours.get(i, (255, 255, 255))))
        random = np.random.default_rng(3)
        self.put("hills.png", random.integers(0, 40, (70, 70)))
        self.put("map.png", random.choice(list(colours), (70, 70)))
        for name, env in DIALECTS.items():
            with self.subTest(name):
                found = self.render("hills.png", "--tiles", "tiles", "--material-map", "map.png",
                                    *sets({"view": "albedo", "camera.eye": "35,20,60",
                                           "camera.target": "35,5,35"}), size="960x540", env=env)
                ground = found[found[..., 3] > 0][:, :3]
                self.assertGreater((ground.min(axis=1) > 40).sum(), 2000)
                self.assertLessEqual(np.abs(ground.sum(axis=1) - 255).max(), 2)

    def test_chunks_meet_with_no_crack_or_seam(self) -> None:
        """Hills that repeat every 24 columns must look alike wherever chunk borders cross them."""
        wave = np.sin(np.arange(200) * 2 * np.pi / 24)
        self.put("hills.png", (40000 + 6000 * np.outer(wave, wave)).astype(np.uint16))
        self.put("tiles/grey.png", flat((200, 200, 200)))
        for name, env in DIALECTS.items():
            def look(x: int, view: str) -> np.ndarray:
                return self.render("hills.png", "--tiles", "tiles", *sets(
                    {"view": view, "u_patchiness": 0, "heightmap.height": 46,
                     "camera.eye": f"{x},70,{x + 9}", "camera.target": f"{x},28,{x}"}), env=env)
            with self.subTest(name):
                self.assertEqual(look(96, "albedo")[..., 3].min(), 255)
                here = look(96, "lit")
                self.assertGreater(here[..., 0].std(), 10)
                self.assertLessEqual(np.abs(here - look(120, "lit")).max(), 2)

    def test_tiles_are_numbered_naturally_and_grouped_by_suffix(self) -> None:
        for name, grey, size in (("b2.png", 10, 8), ("b10_top.bmp", 20, 30), ("c.tga", 30, 5),
                                 ("b10_normal.png", 99, 8), ("c_height.png", 99, 8)):
            self.put("tiles/" + name, flat((grey,) * 3, size))
        self.put("plane.png", np.zeros((30, 30)))
        self.put("map.png", np.tile(np.repeat((0, 1, 2), 10), (30, 1)).astype(np.uint16))
        found = self.render("plane.png", "--tiles", "tiles", "--material-map", "map.png", *sets(
            {"view": "albedo", "camera.eye": "15,30,15", "camera.target": "15,0,15"}),
            env=STRICT_ES2)
        self.assertEqual(list(found[135, [120, 240, 360], 0]), [10, 20, 30])
