"""What `sward info` says of a model."""
import json
from itertools import permutations

import numpy as np

from support.gltf import CLAMP, NEAREST, SQUARE, SQUARE_INDICES, SQUARE_UVS, Gltf
from support.program import ProgramTest

NO_GL = {"SDL_VIDEODRIVER": "none"}


def blank(width: int, height: int) -> np.ndarray:
    return np.zeros((height, width, 3))


def ball() -> np.ndarray:
    """The hull of points on a sphere, by triangle and wound outwards. Each is its own normal."""
    points = np.random.default_rng(1).normal(size=(52, 3))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    corners = points[[(a, b, c) for a, b, c in permutations(range(52), 3) if a < min(b, c)]]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    return corners[(normals @ points.T).max(axis=1) < np.linalg.det(corners) + 1e-9]


def turned(corners: np.ndarray, count: int) -> np.ndarray:
    return np.concatenate([corners[:count, ::-1], corners[count:]]).reshape(-1, 3)


class ModelInfo(ProgramTest):
    def info(self, g: Gltf) -> dict:
        self.put("model.glb", g.glb())
        return json.loads(self.sward("info", "model.glb", "--json", env=NO_GL).stdout)

    def check(self, facts: dict, **wanted: object) -> None:
        self.assertEqual({name: facts[name] for name in wanted}, wanted)

    def test_counts_are_over_all_instances(self) -> None:
        g = Gltf()
        leaf = g.material(name='a "leaf"', alphaMode="MASK", doubleSided=True)
        mesh = g.mesh(g.square(material=leaf, NORMAL=[[0, 0, 1]] * 4))
        g.node(mesh=mesh)
        g.node(mesh=mesh, translation=[10, 0, 3], scale=[-2, 1, 1])
        g.node(camera=g.add("cameras", type="perspective", perspective={"yfov": 1, "znear": 1}))
        g.node(extensions=g.light(type="point"))
        facts = self.info(g)
        self.check(facts, kind="model", triangles=4, vertices=8, bounds=[-1, -1, 0, 12, 1, 3],
                   nodes=4, meshes=1, instances=2, cameras=1, lights=1, flipped_faces=0,
                   flipped_uvs=0, missing_uvs=0, degenerate_triangles=0, textures=[])
        self.check(facts["materials"][0], name='a "leaf"', alpha_mode="mask", double_sided=True,
                   triangles=4, texel_density=None, maps={})
        self.assertIn('materials:\n  - name: a "leaf"\n    triangles: 4\n    alpha_mode: mask\n'
                      "    double_sided: yes\n", self.sward("info", "model.glb").stdout)

    def test_texel_density_follows_both_transforms(self) -> None:
        g = Gltf()
        texture = g.texture(blank(64, 16), transform={"scale": [3, 3], "rotation": 1})
        g.node(mesh=g.mesh(g.square(material=g.material(texture))), scale=[8, 2, 5])
        self.assertAlmostEqual(self.info(g)["materials"][0]["texel_density"],
                               np.sqrt(3 * 64 * 3 * 16 / (16 * 4)), 4)

    def test_faults_of_uvs_and_triangles(self) -> None:
        g = Gltf()
        mirrored = g.material(g.texture(blank(4, 4), transform={"scale": [-1, 1]}))
        second_set = g.material(g.texture(blank(4, 4), uv_set=1))
        for primitive in (
                g.square(), g.square(material=mirrored), g.square(TEXCOORD_0=SQUARE_UVS[::-1]),
                g.square(TEXCOORD_0=[[0, 0], [1, 1], [2, 2], [2, 0]]),
                g.square(material=second_set), g.primitive(SQUARE, SQUARE_INDICES),
                g.primitive([[0, 0, 0], [1, 2, 3], [3, 6, 9]], [0, 1, 2, 0, 1, 1, 2, 2, 2],
                            TEXCOORD_0=SQUARE_UVS[:3])):
            g.node(mesh=g.mesh(primitive))
        self.check(self.info(g), flipped_uvs=4, collapsed_uvs=1, missing_uvs=4,
                   degenerate_triangles=3)

    def test_flipped_faces(self) -> None:
        corners = ball()
        for count, has_normals, wanted in [(0, False, 0), (7, False, 7), (93, False, 7),
                                           (0, True, 0), (7, True, 7), (93, True, 93),
                                           (100, True, 100)]:
            with self.subTest(count=count, has_normals=has_normals):
                g, points = Gltf(), turned(corners, count)
                g.node(mesh=g.mesh(*[g.primitive(part, **({"NORMAL": part} if has_normals else {}))
                                     for part in (points[:21], points[21:])]))
                self.check(self.info(g), triangles=100, flipped_faces=wanted)

    def test_a_card_with_two_faces_is_not_flipped(self) -> None:
        g = Gltf()
        g.node(mesh=g.mesh(g.primitive(SQUARE, SQUARE_INDICES + SQUARE_INDICES[::-1])))
        self.check(self.info(g), flipped_faces=0)

    def test_textures(self) -> None:
        self.put("stone.png", blank(16, 16))
        self.sward("convert", "stone.png", "stone.pvr", "--format", "rgb565")
        g, clamped = Gltf(), {"wrapS": CLAMP, "wrapT": CLAMP}
        unfiltered = {"magFilter": NEAREST, "minFilter": NEAREST}
        for texture in (g.texture(blank(8, 2)), g.texture(blank(6, 4), **unfiltered),
                        g.texture(blank(6, 5), **clamped),
                        g.texture(blank(6, 6), **clamped, **unfiltered), g.texture(blank(2048, 1)),
                        g.texture(blank(1, 4096)), g.texture("stone.pvr"), g.texture("lost.png")):
            g.node(mesh=g.mesh(g.square(material=g.material(texture))))
        facts = self.info(g)
        *found, lost = facts["textures"]
        self.assertEqual([(t["es2_refuses"], t["pi_refuses"]) for t in found],
                         [(i in (1, 2), i == 5) for i in range(7)])
        self.check(found[0], width=8, height=2, format="rgba8888", missing=False,
                   gpu_bytes=4 * (16 + 4 + 2 + 1))
        self.check(found[6], name="stone.pvr", format="rgb565", levels=5,
                   gpu_bytes=2 * (256 + 64 + 16 + 4 + 1))
        self.check(lost, name="lost.png", missing=True)
        self.check(facts, texture_bytes=sum(t["gpu_bytes"] for t in found))
        self.check(facts["materials"][7], maps={"color": "lost.png"}, texel_density=None)
