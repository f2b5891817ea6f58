"""The library's tangents, against those that Blender exports for the same triangles."""
import os
import subprocess

import numpy as np

from support.engines import HERE, EngineTest
from support.models import Glb
from support.program import BUILD

MOST_DEGREES = 0.1


def our_tangents(*attributes: np.ndarray) -> np.ndarray:
    data = np.int32(len(attributes[0])).tobytes() + b"".join(a.tobytes() for a in attributes)
    made = subprocess.run([BUILD / "tests/tools/make_tangents"], input=data, check=True,
                          stdout=subprocess.PIPE, timeout=120).stdout
    return np.frombuffer(made, np.float32).reshape(-1, 4)


class Tangents(EngineTest):
    def test_they_are_blenders(self) -> None:
        self.outside("blender", "--background", "--python-exit-code", 1, "--python",
                     HERE / "blender_tangents.py", PATH=os.defpath)
        glb = Glb(self.folder / "tangents.glb")
        hands = set()
        for node in glb.json["nodes"]:
            primitive = glb.primitive(node)
            corners = glb.accessor(primitive["indices"]).ravel()
            *given, theirs = (glb.accessor(primitive["attributes"][name])[corners]
                              for name in ("POSITION", "NORMAL", "TEXCOORD_0", "TANGENT"))
            ours = our_tangents(*given)
            degrees = np.degrees(2 * np.arcsin(np.linalg.norm((ours - theirs)[:, :3], axis=1) / 2))
            if "SWARD_FIGURES" in os.environ:
                print(f"{node['name']}: {degrees.max():.3f} degrees at worst")
            hands |= set(theirs[:, 3])
            with self.subTest(node["name"]):
                np.testing.assert_array_equal(ours[:, 3], theirs[:, 3])
                self.assertLess(degrees.max(), MOST_DEGREES)
        self.assertEqual(hands, {-1, 1})
