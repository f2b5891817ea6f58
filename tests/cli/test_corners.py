"""Corners, in an exported mesh: where the strips lie, and how their texels are stretched."""
import numpy as np
from shapely.geometry import JOIN_STYLE, Point, Polygon, box
from shapely.ops import unary_union

from support.meshes import areas, batch_corners, corners, union
from support.program import ProgramTest, sets
from support.themes import ANGLES, CORNER_MODES, level, plain, sector

STEP = [[0, 0], [200, 0], [200, 100], [400, 100], [400, 300], [0, 300]]


def covers(mesh: dict, part: str) -> Polygon:
    return unary_union([union(batch_corners(batch)) for batch in mesh["batches"]
                        if batch["part"] == part])


class Corners(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.put("t/fill.png", plain(16, 16))
        self.put("t/grass.png", plain(64, 16))

    def mesh(self, ring: list, mode: str, **values: object) -> dict:
        return self.convert(self.put("a.sward", level(ring)), *sets({
            "theme": "t", "border.corners": mode, "border.outset": 0.25, "export.shade": "false",
            **values}))

    def test_one_strip_has_the_joins_of_geos_and_no_starburst(self) -> None:
        for mode in CORNER_MODES:
            for angle in ANGLES:
                with self.subTest(mode, angle=angle):
                    ring = sector(angle, 20, radius=400)
                    mesh, near = self.mesh(ring, mode), Point(0, 0).buffer(40)
                    xy, uv = corners(mesh, "border"), corners(mesh, "border", "uvs") * (64, 16)
                    cover, ground = union(xy), Polygon(ring)
                    self.assertLess(areas(xy).sum(), 1.0001 * cover.area)
                    if mode == "round" or 90 <= angle <= 270:
                        join = JOIN_STYLE.round if mode == "round" else JOIN_STYLE.mitre
                        band = ground.buffer(4, join_style=join).difference(
                            ground.buffer(-12, join_style=join))
                        self.assertLess(cover.symmetric_difference(band).intersection(near).area, 4)
                    is_near = (np.linalg.norm(xy, axis=2).min(axis=1) < 13) & (areas(xy) > 0.05)
                    density = np.abs(areas(uv[is_near])) / areas(xy[is_near])
                    if abs(angle - 180) > 60 or mode != "round":
                        self.assertTrue(0.75 < density.min() and density.max() < 1.3, density)

    def test_two_strips_leave_no_gap_and_nothing_afloat_at_any_angle(self) -> None:
        self.put("t/rock.png", plain(64, 16))
        self.put("t/roots.png", plain(64, 16))
        for mode in CORNER_MODES:
            for angle in ANGLES:
                with self.subTest(mode, angle=angle):
                    ring = sector(angle, radius=400)
                    mesh = self.mesh(ring, mode)
                    cover = unary_union([covers(mesh, part) for part in ("grass", "rock", "roots")])
                    ground = Polygon(ring)
                    near = Point(0, 0).buffer(40)
                    self.assertLess(ground.boundary.intersection(near).difference(
                        cover.buffer(0.01)).length, 0.1)
                    self.assertTrue(ground.buffer(9).contains(cover.intersection(near)))

    def test_a_mitre_meets_on_the_diagonal_and_a_square_corner_runs_across(self) -> None:
        self.put("t/rock.png", plain(64, 16))
        corner = box(188, -4, 204, 12)
        for mode, share in ("mitre", 0.5), ("square", 1):
            grass = covers(self.mesh(STEP, mode), "grass").intersection(corner)
            self.assertAlmostEqual(grass.area / corner.area, share, delta=0.01)

    def test_strips_of_two_heights_have_one_size_of_texel(self) -> None:
        self.put("t/rock.png", plain(32, 8))
        mesh = self.mesh(STEP, "mitre")
        wall = covers(mesh, "rock").intersection(box(300, 150, 500, 250))
        np.testing.assert_allclose(wall.bounds, (394, 150, 402, 250), atol=1e-6)
        for batch in mesh["batches"][1:]:
            size = {"rock": (32, 8), "grass": (64, 16)}[batch["part"]]
            texels = np.abs(areas(batch_corners(batch, "uvs") * size)).sum()
            self.assertAlmostEqual(texels / areas(batch_corners(batch)).sum(), 1, delta=0.01)

    def test_corner_images_take_the_place_of_the_strips(self) -> None:
        for name in "rock", "outer", "inner":
            self.put(f"t/{name}.png", plain(64 if name == "rock" else 16, 16))
        for mode in CORNER_MODES:
            mesh = self.mesh(STEP, mode)
            for part, places in (("outer", [(-4, -4), (188, -4), (388, 96)]),
                                 ("inner", [(188, 96)])):
                wanted = unary_union([box(x, y, x + 16, y + 16) for x, y in places])
                self.assertLess(covers(mesh, part).symmetric_difference(wanted).area, 1e-3)
                for strip in "grass", "rock":
                    self.assertLess(covers(mesh, strip).intersection(wanted).area, 1e-3)

    def test_each_cap_is_whole_at_its_own_end(self) -> None:
        for name, width in ("rock", 64), ("cap", 8), ("cap-left", 12):
            self.put(f"t/{name}.png", plain(width, 16))
        mesh = self.mesh([[0, 0], [200, 0], [200, 100], [0, 100]], "mitre")
        for part, width, edge in ("cap", 8, 205), ("cap-left", 12, 7):
            np.testing.assert_allclose(covers(mesh, part).bounds, (edge - width, -4, edge, 12),
                                       atol=1e-6)
