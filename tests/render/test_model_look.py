"""How the model scene lights, reflects, bumps and blends."""
from typing import Any

import numpy as np

from support.gltf import SQUARE, SQUARE_INDICES, Gltf
from support.program import DIALECTS, STRICT_ES2, ProgramTest, psnr, sets

FRONT = {"camera.eye": "0,0,4", "camera.target": "0,0,0"}
FACES = {"px": (255, 0, 0), "nx": (0, 255, 255), "py": (0, 255, 0), "ny": (255, 0, 255),
         "pz": (0, 0, 255), "nz": (255, 255, 0)}
close = np.testing.assert_allclose


def flat(*colour: int) -> np.ndarray:
    return np.full((8, 8, len(colour)), colour)


class Look(ProgramTest):
    def shot(self, *words: Any, env: Any = None, **settings: Any) -> np.ndarray:
        return self.render(*words, *sets({**FRONT, **settings}), size="96x96", env=env)[..., :3]

    def test_mirrored_uvs_mirror_the_bumps(self) -> None:
        """The map leans to its right and its top, by 3 and 4 in 13."""
        for scale, uvs, transform, expected in [
                (1, [[0, 1], [1, 1], [1, 0], [0, 0]], None, [3, 4, 12]),
                (1, [[1, 1], [0, 1], [0, 0], [1, 0]], None, [-3, 4, 12]),
                (-1, [[0, 1], [1, 1], [1, 0], [0, 0]], None, [-3, 4, 12]),
                (1, [[0, 1], [1, 1], [1, 0], [0, 0]], {"scale": [2, -1]}, [3, -4, 12]),
                (1, [[0, 1], [1, 1], [1, 0], [0, 0]], {"rotation": np.pi / 2}, [4, -3, 12])]:
            g = Gltf()
            bumps = g.material(normalTexture=g.texture(flat(157, 167, 245), transform))
            g.node(mesh=g.mesh(g.square(material=bumps, TEXCOORD_0=uvs)), scale=[scale, 1, 1])
            self.put("m.glb", g.glb())
            close(self.shot("m.glb", view="normals", env=STRICT_ES2)[48, 48] / 127.5 - 1,
                  np.divide(expected, 13), atol=0.02, err_msg=str((scale, uvs, transform)))

    def test_a_height_map_makes_a_hill(self) -> None:
        y, x = np.mgrid[-1:1:64j, -1:1:64j]
        self.put("hill.png", 255 * np.exp(-5 * (x * x + y * y)))
        normals = self.shot("--bump", "hill.png", view="normals", **{"model.shape": "plane"}) - 128
        self.assertGreater(min(normals[48, 58, 0], -normals[48, 38, 0], normals[38, 48, 1],
                               -normals[58, 48, 1]), 4)

    def test_a_mirror_ball_shows_each_side_of_the_sky(self) -> None:
        for name, colour in FACES.items():
            self.put(f"sky/{name}.png", flat(*colour))
        for name, env in DIALECTS.items():
            for kind in "cube", "sphere":
                with self.subTest(name, kind=kind):
                    picture = self.shot("--skybox", "sky", env=env, u_chrome=1, u_direct=0,
                                        **{"model.shape": "sphere", "model.reflection": kind})
                    places = {"pz": (2, 2), "nz": (48, 48), "px": (48, 70), "nx": (48, 26),
                              "py": (26, 48), "ny": (70, 48)}
                    for face, place in places.items():
                        close(picture[place], FACES[face], atol=25, err_msg=face)

    def test_lights_are_normalised_and_shine_from_their_place(self) -> None:
        pictures = []
        for intensity in 1000, 54351:
            g = Gltf()
            g.node(mesh=g.mesh(g.square(material=g.material(colour=(0.5, 0.5, 0.5, 1)))))
            g.node(extensions=g.light(type="point", intensity=intensity, color=[1, 0, 0]),
                   translation=[0.8, 0, 1])
            self.put("m.glb", g.glb())
            pictures.append(self.shot("m.glb", u_ambient=0))
        close(*pictures, atol=1)
        right, left = pictures[0][48, 74], pictures[0][48, 22]
        self.assertGreater(right[0], left[0] + 80)
        self.assertLess(right[1], 40)
        self.assertGreater(self.shot("m.glb", u_ambient=0, **{"model.lights": False})[48, 48, 1],
                           100)

    def test_a_lamp_low_over_a_wide_floor_does_not_burn_it(self) -> None:
        g = Gltf()
        g.node(mesh=g.mesh(g.square(material=g.material(colour=(0.3, 0.3, 0.3, 1)))),
               scale=[50, 50, 1])
        g.node(extensions=g.light(type="point", intensity=54351), translation=[0, 0, 3])
        self.put("m.glb", g.glb())
        self.assertTrue(150 < self.shot("m.glb")[48, 48, 0] < 230)

    def test_solid_texels_of_a_blended_mesh_hide_those_behind(self) -> None:
        g = Gltf()
        g.node(mesh=g.mesh(g.primitive(
            [*np.add(SQUARE, [0, 0, 1]), *SQUARE], [*SQUARE_INDICES, *np.add(SQUARE_INDICES, 4)],
            COLOR_0=[[1, 0, 0]] * 4 + [[0, 0, 1]] * 4, material=g.material(alphaMode="BLEND"))))
        self.put("m.glb", g.glb())
        close(self.shot("m.glb", view="albedo")[48, 48], [255, 0, 0])

    def test_a_small_thing_in_a_large_scene_can_be_seen_close(self) -> None:
        g = Gltf()
        red = g.mesh(g.square(material=g.material(colour=(1, 0, 0, 1))))
        g.node(mesh=red)
        g.node(mesh=red, translation=[9000, 0, 9000])
        self.put("m.glb", g.glb())
        close(self.shot("m.glb", view="albedo")[48, 48], [255, 0, 0])

    def test_a_spot_has_an_edge(self) -> None:
        g = Gltf()
        g.node(mesh=g.mesh(g.square(material=g.material())))
        g.node(extensions=g.light(type="spot",
                                  spot={"innerConeAngle": 0.2, "outerConeAngle": 0.25}),
               translation=[0, 0, 2])
        self.put("m.glb", g.glb())
        row = self.shot("m.glb", u_ambient=0)[48, :, 0]
        self.assertGreater(row[48 + 11], 200)
        self.assertLess(row[48 + 19], 60)

    def test_colours_multiply_in_linear_light(self) -> None:
        g = Gltf()
        unlit = g.material(g.texture(flat(188, 255, 255)), (0.5, 0.5, 1, 1),
                           extensions=g.extension("KHR_materials_unlit"))
        glowing = g.add("materials", pbrMetallicRoughness={"baseColorFactor": [0, 0, 0, 1]},
                        emissiveFactor=[1, 0.5, 0], emissiveTexture=g.texture(flat(188, 188, 188)))
        g.node(mesh=g.mesh(g.square(material=unlit, COLOR_0=[[1, 1, 0.2]] * 4)),
               translation=[-1, 0, 0])
        g.node(mesh=g.mesh(g.square(material=glowing)), translation=[1, 0, 0])
        self.put("m.glb", g.glb())
        close(self.shot("m.glb")[48, [24, 72]], [[137, 188, 124], [188, 137, 0]], atol=2)

    def test_blended_surfaces_are_drawn_from_afar(self) -> None:
        g = Gltf()
        for z, colour, mode in (1, (1, 0, 0, 0.5), "BLEND"), (-1, (0, 0, 1, 1),
                                                              "OPAQUE"), (0, (0, 1, 0, 0.5),
                                                                          "BLEND"):
            g.node(mesh=g.mesh(g.primitive(SQUARE, SQUARE_INDICES,
                                           material=g.material(None, colour, alphaMode=mode))),
                   translation=[0, 0, z])
        self.put("m.glb", g.glb())
        close(self.shot("m.glb", view="albedo")[48, 48], [128, 64, 64], atol=2)

    def test_any_size_and_place_is_framed_alike(self) -> None:
        pictures = []
        for size, away in (1, 0), (1e-3, 0), (1e4, 0), (1, 3000):
            g = Gltf()
            g.node(mesh=g.mesh(g.square(material=g.material(colour=(0.8, 0.1, 0.1, 1)))),
                   scale=[size] * 3,
                   translation=[away, 0, 0])
            self.put("m.glb", g.glb())
            pictures.append(self.render("m.glb", size="96x96"))
        self.assertGreater((pictures[0][..., 0] > 2 * pictures[0][..., 1]).mean(), 0.4)
        for picture in pictures[1:]:
            self.assertGreater(psnr(picture, pictures[0]), 38)
