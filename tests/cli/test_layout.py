"""`sward layout`: where the faces are drawn, in each format, and what it refuses."""
import subprocess
from typing import Any
from xml.etree import ElementTree

import numpy as np

from support.gltf import CLAMP, MIRROR, Gltf
from support.program import ProgramTest, sets

NO_GL = {"SDL_VIDEODRIVER": "none"}
CORNERS = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]
UPRIGHT = np.array([[0.125, 0.5], [0.75, 0.375], [0.25, 0.125]])
OTHER = np.array([[0.5, 0.875], [0.9, 0.85], [0.875, 0.625]])


def one_face(uvs: Any, **texture: Any) -> Gltf:
    g = Gltf()
    material = g.material(g.texture(np.zeros((64, 128, 3)), **texture))
    g.node(mesh=g.mesh(g.primitive(CORNERS, TEXCOORD_0=uvs, material=material)))
    return g


def depth_in(uvs: np.ndarray, width: int, height: int) -> np.ndarray:
    """How far each pixel's centre lies inside an unflipped face, in pixels."""
    y, x = np.mgrid[:height, :width] + 0.5
    corners = uvs * [width, height]
    return np.min([((b - a)[1] * (x - a[0]) - (b - a)[0] * (y - a[1])) / np.linalg.norm(b - a)
                   for a, b in zip(corners, np.roll(corners, -1, axis=0))], axis=0)


