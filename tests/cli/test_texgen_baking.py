"""What `sward convert --set texgen=...` writes into OBJ and GLB."""
import re
import subprocess
from pathlib import Path
from typing import Any, Iterator

import numpy as np

from support.gltf import Gltf
from support.models import Glb, statements
from support.program import BUILD, ROOT, ProgramTest, sets

SIDES = 12


def tube() -> bytes:
    """Of radius 1, from y = 1 to 3. It has no UVs, and one of its sides crosses the seam."""
    angles = (np.arange(SIDES) + 0.5) * 2 * np.pi / SIDES
    positions = [(np.sin(angle), y, np.cos(angle)) for angle in angles for y in (1, 3)]
    indices = (2 * np.arange(SIDES)[:, None] + (0, 2, 3, 0, 3, 1)).ravel() % len(positions)
    gltf = Gltf()
    material = gltf.material(gltf.texture(np.zeros((2, 2, 3))))
    gltf.node(name="tube", mesh=gltf.mesh(gltf.primitive(positions, indices, material=material)))
    return gltf.glb()


def obj_corners(file: Path) -> np.ndarray:
    lines = statements(file)
    v, vt = ([words for first, *words in lines if first == kind] for kind in ("v", "vt"))
    corners = [word.split("/") for first, *words in lines if first == "f" for word in words]
    return np.array([v[int(c[0]) - 1][:3] + vt[int(c[1]) - 1] for c in corners], float)


def glb_corners(file: Path) -> np.ndarray:
    glb = Glb(file)
    primitive, = glb.json["meshes"][0]["primitives"]
    values = np.hstack([glb.accessor(primitive["attributes"][name])
                        for name in ("POSITION", "TEXCOORD_0")]).astype(float)
    values[:, 4] = 1 - values[:, 4]
    return values[glb.accessor(primitive["indices"]).ravel()]


class Baking(ProgramTest):
    def baked(self, settings: dict[str, Any]) -> Iterator[np.ndarray]:
        """For each format: x, y, z, s and t, each by triangle and corner."""
        self.put("tube.glb", tube())
        for name, read in ("out.obj", obj_corners), ("out.glb", glb_corners):
            self.sward("convert", "tube.glb", name, *sets(settings))
            yield read(self.folder / name).T.reshape(5, 2 * SIDES, 3)

    def check(self, found: Any, wanted: Any) -> None:
        np.testing.assert_allclose(found, wanted, rtol=0, atol=1e-5)

    def test_object_planes(self) -> None:
        for x, y, z, s, t in self.baked({"texgen": "object", "texgen.s": "1,2,3,4",
                                         "texgen.t": "0,-1,0.5,2"}):
            self.check((s, t), (x + 2 * y + 3 * z + 4, 2 - y + z / 2))

    def test_reboxing(self) -> None:
        for x, y, _, s, t in self.baked({"texgen": "object", "texgen.rebox": "true",
                                         "texgen.range": "1,2,3,8"}):
            self.check((s, t), (2 + x / x.max(), 3 * y - 1))

    def test_wraps_have_no_seam(self) -> None:
        for mode, rise in ("cylindrical", 0.5), ("spherical", 0.25):
            for x, y, z, s, t in self.baked({"texgen": mode}):
                self.check((s % 1, t), (0.5 + np.arctan2(x, z) / 2 / np.pi, 0.5 + rise * (y - 2)))
                self.check(np.ptp(s, axis=1), 1 / SIDES)

    def test_a_projector(self) -> None:
        for x, y, z, s, t in self.baked({"texgen": "projector", "projector.eye": "5,2,0",
                                         "projector.target": "0,2,0", "projector.fov": 90}):
            self.check((s, t), 0.5 + np.array((-z, y - 2)) / (5 - x) / 2)

    def test_triplanar(self) -> None:
        for x, y, z, s, t in self.baked({"texgen": "triplanar", "texgen.tile": 2}):
            out_x, out_z = x.mean(axis=1, keepdims=True), z.mean(axis=1, keepdims=True)
            right = np.where(abs(out_x) > abs(out_z), -np.sign(out_x) * z, np.sign(out_z) * x)
            self.check((s, t), (right / 2, 1 + y / 2))

    def test_a_mode_that_needs_a_view_is_refused(self) -> None:
        self.put("tube.glb", tube())
        for mode in "eye", "sphere", "reflection", "normal":
            done = self.sward("convert", "tube.glb", "out.obj", *sets({"texgen": mode}), status=1)
            self.assertIn("cannot be baked", done.stderr)
            self.assertFalse((self.folder / "out.obj").exists())

    def test_the_manuals_example_runs(self) -> None:
        example, = re.findall(r"(?s)```c\n(.*?)```", (ROOT / "docs" / "texgen.md").read_text())
        subprocess.run(["cc", self.put("example.c", example), f"-I{ROOT}/src/lib/include",
                        BUILD / "libsward.a", "-lm"], cwd=self.folder, check=True)
        said = subprocess.run([self.folder / "a.out"], capture_output=True, text=True).stdout
        self.assertEqual(said, "0.5 2\n")
