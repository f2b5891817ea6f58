"""The model scene at low quality, where it is lit at the vertices."""
import os
import re

from support.gltf import Gltf
from support.program import HALF_FLOATS, ROOT, ProgramTest, psnr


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

    def test_only_a_cut_out_material_is_drawn_with_discard(self) -> None:
        """A discard anywhere in a shader costs a tiled GPU its early depth test."""
        users = [file for file in sorted((ROOT / "shaders").rglob("*.glsl"))
                 if re.search(r"\bdiscard\s*;", file.read_text())]
        self.assertEqual(users, [ROOT / "shaders/model/surface.glsl",
                                 ROOT / "shaders/voxel/plants.glsl"])
        self.put("mine/model/surface.glsl", users[0].read_text().replace("discard", "forbidden()"))
        for mode, texgen, status in ("OPAQUE", "mesh", 0), ("OPAQUE", "triplanar", 0), \
                ("MASK", "triplanar", 1):
            g = Gltf()
            g.node(mesh=g.mesh(g.square(material=g.material(alphaMode=mode))))
            said = self.sward("render", self.put("m.glb", g.glb()), "--shaders=mine", "--size=8x8",
                              "--set=quality=low", f"--set=texgen={texgen}", "-o", "out.png",
                              status=status).stderr
            self.assertEqual("forbidden" in said, bool(status))
