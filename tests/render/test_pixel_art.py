"""With filter=nearest, art of any size shows its own texels, unmixed and even."""
import numpy as np
from PIL import Image

from support.program import DATA, DIALECTS, ProgramTest, sets

CASE = DATA / "pixel-art"
CRISP = {"filter": "nearest", "view": "albedo"}
PALETTE = np.array([(250, 20, 20), (20, 250, 20), (20, 20, 250), (250, 250, 250)])


def art(width: int, height: int) -> np.ndarray:
    return PALETTE[np.random.default_rng(width).integers(len(PALETTE), size=(height, width))]


def enlarged(image: np.ndarray, times: int) -> np.ndarray:
    return image.repeat(times, axis=0).repeat(times, axis=1)


def colours(picture: np.ndarray) -> set[tuple]:
    return set(map(tuple, picture.reshape(-1, picture.shape[-1])))


class Terrain(ProgramTest):
    def test_a_strip_of_48_by_16_has_its_own_rows_and_colours(self) -> None:
        strip = np.asarray(Image.open(CASE / "snow.png")).astype(int)
        for dialect, env in DIALECTS.items():
            seen = self.render(CASE / "slab.json", "--grass", CASE / "snow.png", *sets({
                **CRISP, "border.width": 16, "border.outset": 0.25, "camera.zoom": 2,
                "camera.center": "192,4"}), size="220x50", env=env)
            for row, texels in enumerate(strip):
                if (texels[:, 3] == 255).all():
                    with self.subTest(dialect, row=row):
                        self.assertEqual(colours(seen[9 + 2 * row:11 + 2 * row]), colours(texels))

    def test_a_fill_is_its_texels_at_each_whole_zoom(self) -> None:
        self.put("level.json", [[[-900, -900], [900, -900], [900, 900], [-900, 900]]])
        for width, height, zoom in (24, 24, 1), (33, 7, 2), (5, 100, 3), (300, 20, 1):
            self.put("fill.png", fill := art(width, height))
            wanted = np.tile(enlarged(fill, zoom), (20, 40, 1))[:120, :360]
            for dialect, env in DIALECTS.items():
                with self.subTest(dialect, width=width):
                    seen = self.render("level.json", "--fill", "fill.png", *sets({
                        **CRISP, "fill.tile": width, "border.width": 1, "camera.zoom": zoom,
                        "camera.center": f"{180 / zoom},{60 / zoom}"}), size="360x120", env=env)
                    np.testing.assert_array_equal(seen[..., :3], wanted)

    def test_corners_and_stretched_strips_stay_unmixed_and_far_art_does_not_sparkle(self) -> None:
        self.put("level.json", [[[0, 0], [200, 30], [170, 100], [20, 80]]])
        self.put("strip.png", art(48, 10))
        self.put("fill.png", art(24, 24))
        words = "level.json", "--grass", "strip.png", "--fill", "fill.png", *sets({
            **CRISP, "border.width": 20, "border.repeat": 12, "fill.tile": 24,
            "camera.center": "100,50"})
        for dialect, env in DIALECTS.items():
            with self.subTest(dialect):
                near = self.render(*words, "--set", "camera.zoom=1.3", env=env)
                self.assertEqual(colours(near[near[..., 3] > 0][:, :3]), colours(PALETTE))
                far = self.render(*words, "--set", "camera.zoom=0.2", env=env)
                self.assertLess(far[132:138, 230:250, 0].std(), near[..., 0].std() / 2)


class Tiles(ProgramTest):
    def test_tiles_of_odd_and_mixed_sizes_are_unmixed_and_even(self) -> None:
        self.put("plane.png", np.zeros((64, 64)))
        self.put("map.png", np.zeros((64, 64)))
        self.put("tiles/a.png", PALETTE[np.indices((24, 24)).sum(axis=0) % 4])
        self.put("tiles/b.png", art(16, 16))
        ways = [(env, {}) for env in DIALECTS.values()]
        for env, values in *ways, (DIALECTS["strict ES2"], {"voxel.textures": "separate"}):
            for pixels in 3, 8:  # to a texel
                height = 240 / pixels / 2 / np.tan(np.radians(20))
                seen = self.render(
                    "plane.png", "--tiles", "tiles", "--material-map", "map.png", *sets({
                        **CRISP, **values, "voxel.tile": 24, "camera.eye": f"32,{height},32",
                        "camera.target": "32,0,32", "camera.fov": 40}),
                    size="120x240", env=env)[80:160, 20:100, :3]
                with self.subTest(env=env, pixels=pixels, **values):
                    self.assertEqual(colours(seen), colours(PALETTE))
                    widths = np.diff(np.flatnonzero(np.diff(seen[40], axis=0).any(axis=1)))
                    self.assertLessEqual(np.abs(widths - pixels).max(), 1)
