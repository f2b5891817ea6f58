"""Our ETC1 against Android's libetc1, which also decodes both."""
import ctypes
import subprocess
import unittest

import numpy as np
from PIL import Image

from support.program import SHARED, ProgramTest, psnr, sets
from support.textures import read_texture

ORIGINAL = SHARED / "corpus/pvr/original/test_image.png"


def libetc1() -> ctypes.CDLL:
    return ctypes.CDLL(subprocess.check_output(["cc", "-print-file-name=android/libETC1.so"],
                                               text=True).strip())


@unittest.skipUnless(ORIGINAL.exists(), f"there is no corpus in {SHARED}")
class Etc1Quality(ProgramTest):
    def test_fast_matches_libetc1_and_best_beats_it_by_a_decibel(self) -> None:
        with Image.open(ORIGINAL) as image:
            pixels = np.asarray(image.convert("RGB"))
        height, width, _ = pixels.shape
        peer, shape = libetc1(), (width, height, 3, 3 * width)

        def quality(data: bytes) -> float:
            decoded = ctypes.create_string_buffer(pixels.size)
            self.assertEqual(peer.etc1_decode_image(data, decoded, *shape), 0)
            return psnr(pixels, np.frombuffer(decoded, "u1").reshape(pixels.shape))

        theirs = ctypes.create_string_buffer(peer.etc1_get_encoded_data_size(width, height))
        self.assertEqual(peer.etc1_encode_image(pixels.tobytes(), *shape, theirs), 0)
        for effort, gain in ("fast", 0), ("best", 1):
            self.sward("convert", self.put("in.png", pixels), "out.ktx", "--format", "etc1",
                       *sets({"encode.quality": effort, "encode.mips": "false"}))
            ours = read_texture(self.folder / "out.ktx").levels[0][0]
            self.assertGreaterEqual(quality(ours), quality(theirs.raw) + gain)
