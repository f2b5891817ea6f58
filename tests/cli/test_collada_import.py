"""A hand-written Collada file, and what can go wrong with it and with FBX."""
import math

import numpy as np
from numpy.testing import assert_allclose

from support.gltf import CLAMP, MIRROR
from support.imports import ImportTest
from support.program import DATA

ROOM = (DATA / "room.dae").read_text()
PICTURE = np.arange(8 * 8 * 3).reshape(8, 8, 3)


class Collada(ImportTest):
    def setUp(self) -> None:
        super().setUp()
        self.put("old wood.png", PICTURE)
        self.put("room.dae", ROOM)

    def test_instances_stand_in_metres_with_y_up(self) -> None:
        facts = self.info("room.dae")
        assert_allclose(facts["bounds"], [-1, 0, 0, 3, 3, 1], atol=1e-6)
        self.assertEqual([facts[key] for key in ("triangles", "meshes", "instances")], [5, 2, 3])

    def test_a_pick_has_the_names_and_the_bound_uv_set(self) -> None:
        hit = self.pick("room.dae", (2.8, 0.9, 5, 0, 0, -1))
        self.assertEqual((hit["node"], hit["mesh"]), ("A window", "Panel"))
        assert_allclose(hit["uv"], [0.8, 0.7], atol=1e-6)
        self.assertEqual(hit["rgba"], [*PICTURE[5, 6], 255])

    def test_materials(self) -> None:
        glb = self.converted("room.dae")
        glass, wood = glb.look("Glass"), glb.look("Wood")
        assert_allclose([*glass["baseColorFactor"], *glass["emissiveFactor"]],
                        [0.1, 0.2, 0.3, 0.25, 0.5, 0, 0], 1e-6)
        self.assertEqual([(each["alphaMode"], each["doubleSided"], each["roughnessFactor"])
                          for each in (glass, wood)], [("BLEND", False, 0.5), ("OPAQUE", True, 1)])
        sampler = glb.json["samplers"][glb.json["textures"][0]["sampler"]]
        self.assertEqual((sampler["wrapS"], sampler["wrapT"]), (MIRROR, CLAMP))
        plain = glb.json["materials"][glb.primitives("Litter")[0]["material"]]
        self.assertNotIn(plain.get("name"), ("Glass", "Wood"))

    def test_cameras_and_lights(self) -> None:
        glb = self.converted("room.dae").json
        wide, tall, flat = (camera[camera["type"]] for camera in glb["cameras"])
        assert_allclose([wide["yfov"], wide["znear"], wide["zfar"], tall["yfov"], flat["ymag"]],
                        [2 * math.atan(0.5), 0.5, 25, math.radians(30), 2], 1e-6)
        light, = glb["extensions"]["KHR_lights_punctual"]["lights"]
        self.assertEqual(light["color"], [1, 0.5, 0.25])
        assert_allclose([light["spot"]["innerConeAngle"], light["spot"]["outerConeAngle"]],
                        np.radians([15, 30]), 1e-6)

    def test_a_fault_is_named_with_its_place(self) -> None:
        window = '<node id="window" name="A window">'
        for text, message in (
                (ROOM[:2000], r":\d+:\d+: "),
                (ROOM.replace('count="12"', 'count="4000000000"'), r":50:9: .*count of 4000000000"),
                (ROOM.replace(window, window + '<instance_node url="#window"/>'),
                 r":79:5: a node holds itself"),
                (ROOM.replace('url="#room"', 'url="#hall"'), r":2:1: there is no <scene>"),
                (ROOM.replace("<p>0 2 3", "<p>0 2 9"), r": assimp cannot read it: .*index"),
                (b"Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0" + b"\x7f" * 99, r": byte \d+: assimp"),
                ("; FBX 7.4.0\nObjects: {\n{ a\n}\n", r":\d+: assimp cannot read it: ")):
            with self.subTest(message):
                done = self.sward("info", self.put("bad", text).name, status=1)
                self.assertRegex(done.stderr, f"^bad{message}.*\n$")
                self.assertEqual(done.stdout, "")
