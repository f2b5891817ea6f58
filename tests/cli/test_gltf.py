"""Reading glTF. What was read is seen in the GLB that it converts to."""
import json
import resource
import struct
from typing import Any, Callable
from urllib.parse import quote

import numpy as np
from numpy.testing import assert_allclose

from support.gltf import (CLAMP, MIRROR, NEAREST, SQUARE, SQUARE_INDICES, SQUARE_UVS, Gltf,
                          data_uri, image_file)
from support.gltf_oracle import Scene, local_matrix, uv_matrix
from support.program import ProgramTest

SQUARE_CORNERS = np.array(SQUARE, float)[np.reshape(SQUARE_INDICES, (2, 3))]
QUARTER_TURN = [0, 0, 0.5 ** 0.5, 0.5 ** 0.5]  # from x to y
PIXELS = np.arange(64).reshape(4, 4, 4) * 4


def one_square(**members: Any) -> Gltf:
    g = Gltf()
    g.node(mesh=g.mesh(g.square(**members)))
    return g


class GltfTest(ProgramTest):
    def read(self, content: Any) -> Scene:
        self.put("in.gltf", content.glb() if isinstance(content, Gltf) else content)
        self.warnings = self.sward("convert", "in.gltf", "out.glb").stderr
        return Scene(self.folder / "out.glb")

    def refusal(self, content: Any, **options: Any) -> str:
        self.put("in.gltf", content)
        return self.sward("convert", "in.gltf", "out.glb", status=1, **options).stderr


class Geometry(GltfTest):
    def test_buffers_come_from_anywhere(self) -> None:
        g = one_square()
        self.put("a b/é#.bin", g.binary)
        for content in (g.glb(), g.text(), g.text(quote("a b/é#.bin")), "\ufeff" + g.text(),
                        g.text("data:," + quote(g.binary))):
            assert_allclose(self.read(content).all_corners(), SQUARE_CORNERS)
            self.assertEqual(self.warnings, "")

    def test_lists_strips_and_fans(self) -> None:
        points = np.random.default_rng(1).normal(size=(6, 3))
        for mode, triangles in {4: [[0, 1, 2], [3, 4, 5]],
                                5: [[0, 1, 2], [1, 3, 2], [2, 3, 4], [3, 5, 4]],
                                6: [[1, 2, 0], [2, 3, 0], [3, 4, 0], [4, 5, 0]]}.items():
            g = Gltf()
            indexed = [g.primitive(points[::-1], g.accessor(range(5, -1, -1), kind), mode=mode)
                       for kind in ("u1", "u2", "u4")]
            g.node(mesh=g.mesh(g.primitive(points, mode=mode), *indexed))
            assert_allclose(self.read(g).all_corners(), points[triangles * 4], 1e-6)

    def test_points_and_lines_are_skipped_with_one_warning(self) -> None:
        g = Gltf()
        g.node(mesh=g.mesh(*(g.square(mode=mode) for mode in range(5))))
        assert_allclose(self.read(g).all_corners(), SQUARE_CORNERS)
        self.assertEqual(self.warnings.count("points and lines are skipped"), 1)

    def test_quantised_and_interleaved_vertices(self) -> None:
        for kind in "i1", "u1", "i2", "u2":
            limits = np.iinfo(kind)
            values = np.array([[limits.min, 0, 1], [limits.max, 5, 0], [7, limits.max, 9]])
            rows = np.column_stack([np.full(3, 99), values]).astype("<" + kind)
            for is_normalised in False, True:
                g = Gltf(extensionsRequired=["KHR_mesh_quantization"])
                view = g.view(rows.tobytes(), byteStride=4 * rows.itemsize)
                g.node(mesh=g.mesh(g.primitive(g.accessor(
                    values, kind, bufferView=view, byteOffset=rows.itemsize,
                    normalized=is_normalised))))
                wanted = np.maximum(values / limits.max, -1) if is_normalised else values
                assert_allclose(self.read(g).all_corners()[0], wanted, 1e-6)

    def test_sparse_values_replace_stored_ones_or_zeros(self) -> None:
        for base in np.ones((6, 3)), np.zeros((6, 3)):
            g, places, values = Gltf(), [0, 2, 5], np.arange(9).reshape(3, 3) ** 2
            positions = g.accessor(base, sparse={
                "count": 3, "values": {"bufferView": g.view(values.astype("<f4").tobytes())},
                "indices": {"bufferView": g.view(bytes(places)), "componentType": 5121}})
            if not base.any():
                del g.json["accessors"][positions]["bufferView"]
            g.node(mesh=g.mesh(g.primitive(positions)))
            base[places] = values
            assert_allclose(self.read(g).all_corners().reshape(6, 3), base)

    def test_colours_of_three_bytes_gain_an_alpha(self) -> None:
        g = Gltf()
        g.node(mesh=g.mesh(g.square(COLOR_0=g.accessor([[255, 51, 0]] * 4, "u1", normalized=True))))
        out = self.read(g)
        assert_allclose(out.corners(out.parts[0], "COLOR_0")[1, 2], [1, 0.2, 0, 1], 1e-6)

    def test_tangents_are_dropped_if_they_are_not_numbers(self) -> None:
        for x, is_kept in (1, True), (np.nan, False):
            g = Gltf()
            tangents = g.accessor([[x, 0, 0, -1]] * 4, min=None, max=None)
            g.node(mesh=g.mesh(g.square(NORMAL=[[0, 0, 1]] * 4, TANGENT=tangents)))
            self.assertEqual("TANGENT" in self.read(g).parts[0].primitive["attributes"], is_kept)

    def test_primitives_take_only_their_own_of_shared_vertices(self) -> None:
        g, points = Gltf(), np.random.default_rng(2).normal(size=(90000, 3))
        shared, triangles = g.accessor(points), np.arange(90000).reshape(-1, 3)[::30]
        g.node(mesh=g.mesh(*(g.primitive(shared, corners) for corners in triangles)))
        assert_allclose(self.read(g).all_corners(), points[triangles], 1e-6)
        self.assertLess((self.folder / "out.glb").stat().st_size, len(g.binary))


