"""Our PVRTC encoder, against what the vendor's tool made."""
import unittest
from pathlib import Path

import numpy as np

from support.program import SHARED, ProgramTest, psnr

CORPUS = SHARED / "corpus"
ORIGINAL = CORPUS / "pvr/original/test_image.png"
VENDOR_MADE = {"pvrtc-4bpp": ("test_image", "test_image_pvrtc4bpp", "test_image_pvrtc4bpp_v3"),
               "pvrtc-2bpp": ("test_image_pvrtc2bpp", "test_image_pvrtc2bpp_v3")}


def premultiplied(picture: np.ndarray) -> np.ndarray:
    return np.dstack([picture[..., :3] * picture[..., 3:] / 255, picture[..., 3]])


@unittest.skipUnless(ORIGINAL.exists(), f"there is no corpus in {SHARED}")
class Encoder(ProgramTest):
    def score(self, file: Path, format_name: str, quality: str) -> float:
        self.sward("convert", file, "ours.pvr", "--format", format_name,
                   "--set", f"encode.quality={quality}", "--set", "encode.mips=false")
        self.sward("convert", "ours.pvr", "ours.png")
        return psnr(premultiplied(self.picture("ours.png")), premultiplied(self.picture(file)))

    def vendor_score(self, name: str) -> float:
        """Old files do not say which way up they are, or if premultiplied, so the best counts."""
        theirs = self.picture(CORPUS / f"decoded/{name}.png")
        return max(psnr(reading[::step], premultiplied(self.picture(ORIGINAL)))
                   for reading in (theirs, premultiplied(theirs)) for step in (1, -1))

    def test_both_qualities_beat_every_vendor_file(self) -> None:
        for format_name, names in VENDOR_MADE.items():
            theirs = max(map(self.vendor_score, names))
            self.assertGreater(theirs, 20, "the vendor's files are misread")
            for quality, lead in ("fast", 1), ("best", 1.5):
                with self.subTest(format=format_name, quality=quality):
                    self.assertGreater(self.score(ORIGINAL, format_name, quality), theirs + lead)

    def test_a_photograph_that_pvrtc_can_hold_exactly_is_nearly_found_again(self) -> None:
        for name in "rocks", "tex_arm_v2_flipped":
            with self.subTest(name):
                score = self.score(CORPUS / f"decoded/{name}.png", "pvrtc-4bpp", "best")
                self.assertGreater(score, 50)
