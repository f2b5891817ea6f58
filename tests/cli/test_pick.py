"""`sward pick`, against answers worked out by hand."""
import numpy as np

from support.gltf import CLAMP, MIRROR, REPEAT, SQUARE, SQUARE_INDICES, Gltf
from support.picking import PickingTest, noise
from support.program import sets

PIXELS = noise(20, 10)
close = np.testing.assert_allclose


def square(texture: dict = {}, node: dict = {}, **material) -> bytes:
    g = Gltf()
    paint = g.material(g.texture(PIXELS, **texture), name="paint", **material)
    g.node(name="sign", mesh=g.mesh(g.square(material=paint), name="board"), **node)
    return g.glb()


class Picking(PickingTest):
    def test_every_field_of_a_hit(self) -> None:
        self.put("m.glb", square(node={"translation": [1, 0, -2], "scale": [2, 1, 1]}))
        hit = self.pick("m.glb", "--ray", "2.1,-0.5,10,0,0,-7")
        self.assertEqual([hit[key] for key in ("hit", "node", "mesh", "material", "triangle")],
                         [True, "sign", "board", "paint", 0])
        close([hit["distance"], *hit["position"], *hit["normal"]], [12, 2.1, -0.5, -2, 0, 0, 1],
              atol=1e-5)
        close([*hit["barycentric"], *hit["uv"]], [0.225, 0.525, 0.25, 0.775, 0.75], atol=1e-6)
        self.assertEqual((hit["texel"], hit["rgba"]), ([15, 7], PIXELS[7, 15].tolist()))
        self.assertEqual(self.pick_down("m.glb", 3.1, 0), {"hit": False})
        self.assertEqual(self.pick_down("m.glb", 3.1, 0, "--all"), {"hits": []})

    def test_the_uv_is_transformed_and_the_texel_wrapped(self) -> None:
        for mode, texel in (REPEAT, [6, 7]), (CLAMP, [19, 0]), (MIRROR, [13, 2]):
            transform = {"offset": [0.01, -1], "scale": [2, 1]}
            self.put("m.glb", square({"transform": transform, "wrapS": mode, "wrapT": mode}))
            hit = self.pick_down("m.glb", 0.3, -0.5)
            close(hit["uv"], [1.31, -0.25], atol=1e-6)
            self.assertEqual((hit["texel"], hit["rgba"]),
                             (texel, PIXELS[texel[1], texel[0]].tolist()))

    def test_the_colour_map_chooses_the_uv_set(self) -> None:
        g = Gltf()
        g.node(mesh=g.mesh(g.square(material=g.material(g.texture(PIXELS, uv_set=1)),
                                    TEXCOORD_1=[[0.12, 0.34]] * 4)))
        self.put("m.glb", g.glb())
        self.assertEqual(self.pick_down("m.glb", 0.5, 0.1)["texel"], [2, 3])

    def test_what_is_missing_is_null_and_triangles_count_through_the_mesh(self) -> None:
        g = Gltf()
        g.node(mesh=g.mesh(g.square(), g.primitive(np.add(SQUARE, [3, 0, 0]), SQUARE_INDICES,
                                                   material=g.material(g.texture(PIXELS)))))
        self.put("m.glb", g.glb())
        plain, bare = self.pick_down("m.glb", -0.5, 0.5), self.pick_down("m.glb", 2.5, 0.5)
        self.assertEqual([plain[key] for key in ("triangle", "uv", "texel", "rgba")],
                         [1, [0.25, 0.25], None, None])
        self.assertEqual([bare[key] for key in ("triangle", "uv", "texel", "rgba")],
                         [3, None, None, None])

    def test_a_ray_passes_clear_texels(self) -> None:
        alphas = np.full((1, 4, 4), 200)
        alphas[0, :, 3] = 0, 100, 140, 255
        g = Gltf()
        for z, mode in enumerate([{}, {"alphaMode": "BLEND"},
                                  {"alphaMode": "MASK", "alphaCutoff": 0.3},
                                  {"alphaMode": "MASK", "colour": (1, 1, 1, 0.6)}]):
            g.node(name=str(z),
                   mesh=g.mesh(g.square(material=g.material(g.texture(alphas), **mode))),
                   translation=[0, 0, z])
        self.put("m.glb", g.glb())
        for x, names in (-0.75, "0"), (-0.25, "20"), (0.25, "210"), (0.75, "3210"):
            hits = self.pick_down("m.glb", x, 0.1, "--all")["hits"]
            self.assertEqual("".join(hit["node"] for hit in hits), names)
            self.assertEqual(self.pick_down("m.glb", x, 0.1), hits[0])
        self.assertEqual([hit["rgba"][3]
                          for hit in self.pick_down("m.glb", 0.25, 0.1, "--all")["hits"]],
                         [255, 140, 255])

    def test_back_faces_under_every_scale(self) -> None:
        for scale, faces_us in ([1, 1, 1], True), ([-1, 1, 1], True), ([1, 1, -1],
                                                                       False), ([2, 2, 0], True):
            for both in False, True:
                self.put("m.glb", square(node={"scale": scale}, doubleSided=both))
                hit = self.pick_down("m.glb", 0.2, 0.1)
                self.assertEqual(hit["hit"], faces_us or both, scale)
                self.assertEqual(hit.get("normal", [0, 0, -1]), [0, 0, 1 if faces_us else -1])

    def test_a_ray_through_an_edge_is_listed_once(self) -> None:
        self.put("m.glb", square())
        self.assertEqual(len(self.pick_down("m.glb", 0, 0, "--all")["hits"]), 1)

    def test_a_pixel_is_a_ray_from_the_camera(self) -> None:
        self.put("m.glb", square())
        hit = self.pick("m.glb", "--pixel", "130,20", "--size", "200x100", *sets(
            {"camera.eye": "0,0,1", "camera.target": "0,0,0", "camera.fov": 90}))
        close([*hit["position"], hit["distance"]], [0.61, 0.59, 0, np.linalg.norm([0.61, 0.59, 1])],
              atol=1e-5)

    def test_it_follows_the_texgen(self) -> None:
        self.put("m.glb", square(node={"translation": [0, 0, -1]}))
        camera = {"camera.eye": "0.1,0,3", "camera.target": "0.1,0,0"}
        for settings, st in [
                ({"texgen": "object", "texgen.s": "2,0,5,0.1"}, [1.1, 0.2]),
                ({"texgen": "object", "texgen.rebox": True, "texgen.range": "1,0,2,4"},
                 [1.75, 2.4]),
                ({"texgen": "eye", "texgen.t": "0,0,0.1,0"}, [0.4, -0.4]),
                ({"texgen": "triplanar", "texgen.tile": 2}, [0.25, 1.1]),
                ({"texgen": "projector", "projector.eye": "0,0,1", "projector.target": "0,0,0",
                  "projector.fov": 90}, [0.625, 0.55])]:
            hit = self.pick_down("m.glb", 0.5, 0.2, *sets({**camera, **settings}))
            close(hit["uv"], [st[0], 1 - st[1]], atol=1e-5, err_msg=str(settings))

    def test_a_mask_names_regions(self) -> None:
        self.put("m.glb", square())
        self.put("mask.png", np.array([[[250, 9, 0, 255], [0, 0, 255, 255]],
                                       [[0, 255, 0, 255], [255, 0, 0, 0]]]))
        words = "--mask", "mask.png", "--region", "head=#ff0000", "--region", "body=#00FF00"
        self.assertEqual([self.pick_down("m.glb", x, y, *words)["region"]
                          for y in (0.5, -0.4) for x in (-0.5, 0.5)],
                         ["head", "#0000ff", "body", None])

    def test_the_user_s_texture_on_a_built_in_shape(self) -> None:
        self.put("mine.png", PIXELS)
        hit = self.pick("--texture", "mine.png", "--ray", "0.01,0.01,5,0,0,-1")
        self.assertEqual((hit["node"], hit["rgba"]), ("cube", PIXELS[4, 10].tolist()))

    def test_bad_use(self) -> None:
        self.put("m.glb", square())
        self.put("level.json", [[[0, 0], [1, 0], [0, 1]]])
        for words in [["--pixel", "1280,0"], ["--pixel", "1,1", "--region", "a=#ff0000"],
                      [], ["--ray", "0,0,0,0,0,0"], ["--ray", "1,2,3"], ["--pixel", "1,2,3"],
                      ["--ray", "0,0,1,0,0,-1", "--pixel", "1,1"],
                      ["--pixel", "1,1", "--region", "a=red"]]:
            self.sward("pick", "m.glb", *words, status=2)
        for words, cause in [(["level.json"], "level.json:byte 0: expected a model"),
                             (["m.glb", "--mask", "level.json"], "expected an image"),
                             (["m.glb", "--texture", "level.json"], "expected an image"),
                             (["m.glb", "--set", "model.camera=2"], "cameras number 0")]:
            self.assertIn(cause, self.sward("pick", *words, "--pixel", "1,1",
                                            status=1).stderr.replace(": byte", ":byte"))
        self.assertIn("changes with the view",
                      self.sward("convert", "m.glb", "x.glb", "--set", "texgen=sphere",
                                 status=1).stderr)
