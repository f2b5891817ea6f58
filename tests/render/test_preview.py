"""Textures in GPU formats, as files and as a preview."""
import re

import numpy as np

from support.picking import noise
from support.program import DIALECTS, ProgramTest, psnr, sets

PLANE = sets({"model.shape": "plane", "view": "albedo", "camera.eye": "0,0,1",
              "camera.target": "0,0,0",
              "camera.fov": 90})


class Preview(ProgramTest):
    def test_a_file_is_drawn_as_it_decodes_and_a_preview_as_the_file(self) -> None:
        self.put("art.png", noise(64, 64))
        fast = sets({"encode.quality": "fast"})
        for kind, size in ("etc1", 2744), ("pvrtc-4bpp", 2816), ("rgb565", 10922):
            self.sward("convert", "art.png", "art.pvr", "--format", kind, *fast)
            self.sward("convert", "art.pvr", "decoded.png")
            decoded = self.picture("decoded.png")
            self.assertLess(psnr(decoded, noise(64, 64)), 45)
            for name, env in DIALECTS.items():
                with self.subTest(kind, dialect=name):
                    np.testing.assert_allclose(self.render("art.pvr", *PLANE, size="64x64",
                                                           env=env), decoded, atol=1)
            said = self.sward("render", "--texture", "art.png", *PLANE, "--size", "64x64", "-o",
                              "seen.png",
                              "--set", f"texture.preview={kind}").stderr
            np.testing.assert_allclose(self.picture("seen.png"), decoded, atol=1)
            self.assertIn(f"As {kind}, 1 texture takes {size} bytes instead of 21844", said)

    def test_the_flip_switch_turns_what_is_uploaded_compressed(self) -> None:
        self.put("art.png", noise(64, 64))
        self.sward("convert", "art.png", "art.pvr", "--format", "etc1", "--set",
                   "encode.quality=fast")
        stored = (self.folder / "art.pvr").read_bytes()
        extra = int.from_bytes(stored[48:52], "little")
        self.put("old.pvr", stored[:48] + bytes(4) + stored[52 + extra:])
        upright, flipped = (self.render("old.pvr", *PLANE, "--set", f"texture.flip={flips}",
                                        size="64x64")
                            for flips in (False, True))
        np.testing.assert_allclose(flipped, upright[::-1], atol=1)

    def test_a_compressed_fill(self) -> None:
        self.put("art.png", noise(64, 64))
        self.put("square.json", [[[0, 0], [64, 0], [64, 64], [0, 64]]])
        self.sward("convert", "art.png", "art.ktx", "--format", "etc1", "--set",
                   "encode.quality=fast")
        self.sward("convert", "art.ktx", "decoded.png")
        a, b = (self.render("square.json", "--fill", file,
                            *sets({"view": "albedo", "fill.tile": 64}), size="128x128")
                for file in ("art.ktx", "decoded.png"))
        np.testing.assert_allclose(a, b, atol=1)

    def test_every_scene_previews(self) -> None:
        self.put("flat.png", np.full((16, 16), 60))
        self.put("tiles/0.png", noise(32, 32))
        for words in ["--scene", "terrain"], ["flat.png", "--tiles", "tiles"], ["--scene", "model"]:
            with self.subTest(words):
                words = [*words, "--set", "view=albedo"]
                self.assertGreater(np.ptp(self.render(*words, size="160x90")[..., :3],
                                          axis=2).max(), 30)
                said = self.sward("render", *words, "--set", "texture.preview=l8", "--size",
                                  "160x90", "-o", "grey.png").stderr
                coloured = np.ptp(self.picture("grey.png")[..., :3], axis=2) > 1
                self.assertLess(coloured.mean(),
                                0.05 if "model" in words else 1e-9)  # it has plain parts
                small, plain = map(int, re.search(r"(\d+) bytes instead of (\d+)", said).groups())
                self.assertEqual(4 * small, plain)
                self.assertEqual("has no alpha" in said, "--tiles" not in words)
