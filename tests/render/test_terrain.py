"""The terrain as it is drawn."""
import numpy as np

from support.program import DIALECTS, ProgramTest, sets

CAMERA = {"camera.center": "100,50", "camera.zoom": 2, "view": "albedo"}  # x is 40 + 2 units
SLAB = np.array([[[0, 0], [200, 0], [200, 100], [0, 100]]])


class Terrain(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.put("level.json", SLAB.tolist())

    def test_the_band_lies_where_width_and_outset_say(self) -> None:
        self.put("grass.png", np.array([[(255, 0, 0)]] * 20 + [[(0, 255, 0)]] * 20))
        self.put("fill.png", np.full((3, 5, 4), (0, 0, 255, 0)))
        for env in DIALECTS.values():
            column = self.render("level.json", "--grass", "grass.png", "--fill", "fill.png", *sets(
                {**CAMERA, "border.width": 20, "border.outset": 0.25}), env=env)[:, 240]
            self.assertEqual([tuple(column[y]) for y in (24, 25, 42, 48, 64, 65)],
                             [(0, 0, 0, 0), (255, 0, 0, 255), (255, 0, 0, 255), (0, 255, 0, 255),
                              (0, 255, 0, 255), (0, 0, 255, 255)])

    def test_the_fill_repeats_from_the_origin_at_its_own_aspect(self) -> None:
        self.put("fill.png", np.array([[(255, 0, 0), (0, 255, 0), (0, 0, 255)], [(9, 9, 9)] * 3]))
        for env in DIALECTS.values():
            found = self.render("level.json", "--fill", "fill.png", *sets(
                {**CAMERA, "fill.tile": 30, "filter": "nearest"}), env=env)
            self.assertEqual([tuple(found[35 + 2 * y, 40 + 2 * x, :3])
                              for x, y in ((65, 45), (75, 45), (85, 45), (95, 65), (95, 55))],
                             [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 0, 0), (9, 9, 9)])

    def test_grass_of_an_odd_size_has_no_halo(self) -> None:
        blades = np.random.default_rng(2).random((40, 120, 1)) < 0.5
        self.put("grass.png", np.where(blades, (60, 200, 60, 255), (255, 0, 255, 0)))
        for env in DIALECTS.values():
            for width in 4, 16:
                above = self.render("level.json", "--grass", "grass.png", *sets(
                    {**CAMERA, "border.width": width, "border.outset": 1}), env=env)[:35]
                seen = above[above[..., 3] > 64]
                self.assertGreater((seen[:, 3] < 200).sum(), 1000)
                self.assertLessEqual(np.abs(seen[:, :3] - (60, 200, 60)).max(), 6)

    def test_it_looks_the_same_ten_million_units_away(self) -> None:
        self.put("far.json", (SLAB + 10 ** 7).tolist())
        near = self.render("level.json", *sets({**CAMERA, "fill.tile": 100}))
        far = self.render("far.json", *sets({**CAMERA, "fill.tile": 100,
                                             "camera.center": "10000100,10000050"}))
        self.assertGreater((near[..., 3] == 255).sum(), 80000)
        self.assertLessEqual(np.abs(near - far).max(), 2)

    def test_the_wire_view_does_not_join_islands(self) -> None:
        self.put("two.json", [(SLAB[0] / 4).tolist(), (SLAB[0] / 4 + (150, 0)).tolist()])
        found = self.render("two.json", *sets({**CAMERA, "view": "wire"}))
        self.assertTrue((found[:, 90] != found[0, 0]).any())
        self.assertTrue((found[:, 240] == found[0, 0]).all())

    def test_more_vertices_than_16_bits_can_index(self) -> None:
        angles = np.linspace(0, 2 * np.pi, 70000, endpoint=False)
        self.put("disc.json", [(60 * np.c_[np.cos(angles), np.sin(angles)] + (100, 50)).tolist()])
        for env in DIALECTS.values():
            found = self.render("disc.json", *sets({**CAMERA, "border.outset": 0}), env=env)
            self.assertAlmostEqual((found[..., 3] == 255).sum() / (np.pi * 120 ** 2), 1, 2)
