"""Each material is compiled with only what it uses, and that must not show."""
from typing import Any

import numpy as np

from support.gltf import SQUARE_UVS, Gltf
from support.program import ROOT, STRICT_ES2, ProgramTest, sets
from support.promises import PROMISES, pixels_by_defines, put_deaf_shaders

SIZE = "160x48"
VIEW = sets({"camera.eye": "0,1,9", "camera.target": "0,0,0", "camera.fov": 20})
BULGE = np.array([[-1, -1, 1], [1, -1, 1], [1, 1, 1], [-1, 1, 1]]) / np.sqrt(3)

WATCH_READS = """#ifdef FRAGMENT
float dropped = 0.0, late = 0.0;
vec4 flat_read(sampler2D s, vec2 p) { late += dropped; return texture2D(s, p); }
vec4 cube_read(samplerCube s, vec3 p) { late += dropped; return textureCube(s, p); }
#define discard dropped = 1.0
#define texture2D flat_read
#define textureCube cube_read
#define main stock_main
#endif
"""
SHOW_READS = """#ifdef FRAGMENT
#undef main
void main() { stock_main(); gl_FragColor = vec4(dropped, late, 0.0, 1.0); }
#endif
"""


def samples(has_lamp: bool = False) -> bytes:
    """A row of bulging squares. Between them, they keep and break each promise of a material."""
    g = Gltf()
    random = np.random.default_rng(5)

    def noise() -> dict:
        return g.texture(random.integers(60, 256, (4, 4, 4)))

    def finish(roughness: float, metal: float, **maps: dict) -> dict:
        return {"roughnessFactor": roughness, "metallicFactor": metal, **maps}

    materials: list[dict[str, Any]] = [
        {"pbrMetallicRoughness": finish(1, 1, baseColorTexture=noise(),
                                        metallicRoughnessTexture=noise()),
         "normalTexture": noise(), "occlusionTexture": noise(), "emissiveTexture": noise(),
         "emissiveFactor": [0, 0, 0.3], "alphaMode": "BLEND"},
        {"pbrMetallicRoughness": finish(1, 0, baseColorTexture=noise()), "alphaMode": "MASK"},
        {"pbrMetallicRoughness": finish(0.45, 0.6), "emissiveFactor": [0.2, 0, 0]},
        {"pbrMetallicRoughness": finish(0.3, 0, baseColorFactor=[0.1, 0.1, 0.1, 1])},
        {"pbrMetallicRoughness": {"baseColorTexture": noise()},
         "extensions": g.extension("KHR_materials_unlit")}]
    for i, members in enumerate(materials):
        square = g.square(material=g.add("materials", **members), NORMAL=BULGE)
        g.node(mesh=g.mesh(square), translation=[2 * i - 4, 0, 0])
    if has_lamp:
        g.node(extensions=g.light(type="point", color=[1, 0.5, 0]), translation=[0, 2, 3])
    return g.glb()


class Promises(ProgramTest):
    def assert_unchanged(self, *words: object, env: Any = None) -> None:
        put_deaf_shaders(self, "deaf")
        lean, whole = (self.render(*words, *VIEW, *more, size=SIZE, env=env)
                       for more in ([], ["--shaders=deaf"]))
        np.testing.assert_allclose(lean, whole, atol=1)

    def test_materials_look_as_they_do_with_the_whole_shader(self) -> None:
        self.put("m.glb", samples())
        self.assert_unchanged("m.glb")
        self.assert_unchanged("m.glb", "--set=quality=low", env=STRICT_ES2)

    def test_so_they_do_when_settings_bring_in_more(self) -> None:
        self.put("m.glb", samples(has_lamp=True))
        self.assert_unchanged("m.glb", *sets({"u_chrome": 0.5, "model.reflection": "sphere",
                                              "filter": "nearest", "texgen": "projector"}))

    def test_the_whole_shader_keeps_large_uvs_fine(self) -> None:
        """Mesa made half floats of them, where the sampler was lowp."""
        put_deaf_shaders(self, "deaf")
        pictures = []
        for start in 0, 100:
            g = Gltf()
            noise = g.texture(np.random.default_rng(2).integers(0, 256, (16, 16, 3)))
            g.node(mesh=g.mesh(g.square(material=g.material(noise),
                                        TEXCOORD_0=np.add(SQUARE_UVS, start))))
            pictures.append(self.render(self.put("m.glb", g.glb()), *VIEW, "--shaders=deaf",
                                        "--set=quality=low", size=SIZE, env=STRICT_ES2))
        np.testing.assert_allclose(*pictures, atol=3)

    def test_the_samples_both_make_and_withhold_each_promise(self) -> None:
        self.put("m.glb", samples())
        seen = pixels_by_defines(self, "m.glb", *VIEW, size=SIZE)
        made = [names for names, count in seen.items() if count > 300]  # not the smoothed edges
        self.assertEqual({name for names in made for name in names}, {"CUTOUT", *PROMISES})
        self.assertEqual(set.intersection(*map(set, made)),
                         {"NO_LAMPS", "NO_SPHERE_MAP", "NO_TEXGEN"})

    def test_no_texture_is_read_after_a_discard(self) -> None:
        """Its neighbours would have no derivatives. Here a dropped fragment stays, and is red if it
        read nothing more."""
        g = Gltf()
        g.node(mesh=g.mesh(g.square(material=g.material(pbrMetallicRoughness={
            "baseColorFactor": [1, 1, 1, 0], "roughnessFactor": 0.2}, alphaMode="MASK"))))
        stock = (ROOT / "shaders/model/surface.glsl").read_text()
        self.put("mine/model/surface.glsl", WATCH_READS + stock + SHOW_READS)
        for quality in "high", "low":
            seen = self.render(self.put("m.glb", g.glb()), "--shaders=mine", "--es=2", *VIEW,
                               f"--set=quality={quality}", size="9x9")
            self.assertEqual(seen[4, 4].tolist(), [255, 0, 0, 255])