class Nodes(GltfTest):
    def test_instances_share_a_mesh_through_the_tree(self) -> None:
        g = Gltf(scenes=[{"nodes": [2]}])
        mesh = g.mesh(g.square())
        g.node(mesh=mesh, rotation=[0.1, 0.2, 0.3, 0.9], scale=[1, -2, 3])
        g.node(mesh=mesh, children=[0], matrix=[0, 2, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1])
        g.node(name="top", children=[1], translation=[7, 0, 0], rotation=QUARTER_TURN)
        out = self.read(g)
        assert_allclose(out.all_corners(), Scene(self.folder / "in.gltf").all_corners(), atol=1e-5)
        self.assertEqual([node["name"] for node, _ in out.nodes], ["top", "node 1", "node 0"])
        self.assertEqual([mesh["name"] for mesh in out.json["meshes"]], ["mesh 0"])

    def test_the_default_scene_shows_or_the_first_or_every_root(self) -> None:
        scenes = [{"nodes": [0]}, {"nodes": [1]}]
        for members, names in (({"scenes": scenes, "scene": 1}, "b"), ({"scenes": scenes}, "a"),
                               ({}, "abc")):
            g = Gltf(**members)
            for name in "abc":
                g.node(name=name, mesh=g.mesh(g.square()))
            self.assertEqual("".join(part.node["name"] for part in self.read(g).parts), names)

    def test_cameras_and_lights(self) -> None:
        g = one_square()
        lenses = {"perspective": {"yfov": 0.7, "znear": 0.5},
                  "orthographic": {"xmag": 3, "ymag": 3, "znear": 0, "zfar": 9}}
        lights = [{"name": "sun", "type": "directional", "color": [1, 0.5, 0], "intensity": 3},
                  {"name": "torch", "type": "spot", "color": [1, 1, 1], "intensity": 40,
                   "spot": {"innerConeAngle": 0.25, "outerConeAngle": 0.5}}]
        for (kind, lens), light in zip(lenses.items(), lights):
            g.node(camera=g.add("cameras", name=kind, type=kind, **{kind: lens}),
                   extensions=g.light(**light))
        out = self.read(g).json
        self.assertEqual(out["cameras"], g.json["cameras"])
        self.assertEqual(out["extensions"], g.json["extensions"])
        self.assertEqual([(node["camera"], node["extensions"]) for node in out["nodes"][1:]],
                         [(node["camera"], node["extensions"]) for node in g.json["nodes"][1:]])


