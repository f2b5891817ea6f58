"""What assimp loses of FBX and Collada, against Blender's own figures."""
import json
import os

import numpy as np
from numpy.testing import assert_allclose

from support.engines import HERE, EngineTest
from support.gltf import CLAMP, REPEAT
from support.imports import ImportTest


class Exchange(ImportTest, EngineTest):
    def test_blenders_lenses_wrap_modes_shape_keys_and_skins(self) -> None:
        self.put("paint.png", np.full((4, 4, 3), 99))
        self.outside("blender", "--background", "--python-exit-code", 1, "--python",
                     HERE / "blender_exchange.py", PATH=os.defpath)
        for name, bounds in json.loads((self.folder / "bounds.json").read_text()).items():
            for kind in "fbx", *(["dae"] if "skin" in name else []):
                with self.subTest(name=name, kind=kind):
                    assert_allclose(self.info(f"{name}.{kind}")["bounds"], bounds, atol=1e-4)

        glb = self.converted("lens.fbx")
        lens = glb.named("cameras", "Flat")["orthographic"]
        assert_allclose([lens["xmag"], lens["ymag"]], [3, 1.5])
        self.assertEqual(glb.named("cameras", "Deep")["type"], "perspective")
        for name, mode in ("Clamped", CLAMP), ("Repeated", REPEAT):
            texture = glb.json["textures"][glb.look(name)["baseColorTexture"]["index"]]
            sampler = glb.json["samplers"][texture["sampler"]]
            self.assertEqual([sampler.get(key, REPEAT) for key in ("wrapS", "wrapT")], [mode] * 2)
