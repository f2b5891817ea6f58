"""A pick gives the pixel that is drawn with view=albedo and nearest filtering."""
import numpy as np

from support.gltf import CLAMP, MIRROR, REPEAT, Gltf
from support.picking import AS_PICKED, PickingTest, noise
from support.program import DIALECTS, STRICT_ES2, sets

ENOUGH = 0.995


def thicket() -> bytes:
    """Cut-out leaves at random, in every wrap mode and at sizes that ES2 cannot repeat."""
    random = np.random.default_rng(5)
    g = Gltf()
    meshes = []
    for i, wrap in enumerate([REPEAT, CLAMP, MIRROR]):
        pixels = noise(23 + i, 17, i)
        pixels[..., 3] = random.integers(0, 256, pixels.shape[:2])
        texture = g.texture(pixels, {"offset": [-0.4, 0.2], "rotation": i, "scale": [1.7, -1.3]},
                            wrapS=wrap, wrapT=wrap)
        meshes.append(g.mesh(g.square(material=g.material(texture, alphaMode="MASK",
                                                          doubleSided=i > 0))))
    for i in range(24):
        turn = random.normal(size=4)
        g.node(mesh=meshes[i % 3], translation=random.uniform(-1, 1, 3).tolist(),
               rotation=(turn / np.linalg.norm(turn)).tolist(), scale=[(-1) ** i, 1.3, 1])
    return g.glb()


def fine_sheet(side: int = 300) -> bytes:
    """A rippled sheet of more vertices than 16 bits can count."""
    v, u = np.mgrid[0:1:side * 1j, 0:1:side * 1j].reshape(2, -1)
    corner = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    g = Gltf()
    g.node(mesh=g.mesh(g.primitive(np.stack([u, -v, 0.05 * np.sin(9 * u)], 1),
                                   (corner + [0, side, 1, 1, side, side + 1]).ravel(),
                                   TEXCOORD_0=np.stack([u, v], 1),
                                   material=g.material(g.texture(noise(64, 64))))))
    return g.glb()


class PickedIsDrawn(PickingTest):
    def test_models_in_both_dialects(self) -> None:
        self.put("thicket.glb", thicket())
        self.put("sheet.glb", fine_sheet())
        for name, env in DIALECTS.items():
            for words in ["--scene", "model"], ["thicket.glb"], ["sheet.glb"]:
                with self.subTest(name, words=words):
                    self.assertGreaterEqual(self.agreement(*words, size="400x320", env=env), ENOUGH)

    def test_every_texgen(self) -> None:
        self.put("noise.png", noise(31, 32))
        for i, mode in enumerate(["object", "eye", "sphere", "reflection", "normal", "cylindrical",
                                  "spherical", "projector", "triplanar"]):
            with self.subTest(mode):
                share = self.agreement("--texture", "noise.png",
                                       *sets({"model.shape": "knot", "texgen": mode}),
                                       size="360x360", env=STRICT_ES2 if i % 2 else None,
                                       slack=mode == "triplanar")  # it rounds a blend
                self.assertGreaterEqual(share, ENOUGH)

    def test_through_a_file_s_cameras(self) -> None:
        g = Gltf()
        g.node(mesh=g.mesh(g.square(material=g.material(g.texture(noise(16, 16))))))
        for lens in ({"type": "perspective",
                      "perspective": {"yfov": 2 * np.arctan(0.5), "znear": 0.1}},
                     {"type": "orthographic",
                      "orthographic": {"xmag": 2, "ymag": 2, "znear": 0, "zfar": 9}}):
            g.node(camera=g.add("cameras", **lens), translation=[1, 0, 4])
        self.put("m.glb", g.glb())
        for camera in 1, 2:
            words = "m.glb", "--set", f"model.camera={camera}"
            self.assertGreaterEqual(self.agreement(*words, size="320x256"), ENOUGH)
            picture = self.render(*words, *AS_PICKED, size="320x256")
            np.testing.assert_array_equal(picture[68:192:8, 36:160:8], noise(16, 16))
            self.assertEqual((picture[..., 3] > 0).sum(), 128 * 128)
