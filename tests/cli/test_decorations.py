"""Where decorations stand, in an exported mesh, by GEOS."""
import json

import numpy as np
from shapely.geometry import Point, Polygon

from support.meshes import corners, even_odd
from support.outlines import random_outlines
from support.program import ROOT, ProgramTest, sets
from support.themes import level, plain

FIELD = [[0, 0], [4000, 0], [4000, 100], [0, 100]]


class Decorations(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.put("t/fill.png", plain(16, 16))
        self.put("t/grass.png", plain(64, 16))
        self.put("t/decor-post.png", plain(6, 20))
        self.put("t/theme.txt", "decor-post.spacing = 2")

    def boxes(self, content: object, **values: object) -> list[tuple]:
        """The bounds of each, from left to right."""
        mesh = self.convert(self.put("a.sward", content), *sets({
            "theme": "t", "border.width": 16, "export.shade": "false", **values}))
        quads = corners(mesh, "decoration").reshape(-1, 6, 2)
        return sorted(map(tuple, np.c_[quads.min(axis=1), quads.max(axis=1)].round(6)))

    def test_they_stand_on_the_ground_or_hang_from_it_and_never_in_a_wall(self) -> None:
        self.put("t/hang-vine.png", plain(6, 20))
        self.put("t/theme.txt", "decor-post.spacing = 0.5\nhang-vine.spacing = 0.5")
        counts = [0, 0]
        for name, rings in random_outlines(24):
            rings = [(3 * np.array(ring)).tolist() for ring in rings]
            ground = even_odd(rings)
            for left, top, right, bottom in self.boxes(rings):
                hangs = not ground.intersects(Point((left + right) / 2, bottom + 1e-3))
                counts[hangs] += 1
                foot, head = (top + 1e-3, bottom) if hangs else (bottom - 1e-3, top)
                waist = (foot + 3 * head) / 4
                with self.subTest(name, left=left, top=top):
                    self.assertLess(max(ground.distance(Point(x, foot)) for x in (left, right)),
                                    0.7)
                    self.assertLess(ground.intersection(Polygon(
                        [(left, head), (right, head), (right, waist), (left, waist)])).area, 0.5)
        self.assertGreater(min(counts), 100)

    def test_spacing_density_and_seed_choose_how_many_and_where(self) -> None:
        usual = self.boxes(level(FIELD))
        self.assertAlmostEqual(len(usual), 4000 / 32, delta=15)
        self.assertAlmostEqual(len(self.boxes(level(FIELD), **{"decor.density": 0.5})), 62,
                               delta=12)
        self.assertEqual(self.boxes(level(FIELD), **{"decor.density": 0}), [])
        self.assertLess(len({*usual} & {*self.boxes(level(FIELD), **{"theme.seed": 1})}), 3)

    def test_they_keep_to_their_slopes_and_do_not_crowd_each_other(self) -> None:
        ramp = level([[0, 0], [2000, 0], [4000, 1500], [0, 1500]])
        self.assertLess(self.boxes(ramp)[-1][0], 2000)
        self.put("t/decor-sign.png", plain(10, 16))
        self.put("t/theme.txt", "decor-post.spacing = 1\ndecor-sign.spacing = 1\n"
                                "decor-sign.slopes = 0, 40")
        found = np.array(self.boxes(ramp))
        self.assertGreater(found[-1, 0], 3900)
        self.assertGreater(np.diff(np.sort(found[:, 0] + found[:, 2]) / 2).min(), 4)

    def test_an_edit_changes_only_those_nearby(self) -> None:
        before = self.boxes(level(FIELD))
        after = self.boxes(level([[-500, 0], [1900, 0], [2000, 60], [2100, 0], *FIELD[1:]]))
        changed = {box for box in {*before} ^ {*after} if box[0] > 20}
        self.assertTrue(changed and all(1880 < box[0] < 2120 for box in changed), changed)

    def test_one_is_placed_and_another_removed_by_hand(self) -> None:
        first, *rest = self.boxes(level(FIELD))
        found = self.boxes(level(FIELD, decorations=[
            {"name": "post", "at": [(first[0] + first[2]) / 2, 0], "removed": True},
            {"name": "post", "at": [3000, -9], "scale": 2},
            {"name": "post", "at": [3000, -900]}]))
        self.assertEqual({*found} ^ {*rest}, {(2994, -40, 3006, 0)})

    def test_they_are_behind_the_strips_or_in_front_in_every_export(self) -> None:
        self.put("t/decor-tuft.png", plain(4, 4))
        self.put("t/theme.txt", "decor-tuft.front = true")
        self.put("a.sward", level(FIELD))
        batches = self.convert("a.sward", "--set", "theme=t")["batches"]
        self.assertEqual([(batch["role"], batch["part"]) for batch in batches][-3:],
                         [("decoration", "behind"), ("border", "grass"), ("decoration", "front")])
        for name in "out.obj", "out.glb":
            self.sward("convert", "a.sward", name, "--set", "theme=t")
            self.assertRegex((self.folder / name).read_bytes(),
                             b"(?s)default-behind.*default-front")

    def test_the_meadows_are_not_scattered_among_the_users_art(self) -> None:
        def roles(*words: object) -> set[str]:
            return {batch["role"] for batch in self.convert(*words)["batches"]}

        demo = self.put("demo.svg", (ROOT / "assets/demo.svg").read_text())
        self.assertIn("decoration", roles(demo))
        for option in "--grass", "--fill":
            self.assertNotIn("decoration", roles(demo, option, "t/grass.png"))
        self.put("old.sward", json.dumps({
            **level(FIELD, {"style": "mine", "rings": [[[0, -200], [99, -200], [0, -99]]]}),
            "version": 1, "styles": [{"name": "mine", "grass": "t/grass.png"}]}))
        self.assertNotIn("decoration", roles("old.sward"))
