"""A live level after thousands of random edits, against GEOS."""
import json
import subprocess

import numpy as np
from shapely.geometry import Polygon, box
from shapely.ops import unary_union
from shapely.validation import make_valid

from support.program import BUILD, ProgramTest

SIDE = 300


def brush(random: np.random.Generator, on_grid: bool) -> np.ndarray:
    """Those on a grid share corners and edges with the ground, slanting ones too."""
    if on_grid:
        corners = random.integers(-2, 3, (3, 2)) + random.integers(0, SIDE // 20, 2)
        return 20.0 * corners
    count = random.integers(3, 20)
    angles = (np.arange(count) + random.uniform(0, 1, count)) * 2 * np.pi / count
    radii = random.uniform(2, 40) * random.uniform(0.3, 1, (count, 1))
    return random.uniform(0, SIDE, 2) + radii * np.c_[np.cos(angles), np.sin(angles)]


def solids(shape: object) -> list[Polygon]:
    return [part for each in getattr(shape, "geoms", [shape])
            for part in getattr(each, "geoms", [each]) if part.area > 0]


class LiveLevel(ProgramTest):
    def edit(self, edits: list[tuple[bool, np.ndarray]], loose_size: float) -> tuple[list, list]:
        """Gives the rings of the level as it is saved, and each loose piece's area and centroid."""
        self.put("slab.json", json.dumps([list(box(0, 0, SIDE, SIDE).exterior.coords)]))
        lines = "".join(" ".join(["add" if adds else "carve", *map(repr, points.flat)]) + "\n"
                        for adds, points in edits)
        printed = subprocess.run([BUILD / "tests/tools/edit_level", self.folder / "slab.json",
                                  str(loose_size)], input=lines, text=True, check=True,
                                 stdout=subprocess.PIPE).stdout
        loose, brace, saved = printed.partition("{")
        return ([Polygon(ring) for shape in json.loads(brace + saved)["shapes"]
                 for ring in shape["rings"]],
                [list(map(float, line.split())) for line in loose.splitlines()])

    def test_the_ground_is_what_geos_makes_of_the_same_edits(self) -> None:
        random = np.random.default_rng(1)
        edits = [(random.random() < 0.45, brush(random, i % 3 == 0)) for i in range(2400)]
        rings, _ = self.edit(edits, 0)
        wanted = box(0, 0, SIDE, SIDE)
        for adds, points in edits:
            for shape in solids(make_valid(Polygon(points))):
                wanted = wanted.union(shape) if adds else wanted.difference(shape)
        self.assertAlmostEqual(sum(r.area * (1 if r.exterior.is_ccw else -1) for r in rings),
                               wanted.area, delta=1e-4)
        made = Polygon()
        for ring in sorted(rings, key=lambda ring: -ring.area):
            made = made.symmetric_difference(unary_union(solids(make_valid(ring))))
        self.assertLess(made.symmetric_difference(wanted).area, 1e-4)
        self.assertGreater(len(rings), 40)

    def test_what_breaks_loose_is_what_geos_finds_cut_off(self) -> None:
        random = np.random.default_rng(2)
        edits = [(False, brush(random, False)) for _ in range(400)]
        _, loose = self.edit(edits, 100)
        ground, wanted = [box(0, 0, SIDE, SIDE)], []
        for _, points in edits:
            shape = make_valid(Polygon(points))
            for old in [each for each in ground if each.intersects(shape)]:
                ground.remove(old)
                for part in solids(old.difference(shape)):
                    left, top, right, foot = part.bounds
                    (wanted if max(right - left, foot - top) <= 100 else ground).append(part)
        self.assertGreater(len(wanted), 30)
        np.testing.assert_allclose(
            sorted(loose), sorted([p.area, p.centroid.x, p.centroid.y] for p in wanted), atol=1e-4)
