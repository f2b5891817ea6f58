"""The mesh that `sward convert` writes."""
import json

import numpy as np

from support.meshes import areas, check_against_rsvg, corners, even_odd, union
from support.program import DATA, ProgramTest, sets

SQUARE = [[[0, 0], [200, 0], [200, 100], [0, 100]]]

EXPORTED_BY_AN_EDITOR = """<?xml version="1.0" encoding="windows-1252"?>
<!DOCTYPE svg [<!ENTITY ink "fill:#333">]>
<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -20 400 200">
<style>.guide{fill:none;stroke:#000} .holed{fill-rule:evenodd}</style>
<symbol id="s" viewBox="0 0 10 10"><ellipse cx="5" cy="5" rx="5" ry="3"/></symbol>
<use href="#s" x="250" y="100" width="80" height="60"/>
<rect class="guide" width="300" height="150"/>
<path class="holed" style="&ink;" d="M0 0h90v90H0zm20 20h50v50h-50z"/>
<path d="M120 20a40 25 30 1 0 50 40a20 20 0 0 1-20-20zM200 10q30-30 50 10t60 10s-20 60-110 30"/>
<svg x="0" y="110" width="200" height="50" viewBox="0 0 4 2" preserveAspectRatio="xMaxYMid">
<rect width="4" height="2" rx=".7" ry=".3"/></svg>
</svg>"""


class Convert(ProgramTest):
    def test_the_fill_is_the_region_with_uv_from_position(self) -> None:
        for file in sorted((DATA / "outlines").iterdir()):
            with self.subTest(file.name):
                region = even_odd(json.loads(file.read_text()))
                mesh = self.convert(file, *self.small_art(), "--set", "fill.tile=120")
                fill = corners(mesh, "fill")
                self.assertAlmostEqual(areas(fill).sum() / region.area, 1, 6)
                for found in union(fill), even_odd(mesh["outlines"]):
                    self.assertLess(found.symmetric_difference(region).area, 1e-6 * region.area)
                np.testing.assert_allclose(corners(mesh, "fill", "uvs"), fill / 120)

    def test_u_has_no_seam_round_a_smooth_loop(self) -> None:
        for file in sorted((DATA / "outlines").glob("smooth-*")):
            mesh = self.convert(file, *sets({"border.width": 16, "border.repeat": 64,
                                             "border.by_slope": "false"}))
            first_u: dict = {}
            points = corners(mesh, "border").reshape(-1, 2)
            for point, (u, _) in zip(points, corners(mesh, "border", "uvs").reshape(-1, 2)):
                jump = u - first_u.setdefault(tuple(point.round(3)), u)
                self.assertAlmostEqual(jump, round(jump), 6)

    def test_textures_keep_their_aspect(self) -> None:
        self.put("edge.png", np.zeros((40, 120, 4)))
        self.put("soil.png", np.zeros((30, 60, 3)))
        mesh = self.convert(self.put("level.json", SQUARE), "--grass", "edge.png", "--fill",
                            "soil.png", *sets({"border.width": 10, "border.outset": 0,
                                               "fill.tile": 50}))
        self.assertEqual([(b["role"], b["texture"], b["wrap"]) for b in mesh["batches"]],
                         [("fill", "mesh-soil.png", ["repeat", "repeat"]),
                          ("border", "mesh-edge.png", ["repeat", "clamp"])])
        np.testing.assert_allclose(corners(mesh, "fill", "uvs").max(axis=(0, 1)), (4, 4))
        border, uvs = corners(mesh, "border"), corners(mesh, "border", "uvs")
        on_top = (border[..., 1] == 0).sum(axis=1) == 2
        ends, u = (a[on_top][border[on_top][..., 1] == 0][:, 0].reshape(-1, 2)
                   for a in (border, uvs))
        np.testing.assert_allclose(np.diff(ends) / np.diff(u), 30, rtol=0.06)

    def test_the_default_width_leaves_fill_on_a_platform(self) -> None:
        platform = [[300, -60], [700, -60], [700, -40], [300, -40]]
        level = self.put("level.json", [[[0, 0], [1000, 0], [1000, 600], [0, 600]], platform])
        bare = even_odd([platform]).difference(union(corners(self.convert(level), "border")))
        self.assertGreater(bare.area, 0.05 * 400 * 20)

    def test_one_sliver_does_not_shrink_the_default_width(self) -> None:
        block = [[0, 0], [2000, 0], [2000, 800], [0, 800]]
        sliver = [[300, -60], [900, -60], [900, -56], [300, -56]]
        border = corners(self.convert(self.put("level.json", [block, sliver])), "border")
        self.assertLess(border[..., 0].min(), -25)

    def test_the_default_width_suits_small_platforms_far_apart(self) -> None:
        platforms = [[[x, x], [x + 100, x], [x + 100, x + 10], [x, x + 10]] for x in (0, 20000)]
        border = union(corners(self.convert(self.put("level.json", platforms)), "border"))
        self.assertGreater(even_odd(platforms).difference(border).area, 0.05 * 2 * 100 * 10)

    def test_svg_matches_librsvg(self) -> None:
        for file in [*sorted((DATA / "svg").iterdir()), self.put("e.svg", EXPORTED_BY_AN_EDITOR)]:
            with self.subTest(file.name):
                check_against_rsvg(self, file)

    def test_it_needs_no_gl(self) -> None:
        self.put("level.json", SQUARE)
        no_gl = {"SDL_VIDEODRIVER": "none", "SDL_VIDEO_EGL_DRIVER": "none"}
        self.sward("convert", "level.json", "mesh.json", env=no_gl)
        facts = json.loads(self.sward("info", "level.json", "--json", env=no_gl).stdout)
        self.assertEqual((facts["area"], facts["bounds"]), (20000, [0, 0, 200, 100]))
