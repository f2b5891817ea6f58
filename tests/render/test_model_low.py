"""The model scene at low quality, where it is lit at the vertices."""
import os

from support.program import ROOT, ProgramTest, psnr

HALF_FLOATS = "#ifdef FRAGMENT\nprecision mediump float;\n#endif\n"


class LowQuality(ProgramTest):
    def test_it_looks_like_high_quality_even_in_half_floats(self) -> None:
        for name in "model/surface.glsl", "model/sky.glsl":
            self.put(f"half/{name}", HALF_FLOATS + (ROOT / "shaders" / name).read_text())
        high, low, half = (
            self.render("--scene=model", f"--set=quality={quality}", "--es=2", *more)[..., :3]
            for quality, *more in (["high"], ["low"], ["low", "--shaders=half"]))
        if "SWARD_FIGURES" in os.environ:
            print(f"low: {psnr(high, low):.1f} dB, in half floats: {psnr(low, half):.1f} dB")
        self.assertTrue(28 < psnr(high, low) < 60)
        self.assertGreater(psnr(low, half), 40)
