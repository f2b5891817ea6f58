"""Other people's PVR and KTX files, against the PowerVR SDK's decoding of them."""
import csv
import hashlib
import json
import unittest

import numpy as np
from numpy.testing import assert_array_equal

from support.program import SHARED, ProgramTest, psnr
from support.textures import CUBE_SUFFIXES, LAYOUTS, decoded_by_sward, level_sizes, read_texture

CORPUS = SHARED / "corpus"
HASH = "sha256_of_SDK_decoded_RGBA_all_levels_face_then_mip"


def rows() -> list[dict]:
    with open(CORPUS / "textures.tsv") as table:
        return [{name: int(value) if value.isdigit() else value for name, value in row.items()}
                for row in csv.DictReader(table, delimiter="\t")]


@unittest.skipUnless((CORPUS / "textures.tsv").exists(), f"there is no corpus in {SHARED}")
class Textures(ProgramTest):
    def upright(self, name: str) -> np.ndarray:
        self.sward("convert", CORPUS / name, "out.png")
        return self.picture("out.png")

    def test_every_row_holds_on_every_level(self) -> None:
        for row in rows():
            with self.subTest(row["file"]):
                file = CORPUS / row["file"]
                facts = json.loads(self.sward("info", file, "--json").stdout)
                for name in "container", "format", "width", "height", "faces", "levels":
                    self.assertEqual(facts[name], row[name], name)
                self.assertEqual(facts["bottom_up"], row["flag_bottom_up"])
                sizes = level_sizes(row["width"], row["height"], row["levels"])
                levels = decoded_by_sward(file, sizes, row["faces"])
                if row[HASH] != "-":
                    step = -1 if row["flag_bottom_up"] else 1
                    stored = b"".join(level[::step].tobytes() for level in levels)
                    self.assertEqual(hashlib.sha256(stored).hexdigest(), row[HASH])
                elif row["container"] == "v3":
                    wanted = read_texture(file)
                    for number, level in enumerate(levels):
                        assert_array_equal(level, wanted.pixels(number))

    def test_a_png_is_the_top_level_upright(self) -> None:
        for row in (row for row in rows() if row[HASH] != "-"):
            with self.subTest(row["file"]):
                file = CORPUS / row["file"]
                self.sward("convert", file, "out.png")
                names = ({f"out_{suffix}.png": f"{file.stem}_face{face}.png"
                          for face, suffix in enumerate(CUBE_SUFFIXES)}
                         if row["faces"] > 1 else {"out.png": f"{file.stem}.png"})
                for ours, theirs in names.items():
                    wanted = self.picture(CORPUS / "decoded" / theirs)
                    assert_array_equal(self.picture(ours),
                                       wanted[::-1] if row["flag_bottom_up"] else wanted)

    def test_each_old_layout_shows_the_picture_that_it_was_made_from(self) -> None:
        original = self.picture(CORPUS / "pvr/original/test_image.png")
        solid, clear = original[..., 3] == 255, original[..., 3] == 0
        for row in rows():
            if row["container"] == "v2" and row["format"] in LAYOUTS:
                with self.subTest(row["file"]):
                    channels, ours = LAYOUTS[row["format"]][0], self.upright(row["file"])
                    if "r" in channels:
                        self.assertGreater(psnr(ours[solid], original[solid]), 28)
                    if "l" in channels:
                        greys = ours[solid][:, 0], original[solid].mean(1)
                        self.assertGreater(np.corrcoef(*greys)[0, 1], 0.9)
                    if channels == "a":  # its maker filled it from the red channel
                        assert_array_equal(ours[..., 3], original[..., 0])
                    elif "a" in channels:
                        assert_array_equal(ours[solid | clear][:, 3], original[solid | clear][:, 3])

    def test_the_uncompressed_ktx_references(self) -> None:
        for file in [*CORPUS.glob("ktx/*-reference*.ktx"), *CORPUS.glob("ktx/orient-*.ktx")]:
            with self.subTest(file.name):
                wanted = read_texture(file)
                for number, level in enumerate(decoded_by_sward(file, wanted.sizes(), 1)):
                    assert_array_equal(level, wanted.pixels(number))
        assert_array_equal(self.upright("ktx/orient-up-metadata.ktx"),
                           self.upright("ktx/orient-down-metadata.ktx"))

    def test_each_etc2_shows_the_photograph_that_the_etc1_does(self) -> None:
        wanted = self.upright("ktx/etc1.ktx")[..., :3]
        for name, alphas in ("rgb", [1]), ("rgba1", [2]), ("rgba8", range(100, 257)):
            with self.subTest(name):
                ours = self.upright(f"ktx/etc2-{name}.ktx")
                shows = ours[..., 3] > 0
                self.assertGreater(psnr(ours[shows][:, :3], wanted[shows]), 30)
                self.assertIn(len(np.unique(ours[..., 3])), alphas)
                self.assertEqual((ours[64, 64, 3], ours[0, 0, 3] > 0), (255, name == "rgb"))

    def test_those_that_are_silently_upside_down_say_what_was_assumed(self) -> None:
        for file in CORPUS.glob("ktx/*.ktx"):
            self.assertEqual("texture.flip" in self.sward("info", file).stderr,
                             b"T=" not in file.read_bytes()[64:128], file.name)

    def test_another_codec_is_refused_by_name(self) -> None:
        file = CORPUS / "pvr/test_image_pvrtcii4bpp_v3.pvr"
        self.assertIn("the texture is PVRTC2,",
                      self.sward("convert", file, "out.png", status=1).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])
