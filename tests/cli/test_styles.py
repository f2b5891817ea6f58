"""Which texture lies where, in an exported mesh."""
import json

import numpy as np
from shapely.geometry import Point

from support.meshes import areas, corners, union
from support.program import ProgramTest, sets

BLOCK = [[0, 0], [400, 0], [400, 300], [0, 300]]
CAVE = [[100, 100], [300, 100], [300, 200], [100, 200]]
SIDES = [(200, 2), (398, 150), (200, 298), (2, 150)]  # just inside the top, right, bottom, left


def level(*shapes: dict, **more: object) -> dict:
    return {"format": "sward", "version": 1, "settings": {"border.width": 16},
            "shapes": shapes, **more}


def parts_at(mesh: dict, places: list, key: str = "part") -> list:
    """What is uppermost at each place."""
    covers = [(batch[key], union(corners({"batches": [batch]}, batch["role"])))
              for batch in reversed(mesh["batches"])]
    return [next((name for name, cover in covers if cover.intersects(Point(place))), None)
            for place in places]


class Styles(ProgramTest):
    def mesh(self, content: dict, *words: str) -> dict:
        return self.convert(self.put("level.sward", content), *self.small_art(), *words)

    def test_slopes_choose_the_part_round_ground_and_holes(self) -> None:
        mesh = self.mesh(level({"rings": [BLOCK, CAVE]}))
        self.assertEqual(parts_at(mesh, SIDES), ["grass", "rock", "roots", "rock"])
        self.assertEqual(parts_at(mesh, [(200, 202), (98, 150), (200, 98), (200, 150), (50, 50)]),
                         ["grass", "rock", "roots", None, "fill"])

    def test_the_limits_are_settings_and_a_rough_top_stays_grass(self) -> None:
        ramp = level({"rings": [[[0, 300], [300, 0], [300, 300]]]})
        for limit, part in (45, "grass"), (44, "rock"):
            mesh = self.mesh(ramp, "--set", f"border.rock_from={limit}")
            self.assertEqual(parts_at(mesh, [(151, 151)]), [part])
        rough = [[x, 4 * (x // 2 % 2)] for x in range(0, 401, 2)] + BLOCK[2:]
        mesh = self.mesh(level({"rings": [rough]}))
        rock, = (batch for batch in mesh["batches"] if batch["part"] == "rock")
        self.assertGreater(np.abs(np.array(rock["positions"][::2]) - 200).min(), 150)

    def test_an_edge_keeps_its_override_where_another_shape_cuts_it(self) -> None:
        ring = [{"at": at, "edge": part} for at, part in zip(BLOCK, ("rock", "bare", "grass"))]
        post = [[50, -80], [120, -80], [120, 20], [50, 20]]
        mesh = self.mesh(level({"rings": [ring + BLOCK[3:]]}, {"rings": [post]}))
        self.assertEqual(parts_at(mesh, SIDES + [(85, -78)]),
                         ["rock", "fill", "grass", "rock", "grass"])

    def test_own_grass_is_not_mixed_with_stock_rock(self) -> None:
        self.put("mine.png", np.zeros((8, 32, 4)))
        self.put("cliff.png", np.zeros((8, 32, 4)))
        file = self.put("level.sward", level({"rings": [BLOCK]}, {"path": [[0, -90], [90, -90]]}))
        for words, sides in ((), ["mine"] * 4), (("--rock", "cliff.png"), ["mine"] + ["cliff"] * 3):
            mesh = self.convert(file, "--grass", "mine.png", *words)
            self.assertEqual(parts_at(mesh, SIDES + [(45, -89)], "texture"),
                             [f"mesh-{name}.png" for name in sides + ["mine"]])

    def test_grass_tapers_to_a_point_or_ends_in_caps(self) -> None:
        ledge = level({"path": [[200, 0], [0, 0]]})
        self.assertEqual(parts_at(self.mesh(ledge), [(0.2, 8), (1, 0.5), (100, 9), (100, -7)]),
                         [None, "platform", "platform", None])
        self.put("cap.png", np.zeros((8, 8, 4)))
        mesh = self.mesh(ledge, "--cap", "cap.png")
        self.assertEqual(parts_at(mesh, [(0.2, 8), (15, 1), (17, 1), (199, 8)]),
                         ["cap", "cap", "platform", "cap"])
        cap = mesh["batches"][-1]
        np.testing.assert_allclose(cap["uvs"][::2],
                                   (np.abs(np.array(cap["positions"][::2]) - 100) - 84) / 16,
                                   atol=1e-9)

    def test_a_skirt_makes_a_path_the_top_of_ground_with_bare_sides(self) -> None:
        hill = level({"path": [[0, 50], [200, 0], [400, 50]]})
        self.assertEqual(self.mesh(hill)["paths"], [hill["shapes"][0]["path"]])
        mesh = self.mesh(hill, "--set", "path.skirt=100")
        self.assertAlmostEqual(areas(corners(mesh, "fill")).sum(), 400 * 100 + 400 * 25)
        self.assertEqual(parts_at(mesh, [(200, 2), (1, 110), (200, 149)]),
                         ["grass", "fill", "fill"])
        self.assertEqual(mesh["paths"], [])

    def test_the_fill_darkens_with_depth(self) -> None:
        fill = self.mesh(level({"rings": [BLOCK]}), "--set", "fill.depth=60")["batches"][0]
        x, y = np.reshape(fill["positions"], (-1, 2)).T
        depth = np.minimum(y, 300 - y)[np.abs(x - 200) < 50]
        red = np.array(fill["colors"][::4])[np.abs(x - 200) < 50]
        self.assertGreater(red[depth == 0].min(), 240)
        self.assertLess(red[depth > 70].max(), 120)
        self.assertTrue((np.diff(red[np.argsort(depth)]) <= 3).all())

    def test_styles_keep_their_images_when_the_level_is_saved_elsewhere(self) -> None:
        self.put("in/art/snow.png", np.zeros((8, 32, 4)))
        self.put("mud.png", np.zeros((8, 8, 3)))
        snow = {"name": "snow", "grass": "art/snow.png", "border.width": 30}
        self.put("in/a.sward", level({"rings": [BLOCK]}, {"style": "snow", "rings": [CAVE]},
                                     styles=[snow]))
        (self.folder / "out/deep").mkdir(parents=True)
        words = "--fill", "mud.png", "--set", "border.outset=0"
        self.sward("convert", "in/a.sward", "out/deep/b.sward", *words)
        saved = json.loads((self.folder / "out/deep/b.sward").read_text())
        self.assertEqual([style.get("fill", style.get("grass")) for style in saved["styles"]],
                         ["../../mud.png", "../../in/art/snow.png"])
        mesh = self.convert("out/deep/b.sward")
        self.assertEqual(mesh, self.convert("in/a.sward", *words))
        self.assertEqual(parts_at(mesh, [(200, 129), (200, 131), (200, 15), (200, 17)], "texture"),
                         ["mesh-snow.png", "mesh-mud.png", "mesh-grass.png", "mesh-mud.png"])
        self.assertEqual(len(mesh["outlines"]), 1)

    def test_the_levels_settings_yield_to_the_users(self) -> None:
        self.put("my.settings", "version = 1\nborder.width = 30\n")
        for words, width in (((), 16), (("--settings", "my.settings"), 30),
                             (("--settings", "my.settings", *sets({"border.width": 40})), 40)):
            mesh = self.mesh(level({"rings": [BLOCK]}), *words)
            self.assertAlmostEqual(corners(mesh, "border")[..., 1].min(), -0.4 * width)

    def test_a_missing_image_or_a_bad_setting_is_named(self) -> None:
        self.put("a.sward",
                 level({"rings": [BLOCK]}, styles=[{"name": "default", "fill": "x.png"}]))
        done = self.sward("convert", "a.sward", "m.json", status=1)
        self.assertIn("x.png: cannot open", done.stderr)
        self.put("b.sward", level(settings={"border.outset": 7}))
        self.assertRegex(self.sward("info", "b.sward", status=1).stderr, "b.sward.*border.outset")
        self.assertFalse((self.folder / "m.json").exists())
