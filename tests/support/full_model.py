"""A glTF with one of everything that sward does not draw."""
from typing import Any

import numpy as np

from support.gltf import CLAMP, SQUARE, SQUARE_INDICES, SQUARE_UVS, Gltf

BLUE = 40, 90, 220
LONG = "Tür " + "n" * 300
# As the skin's joints stand, they move nothing.
JOINTS = [[0, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0], [1, 0, 0, 0]]
WEIGHTS = [[1, 0, 0, 0], [1, 0, 0, 0], [0.5, 0.5, 0, 0], [0.75, 0.25, 0, 0]]


def full_model(paint: Any = None, coat: Any = None) -> Gltf:
    """The node named LONG is a blue square that faces +z. Each image is as for Gltf.texture()."""
    g = Gltf(extras={"id": 12345678901234567890, "odd": ['",]}', None, {"": 1.5}]}, scene=0)
    g.json["asset"] |= {"copyright": "© Ann", "extras": {"licence": "CC-BY"}}
    paint = np.full((60, 60, 3), BLUE) if paint is None else paint
    coated = g.extension("KHR_materials_clearcoat", clearcoatFactor=1, clearcoatTexture=g.texture(
        np.full((2, 2, 3), 7) if coat is None else coat))
    material = g.material(g.texture(paint, wrapS=CLAMP, minFilter=9985, extras=[1]), name=LONG,
                          extras={"of": "material"}, extensions=coated)
    other = g.material(g.texture(np.full((4, 4, 3), 200)))
    face = g.primitive(SQUARE, SQUARE_INDICES, TEXCOORD_0=SQUARE_UVS, NORMAL=[[0, 0, 1]] * 4,
                       JOINTS_0=g.accessor(JOINTS, "u1"), WEIGHTS_0=WEIGHTS, _HEAT=[1, 2, 3, 4],
                       targets=[{"POSITION": g.accessor(np.multiply(SQUARE, 0.5))}],
                       material=material, extras={"of": "primitive"})
    g.node(name=LONG, mesh=g.mesh(face, name=LONG, weights=[0], extras={"of": "mesh"}), skin=0,
           extras={"hp": 3})
    g.node(name="hip", children=[2])
    g.node(name="knee")
    post = g.mesh(g.square(material=other))
    g.node(name="post", mesh=post, translation=[0, 0, -3], extensions=g.light(
        type="spot", range=7, spot={"extras": 1}, extras={"of": "light"}),
        camera=g.add("cameras", type="perspective", extras={"of": "camera"},
                     perspective={"yfov": 1, "znear": 1, "aspectRatio": 1.5}))
    g.node(name="elsewhere", mesh=post)
    g.add("skins", joints=[1, 2])
    g.add("scenes", nodes=[0, 1, 3], name="first", extras={"of": "scene"})
    g.add("scenes", nodes=[4])
    keys = {"input": g.accessor([0, 1]), "output": g.accessor([[0, 0, 0], [0, 1, 0]])}
    g.add("animations", samplers=[keys],
          channels=[{"sampler": 0, "target": {"node": 2, "path": "translation"}}])
    return g
