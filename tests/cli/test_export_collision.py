"""Simplified outlines and convex pieces, against GEOS."""
import numpy as np
from shapely.geometry import LineString, Point, Polygon
from shapely.ops import unary_union

from support.meshes import even_odd, noisy_hill
from support.program import DATA, ROOT, ProgramTest, sets

DEMO = ROOT / "assets" / "demo.svg"


def star(random: np.random.Generator, centre: tuple, radius: float, count: int) -> list:
    angles = np.arange(count) * 2 * np.pi / count
    radii = radius * random.uniform(0.9, 1, count)
    return (np.c_[radii * np.cos(angles), radii * np.sin(angles)] + centre).tolist()


def cheese() -> list:
    """A rough disc, with holes that are nearer to its edge and smaller than the tolerances."""
    random = np.random.default_rng(1)
    holes = [star(random, (88 * np.cos(turn), 88 * np.sin(turn)), 1.5, 9)
             for turn in np.arange(60) * np.pi / 30]
    return [star(random, (0, 0), 100, 400), star(random, (0, 0), 60, 200),
            star(random, (0, 0), 53, 200), *holes]


class Collision(ProgramTest):
    def collision(self, level: object, tolerance: float) -> dict:
        return self.convert(level, *self.small_art(), *sets({
            "export.convex": "true", "export.collision_tolerance": tolerance, "export.skew": 0}))

    def check_pieces(self, mesh: dict) -> None:
        for piece in mesh["convex"]:
            sides = np.roll(piece, -1, axis=0) - piece
            self.assertTrue(3 <= len(piece) <= 8)
            self.assertGreaterEqual(np.cross(sides, np.roll(sides, -1, axis=0)).min(), 0)
        ground, pieces = even_odd(mesh["outlines"]), [Polygon(each) for each in mesh["convex"]]
        slack = 1e-9 * ground.area
        self.assertAlmostEqual(sum(each.convex_hull.area for each in pieces), ground.area,
                               delta=slack)
        self.assertLessEqual(unary_union(pieces).symmetric_difference(ground).area, slack)

    def test_convex_pieces_tile_the_ground(self) -> None:
        for level in DEMO, *sorted((DATA / "outlines").glob("*.json")):
            with self.subTest(level.name):
                self.check_pieces(self.collision(level, 0))

    def test_pieces_are_few(self) -> None:
        angles = np.arange(62) * np.pi / 31
        level = self.put("disc.json", [np.c_[np.cos(angles), np.sin(angles)].tolist()])
        disc = self.collision(level, 0)
        self.assertLessEqual(len(disc["convex"]), 15)  # of 60 triangles, and at best 10
        self.assertEqual(max(map(len, disc["convex"])), 8)

    def test_simplified_rings_stay_near_and_keep_their_sides(self) -> None:
        for rings, tolerance, share in ((cheese(), 4, 0.7), (cheese(), 50, 0.4),
                                        (noisy_hill(400), 4, 0.25)):
            with self.subTest(len(rings), tolerance=tolerance):
                level = self.put("level.json", rings)
                exact, simple = self.collision(level, 0), self.collision(level, tolerance)
                self.assertTrue(simple["batches"] == exact["batches"])
                self.check_pieces(simple)
                before, after = ([Polygon(ring) for ring in mesh["outlines"]]
                                 for mesh in (exact, simple))
                for old, new in zip(before, after, strict=True):
                    self.assertTrue(new.is_valid and new.exterior.is_ccw == old.exterior.is_ccw)
                    self.assertLessEqual(max(new.exterior.distance(Point(point))
                                             for point in old.exterior.coords), tolerance)
                np.testing.assert_array_equal(*([a.relate(b) for a in each for b in each]
                                                for each in (before, after)))
                counts = [sum(map(len, mesh["outlines"])) for mesh in (exact, simple)]
                self.assertLess(counts[1], share * counts[0])

    def test_paths_keep_their_ends(self) -> None:
        exact, simple = (self.collision(DEMO, tolerance)["paths"] for tolerance in (0, 3))
        self.assertLess(sum(map(len, simple)), sum(map(len, exact)) / 2)
        for old, new in zip(exact, simple, strict=True):
            self.assertEqual([old[0], old[-1]], [new[0], new[-1]])
            self.assertLessEqual(LineString(old).hausdorff_distance(LineString(new)), 3)
