"""Models to Khronos's validator, and from Blender."""
import json
import os
import re

import numpy as np

from support.desktop import WindowTest
from support.engines import HERE, EngineTest
from support.full_model import full_model
from support.gltf import MIRROR, NEAREST, SQUARE, SQUARE_UVS, Gltf, image_file
from support.gltf_oracle import Scene


def awkward_model() -> Gltf:
    """All that is written, from values that the validator would not take as they are."""
    g, pixels = Gltf(), np.full((4, 4, 3), 99)
    moved = g.texture(pixels, {"rotation": 1, "scale": [2, -1]}, 2, wrapS=MIRROR, magFilter=NEAREST)
    bumpy = g.material(moved, normalTexture=g.texture(image_file(pixels, "JPEG")),
                       occlusionTexture=g.texture("lost.png"), alphaMode="MASK", alphaCutoff=-1,
                       emissiveFactor=[9, 1, 0])
    unlit = g.material(moved, [2, 1, 1, 1], name='"\\\n', emissiveFactor=[9, 1, 0], alphaCutoff=1,
                       extensions=g.extension("KHR_materials_unlit"))
    directions = [[0, 0, 0], [0, 0, 5], [1, 1, 1], [0, 1e-42, 0]]
    mesh = g.mesh(g.primitive(SQUARE, mode=6, material=bumpy),
                  g.square(material=bumpy, NORMAL=directions),
                  g.square(material=unlit, COLOR_0=[[2, -1, 0.5]] * 4, TEXCOORD_3=SQUARE_UVS),
                  g.square(NORMAL=directions, TANGENT=[[*xyz, 0] for xyz in directions]))
    g.node(mesh=mesh, matrix=[1, 2, 0, 0, 0, 1, 3, 0, 0, 0, -1, 0, 4, 5, 6, 1], children=[1])
    g.node(mesh=mesh, scale=[0, 1e4, 0], rotation=[1, 2, 3, 4])
    g.node(mesh=g.mesh(g.square(mode=1)))
    g.node(camera=g.add("cameras", type="perspective", perspective={"yfov": 4}),
           extensions=g.light(type="spot", color=[3, 1, 0],
                              spot={"innerConeAngle": 2, "outerConeAngle": 2}))
    g.node(camera=g.add("cameras", type="orthographic", orthographic={"ymag": -2}),
           extensions=g.light(type="point"))
    return g


class Models(EngineTest, WindowTest):
    def test_glbs_pass_the_khronos_validator(self) -> None:
        self.check_valid(self.put("awkward.glb", awkward_model().glb()))
        self.check_valid(self.put("empty.glb", Gltf().glb()))

    def test_a_stamped_save_passes_too(self) -> None:
        self.check_valid(self.put("full.glb", full_model().glb()))
        desktop = self.open("full.glb", "--set=texgen.axis=z", "--set=view=albedo")
        for mode in "mesh", "object", "spherical":
            desktop.tell(f"set texgen {mode}")
            desktop.do("key", "b", "mousemove", 400, 260, "click", 1)
            self.assertIn("*", desktop.xdotool("getwindowname", desktop.window))
            desktop.ask("save saved.glb")
            self.validate("saved.glb")

    def test_a_skin_is_posed_as_in_blender(self) -> None:
        said = self.outside("blender", "--background", "--python-exit-code", 1, "--python",
                            HERE / "blender_pose.py", "--", "posed.glb", PATH=os.defpath)
        wanted = np.array(json.loads(re.findall("^found (.*)", said, re.M)[0]))
        self.check_valid(self.folder / "posed.glb")
        found = Scene(self.folder / "mesh.glb").all_corners().reshape(-1, 1, 3)
        gaps = np.linalg.norm(found - wanted, axis=2)
        self.assertLess(max(gaps.min(0).max(), gaps.min(1).max()), 1e-4)
