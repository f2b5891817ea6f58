"""Models written as GLB and as OBJ."""
import io
from typing import Any

import numpy as np
from numpy.testing import assert_allclose
from PIL import Image

from support.gltf import CLAMP, SQUARE, SQUARE_INDICES, SQUARE_UVS, Gltf, image_file
from support.gltf_oracle import Scene, uv_matrix
from support.models import read_obj, statements
from support.program import ProgramTest

PIXELS = np.arange(64).reshape(4, 4, 4) * 4
FACING = [[0, 0, 1]] * 4


class ModelExport(ProgramTest):
    def export(self, g: Gltf, name: str, **options: Any) -> str:
        self.put("in.glb", g.glb())
        return self.sward("convert", "in.glb", name, **options).stderr

    def textured(self, *names: str) -> Gltf:
        g = Gltf()
        for i, name in enumerate(names):
            g.node(mesh=g.mesh(g.square(material=g.material(g.texture(PIXELS + i)))))
            g.json["images"][i]["name"] = name
        return g

    def files(self) -> set[str]:
        return {str(file.relative_to(self.folder)) for file in self.folder.rglob("*.*")}

    def test_a_glb_keeps_sheared_flat_and_mirrored_nodes(self) -> None:
        g, random = Gltf(scenes=[{"nodes": list(range(40))}]), np.random.default_rng(1)
        mesh = g.mesh(g.primitive(np.eye(3)))
        for i in range(40):
            matrix = np.vstack([random.normal(size=(3, 4)), [0, 0, 0, 1]])
            matrix[:3, :i % 4] = 0
            g.node(name=str(i), mesh=mesh, matrix=matrix.T.ravel().tolist())
        self.export(g, "out.glb")
        out = Scene(self.folder / "out.glb")
        out.parts.sort(key=lambda part: int(part.node["name"]))
        assert_allclose(out.all_corners(), Scene(self.folder / "in.glb").all_corners(), atol=2e-5)

    def test_a_glb_holds_a_large_mesh(self) -> None:
        g, points = Gltf(), np.random.default_rng(2).normal(size=(65538, 3)).astype(np.float32)
        g.node(mesh=g.mesh(g.primitive(points)))
        self.export(g, "out.glb")
        assert_allclose(Scene(self.folder / "out.glb").all_corners().reshape(-1, 3), points, 0)

    def test_other_kinds_of_image_become_png(self) -> None:
        g = Gltf()
        self.put("old.tga", image_file(PIXELS, "TGA"))
        g.node(mesh=g.mesh(g.square(material=g.material(g.texture("old.tga")))))
        self.export(g, "out.glb")
        out = Scene(self.folder / "out.glb")
        with Image.open(io.BytesIO(out.image({"index": 0})), formats=["PNG"]) as image:
            assert_allclose(image, PIXELS)
        self.export(g, "out.obj")
        assert_allclose(self.picture("out-old.png"), PIXELS)

    def test_an_obj_has_instances_in_the_world_that_face_as_they_did(self) -> None:
        g = Gltf()
        mesh = g.mesh(g.square(NORMAL=FACING))
        g.node(name="plain one", mesh=mesh, translation=[0.1, 2, 3])
        g.node(name="mirrored", mesh=mesh, scale=[2, 1, -1])
        self.export(g, "out.obj")
        plain, mirrored = read_obj(self.folder / "out.obj")
        self.assertEqual((plain.name, mirrored.name), ("plain_one", "mirrored"))
        assert_allclose(np.reshape(plain.faces, (6, 5))[:, :3],
                        np.array(SQUARE)[SQUARE_INDICES] + [0.1, 2, 3], 1e-6)
        for a, b, c in np.array(mirrored.faces)[..., :3]:
            assert_allclose(np.cross(b - a, c - a), [0, 0, -8])
        normals = [words for keyword, *words in statements(self.folder / "out.obj")
                   if keyword == "vn"]
        self.assertEqual(normals, [["0", "0", "1"]] * 4 + [["0", "0", "-1"]] * 4)

    def test_faces_refer_only_to_what_their_vertices_have(self) -> None:
        g = Gltf()
        g.node(mesh=g.mesh(*(g.primitive(SQUARE, [0, 1, 2], **attributes) for attributes in (
            {}, {"NORMAL": FACING}, {"TEXCOORD_0": SQUARE_UVS},
            {"NORMAL": FACING, "TEXCOORD_0": SQUARE_UVS}))))
        self.export(g, "out.obj")
        lines = statements(self.folder / "out.obj")
        self.assertEqual([line[1] for line in lines if line[0] == "f"],
                         ["1", "4//1", "7/1", "10/4/4"])

    def test_an_obj_keeps_its_materials_and_colours(self) -> None:
        g = Gltf()
        texture = g.texture(PIXELS, {"offset": [0.5, 0], "rotation": 1, "scale": [2, 3]}, 1,
                            wrapS=CLAMP, wrapT=CLAMP)
        leaf = g.material(texture, [0.1, 0.2, 0.3, 0.4], name="a b", alphaMode="BLEND",
                          emissiveFactor=[1, 0.5, 0], emissiveTexture=texture,
                          normalTexture=g.texture(PIXELS + 1))
        g.node(mesh=g.mesh(g.square(material=leaf, NORMAL=FACING, TEXCOORD_0=np.zeros((4, 2)),
                                    TEXCOORD_1=SQUARE_UVS, COLOR_0=[[1, 0.2140, 0]] * 4)))
        g.node(mesh=g.mesh(g.square(material=g.material(None, [1, 0, 0, 0], name="a_b"),
                                    NORMAL=FACING)))
        self.export(g, "out.obj")
        first, second = read_obj(self.folder / "out.obj")
        clamped = ["-clamp", "on", "out-image_0.png"]
        self.assertLessEqual({"Kd": ["0.1", "0.2", "0.3"], "Ke": ["1", "0.5", "0"], "d": ["0.4"],
                              "map_Kd": clamped, "map_Ke": clamped, "map_d": clamped}.items(),
                             first.material.items())
        self.assertEqual((second.material["Kd"], second.material["d"]), (["1", "0", "0"], ["1"]))
        corners = np.reshape(first.faces, (6, 8))
        u, v = uv_matrix(texture) @ np.column_stack([SQUARE_UVS, np.ones(4)])[SQUARE_INDICES].T
        assert_allclose(corners[:, 6:].T, [u, 1 - v], atol=1e-6)
        assert_allclose([corners[0, 3:6], second.faces[0][0][3:6]], [[1, 0.5, 0], [1, 1, 1]], 1e-3)
        self.assertEqual(self.files(), {"in.glb", "out.obj", "out.mtl", "out-image_0.png"})

    def test_a_wrap_that_obj_lacks_is_told_of(self) -> None:
        g = self.textured("a")
        self.assertEqual(self.export(g, "out.obj"), "")
        g.json["samplers"][0]["wrapT"] = CLAMP
        self.assertIn("repeat, as in the material 'material 0'", self.export(g, "out.obj"))

    def test_names_in_the_model_stay_in_the_folder(self) -> None:
        (self.folder / "deep").mkdir()
        self.export(self.textured("../up.png", "..\\UP.jpg", "..", "-x\ny"), "deep/m.obj")
        names = "m-up.png", "m-UP-2.png", "m-_.png", "m-_x_y.png"
        self.assertEqual(self.files(),
                         {"in.glb", *(f"deep/{name}" for name in ("m.obj", "m.mtl", *names))})
        for i, name in enumerate(names):
            assert_allclose(self.picture(f"deep/{name}"), PIXELS + i)

    def test_nothing_is_written_if_any_name_is_an_input(self) -> None:
        g = self.textured("first", "last")
        self.put("out-last.png", PIXELS)
        g.node(mesh=g.mesh(g.square(material=g.material(g.texture("out-last.png")))))
        for name in "out.obj", "in.glb":
            self.assertIn("since it is an input", self.export(g, name, status=1))
            self.assertEqual(self.files(), {"in.glb", "out-last.png"})

    def test_other_formats_are_refused(self) -> None:
        self.assertIn("a model is written as .obj, .glb or .pod",
                      self.export(self.textured("a"), "out.json", status=1))
