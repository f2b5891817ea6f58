"""POD files made by hand. What sward has read shows in `info`, and in the POD that it writes, which
test_pod_writing.py checks against glTF."""
import json
import struct
from typing import Any

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.transform import Rotation

from support import pod
from support.gltf import SQUARE, SQUARE_INDICES
from support.program import ProgramTest
from support.textures import Texture, pvr3, read_texture

TRIANGLE = pod.mesh(np.eye(3))
# With v = 0 along its bottom edge.
PANE = pod.mesh(SQUARE, SQUARE_INDICES, uvs=[[0, 0], [1, 0], [1, 1], [0, 1]])
RED, BLUE = [255, 0, 0, 255], [0, 0, 255, 255]


def moved(x: float, y: float, z: float) -> list[float]:
    return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1]


class Reading(ProgramTest):
    def read(self, data: bytes, *words: Any) -> pod.Pod:
        self.sward("convert", self.put("in.pod", data), "out.pod", "--format", "rgba8888", *words)
        return pod.Pod((self.folder / "out.pod").read_bytes())

    def info(self, data: bytes) -> dict:
        return json.loads(self.sward("info", self.put("in.pod", data), "--json").stdout)

    def test_every_plain_type_interleaved_or_planar(self) -> None:
        meshes, wanted = [], []
        for kind, (layout, one) in pod.TYPES.items():
            points = np.array([[1, 0, 0], [0, 1, 0], [0, 0, 1 if "u" in layout else -1]])
            points *= 100 if one == 1 else 1
            rows = [b"pad" + pod.stored(point, kind) for point in points]
            layout = {**pod.planar(points, kind), 9002: len(rows[0]), 9003: 3}
            meshes += [pod.mesh(points, tags={pod.POSITION: pod.planar(points, kind)}),
                       pod.mesh(points, tags={pod.POSITION: layout, 6014: b"".join(rows)})]
            wanted += [points, points]
        assert_array_equal(self.read(pod.build(meshes)).world_triangles(), wanted)

    def test_packed_types(self) -> None:
        def packed(kind: int, word: int) -> dict:
            return {9000: kind, 9001: 1, 9002: 4, 9003: struct.pack("<I", word) * 3}

        words = {4: 0x11223344, 5: 0x44112233, 6: 0x44112233, 7: 0x44332211, 18: 0x44332211}
        normal = packed(8, 0 | (1024 - 300) << 10 | 400 << 20)
        file = self.read(pod.build([{**TRIANGLE, pod.COLOUR: packed(*colour), pod.NORMAL: normal}
                                    for colour in words.items()]))
        self.assertEqual(len(file.meshes), len(words))
        for mesh in file.meshes:
            assert_allclose(pod.attribute(mesh, pod.COLOUR)[0] * 255, [0x11, 0x22, 0x33, 0x44])
            assert_allclose(pod.attribute(mesh, pod.NORMAL)[0], [0, -0.6, 0.8], atol=1e-6)

    def test_strips_with_and_without_indices(self) -> None:
        points = np.array([[i // 2, i % 2, 0] for i in range(8)])
        strips = {6001: 4, 6005: 2, 6004: pod.stored([3, 1], 17)}
        faces = np.array([[0, 1, 2], [2, 1, 3], [2, 3, 4], [5, 6, 7]])
        backwards = {pod.INDICES: pod.planar(range(7, -1, -1), 17)}
        blended = [{3026: 1}]  # which keeps the order
        for tags, wanted in (strips, faces), ({**strips, **backwards}, 7 - faces):
            file = self.read(pod.build([pod.mesh(points, tags=tags)], materials=blended))
            assert_array_equal(file.world_triangles(), points[wanted])

    def test_a_fixed_point_scene_with_an_unpack_matrix(self) -> None:
        unpack = pod.stored(np.diag([0.5, 0.5, 0.5, 1]), 9)
        file = self.read(pod.build(
            [{**TRIANGLE, pod.POSITION: pod.planar(4 * np.eye(3), 11), 6020: unpack}],
            [{5000: 0, 5002: 0, 5007: pod.stored([0.25, -8, 0], 9)}],
            materials=[{3004: pod.stored([0.5, 0.25, 1], 9)}], tags={2016: 1}))
        assert_array_equal(file.world_triangles(), [2 * np.eye(3) + [0.25, -8, 0]])
        assert_allclose(file.materials[0].reals(3004), [0.5, 0.25, 1], atol=1e-6)

    def test_transforms_at_frame_0_under_a_later_parent(self) -> None:
        turn = Rotation.from_rotvec([0.4, -0.9, 0.2])
        opposite, scale = turn.inv().as_quat(), [2, 3, 4]
        nodes = [{5004: [1, 2, 3], 5005: opposite, 5006: scale},
                 {5007: [1, 2, 3], 5008: opposite, 5009: [*scale, 9, 9, 9, 9], 5004: [7, 7, 7]},
                 {5012: 5, 5007: [9, 9, 9, 1, 2, 3], 5013: 3, 5008: opposite, 5014: 4,
                  5009: [*[9] * 7, *scale, 9, 9, 9, 9], 5015: 7},
                 {5012: 8, 5011: moved(9, 9, 9) + moved(1, 2, 3), 5016: 16, 5007: [7, 7, 7]}]
        file = self.read(pod.build(
            [TRIANGLE], [*({5000: 0, 5003: 5, **node} for node in nodes), {5011: moved(0, 10, 0)},
                         {5003: 4, 5011: moved(10, 0, 0)}], tags={2006: 4}))
        assert_allclose(file.world_triangles() - [11, 12, 3],
                        [turn.apply(np.diag(scale))] * 3 + [np.eye(3)], atol=1e-5)
        self.assertEqual(len(file.meshes), 1)

    def test_materials_belong_to_nodes(self) -> None:
        facts = self.info(pod.build(
            [TRIANGLE], [{5000: 0, 5002: material} for material in (1, 0, 1, 1, -1)],
            materials=[{3000: "glass", 3002: [0.5]}, {3000: "stone"}], tags={2006: 5}))
        self.assertEqual([(m["name"], m["triangles"], m["alpha_mode"]) for m in facts["materials"]],
                         [("glass", 1, "blend"), ("stone", 3, "opaque"), ("", 1, "opaque")])
        self.assertEqual(facts["meshes"], 3)

    def test_cameras_and_lights_face_their_targets_and_leave_their_children(self) -> None:
        file = self.read(pod.build(
            [TRIANGLE], [{5000: 0, 5003: 2}, {5000: 0, 5007: [0, 0, 5]}, {5000: 1, 5007: [3, 0, 0]},
                         {5000: 0}, {5007: [0, 0, 4]}],
            lights=[{7000: 4, 7002: 1}],
            cameras=[{8001: [1], 8004: [0.5, 2], 8002: [9], 8003: [2]}, {8000: 4, 8001: [0.25]}]))
        aims = [-file.world(node)[:3, 1] for node in file.light_nodes + file.camera_nodes]
        assert_allclose(aims, [[0, 0, -1], [-0.6, 0, 0.8], [0, -1, 0]], atol=1e-6)
        assert_allclose(-file.world(file.camera_nodes[0])[:3, 2], [-0.8, 0, -0.6], atol=1e-6)
        assert_array_equal(file.world_triangles(), [np.eye(3) + [3, 0, 0]])
        self.assertEqual([camera.reals(8001) for camera in file.cameras], [0.25, 0.5])
        self.assertEqual(file.lights[0].whole(7002), 1)

    def bottom_colour(self, file: pod.Pod) -> list[int]:
        """As GL shows the pane's bottom edge."""
        mesh, texture = file.meshes[0], read_texture(self.folder / file.textures[0])
        v = pod.attribute(mesh, pod.UV)[pod.attribute(mesh, pod.POSITION)[:, 1].argmin(), 1]
        return np.frombuffer(texture.levels[0][0], "u1").reshape(2, 4)[int(v)].tolist()

    def test_v_0_is_the_first_row_of_a_pvr_and_the_bottom_of_a_png(self) -> None:
        pane = pod.build([PANE], materials=[{3001: 0}], textures=["C:\\art\\Paint.bmp"])
        for bottom_up, flip in (None, "false"), (None, "true"), (False, "false"), (True, "false"):
            self.put("paint.pvr", pvr3(Texture("rgba8888", 1, 2, [[bytes(RED + BLUE)]], bottom_up)))
            file = self.read(pane, "--set", f"texture.flip={flip}")
            self.assertEqual(self.bottom_colour(file), RED)
        (self.folder / "paint.pvr").unlink()
        self.put("paint.png", np.array([[RED], [BLUE]]))
        self.assertEqual(self.bottom_colour(self.read(pane)), BLUE)
        (self.folder / "paint.png").unlink()
        mesh = self.read(pane).meshes[0]
        assert_array_equal(pod.attribute(mesh, pod.UV),
                           pod.attribute(mesh, pod.POSITION)[:, :2] > 0)

    def test_u_0_is_the_first_column_of_a_pvr(self) -> None:
        self.put("pane.pod", pod.build([PANE], materials=[{3001: 0}], textures=["paint.pvr"]))
        for is_mirrored in False, True:
            self.put("paint.pvr", pvr3(Texture("rgba8888", 2, 1, [[bytes(RED + BLUE)]], False,
                                               right_to_left=is_mirrored)))
            hit = self.sward("pick", "pane.pod", "--ray", "-0.5,0,9,0,0,-1", "--json").stdout
            self.assertEqual(json.loads(hit)["rgba"], list(RED))

    def test_holes_make_a_cut_out_and_partial_alpha_blends(self) -> None:
        alphas = {"solid": [255, 238], "leaf": [255, 0], "haze": [100, 150]}
        for name, pair in alphas.items():
            self.put(f"{name}.png", np.array([[[10, 20, 30, alpha] for alpha in pair]]))
        self.put("mask.png", np.array([[0, 0, 255, 255]]))
        data = pod.build([PANE] * 4, textures=[f"{name}.png" for name in [*alphas, "mask"]],
                         materials=[{3001: 0}, {3001: 1, 3015: 1}, {3001: 2}, {3001: 0, 3015: 3}])
        materials = self.info(data)["materials"]
        self.assertEqual([(m["alpha_mode"], m["double_sided"]) for m in materials],
                         [("opaque", False), ("mask", True), ("blend", False), ("mask", True)])
        merged = read_texture(self.folder / self.read(data).textures[3]).pixels()
        self.assertEqual([merged[0, 0, 3], *merged[0, 1]], [0, 10, 20, 30, 255])

    def test_lies_are_refused_with_their_byte(self) -> None:
        def with_mesh(tags: dict) -> bytes:
            return pod.build([{**pod.mesh(np.eye(3), [0, 1, 2]), **tags}])

        huge, positions, whole = 2 ** 32 - 2, pod.planar(np.eye(3)), with_mesh({})
        lies = [
            ("cut short", whole[:-8]),
            ("version", whole.replace(b"2.0", b"3.0")),
            ("ends where", whole.replace(struct.pack("<I", pod.MESH | pod.CLOSES),
                                         struct.pack("<I", pod.NODE | pod.CLOSES))),
            (f"claims {huge} vertices", with_mesh({6000: huge})),
            (f"claims {huge} triangles", with_mesh({6001: huge})),
            ("only 3 vertices", pod.build([{**TRIANGLE, 6001: 2}])),
            ("strips do not add up", with_mesh({6005: huge, 6004: 1})),
            ("uses vertex 3", with_mesh({pod.INDICES: pod.planar([0, 1, 3], 3)})),
            ("stride of 0", with_mesh({6000: huge, pod.POSITION: {**positions, 9002: 0}})),
            ("data for fewer", with_mesh({6014: bytes(36), pod.POSITION: {**positions, 9003: 1}})),
            ("no data type 19", with_mesh({pod.NORMAL: {**positions, 9000: 19}})),
            ("no positions", with_mesh({pod.POSITION: {9001: 0}})),
            (f"claims {huge} nodes", pod.build([TRIANGLE], tags={2005: huge})),
            ("need more than", pod.build([TRIANGLE], cameras=[{}])),
            ("of mesh 1", pod.build([TRIANGLE], [{5000: 1}])),
            ("no node 7", pod.build([TRIANGLE], [{5000: 0, 5003: 7}])),
            ("own ancestor", pod.build([TRIANGLE], [{5000: 0, 5003: 1}, {5003: 2}, {5003: 1}])),
            ("too few", pod.build([TRIANGLE], [{5000: 0, 5012: 1, 5007: [0] * 3, 5013: huge}])),
            ("not finite", pod.build([TRIANGLE], materials=[{3004: [np.nan] * 3}])),
            ("does not end", pod.build([TRIANGLE], [{5000: 0, 5001: b"name"}])),
            ("too many materials", pod.build(
                [{**TRIANGLE, 6015: bytes(1 << 20)}], [{5000: 0, 5002: i} for i in range(300)],
                materials=[{}] * 300, tags={2006: 300})),
        ]
        for cause, data in lies:
            with self.subTest(cause):
                done = self.sward("info", self.put("bad.pod", data), status=1)
                self.assertRegex(done.stderr, rf"bad\.pod: ?byte \d+: .*{cause}")
