"""The terrain as it is drawn."""
import numpy as np

from support.program import DIALECTS, ROOT, ProgramTest, sets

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
        look = {**CAMERA, "fill.tile": 100, "decor.density": 0}  # each place has its own
        near = self.render("level.json", *sets(look))
        far = self.render("far.json", *sets({**look, "camera.center": "10000100,10000050"}))
        self.assertGreater((near[..., 3] == 255).sum(), 80000)
        near, far = (seen * seen[..., 3:] / 255 for seen in (near, far))  # as they were drawn
        self.assertLessEqual(np.abs(near - far).max(), 2)

    def test_a_fan_and_a_tapered_quad_do_not_zig_zag(self) -> None:
        """Round a regular polygon, u is constant along each ray from the middle."""
        angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
        self.put("ring.json", [(np.c_[np.cos(angles), np.sin(angles)] * 40 + (100, 50)).tolist()])
        for env in DIALECTS.values():
            u = self.render("ring.json", *sets({
                **CAMERA, "view": "uv", "border.width": 50, "border.outset": 0.4,
                "border.repeat": 400, "border.by_slope": "false"}), env=env)[..., 0] / 255
            y, x = np.mgrid[:270, :480] + 0.5 - np.reshape((135, 240), (2, 1, 1))
            band = (np.hypot(x, y) > 24) & (np.hypot(x, y) < 116)
            side, within = np.divmod(np.arctan2(y, x)[band] * 8 / np.pi, 1)
            exact = (side + 0.5 + np.tan((within - 0.5) * np.pi / 8) / np.tan(np.pi / 16) / 2) / 16
            error = np.exp(2j * np.pi * (u[band] - exact))
            self.assertLess(np.abs(np.angle(error / error.mean())).max() / (2 * np.pi), 1 / 255)

    def test_uvs_stay_small_enough_for_half_floats_on_a_long_level(self) -> None:
        for name, uv, limit in (("fill", "v_uv", 4), ("border", "v_strip.xx / v_strip.z", 1.001)):
            source = (ROOT / f"shaders/terrain/{name}.glsl").read_text()
            self.put(f"mine/terrain/{name}.glsl", source[:source.rindex("void main")] +
                     f"void main() {{ vec2 uv = abs({uv}); gl_FragColor = max(uv.x, uv.y) > "
                     f"{limit:.3f} ? vec4(1, 0, 0, 1) : vec4(0, 1, 0, 1); }}\n#endif\n")
        self.put("long.json", [[[0, 0], [400000, 30], [400000, 3000], [0, 3000]]])
        for x in 1000, 222222, 399990:
            found = self.render("long.json", "--shaders", "mine", *sets({
                **CAMERA, "camera.center": f"{x},40", "border.width": 16, "fill.tile": 120}))
            self.assertGreater((found[..., 1] == 255).sum(), 30000)
            self.assertEqual(found[..., 0].max(), 0)

    def test_a_later_style_covers_the_border_of_an_earlier_one(self) -> None:
        for name, colour in ("red", (255, 0, 0)), ("blue", (0, 0, 255)):
            self.put(name + ".png", np.full((4, 4, 3), colour))
        self.put("two.sward", {"format": "sward", "version": 1,
                               "styles": [{"name": "ice", "fill": "blue.png", "grass": "blue.png"}],
                               "shapes": [{"style": "ice", "rings": (SLAB / 2 - (0, 25)).tolist()},
                                          {"rings": SLAB.tolist()}]})
        for env in DIALECTS.values():
            row = self.render("two.sward", "--grass", "red.png", *sets(CAMERA), env=env)[36]
            self.assertEqual([tuple(row[x, :3]) for x in (140, 340)], [(0, 0, 255), (255, 0, 0)])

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