def animate(g: Gltf, node: int, path: str, keys: Any, interpolation: str = "LINEAR") -> None:
    """Two keys, of which the first comes late."""
    animation = g.json.setdefault("animations", [{"channels": [], "samplers": []}])[0]
    animation["channels"].append({"sampler": len(animation["samplers"]),
                                  "target": {"node": node, "path": path}})
    animation["samplers"].append({"input": g.accessor([1, 2]), "output": g.accessor(keys),
                                  "interpolation": interpolation})


class Poses(GltfTest):
    def test_first_keys_replace_the_rest_pose(self) -> None:
        g = Gltf()
        g.node(mesh=g.mesh(g.square()), translation=[9, 9, 9], scale=[2, 3, 1])
        animate(g, 0, "rotation", [QUARTER_TURN, [0, 0, 0, 1]])
        animate(g, 0, "translation", np.arange(18).reshape(6, 3), "CUBICSPLINE")
        x, y, z = SQUARE_CORNERS.T
        assert_allclose(self.read(g).all_corners().T, [3 - 3 * y, 4 + 2 * x, 5 + z], atol=1e-5)

    def test_each_object_s_animation_counts_but_not_a_second_clip(self) -> None:
        g = Gltf()
        for _ in range(3):
            g.node(mesh=g.mesh(g.square()))
        for nodes, x in ([1, 2], 7), ([1], 5), ([0], 3):  # from the last animation to the first
            g.json.setdefault("animations", []).insert(0, {"channels": [], "samplers": []})
            for node in nodes:
                animate(g, node, "translation", [[x, 0, 0]] * 2)
        assert_allclose(self.read(g).all_corners().reshape(3, -1, 3).mean(axis=1)[:, 0], [3, 5, 0],
                        atol=1e-5)

    def test_weights_come_from_the_animation_the_node_or_the_mesh(self) -> None:
        g = Gltf()
        targets = [{"POSITION": g.accessor([move] * 4)} for move in ([1, 0, 0], [0, 1, 0])]
        mesh = g.mesh(g.square(targets=targets), weights=[1, 2])
        for members in {}, {"weights": [3, 4]}, {"weights": [9, 9]}, {}:
            g.node(mesh=mesh, **members)
        animate(g, 2, "weights", [0, 0, 5, 6, 0, 0, 7, 7, 7, 7, 7, 7], "CUBICSPLINE")
        out = self.read(g)
        for part, (x, y) in zip(out.parts, [(1, 2), (3, 4), (5, 6), (1, 2)], strict=True):
            assert_allclose(out.corners(part), SQUARE_CORNERS + [x, y, 0])
        self.assertEqual(len(out.json["meshes"]), 3)

    def test_joints_alone_place_a_skin(self) -> None:
        for ignored in {"translation": [5, 6, 7], "scale": [2, 1, 3]}, {"scale": [0, 0, 0]}:
            g, turn = Gltf(scenes=[{"nodes": [2]}]), [0.6, 0, 0, 0.8]
            bones = [{"translation": [0, 0, 1], "children": [1]}, {"translation": [0, 1, 0]}]
            joints = [g.node(**bone) for bone in bones]
            animate(g, 1, "rotation", [turn, [0, 0, 0, 1]])
            binds = [np.eye(4), local_matrix({"translation": [0, -1, 0]})]
            skin = g.add("skins", joints=joints,
                         inverseBindMatrices=g.accessor([bind.T for bind in binds]))
            shares = np.array([0, 0.25, 1, 1])
            g.node(skin=skin, **ignored, mesh=g.mesh(g.square(
                NORMAL=[[0, 0, 1]] * 4, JOINTS_0=g.accessor([[9, 0, 0, 0]] * 4, "u1"),
                JOINTS_1=g.accessor([[0, 0, 1, 0]] * 4, "u2"),
                WEIGHTS_0=np.outer(1 - shares, [0, 1, 0, 0]),
                WEIGHTS_1=np.outer(shares, [0, 0, 1, 0]))))
            root = local_matrix(bones[0])
            tip = root @ local_matrix({**bones[1], "rotation": turn}) @ binds[1]
            posed = np.array([((1 - share) * root + share * tip) @ [*point, 1]
                              for point, share in zip(SQUARE, shares)])
            out = self.read(g)
            part, = out.parts
            assert_allclose(out.corners(part).reshape(6, 3), posed[SQUARE_INDICES, :3], atol=1e-5)
            normal = out.corners(part, "NORMAL")[1, 2] @ np.linalg.inv(part.world[:3, :3])
            assert_allclose(normal / np.linalg.norm(normal), tip[:3, 2], atol=1e-5)


