"""Themes: which file is what, where it lies, and saving one."""
import shutil

import numpy as np
from shapely.geometry import Point

from support.meshes import batch_corners, corners, union
from support.program import DATA, ROOT, ProgramTest, psnr, sets
from support.themes import STOCK, level, plain

BLOCK = [[0, 0], [400, 0], [400, 300], [0, 300]]
SIDES = [(200, 2), (398, 150), (200, 298), (2, 150)]


class Themes(ProgramTest):
    def theme(self, *names: str, text: str = "", folder: str = "t") -> None:
        """Each image is as red as its place in the list, from 1."""
        for i, name in enumerate(names):
            self.put(f"{folder}/{name}", plain(32, 16, (i + 1, 0, 0)))
        if text:
            self.put(f"{folder}/theme.txt", text)

    def mesh(self, *shapes: object, **values: object) -> dict:
        return self.convert(self.put("a.sward", level(*shapes)), *sets({"theme": "t", **values}))

    def images_at(self, mesh: dict, places: list) -> list:
        """The red of what is uppermost at each."""
        layers = [(self.picture(batch["texture"])[0, 0, 0], union(batch_corners(batch)))
                  for batch in reversed(mesh["batches"])]
        return [next((red for red, cover in layers if cover.intersects(Point(place))), None)
                for place in places]

    def test_a_folder_of_images_alone_is_a_theme_under_any_of_the_usual_names(self) -> None:
        for i, names in enumerate([("fill.png", "grass.png", "rock.png", "roots.png"),
                                   ("Dirt.PNG", "Top.tga", "Wall_01.png", "ceiling.bmp")]):
            self.theme(*names, folder=f"my théme {i}")
            self.put(f"my théme {i}/._grass.png", b"\0\5\26\7")
            self.put(f"my théme {i}/Thumbs.db", b"\xd0\xcf")
            mesh = self.mesh(BLOCK, theme=f"my théme {i}/")
            self.assertEqual(self.images_at(mesh, [(200, 150), *SIDES]), [1, 2, 3, 4, 3])

    def test_any_number_of_strips_share_the_slopes_and_a_layer_lies_over_them(self) -> None:
        self.theme("fill.png", "grass.png", "a.png", "b.png", "c.png", "moss.png", text="""
            a.slopes = 20, 40\r\nb.slopes = 40, 100\r\nc.slopes = 100, 180\r
            moss.slopes = 80, 100\r\nmoss.facing = left\r\nmoss.layer = 2""")
        ring = [[0, 0], [200, 0], [400, 115], [500, 288], [500, 500], [0, 500]]
        places = [(100, 2), (300, 60), (448, 201), (498, 400), (250, 498), (2, 250)]
        self.assertEqual(self.images_at(self.mesh(ring), places), [2, 3, 4, 4, 5, 6])

    def test_variants_are_mixed_by_the_seed_and_leave_no_gap(self) -> None:
        self.theme("fill.png", "grass.png", "grass-2.png", "grass-3.png")
        places = [(x, 2) for x in range(21, 1980, 32)]
        picks = [self.images_at(self.mesh([[0, 0], [2000, 0], [2000, 90], [0, 90]],
                                          **{"theme.seed": seed}), places) for seed in (1, 1, 2)]
        self.assertEqual([set(each) for each in picks], [{2, 3, 4}] * 3)
        self.assertEqual(picks[0], picks[1])
        self.assertNotEqual(picks[0], picks[2])

    def test_shapes_wear_their_own_themes_in_their_order(self) -> None:
        self.theme("fill.png", "grass.png")
        self.theme("grass.png", "rock.png", "fill.png", folder="u")
        for order, wanted in (0, 3), (-1, 1):
            other = {"style": "u", "order": order, "rings": [np.add(BLOCK, (300, 0)).tolist()]}
            self.put("a.sward", level(BLOCK, other, styles=[{"name": "u", "theme": "u"}]))
            mesh = self.convert("a.sward", "--set", "theme=t")
            self.assertEqual(self.images_at(mesh, [(100, 150), (350, 150), (600, 150), (698, 99)]),
                             [1, wanted, 3, 2])

    def test_a_themes_settings_yield_to_the_levels_and_the_users(self) -> None:
        self.theme("grass.png", text="border.outset = 1\nborder.width = 99")
        for values, top in ({}, -16), ({"border.outset": 0.5}, -8):
            self.assertAlmostEqual(corners(self.mesh(BLOCK, **values), "border")[..., 1].min(), top)

    def test_a_mistake_is_named_with_its_place(self) -> None:
        self.theme("grass.png")
        self.put("a.sward", level(BLOCK))
        for text, cause in (("\ngrass.slope = 1", "theme.txt:2.*slopes"),
                            ("grass.slopes = 90, 10", "theme.txt:1.*gentler"),
                            ("border.widht = 3", "theme.txt:1.*border.widht"),
                            ("export.scale = 2", "theme.txt:1.*cannot set"),
                            ("version = 2", "theme.txt:1.*version 2"),
                            ("rock = gone.png", "gone.png: cannot open")):
            self.put("t/theme.txt", text)
            done = self.sward("convert", "a.sward", "m.json", "--set", "theme=t", status=1)
            self.assertRegex(done.stderr, cause)
        self.assertRegex(self.sward("render", "-o", "m.png", "--set", "theme=sno", status=1).stderr,
                         "sno: there is no such folder.*snow")
        self.assertFalse(list(self.folder.glob("m*")))

    def test_the_backdrop_is_replaced_or_turned_off(self) -> None:
        self.put("wall.png", plain(8, 8, (9, 99, 199)))
        self.put("a.sward", level(BLOCK))
        far = "a.sward", "--set", "camera.center=0,-9000", "--set", "u_sun_glow=0"
        sky, own = (self.render(*far, "--set", f"backdrop={name}", size="96x54")[..., :3]
                    for name in ("none", "wall.png"))
        self.assertLess(np.abs(sky[40:] - sky[40:, :1]).max(), 4)
        self.assertGreater(np.ptp(self.render("a.sward", size="96x54")[30, :12], axis=0).max(), 4)
        self.assertTrue((own == (9, 99, 199)).all())

    def test_a_copy_of_a_stock_theme_looks_like_it_and_spares_what_is_there(self) -> None:
        for name in STOCK:
            self.sward("theme", name, name + "-copy")
            self.assertEqual(psnr(*(self.render("--set", f"theme={each}", size="160x90")
                                    for each in (name, name + "-copy"))), np.inf)
        mine = self.put("pixel-copy/grass.png", b"mine")
        self.sward("theme", "snow", "pixel-copy", status=1)
        self.assertEqual(mine.read_bytes(), b"mine")

    def test_a_look_that_is_saved_as_a_theme_dresses_a_level_the_same(self) -> None:
        self.put("a.sward", level(BLOCK))
        for i, words in enumerate([
                sets({"theme": "desert", "backdrop": "cave", "u_warm_light": "#ff8080"}),
                ["--grass", shutil.copy(DATA / "pixel-art/snow.png", self.folder),
                 *sets({"filter": "nearest", "border.outset": 0.2, "fill.tile": 50})]]):
            self.sward("convert", "a.sward", f"{i}.theme", *words)
            self.assertGreater(psnr(self.render("a.sward", *words),
                                    self.render("a.sward", "--set", f"theme={i}.theme")), 55)

    def test_a_level_keeps_its_theme_when_it_is_saved_elsewhere(self) -> None:
        self.theme("fill.png", "grass.png", folder="snow")
        self.put("a.sward", level(BLOCK))
        (self.folder / "out").mkdir()
        for saved in "out/b.sward", "b.sward":
            self.sward("convert", "a.sward", saved, "--set", "theme=./snow")
            self.assertEqual(self.images_at(self.convert(saved), [(99, 99), (99, 1)]), [1, 2])

    def test_the_sample_of_version_1_is_read_whole(self) -> None:
        shutil.copytree(DATA / "theme-1", self.folder / "t")
        self.theme("fill.png", "art/Top Edge.png", "moss.png", "decor-tree.png", "backdrop-1.png")
        self.put("a.sward", level(BLOCK))
        done = self.sward("convert", "a.sward", "again.theme", "--set", "theme=t")
        self.assertEqual(done.stderr, "")

        def lines(folder: str) -> set[str]:
            text = (self.folder / folder / "theme.txt").read_text()
            return {line.split(" # ")[0].replace(" ", "") for line in text.splitlines()
                    if "=" in line and ".png" not in line}

        self.assertEqual(lines("t") - lines("again.theme"), set())
        self.assertEqual(self.images_at(self.mesh(BLOCK), [(99, 99), (399, 99), (1, 99)]),
                         [1, 2, 3])

    def test_every_image_of_a_stock_theme_is_used(self) -> None:
        for name in STOCK:
            folder = ROOT / "assets/themes" / name
            self.assertEqual(self.sward("render", "--set", f"theme={folder}", "--size=8x8",
                                        "-o", "out.png").stderr, "")
