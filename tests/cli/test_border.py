"""The border's guarantee, against GEOS's buffers."""
import json

import numpy as np
from shapely.geometry import LineString, MultiPoint, Polygon
from shapely.ops import unary_union

from support.meshes import areas, corners, even_odd, union
from support.outlines import random_outlines
from support.program import DATA, ProgramTest, sets
from support.themes import CORNER_MODES

PLAIN = {"border.width": 16, "border.by_slope": "false", "export.shade": "false"}


class Border(ProgramTest):
    def border(self, level: object, values: dict) -> dict:
        return self.convert(level, *self.small_art(), *sets({**PLAIN, **values}))

    def check_band(self, rings: list, outset: float) -> None:
        mesh = self.border(self.put("level.json", rings), {"border.outset": outset})
        region = even_odd(rings)
        band = region.buffer(16 * outset).difference(region.buffer(-16 * (1 - outset)))
        border = corners(mesh, "border")
        cover = union(border)
        self.assertLessEqual(cover.symmetric_difference(band).area, 0.01 * band.area)
        self.assertLessEqual(np.abs(areas(border)).sum(), 1.001 * cover.area)
        self.assertTrue((areas(border) > 0).all())

    def test_it_covers_the_band_of_each_hard_case_once(self) -> None:
        for file in sorted((DATA / "outlines").iterdir()):
            for outset in 0, 0.4, 1:
                with self.subTest(file.name, outset=outset):
                    self.check_band(json.loads(file.read_text()), outset)

    def test_it_covers_the_band_of_random_outlines_once(self) -> None:
        for name, rings in random_outlines(32):
            for outset in 0, 0.4:
                with self.subTest(name, outset=outset):
                    self.check_band(rings, outset)

    def test_mitres_cover_the_band_of_random_outlines_once_and_stay_near_it(self) -> None:
        for i, (name, rings) in enumerate(random_outlines(32, 32)):
            with self.subTest(name):
                border = corners(self.border(self.put("level.json", rings), {
                    "border.corners": ("mitre", "square")[i // 4 % 2]}), "border")
                region, cover = even_odd(rings), union(border)
                band = region.buffer(6.4).difference(region.buffer(-9.6))
                self.assertLessEqual(band.difference(cover).area, 0.01 * band.area)
                reach = region.buffer(9.7).difference(region.buffer(-14.5))
                self.assertLess(cover.difference(reach).area, 1e-6)
                self.assertLessEqual(np.abs(areas(border)).sum(), 1.001 * cover.area)
                self.assertTrue((areas(border) > 0).all())

    def test_there_is_no_crack_behind_a_short_wall(self) -> None:
        rings = [[[0, 0], [100, 0], [101, 0.4], [200, 0.4], [200, 100], [0, 100]]]
        mesh = self.border(self.put("level.json", rings), {"border.outset": 0})
        region = even_odd(rings)
        gaps = region.difference(region.buffer(-15.8)).difference(union(corners(mesh, "border")))
        self.assertLess(gaps.area, 0.01)

    def test_by_slope_the_parts_leave_no_gap_and_none_overlaps_itself(self) -> None:
        for mode in CORNER_MODES:
            for name, rings in random_outlines(12):
                with self.subTest(name, mode=mode):
                    self.check_parts(rings, mode)

    def check_parts(self, rings: list, mode: str) -> None:
        mesh = self.border(self.put("level.json", rings),
                           {"border.by_slope": "true", "border.corners": mode})
        region, covers = even_odd(rings), []
        for batch in mesh["batches"][1:]:
            part = corners({"batches": [batch]}, "border")
            covers.append(union(part))
            self.assertLess(areas(part).sum(), 1.001 * covers[-1].area)
        cover = unary_union(covers)
        band, core = (region.buffer(6.4 * share).difference(region.buffer(-9.6 * share))
                      for share in (1, 0.25))
        # At a corner a strip may overhang, and in the round mode it tapers to a point.
        tips = MultiPoint([point for ring in mesh["outlines"] for point in ring]).buffer(16)
        self.assertLess(cover.symmetric_difference(band).difference(tips).area, 0.002 * band.area)
        wanted = core if mode == "round" else band
        self.assertLess(wanted.difference(cover).area, 0.02 * wanted.area)

    def test_a_path_has_its_band_on_both_sides_and_does_not_fold(self) -> None:
        random = np.random.default_rng(5)
        for _ in range(10):
            line = np.c_[np.cumsum(random.uniform(2, 40, 14)), random.uniform(0, 60, 14)]
            level = {"format": "sward", "version": 1, "shapes": [{"path": line.tolist()}]}
            mesh = self.border(self.put("path.sward", level), {"border.outset": 0.5})
            border, path = corners(mesh, "border"), LineString(line)
            cover, band = union(border), path.buffer(8)
            ends = unary_union([Polygon(p + 20 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]))
                                for p in line[[0, -1]]])
            self.assertLess(areas(border).sum(), 1.001 * cover.area)
            self.assertLess(cover.symmetric_difference(band).difference(ends).area,
                            0.01 * band.area)