class Materials(GltfTest):
    def material(self, g: Gltf, **members: Any) -> tuple[Scene, dict]:
        g.node(mesh=g.mesh(g.square(material=g.add("materials", **members), TEXCOORD_1=SQUARE_UVS)))
        out = self.read(g)
        return out, out.material(out.parts[0])

    def test_numbers_and_modes(self) -> None:
        g = Gltf()
        members = {"name": "leaf", "alphaMode": "MASK", "alphaCutoff": 0.3, "doubleSided": True,
                   "emissiveFactor": [1, 0.5, 0],
                   "extensions": g.extension("KHR_materials_emissive_strength", emissiveStrength=8),
                   "pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.4],
                                            "metallicFactor": 0.6, "roughnessFactor": 0.7}}
        self.assertEqual(self.material(g, **members)[1], members)
        g = Gltf()
        _, unlit = self.material(g, extensions=g.extension("KHR_materials_unlit"))
        self.assertEqual((unlit["name"], unlit["alphaMode"], unlit["extensions"]),
                         ("material 0", "OPAQUE", {"KHR_materials_unlit": {}}))

    def test_five_maps_from_files_data_and_views(self) -> None:
        g, files = Gltf(), [image_file(PIXELS + i) for i in range(4)]
        files.append(image_file(PIXELS[..., :3], "JPEG"))
        self.put("a b.png", files[0])
        maps = [g.texture(source) for source in ("a%20b.png", data_uri(files[1]), *files[2:])]
        out, found = self.material(
            g, pbrMetallicRoughness={"baseColorTexture": maps[0],
                                     "metallicRoughnessTexture": maps[1]},
            normalTexture={**maps[2], "scale": 2}, emissiveTexture=maps[3],
            occlusionTexture={**maps[4], "strength": 0.5, "texCoord": 1})
        found.update(found["pbrMetallicRoughness"])
        keys = "baseColor", "metallicRoughness", "normal", "emissive", "occlusion"
        self.assertEqual([out.image(found[key + "Texture"]) for key in keys], files)
        self.assertEqual([found[key + "Texture"]["texCoord"] for key in keys], [0, 0, 0, 0, 1])
        self.assertEqual((found["normalTexture"]["scale"], found["occlusionTexture"]["strength"]),
                         (2, 0.5))

    def test_transforms_and_samplers(self) -> None:
        g, sampler = Gltf(), {"wrapS": MIRROR, "wrapT": CLAMP, "magFilter": NEAREST}
        texture = g.texture(PIXELS, {"offset": [0.1, 0.2], "rotation": 2, "scale": [-3, 4],
                                     "texCoord": 1}, **sampler)
        out, found = self.material(g, emissiveTexture=texture)
        assert_allclose(uv_matrix(found["emissiveTexture"]), uv_matrix(texture), atol=1e-6)
        self.assertEqual(found["emissiveTexture"]["texCoord"], 1)
        self.assertLessEqual(sampler.items(), out.sampler(found["emissiveTexture"]).items())

    def test_gloss_and_glass_are_approximated(self) -> None:
        g = Gltf(extensionsRequired=["KHR_materials_pbrSpecularGlossiness"])
        _, gold = self.material(g, extensions=g.extension(
            "KHR_materials_pbrSpecularGlossiness", diffuseFactor=[0, 0, 0, 1],
            specularFactor=[1, 0.75, 0.25], glossinessFactor=0.75))
        self.assertEqual(gold["pbrMetallicRoughness"], {
            "baseColorFactor": [1, 0.75, 0.25, 1], "metallicFactor": 1, "roughnessFactor": 0.25})
        g = Gltf()
        _, glass = self.material(g, pbrMetallicRoughness={"metallicFactor": 0}, extensions=(
            g.extension("KHR_materials_transmission", transmissionFactor=1)))
        self.assertEqual(glass["alphaMode"], "BLEND")
        self.assertTrue(0 < glass["pbrMetallicRoughness"]["baseColorFactor"][3] < 0.5)

    def test_an_image_is_loaded_once_and_only_if_used(self) -> None:
        g = Gltf()
        g.material(g.texture("unused.png"))
        sources = "lost.png", "lost.png", PIXELS, PIXELS
        g.node(mesh=g.mesh(*(g.square(material=g.material(g.texture(s))) for s in sources)))
        self.assertEqual(len(self.read(g).json["images"]), 2)
        self.assertRegex(self.warnings, r"\A[^\n]*checker[^\n]*lost.png[^\n]*\n"
                                        r"out.glb: left out: unused images, unused materials\n\Z")

    def test_an_ignored_extension_is_named(self) -> None:
        g = Gltf()
        self.material(g, extensions=g.extension("KHR_materials_sheen"))
        self.assertIn("KHR_materials_sheen is ignored", self.warnings)