class Layout(ProgramTest):
    def draw(self, g: Gltf, *words: Any, out: str = "out.png") -> np.ndarray:
        self.put("model.glb", g.glb())
        done = self.sward("layout", "model.glb", "-o", out, *words, env=NO_GL)
        self.assertEqual(done.stdout, "")
        self.notices = done.stderr
        if out.endswith(".svg"):
            subprocess.run(["rsvg-convert", out, "-o", "svg.png"], cwd=self.folder, check=True)
        return self.picture("svg.png" if out.endswith(".svg") else out)

    def refuse(self, g: Gltf, *words: Any) -> str:
        self.put("model.glb", g.glb())
        message = self.sward("layout", "model.glb", "-o", "no.png", *words, status=1).stderr
        self.assertFalse((self.folder / "no.png").exists())
        return message

    def check_shows(self, picture: np.ndarray, *faces: np.ndarray) -> None:
        alpha = picture[..., 3]
        depth = np.max([depth_in(face, *alpha.shape[::-1]) for face in faces], axis=0)
        self.assertEqual(alpha[depth < -1.5].max(), 0)
        self.assertTrue(20 < alpha[depth > 1.5].min() == alpha[depth > 1.5].max() < 128)
        on_edge = picture[abs(depth) < 0.1]
        self.assertGreater(np.percentile(on_edge[:, 3], 10), 200)
        self.assertLess(np.percentile(on_edge[:, :3], 90), 80)

    def test_every_format_shows_the_face_at_the_textures_size(self) -> None:
        png, tga, svg = (self.draw(one_face(UPRIGHT), out=f"out.{kind}")
                         for kind in ("png", "tga", "svg"))
        self.assertEqual((png.shape, svg.shape, self.notices), ((64, 128, 4), (64, 128, 4), ""))
        np.testing.assert_array_equal(png, tga)
        self.check_shows(png, UPRIGHT)
        self.check_shows(svg, UPRIGHT)
        self.assertGreater(len(np.unique(png[..., 3])), 30, "the edges are not smooth")

    def test_size(self) -> None:
        picture = self.draw(one_face(UPRIGHT), "--size", "301x77", out="out.tga")
        self.assertEqual(picture.shape, (77, 301, 4))
        self.check_shows(picture, UPRIGHT)
        g = Gltf()
        g.node(mesh=g.mesh(g.square()))
        self.assertEqual(self.draw(g).shape, (1024, 1024, 4))

    def test_flipped_faces_are_tinted(self) -> None:
        for out in "out.png", "out.svg":
            plain, flipped = (self.draw(one_face(uvs), out=out)[21, 48]
                              for uvs in (UPRIGHT, UPRIGHT[::-1]))
            self.assertEqual(plain[0], plain[1])
            self.assertGreater(flipped[0], flipped[1] + 100)

    def test_islands_come_back_from_other_repeats(self) -> None:
        self.check_shows(self.draw(one_face(UPRIGHT + [3, -2])), UPRIGHT)
        self.check_shows(self.draw(one_face(UPRIGHT * [-1, 1] + [2, 2], wrapS=MIRROR)), UPRIGHT)
        self.assertEqual(self.notices, "")
        self.assertEqual(self.draw(one_face(UPRIGHT + [1, 0], wrapS=CLAMP)).max(), 0)
        self.assertIn("reach past the texture", self.notices)

    def test_an_island_over_the_edge_stays_in_one_piece(self) -> None:
        near = np.array([[0.5, 0.5], [1.25, 0.75], [1.25, 0.25]])
        g = Gltf()
        g.node(mesh=g.mesh(g.primitive(CORNERS + [[0, 1, 0], [1, 0, 0], [1, 1, 1]],
                                       TEXCOORD_0=[*near, near[2], near[1], [1.5, 0.5]])))
        self.check_shows(self.draw(g, "--size", "64x64"), near)

    def test_enormous_uvs_are_cut(self) -> None:
        for out in "out.png", "out.svg":
            alpha = self.draw(one_face([[-1e30, 0.5], [1e30, 0.5], [0, -1e30]]), out=out)[..., 3]
            self.assertEqual([len(np.unique(rows)) for rows in (alpha[:30], alpha[34:])], [1, 1])
            self.assertTrue(alpha[50, 0] == 0 < alpha[9, 0] < alpha[31].min())

    def test_faces_that_lie_too_many_deep_are_thinned_with_a_notice(self) -> None:
        g, count = Gltf(), 30000
        uvs = np.random.default_rng(1).random((count, 3, 2)) * 1e-3 + [[0, 0], [0, 0.99], [0.1, 0]]
        g.node(mesh=g.mesh(g.primitive(CORNERS * (count + 1),
                                       TEXCOORD_0=np.vstack([*uvs, OTHER / [1, 100]]))))
        alpha = self.draw(g, "--size", "64x4096")[..., 3]
        self.assertIn("too many deep", self.notices)
        self.assertTrue(alpha[100, 2] and alpha[32, 52])

    def test_the_map_or_the_setting_picks_the_uvs(self) -> None:
        g = Gltf()
        texture = g.texture(np.zeros((64, 64, 3)), {"scale": [0.5, 0.5]}, uv_set=1)
        g.node(mesh=g.mesh(g.primitive(CORNERS, TEXCOORD_0=OTHER, TEXCOORD_1=2 * UPRIGHT,
                                       material=g.material(texture))))
        self.check_shows(self.draw(g), UPRIGHT)
        self.check_shows(self.draw(g, *sets({"layout.uv_set": 0})), OTHER)
        self.assertIn("no UVs in set 2", self.refuse(g, *sets({"layout.uv_set": 2})))

    def test_the_texture_can_lie_under_it(self) -> None:
        g, pixels = Gltf(), np.random.default_rng(1).integers(0, 256, (32, 32, 3))
        g.node(mesh=g.mesh(g.primitive(CORNERS, TEXCOORD_0=OTHER,
                                       material=g.material(g.texture(pixels)))))
        for out in "out.png", "out.tga", "out.svg":
            picture = self.draw(g, *sets({"layout.texture": "true"}), out=out)
            np.testing.assert_array_equal(picture[:16, :, :3], pixels[:16])
            self.assertTrue((picture[20:, :, :3] != pixels[20:]).any())
        large = self.draw(g, "--size", "64x96", *sets({"layout.texture": "true"}))
        np.testing.assert_array_equal(large[:48:3, ::2, :3], pixels[:16])
        small = self.draw(g, "--size", "4x4", *sets({"layout.texture": "true"}))
        self.assertLess(np.ptp(small[0, :, :3]), 64, "the texels were not averaged")

    def two_parts(self) -> Gltf:
        g = Gltf()
        for name, uvs, grey in ("head", UPRIGHT, 1), ('<b a="&">\uffff', OTHER, 2):
            material = g.material(g.texture(np.full((64, 64, 3), grey)), name=f"{name} paint")
            g.node(name=f"{name} node", mesh=g.mesh(
                g.primitive(CORNERS, TEXCOORD_0=uvs, material=material), name=name))
        g.node(name="neck", children=[0])
        return g

    def test_layers_pick_materials_meshes_and_nodes(self) -> None:
        for name in "head paint", "head", "head node", "neck":
            self.check_shows(self.draw(self.two_parts(), "--layer", name), UPRIGHT)
            self.assertEqual(self.notices, "")
        self.check_shows(self.draw(self.two_parts()), UPRIGHT, OTHER)
        self.assertIn("2 textures share this layout", self.notices)
        self.assertRegex(self.refuse(self.two_parts(), "--layer", "head", "--layer", "foot"),
                         "model.glb: .*'foot'.*'head paint'.*'head'.*'neck'")

    def test_names_stay_text(self) -> None:
        self.draw(self.two_parts(), out="out.svg")
        titles = ElementTree.parse(self.folder / "out.svg").findall(".//{*}title")
        self.assertEqual([title.text for title in titles],
                         ["head: head paint", '<b a="&">: <b a="&"> paint'])

    def test_refusals(self) -> None:
        g = Gltf()
        g.node(mesh=g.mesh(g.primitive(CORNERS)))
        self.assertIn("model.glb: there are no UVs", self.refuse(g))
        self.assertIn(".tga", self.sward("layout", "model.glb", "-o", "a.jpg", status=2).stderr)
        before = self.put("skin.png", np.zeros((4, 4, 3))).read_bytes()
        g.node(mesh=g.mesh(g.square(material=g.material(g.texture("skin.png")))))
        self.draw(g)
        self.assertIn("left out, since they have no UVs: 1", self.notices)
        self.assertIn("input", self.sward("layout", "model.glb", "-o", "skin.png", status=1).stderr)
        self.assertEqual((self.folder / "skin.png").read_bytes(), before)
