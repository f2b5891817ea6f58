"""glTF in, and POD out, as a separate reader sees it."""
import itertools
import os
from typing import Any

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.transform import Rotation

from support import pod
from support.gltf import CLAMP, SQUARE, SQUARE_INDICES, SQUARE_UVS, Gltf, image_file
from support.program import ProgramTest, sets
from support.textures import read_texture

PICTURE = np.random.default_rng(1).integers(0, 256, (8, 8, 4))
EMISSION = 0x53570010


def grid(side: int) -> tuple[np.ndarray, np.ndarray]:
    """Its triangles are shuffled."""
    x, y = np.mgrid[:side, :side].reshape(2, -1)
    first = (x * side + y)[(x < side - 1) & (y < side - 1)]
    faces = (first[:, None] + [0, side, side + 1, 0, side + 1, 1]).reshape(-1, 3)
    return np.c_[x, y, 0 * x], np.random.default_rng(1).permutation(faces)


def in_order(triangles: np.ndarray) -> np.ndarray:
    rows = np.asarray(triangles).reshape(len(triangles), -1)
    return rows[np.lexsort(rows.round(3).T)]


class Writing(ProgramTest):
    def written(self, g: Gltf, *words: Any) -> pod.Pod:
        self.sward("convert", self.put("in.glb", g.glb()), "out.pod", *words)
        return pod.Pod((self.folder / "out.pod").read_bytes())

    def one_mesh(self, g: Gltf, primitive: dict, *words: Any) -> pod.Pod:
        g.node(mesh=g.mesh(primitive))
        return self.written(g, *words)

    def test_a_mesh_for_each_material_lies_under_a_parent_and_instances_share_them(self) -> None:
        g = Gltf()
        red, blue = g.material(name="red"), g.material(name="blue")
        both = g.mesh(g.square(material=red), g.primitive(np.eye(3), material=blue))
        turn = Rotation.from_rotvec([0.3, -0.5, 0.8])
        child = g.node(name="child", mesh=both, rotation=turn.as_quat().tolist(), scale=[1, 2, 3])
        g.node(name="parent", mesh=both, children=[child], translation=[5, 0, 0])
        file = self.written(g)
        self.assertEqual(len(file.meshes), 2)
        self.assertCountEqual(
            [(file.nodes[node.whole(5003)].text(5001), file.materials[node.whole(5002)].text(3000),
              file.meshes[node.whole(5000)].whole(6001)) for node in file.mesh_nodes],
            [("parent", "red", 2), ("parent", "blue", 1), ("child", "red", 2),
             ("child", "blue", 1)])
        own = np.array([*np.take(SQUARE, SQUARE_INDICES, 0), *np.eye(3)])
        wanted = np.concatenate([own, turn.apply(own * [1, 2, 3])]) + [5, 0, 0]
        assert_allclose(in_order(file.world_triangles()), in_order(wanted.reshape(-1, 9)),
                        atol=1e-5)

    def test_triangles_are_ordered_for_the_vertex_cache(self) -> None:
        points, faces = grid(40)
        self.assertGreater(pod.misses_a_triangle(faces), 2.9)
        for indexed in True, False:
            g = Gltf()
            file = self.one_mesh(g, g.primitive(points, faces.ravel()) if indexed
                                 else g.primitive(points[faces.ravel()]))
            indices = pod.triangles(file.meshes[0])
            self.assertLess(pod.misses_a_triangle(indices), 0.75)
            self.assertEqual(list(dict.fromkeys(indices.ravel())), list(range(len(points))))
            assert_array_equal(in_order(file.world_triangles()), in_order(points[faces]))

    def test_blended_triangles_keep_their_order(self) -> None:
        points, faces = grid(6)
        g = Gltf()
        glass = g.material(colour=(1, 1, 1, 0.5), alphaMode="BLEND")
        file = self.one_mesh(g, g.primitive(points, faces.ravel(), material=glass))
        assert_array_equal(file.world_triangles(), points[faces])
        self.assertEqual((file.materials[0].whole(3026), *file.materials[0].reals(3002)), (1, 0.5))

    def test_a_large_mesh_is_split_for_16_bit_indices(self) -> None:
        points, faces = grid(270)
        g = Gltf()
        file = self.one_mesh(g, g.primitive(points, faces.ravel()))
        self.assertEqual(len(file.meshes), 2)
        self.assertLessEqual(max(mesh.whole(6000) for mesh in file.meshes), 65535)
        assert_array_equal(in_order(file.world_triangles()), in_order(points[faces]))

    def test_colours_and_emission_are_kept(self) -> None:
        g = Gltf()
        glow = g.material(colour=(0.2158605, 1, 0, 1), emissiveFactor=[1, 0.5, 0.25])
        colours = [[1, 0, 0, 1], [0, 0.2158605, 0, 0.2], [0, 0, 1, 0]]
        file = self.one_mesh(g, g.primitive(np.eye(3), COLOR_0=colours, material=glow))
        assert_allclose(pod.corners(file.meshes[0], pod.COLOUR)[0] * 255,
                        [[255, 0, 0, 255], [0, 128, 0, 51], [0, 0, 255, 0]])
        assert_allclose(file.materials[0].reals(3004) * 255, [128, 255, 0], atol=1e-3)
        assert_array_equal(file.materials[0].reals(EMISSION), [1, 0.5, 0.25])

    def test_v_and_the_rows_of_textures_flip_together(self) -> None:
        for flips in True, False:
            g = Gltf()
            leaf = g.material(g.texture(PICTURE), alphaMode="MASK")
            file = self.one_mesh(g, g.square(material=leaf), "--format", "rgba8888",
                                 *sets({"pod.flip_v": str(flips).lower()}))
            x, y, _ = pod.attribute(file.meshes[0], pod.POSITION).T
            assert_array_equal(pod.attribute(file.meshes[0], pod.UV).T,
                               [x > 0, y > 0 if flips else y < 0])
            texture = read_texture(self.folder / file.textures[file.materials[0].whole(3001)])
            self.assertEqual((bool(texture.bottom_up), len(texture.levels)), (flips, 4))
            shows = PICTURE[..., 3] > 0
            assert_array_equal(texture.pixels()[shows], PICTURE[shows])

    def test_the_transforms_of_maps_are_baked_and_a_normal_map_gets_tangents(self) -> None:
        g = Gltf()
        paint = g.texture(PICTURE, {"offset": [0.5, 0.25], "scale": [2, 3]}, uv_set=1)
        material = g.material(paint, normalTexture=g.texture(np.full((4, 4, 3), [128, 128, 255])))
        file = self.one_mesh(g, g.square(material=material, TEXCOORD_1=np.fliplr(SQUARE_UVS)),
                             *sets({"pod.flip_v": "false", "encode.quality": "fast"}))
        mesh = file.meshes[0]
        x, y, _ = pod.attribute(mesh, pod.POSITION).T
        self.assertEqual(mesh.whole(6002), 2)
        assert_array_equal(pod.attribute(mesh, pod.UV, 0).T,
                           [2 * (y < 0) + 0.5, 3 * (x > 0) + 0.25])
        assert_array_equal(pod.attribute(mesh, pod.UV, 1).T, [x > 0, y < 0])
        for tag, axis in zip((pod.TANGENT, pod.BINORMAL, pod.NORMAL), np.eye(3)):
            assert_allclose(pod.attribute(mesh, tag), [axis] * 4, atol=1e-6)
        self.assertEqual([file.materials[0].whole(tag) for tag in (3001, 3012, 3013)], [0, 1, -1])
        self.assertEqual(read_texture(self.folder / file.textures[0]).format, "pvrtc-4bpp")

    def test_each_use_of_an_image_is_filtered_in_its_own_way(self) -> None:
        stripes = np.zeros((2, 2, 4))
        stripes[0, :, :3] = 255
        g = Gltf()
        image = g.texture(stripes, wrapS=CLAMP)
        file = self.one_mesh(g, g.square(material=g.material(
            image, emissiveTexture=image, occlusionTexture=image)), "--format", "rgba8888")
        smallest = [read_texture(self.folder / name).pixels(1)[0, 0] for name in file.textures]
        assert_allclose(smallest, [[188, 188, 188, 255], [128, 128, 128, 255]], atol=1)

    def test_cameras_and_lights_face_along_minus_y(self) -> None:
        g = Gltf()
        turn = Rotation.from_rotvec([0.7, 0.2, -0.4])
        pose = {"rotation": turn.as_quat().tolist(), "translation": [1, 2, 3]}
        lens = g.add("cameras", type="perspective",
                     perspective={"yfov": 0.5, "znear": 0.25, "zfar": 64})
        g.node(name="eye", camera=lens, **pose)
        g.node(mesh=g.mesh(g.square()), **pose,
               extensions=g.light(type="spot", color=[1, 0, 1], spot={"outerConeAngle": 0.25}))
        file = self.written(g)
        axes = turn.apply([[1, 0, 0], [0, 0, 1], [0, -1, 0]])
        for node in file.camera_nodes[0], file.light_nodes[0]:
            assert_allclose(file.world(node)[:3].T, [*axes, [1, 2, 3]], atol=1e-6)
        self.assertEqual([node.text(5001) for node in file.nodes].count("eye"), 1)
        self.assertEqual([file.cameras[0].reals(tag) for tag in (8001, 8002, 8003)],
                         [0.5, 64, 0.25])
        light = file.lights[0]
        self.assertEqual([light.whole(7002), *light.reals(7006), *light.reals(7001)],
                         [2, 0.5, 1, 0, 1])

    def test_textures_go_beside_the_file_whatever_their_names(self) -> None:
        for name in "art/a/wood.png", "art/b/wood.png":
            self.put(name, PICTURE)
        g = Gltf()
        uris = "../art/a/wood.png", "../art/b/wood.png", "../lost.png"
        g.node(mesh=g.mesh(*[g.square(material=g.material(g.texture(uri))) for uri in uris]))
        self.put("models/in.glb", g.glb())
        (self.folder / "game").mkdir()
        before = set(self.folder.rglob("*"))
        self.sward("convert", "models/in.glb", "game/out.pod", "--format", "etc1")
        names = pod.Pod((self.folder / "game/out.pod").read_bytes()).textures
        self.assertEqual(names, ["out-wood.pvr", "out-wood-2.pvr", "../lost.png"])
        self.assertEqual(set(self.folder.rglob("*")) - before,
                         {self.folder / "game" / name for name in ["out.pod", *names[:2]]})

    def test_nothing_is_written_if_a_name_is_an_inputs(self) -> None:
        for link, output in itertools.product(("wood.png", "in.glb"), ("out.pod", "out-wood.pvr")):
            g = Gltf()
            g.node(mesh=g.mesh(g.square(material=g.material(g.texture("wood.png")))))
            inputs = {"in.glb": g.glb(), "wood.png": image_file(PICTURE)}
            for name, content in inputs.items():
                self.put(name, content)
            os.link(self.folder / link, self.folder / output)
            done = self.sward("convert", "in.glb", "out.pod", "--format", "rgb565", status=1)
            self.assertIn(output, done.stderr)
            self.assertEqual({file.name: file.read_bytes() for file in self.folder.iterdir()},
                             {**inputs, output: inputs[link]})
            (self.folder / output).unlink()