class Refusals(GltfTest):
    def test_the_cause_names_the_object(self) -> None:
        def change(kind: str, index: int = 0, **members: Any) -> Callable[[dict], None]:
            return lambda file: file[kind][index].update(members)

        for cause, spoil in {
            "accessors[0]: its 5 elements run past": change("accessors", count=5),
            "accessors[0].count: expected a whole number": change("accessors", count=-1),
            "accessors[0]: there is no component type 7": change("accessors", componentType=7),
            "accessors[0]: a VEC2 cannot serve for POSITION": change("accessors", type="VEC2"),
            "accessors[1]: it has 3 elements, but 4": change("accessors", 1, count=3),
            "accessors[2]: indices cannot be floats": change("accessors", 2, componentType=5126),
            "primitives[0]: it has 3 vertices, but uses vertex 3": change("accessors", count=3),
            "bufferViews[0]: it runs past": change("bufferViews", byteOffset=2 ** 32 - 2),
            "its view's stride is 4": change("bufferViews", byteStride=4),
            "buffers[0]: the buffer is cut short": change("buffers", byteLength=10 ** 9),
            "the buffer 'lost it.bin' was not found": change("buffers", uri="lost%20it.bin"),
            "buffers[0].uri: the data is not base64": change("buffers", uri="data:;base64,?"),
            "nodes[0].mesh: there is no meshes[1]": change("nodes", mesh=1),
            "nodes[0].scale: expected 3 numbers": change("nodes", scale=[1, 1]),
            "nodes[0].name: expected a string": change("nodes", name=3),
            "its own ancestor": change("nodes", children=[0]),
            "node 0 has two parents": lambda file: file["nodes"].extend([{"children": [0]}] * 2),
            "glTF 1.0 is not read": lambda file: file["asset"].update(version="1.0"),
            "the extension KHR_texture_basisu is not read":
                lambda file: file.update(extensionsRequired=["KHR_texture_basisu"]),
        }.items():
            with self.subTest(cause):
                file = json.loads(one_square().text())
                spoil(file)
                self.assertIn(cause, self.refusal(file))

    def test_the_place_is_a_line_or_a_byte(self) -> None:
        g = one_square()
        g.json["nodes"][0]["camera"] = 0
        line = g.text().split('"camera"')[0].count("\n") + 1
        self.assertIn(f"in.gltf:{line}:4: nodes[0].camera", self.refusal(g.text()))
        self.assertIn(f"byte {g.glb().index(b'camera') - 1}: nodes[0]", self.refusal(g.glb()))

    def test_broken_glbs(self) -> None:
        whole = one_square().glb()
        for cause, content in {"cut short": whole[:-1],
                               "glTF 1 is not read": whole[:4] + struct.pack("<I", 1) + whole[8:],
                               "byte 12: the file ends": whole[:12] + b"\xff" * 4 + whole[16:],
                               "not JSON": whole.replace(b"JSON", b"JUNK")}.items():
            self.assertIn(cause, self.refusal(content))

    def test_a_small_file_cannot_fill_memory(self) -> None:
        def limit() -> None:
            resource.setrlimit(resource.RLIMIT_AS, (2 ** 30, 2 ** 30))

        zeros, copies = Gltf(), Gltf()
        endless = zeros.add("accessors", type="VEC3", componentType=5126, count=4 * 10 ** 9)
        zeros.node(mesh=zeros.mesh(zeros.primitive(endless)))
        copies.node(mesh=copies.mesh(*[copies.primitive(np.zeros((30000, 3)), mode=5)] * 4000))
        for g in zeros, copies:
            self.assertIn("too much memory for a file this small",
                          self.refusal(g.glb(), preexec_fn=limit))
