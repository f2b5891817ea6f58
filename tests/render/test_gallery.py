"""Each stock theme on the demo, a tile map and a sheet of corners. SWARD_GALLERY=DIR keeps the
pictures, to be looked at."""
import json
import os
import shutil

from support.program import DIALECTS, ProgramTest, psnr, sets
from support.themes import STOCK, corner_sheet, tile_map


class Gallery(ProgramTest):
    def test_each_theme_is_the_same_on_es3_and_strict_es2(self) -> None:
        levels = {"demo": [], "map": [self.put("map.tmx", tile_map())],
                  "corners": [self.put("corners.json", corner_sheet()), "--set", "border.width=32"]}
        for name, words in levels.items():
            seen = []
            for theme in STOCK:
                pictures = []
                for dialect, env in DIALECTS.items():
                    pictures.append(self.render(*words, "--set", f"theme={theme}", size="960x540",
                                                env=env)[..., :3])
                    if "SWARD_GALLERY" in os.environ:
                        shutil.copy(self.folder / "out.png",
                                    f"{os.environ['SWARD_GALLERY']}/{theme}-{name}-{dialect}.png")
                if "SWARD_FIGURES" in os.environ:
                    print(f"{theme}, {name}: {psnr(*pictures):.1f} dB")
                with self.subTest(name, theme=theme):
                    self.assertGreater(psnr(*pictures), 35)
                    self.assertLess(max([0, *(psnr(pictures[0], other) for other in seen)]), 20)
                seen.append(pictures[0])

    def test_the_home_view_shows_the_whole_of_each_tree(self) -> None:
        self.put("map.json", [[[0, 0], [600, 0], [600, 600], [0, 600]]])
        seen = self.render("map.json", *sets({"view": "albedo", "decor.density": 4}))[..., 3] > 0
        rows = seen.mean(axis=1)
        self.assertEqual((rows[0], rows[-1]), (0, 0))
        self.assertGreater((rows > rows.max() / 1.1).argmax() - (rows > 0).argmax(), 20)

    def test_each_takes_at_most_30_draws_at_low_quality(self) -> None:
        for theme in STOCK:
            facts = json.loads(self.sward("bench", "--json", "--frames", 2, "--es", 2, *sets(
                {"theme": theme, "quality": "low"})).stdout)
            if "SWARD_FIGURES" in os.environ:
                print(f"{theme}: {facts['draws']} draws")
            self.assertTrue(5 < facts["draws"] <= 30, (theme, facts))
