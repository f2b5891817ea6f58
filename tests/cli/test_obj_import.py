"""Hand-written OBJ and MTL files."""
import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from support.gltf import Gltf
from support.imports import ImportTest, has_assimp
from support.program import ProgramTest

CORNERS = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
SQUARE = CORNERS + "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl skin\nf 1/1 2/2 3/3 4/4\n"
PICTURE = np.arange(8 * 8 * 3).reshape(8, 8, 3) + [0, 20, 60]


class Obj(ImportTest):
    def square(self, statements: str, header: str = "") -> str:
        self.put("skin.png", PICTURE)
        self.put("square.mtl", f"{header}newmtl skin\n{statements}\n")
        return self.put("square.obj", "mtllib square.mtl\n" + SQUARE).name

    def look(self, statements: str, header: str = "") -> dict:
        self.glb = self.converted(self.square(statements, header))
        return self.glb.look("skin")

    def test_the_picture_is_upright_and_seen_from_both_sides(self) -> None:
        file = self.square("map_Kd skin.png")
        for z in 1, -1:
            hit = self.pick(file, (0.3, 0.9, z, 0, 0, -z))
            self.assertEqual(hit["node"], "square")
            assert_allclose(hit["uv"], [0.3, 0.1], atol=1e-6)
            self.assertEqual((hit["texel"], hit["rgba"]), ([2, 0], [*PICTURE[0, 2], 255]))

    def test_a_map_is_scaled_moved_and_clamped(self) -> None:
        for clamp, texel in ("off", [1, 3]), ("on", [7, 0]):
            file = self.square(f"map_Kd -blendu on -o 0.55 -0.1 -s 2 3 1 -clamp {clamp} skin.png")
            hit = self.pick(file, (0.3, 0.9, 1, 0, 0, -1))
            assert_allclose(hit["uv"], [0.3 * 2 + 0.55, 1 - (0.9 * 3 - 0.1)], atol=1e-6)
            self.assertEqual(hit["texel"], texel)

    def test_objects_split_by_material_and_keep_their_order(self) -> None:
        self.put("a.mtl", "newmtl red one\nKd 1 0 0\nnewmtl unused\nmap_Kd nowhere.png\n")
        self.put("b.mtl", "newmtl blue\nKd 0 0 1\n")
        self.put("two.obj", f"mtllib a.mtl b.mtl\n{CORNERS}o First\nusemtl red one\nf 3 4 1\n"
                            "f 1 2 3\nusemtl blue\nf 2 3 4\no Second\nf -4 -3 -1\n")
        self.assertEqual(self.sward("info", "two.obj").stderr, "")
        glb = self.converted("two.obj")
        self.assertEqual([each["name"] for each in glb.json["materials"]], ["red one", "blue"])
        red, blue = glb.primitives("First")
        assert_array_equal(glb.at_corners(red, "POSITION")[:, :2],
                           [[1, 1], [0, 1], [0, 0], [0, 0], [1, 0], [1, 1]])
        self.assertEqual(len(glb.accessor(red["attributes"]["POSITION"])), 4)
        self.assertNotIn("NORMAL", red["attributes"])
        self.assertEqual([blue["material"], glb.primitives("Second")[0]["material"]], [1, 1])

    def test_loose_spelling_is_read(self) -> None:
        self.put("loose.txt", "\ufeff# c:\\\r\n  v .5 0 0 # first\r\n\tv 2 0 0 1\r\nv 2 \\\r\n3 0"
                              "\r\nvn nan nan nan\r\nl 1 2\r\n f 1/1/1 2/2/1 \\\n 3/3/1")
        facts = self.info("loose.txt")
        self.assertEqual((facts["triangles"], facts["bounds"]), (1, [0.5, 0, 0, 2, 3, 0]))

    def test_colours_that_only_some_vertices_have_stay_with_them(self) -> None:
        self.put("tint.obj", "o Tint\nv 0 0 0\nv 1 0 0 1 0.6 0\nv 0 1 0 0 0 1 1\nf 1 2 3\n")
        glb = self.converted("tint.obj")
        assert_allclose(glb.at_corners(glb.primitives("Tint")[0], "COLOR_0")[:, :3],
                        [[1, 1, 1], [1, 0.3185, 0], [0, 0, 1]], atol=2e-3)

    def test_the_numbers_of_a_material(self) -> None:
        look = self.look("Kd 0.1 0.2 0.3\nKe 0.5 0 1\nNs 640\nTr 0.25")
        assert_allclose([*look["baseColorFactor"], *look["emissiveFactor"], look["roughnessFactor"],
                         look["metallicFactor"]], [0.1, 0.2, 0.3, 0.75, 0.5, 0, 1, 0.2, 0], 1e-5)
        self.assertEqual(look["alphaMode"], "BLEND")
        look = self.look("Pr 0.3\nPm 0.6\naniso 0.0\nNs 10\nd 1\nTr 1")
        self.assertEqual([look[key] for key in ("roughnessFactor", "metallicFactor", "alphaMode")],
                         [0.3, 0.6, "OPAQUE"])
        self.assertEqual(self.look("Ka 0.7 0.7 0.7\nillum 3")["metallicFactor"], 0)
        self.assertEqual(self.look("Ka 0.7 0.7 0.7\nillum 3", "# Blender\n")["metallicFactor"], 0.7)

    def test_a_picture_replaces_a_grey_but_not_a_tint(self) -> None:
        for header, colour, wanted in (("", "0.8", [1, 1, 1]), ("", "1 0.5 0", [1, 0.5, 0]),
                                       ("# Blender MTL File\n", "1 0.5 0", [1, 1, 1])):
            look = self.look(f"Kd {colour}\nmap_Kd skin.png", header)
            self.assertEqual(look["baseColorFactor"][:3], wanted)

    def test_our_own_export_reads_back_unchanged(self) -> None:
        g = Gltf()
        skin = g.material(g.texture(PICTURE), (0.5, 0.5, 0.5, 1), name="skin")
        g.node(mesh=g.mesh(g.square(material=skin)))
        self.sward("convert", self.put("own.glb", g.glb()), "own.obj")
        glb = self.converted("own.obj")
        self.assertEqual(glb.look("skin")["baseColorFactor"], [0.5, 0.5, 0.5, 1])
        assert_array_equal(glb.pixels(glb.look("skin")["baseColorTexture"])[..., :3], PICTURE)

    def test_holes_and_opacity_maps(self) -> None:
        holes, haze = np.eye(8) * 255, np.full((16, 16), 100)
        self.put("leaf.png", np.dstack([PICTURE, holes]))
        self.put("holes.png", holes)
        self.put("haze.png", haze)
        for maps, mode, alpha in (("leaf.png", "MASK", holes),
                                  ("leaf.png\nmap_d leaf.png", "MASK", holes),
                                  ("skin.png\nmap_d holes.png", "MASK", holes),
                                  ("skin.png\nmap_d haze.png", "BLEND", haze),
                                  ("skin.png\nmap_d gone.png", "OPAQUE", holes * 0 + 255)):
            with self.subTest(maps):
                look = self.look(f"map_Kd {maps}")
                pixels = self.glb.pixels(look["baseColorTexture"])
                self.assertEqual(look["alphaMode"], mode)
                assert_array_equal(pixels[..., 3], alpha)
                assert_array_equal(pixels[::len(alpha) // 8, ::len(alpha) // 8, :3], PICTURE)

    def test_a_bump_map_is_normals_or_heights(self) -> None:
        normals = self.look("map_Bump -bm 0.5 skin.png")["normalTexture"]
        self.assertEqual(normals["scale"], 0.5)
        assert_array_equal(self.glb.pixels(normals)[..., :3], PICTURE)
        self.put("rise to the right.png", np.tile(np.arange(8) * 30, (8, 1)))
        normals = self.look("bump rise to the right.png")["normalTexture"]
        red, green, blue, _ = self.glb.pixels(normals)[4, 4]
        self.assertTrue(red < 128 == green < blue)

    def test_roughness_and_metal_maps_become_one(self) -> None:
        self.put("rough.png", np.full((2, 2), 60))
        self.put("metal.png", np.full((4, 4), 200))
        look = self.look("Ns 900\nmap_Pr rough.png\nmap_Pm metal.png")
        self.assertEqual((look["roughnessFactor"], look["metallicFactor"]), (1, 1))
        self.assertEqual(list(self.glb.pixels(look["metallicRoughnessTexture"])[3, 3, 1:3]),
                         [60, 200])

    def test_moved_files_are_found_and_missing_ones_named(self) -> None:
        self.put("Textures/Old Wood.PNG", PICTURE)
        file = self.square("map_Kd C:\\art\\old wood.png")
        self.assertEqual(self.sward("info", file).stderr, "")
        self.assertEqual(self.info(file)["textures"][0]["width"], 8)
        self.square("map_Kd gone.png\nnorm flat.png")
        self.assertRegex(self.sward("info", file).stderr,
                         "^square.obj: a checker.*'gone.png'.*\nsquare.obj: .*'flat.png' is left")
        (self.folder / "square.mtl").unlink()
        self.assertRegex(self.sward("info", file).stderr, "^square.obj: .*'square.mtl'.*found\n$")

    def test_a_fault_is_named_with_its_place(self) -> None:
        for line, message in (("f 1 2 5", "5:7: a face uses vertex 5, but the file has 4"),
                              ("f 1 2 -5", "5:7: a face uses vertex -5"),
                              ("f 0 1 2", "5:3: a face uses vertex 0"),
                              ("vt 0 0\nf 1/1 2/2 3/1", "6:7: a face uses UV 2"),
                              ("f 1 2 x", "5:7: expected a corner"),
                              ("f", "5:2: a face has no corners"),
                              ("v 1 2", "5:2: a vertex has too few numbers"),
                              ("v 1 2 1e99", "5:7: expected a finite number")):
            with self.subTest(line):
                done = self.sward("info", self.put("bad.obj", CORNERS + line).name, status=1)
                self.assertIn(f"bad.obj:{message}", done.stderr)
                self.assertEqual(done.stdout, "")


class AnyBuild(ProgramTest):
    def test_it_reads_obj_or_says_why_not(self) -> None:
        self.put("square.obj", SQUARE)
        done = self.sward("info", "square.obj", status=0 if has_assimp() else 1)
        self.assertEqual("square.obj: OBJ needs assimp" in done.stderr, not has_assimp())
