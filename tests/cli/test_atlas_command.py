"""`sward atlas`: the files that it writes, and what it refuses."""
import json
import os
import re

import numpy as np

from support.program import ProgramTest, sets

NO_GL = {"SDL_VIDEODRIVER": "none"}


def flat(grey: int, width: int = 8, height: int = 8) -> np.ndarray:
    return np.full((height, width, 3), grey)


def halved(level: np.ndarray) -> np.ndarray:
    half = len(level) // 2
    return (level[:2 * half, :2 * half].reshape(half, 2, half, 2, 4).sum(axis=(1, 3)) + 2) // 4


class Packing(ProgramTest):
    def pack(self, *words: object) -> tuple[np.ndarray, dict, str]:
        done = self.sward("atlas", *words, "-o", "out.png", env=NO_GL)
        self.assertEqual(done.stdout, "")
        layout = json.loads((self.folder / "out.atlas.json").read_text())
        return self.picture(layout["image"]), layout, done.stderr

    def refuse(self, *words: object, status: int = 1) -> str:
        """Also checks that no file was made or changed."""
        def contents() -> dict:
            return {file: file.read_bytes() for file in self.folder.rglob("*") if file.is_file()}
        before = contents()
        said = self.sward("atlas", *words, status=status).stderr
        self.assertEqual(contents(), before)
        return said

    def test_each_rectangle_holds_its_level_inside_a_wrapped_border(self) -> None:
        random = np.random.default_rng(1)
        for count, size in (1, 2), (300, 4), (7, 64):
            tiles = random.integers(0, 256, (count, size, size, 4))
            names = [self.put(f"{size}/{i}.png", tile) for i, tile in enumerate(tiles)]
            atlas, layout, said = self.pack(*names)
            self.assertEqual((layout["version"], layout["tile_size"], said), (1, size, ""))
            self.assertEqual((layout["height"], layout["width"]), atlas.shape[:2])
            self.assertEqual([tile["index"] for tile in layout["tiles"]], list(range(count)))
            for level, tile in zip(tiles, layout["tiles"]):
                left, top, across, down = tile["cell"]
                self.assertEqual(divmod(tile["index"], layout["columns"]),
                                 (top / down, left / across))
                self.assertEqual(len(tile["levels"]), layout["level_count"])
                cell = atlas[top:top + down, left:left + across]
                for x, y, width, height in np.subtract(tile["levels"], (left, top, 0, 0)):
                    np.testing.assert_array_equal(cell[y - 1:y + height + 1, x - 1:x + width + 1],
                                                  np.pad(level, ((1, 1), (1, 1), (0, 0)), "wrap"))
                    level = halved(level)
                self.assertEqual(level.size, 0)

    def test_files_keep_their_order_and_a_folder_is_in_natural_order(self) -> None:
        greys = {"z.png": 10, "set/b2.bmp": 20, "set/B10.tga": 30, "set/old.png/0.png": 99,
                 'a "é".png': 40}
        for name, grey in greys.items():
            self.put(name, flat(grey))
        self.put("set/licence.txt", "not a tile")
        atlas, layout, _ = self.pack("z.png", "set", 'a "é".png')
        self.assertEqual([(tile["name"], atlas[tile["cell"][1], tile["cell"][0], 0])
                          for tile in layout["tiles"]],
                         [(os.path.basename(name), grey) for name, grey in greys.items()])

    def test_odd_sizes_are_resampled_with_a_notice(self) -> None:
        def wave(width: int, height: int) -> np.ndarray:
            return np.tile(128 + 100 * np.sin((np.arange(width) + 0.5) / width * 2 * np.pi),
                           (height, 1)).round()
        self.put("odd.png", wave(50, 21))
        self.put("even.png", wave(32, 32))
        for setting, size, notices in ((0, 64, 2), (32, 32, 1)):
            atlas, layout, said = self.pack("odd.png", "even.png",
                                            *sets({"atlas.tile_size": setting}))
            self.assertIn(f"odd.png: resampled from 50x21 to {size}x{size}\n", said)
            self.assertEqual(said.count("\n"), notices)
            for x, y, width, height in (tile["levels"][0] for tile in layout["tiles"]):
                np.testing.assert_allclose(atlas[y:y + height, x:x + width, 0], wave(size, size),
                                           atol=2)

    def test_pixel_art_is_enlarged_without_new_colours(self) -> None:
        self.put("art.png", 255 * np.eye(3))
        atlas, _, _ = self.pack("art.png", *sets({"filter": "nearest", "atlas.tile_size": 16}))
        self.assertEqual(set(atlas[1:17, 1:17, 0].flat), {0, 255})

    def test_what_is_too_large_is_refused_with_advice_that_works(self) -> None:
        self.put("a.png", flat(1, 32, 32))
        for limit in 128, 200:
            small = sets({"atlas.max_size": limit})
            said = self.refuse(*["a.png"] * 7, *small, "-o", "out.png")
            self.assertIn(f"out.png: at 32x32 a tile, the limit of {limit}x{limit} has room for 6, "
                          "not 7", said)
            advice = re.findall(r"--set ([\w.=]+)", said)
            self.assertEqual(advice, ["atlas.tile_size=16", "atlas.max_size=256"])
            for setting in advice:
                self.pack(*["a.png"] * 7, *small, "--set", setting)
            self.assertEqual(self.pack(*["a.png"] * 6, *small)[0].shape, (128, 128, 4))

    def test_only_a_setting_that_can_help_is_advised(self) -> None:
        self.put("long.png", flat(1, 5000, 1))
        self.put("a.png", flat(1))
        self.assertRegex(self.refuse("long.png", "-o", "out.png"),
                         "2048x2048 .* not 1; all would fit with --set atlas.tile_size=1024\n")
        self.assertRegex(self.refuse(*["a.png"] * 3, "--set", "atlas.max_size=8", "-o", "out.png"),
                         "not 3; all would fit with --set atlas.max_size=32\n")

    def test_an_output_never_replaces_an_input(self) -> None:
        tile = self.put("set/a.png", flat(1))
        self.put("out.atlas.json", tile.read_bytes())
        os.symlink(tile, self.folder / "link.png")
        for source, output in (("set/a.png", "./set/a.png"), ("set", "set/a.png"),
                               ("set", "link.png"), ("out.atlas.json", "out.png")):
            self.assertIn("since it is an input", self.refuse(source, "-o", output))

    def test_mistakes(self) -> None:
        tile = self.put("a.png", flat(1))
        self.put("cut.png", tile.read_bytes()[:40])
        self.put("empty/notes.txt", "")
        for line, status, message in (
                ("a.png", 2, "usage: sward atlas"), ("-o out.png", 2, "usage: sward atlas"),
                ("a.png -o out.jpg", 2, "out.jpg: .* as .png"),
                ("a.png gone.png -o out.png", 1, "gone.png: cannot open"),
                ("a.png cut.png --set atlas.tile_size=8 -o out.png", 1, "^cut.png: "),
                ("a.png empty -o out.png", 1, "empty: this folder has no images"),
                ("a.png -o gone/out.png", 1, "gone/out.png: cannot write"),
                ("a.png --set atlas.tile_size=100 -o out.png", 1, "such as 128, not 100"),
                ("a.png --set atlas.tile_size=1 -o out.png", 1, "such as 2, not 1")):
            with self.subTest(line):
                self.assertRegex(self.refuse(*line.split(), status=status), message)
