"""Painted masks, against the shapes that were painted."""
import json

import numpy as np
from PIL import Image, ImageDraw
from shapely import affinity
from shapely.geometry import Point, Polygon, box
from shapely.ops import unary_union

from support.meshes import corners, union
from support.program import ProgramTest

X = np.arange(401)
HILL = Polygon([*zip(X, 130 - 60 * np.sin(X / 60) - 15 * np.sin(X / 17)), (400, 300), (0, 300)])
CAVE = affinity.rotate(affinity.scale(Point(140, 200).buffer(1, 64), 70, 35), 10)
GROUND = HILL.difference(CAVE)


def painted(shape: Polygon, size: tuple[int, int] = (400, 300)) -> np.ndarray:
    """The share of each pixel that it covers, from 0 to 255."""
    image = Image.new("L", (16 * size[0], 16 * size[1]))
    for part in getattr(shape, "geoms", [shape]):
        for ring, shade in (part.exterior, 255), *((hole, 0) for hole in part.interiors):
            ImageDraw.Draw(image).polygon([(16 * x, 16 * y) for x, y in ring.coords], shade)
    return np.asarray(image.reduce(16))


def in_alpha(cover: np.ndarray, colour: int = 255) -> np.ndarray:
    return np.dstack([np.full((*cover.shape, 3), colour), cover])


class Masks(ProgramTest):
    def traced(self, pixels: np.ndarray, *words: str, name: str = "mask.png") -> tuple:
        """The ground, and the rings of its shapes."""
        self.put(name, pixels)
        (self.folder / "level.sward").unlink(missing_ok=True)
        self.sward("convert", name, "level.sward", "--scene", "terrain", *words)
        shapes = json.loads((self.folder / "level.sward").read_text())["shapes"]
        mesh = self.convert("level.sward", *self.small_art(), "--set", "export.shade=false")
        return union(corners(mesh, "fill")), [ring for each in shapes for ring in each["rings"]]

    def test_a_hill_with_a_cave_is_found_to_a_fraction_of_a_pixel_however_it_is_saved(self) -> None:
        cover = painted(GROUND)
        share = cover[..., None] / 255
        for name, pixels, reach in (
                ("alpha.png", in_alpha(cover), 0.5),
                ("black.png", in_alpha(cover, 0), 0.5),
                ("half-opaque.png", in_alpha(cover // 2), 0.5),
                ("grey.png", 255 - cover, 0.5),
                ("deep.png", (255 - cover).astype(np.uint16) * 257, 0.5),
                ("opaque.png", 255 - share * (255, 255, 255, 0), 0.5),
                ("brown-on-cream.png", (250, 240, 210) - share * (130, 160, 170), 0.5),
                ("scan.jpg", 255 - cover, 0.6),
                ("hard.png", in_alpha(255 * (cover > 127)), 0.7)):
            with self.subTest(name):
                ground, rings = self.traced(pixels, name=name)
                self.assertAlmostEqual(ground.area / GROUND.area, 1, delta=0.002)
                self.assertEqual(len(rings), 2)
                self.assertLess(sum(map(len, rings)), 200)
                self.assertTrue(GROUND.boundary.buffer(reach).contains(ground.boundary))

    def test_small_shapes_keep_their_area(self) -> None:
        for radius in 6, 12, 40:
            cover = painted(Point(50.3, 49.6).buffer(radius, 64), (100, 100))
            for paint in cover, 255 * (cover > 127):
                ground, _ = self.traced(in_alpha(paint))
                self.assertAlmostEqual(ground.area / (paint.sum() / 255), 1, delta=0.01)

    def test_a_hard_slope_is_smoothed_and_a_block_keeps_its_corners(self) -> None:
        ramp = Polygon([(10, 80), (190, 20), (190, 80)])
        ground, (ring,) = self.traced(in_alpha(255 * (painted(ramp, (200, 100)) > 127)))
        self.assertLess(len(ring), 16)
        self.assertAlmostEqual(ground.length / ramp.length, 1, delta=0.02)
        _, (ring,) = self.traced(in_alpha(painted(box(10, 20, 49.95, 59.95), (64, 64))))
        self.assertEqual(sorted(ring), [[10, 20], [10, 60], [50, 20], [50, 60]])

    def test_under_nearest_every_pixel_is_kept(self) -> None:
        for seed in range(4):
            solid = np.random.default_rng(seed).random((24, 32)) < 0.3 + 0.15 * seed
            ground, _ = self.traced(in_alpha(255 * solid), "--set", "filter=nearest")
            pixels = unary_union([box(x, y, x + 1, y + 1) for y, x in np.argwhere(solid)])
            self.assertLess(ground.symmetric_difference(pixels).area, 1e-6)

    def test_an_island_in_a_cave_is_ground_and_a_speck_is_not(self) -> None:
        shape = box(5, 5, 95, 95).difference(Point(50, 50).buffer(30))
        cover = np.maximum(painted(shape, (100, 100)),
                           painted(Point(50, 50).buffer(10), (100, 100)))
        cover[1, 1] = 255
        ground, rings = self.traced(in_alpha(cover))
        self.assertEqual(len(rings), 3)
        self.assertTrue(ground.contains(Point(50, 50)))
        self.assertFalse(ground.contains(Point(50, 30)))

    def test_light_on_dark_is_pointed_out_and_can_be_inverted(self) -> None:
        self.put("light.png", painted(GROUND))
        self.assertIn("mask.invert", self.sward("info", "light.png", "--scene=terrain").stderr)
        ground, _ = self.traced(painted(GROUND), "--set", "mask.invert=true")
        self.assertAlmostEqual(ground.area / GROUND.area, 1, delta=0.002)

    def test_a_blank_image_is_named(self) -> None:
        for pixels in np.full((8, 8), 255), np.zeros((8, 8, 4)):
            self.put("blank.png", pixels)
            done = self.sward("convert", "blank.png", "a.json", "--scene=terrain")
            self.assertRegex(done.stderr, "blank.png.*painted")
