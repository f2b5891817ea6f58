"""One textured sheet as a GLB: plain, and through the makers' own compressors."""
import subprocess
from typing import Any

import numpy as np

from support.gltf import Gltf
from support.imports import has_part
from support.program import ProgramTest

DRACO = "KHR_draco_mesh_compression"


def wavy(side: int = 12) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Positions, UVs and triangles."""
    uvs = np.indices((side, side)).reshape(2, -1).T / (side - 1)
    corners = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    triangles = np.vstack([corners + [0, side, 1], corners + [1, side, side + 1]])
    return np.column_stack([uvs, 0.1 * np.sin(7 * uvs.sum(1))]), uvs, triangles


def plain() -> Gltf:
    g = Gltf()
    positions, uvs, triangles = wavy()
    squares = np.random.default_rng(1).integers(99, 256, (4, 4, 3))
    paint = g.material(g.texture(squares.repeat(16, 0).repeat(16, 1)))
    g.node(mesh=g.mesh(g.primitive(positions, triangles.ravel(), TEXCOORD_0=uvs,
                                   NORMAL=[[0, 0.6, 0.8]] * len(uvs), material=paint)))
    g.add("scenes", nodes=[0])
    return g


def with_meshopt(test: ProgramTest, *options: str) -> bytes:
    if not has_part("meshoptimizer"):
        test.skipTest("sward was built without meshoptimizer")
    subprocess.run(["gltfpack", "-i", test.put("plain.glb", plain().glb()), "-o",
                    test.folder / "packed.glb", *options], check=True, capture_output=True)
    return (test.folder / "packed.glb").read_bytes()


def with_draco(test: ProgramTest, change: Any = bytes) -> Gltf:
    if not has_part("draco"):
        test.skipTest("sward was built without Draco")
    positions, uvs, triangles = wavy()
    test.put("a.obj", "".join([
        *(f"v {x} {y} {z}\n" for x, y, z in positions), *(f"vt {u} {v}\n" for u, v in uvs),
        "vn 0 0.6 0.8\n",
        *("f {0}/{0}/1 {1}/{1}/1 {2}/{2}/1\n".format(*t + 1) for t in triangles)]))
    subprocess.run(["draco_encoder", "-i", "a.obj", "-o", "a.drc", "-qp", "14", "-qt", "14",
                    "-qn", "12"], cwd=test.folder, check=True, capture_output=True)
    g = plain()
    for accessor in g.json["accessors"]:
        del accessor["bufferView"]
    g.json["extensionsRequired"] = [DRACO]
    g.json["meshes"][0]["primitives"][0]["extensions"] = g.extension(
        DRACO, bufferView=g.view(change((test.folder / "a.drc").read_bytes())),
        attributes={"POSITION": 0, "TEXCOORD_0": 1, "NORMAL": 2})
    return g
