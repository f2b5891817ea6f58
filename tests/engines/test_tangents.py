"""The library's tangents, against those that Blender exports for the same triangles."""
import os
import subprocess
from pathlib import Path

import numpy as np

from support.models import Glb
from support.program import BUILD, ProgramTest, environment

MOST_DEGREES = 0.1


def our_tangents(*attributes: np.ndarray) -> np.ndarray:
    data = np.int32(len(attributes[0])).tobytes() + b"".join(a.tobytes() for a in attributes)
    made = subprocess.run([BUILD / "tests/tools/make_tangents"], input=data, check=True,
                          stdout=subprocess.PIPE, timeout=120).stdout
    return np.frombuffer(made, np.float32).reshape(-1, 4)


class Tangents(ProgramTest):
    def test_they_are_blenders(self) -> None:
        done = subprocess.run(["blender", "-b", "--python-exit-code", "1", "-P",
                               Path(__file__).with_name("blender_tangents.py")],
                              cwd=self.folder, capture_output=True, text=True, timeout=600,
                              stdin=subprocess.DEVNULL,
                              env=environment({"HOME": str(self.folder), "PATH": os.defpath}))
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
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
