"""A reader of still glTF files, written from the specification."""
import base64
import json
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional
from urllib.parse import unquote

import numpy as np

from support.gltf import COMPONENT_TYPES, SHAPES

KINDS = {number: "<" + kind for kind, number in COMPONENT_TYPES.items()}
WIDTHS = {shape: width for width, shape in SHAPES.items()}


def local_matrix(node: dict) -> np.ndarray:
    if "matrix" in node:
        return np.reshape(node["matrix"], (4, 4)).T.astype(float)
    *axis, w = np.divide(turn := node.get("rotation", [0, 0, 0, 1]), np.linalg.norm(turn))
    cross = np.cross(np.eye(3), axis)
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", 1)
    matrix[:3, 3] = node.get("translation", 0)
    return matrix


def uv_matrix(reference: Optional[dict]) -> np.ndarray:
    """Of a material's reference to a texture."""
    parts = (reference or {}).get("extensions", {}).get("KHR_texture_transform", {})
    cos, sin = np.cos(parts.get("rotation", 0)), np.sin(parts.get("rotation", 0))
    return np.column_stack([np.array([[cos, sin], [-sin, cos]]) * parts.get("scale", 1),
                            parts.get("offset", [0, 0])])


@dataclass
class Part:
    """A primitive of an instance."""
    node: dict
    world: np.ndarray
    primitive: dict


class Scene:
    def __init__(self, file: Path) -> None:
        self.folder, data = file.parent, file.read_bytes()
        if data.startswith(b"glTF"):
            size, = struct.unpack_from("<I", data, 12)
            data, self.binary = data[20:20 + size], data[28 + size:]
        self.json = json.loads(data)
        self.buffers = [self.fetch(buffer["uri"]) if "uri" in buffer else self.binary
                        for buffer in self.json.get("buffers", [])]
        roots = self.json["scenes"][self.json.get("scene", 0)].get("nodes", [])
        self.nodes = list(self.walk(roots, np.eye(4)))
        self.parts = [Part(node, world, primitive) for node, world in self.nodes if "mesh" in node
                      for primitive in self.json["meshes"][node["mesh"]]["primitives"]
                      if primitive.get("mode", 4) >= 4]

    def fetch(self, uri: str) -> bytes:
        return (base64.b64decode(uri.split(",")[1]) if uri.startswith("data:")
                else (self.folder / unquote(uri)).read_bytes())

    def walk(self, indices: list[int], parent: np.ndarray) -> Iterator[tuple[dict, np.ndarray]]:
        for node in (self.json["nodes"][index] for index in indices):
            world = parent @ local_matrix(node)
            yield node, world
            yield from self.walk(node.get("children", []), world)

    def view(self, index: int) -> bytes:
        view = self.json["bufferViews"][index]
        return self.buffers[view["buffer"]][view.get("byteOffset", 0):][:view["byteLength"]]

    def accessor(self, index: int) -> np.ndarray:
        """One that is neither sparse nor normalised."""
        accessor = self.json["accessors"][index]
        kind, width = np.dtype(KINDS[accessor["componentType"]]), WIDTHS[accessor["type"]]
        stride = self.json["bufferViews"][accessor["bufferView"]].get("byteStride")
        return np.ndarray((accessor["count"], width), kind, self.view(accessor["bufferView"]),
                          accessor.get("byteOffset", 0),
                          (stride or width * kind.itemsize, kind.itemsize))

    def triangles(self, primitive: dict) -> np.ndarray:
        run = (self.accessor(primitive["indices"]).ravel() if "indices" in primitive
               else np.arange(len(self.accessor(primitive["attributes"]["POSITION"]))))
        steps = range(len(run) - 2)
        if primitive.get("mode") == 5:
            return run[np.array([[i, i + 1 + i % 2, i + 2 - i % 2] for i in steps])]
        if primitive.get("mode") == 6:
            return run[np.array([[i + 1, i + 2, 0] for i in steps])]
        return run.reshape(-1, 3)

    def corners(self, part: Part, attribute: str = "POSITION") -> np.ndarray:
        """By triangle and corner. Positions are in the world."""
        values = self.accessor(part.primitive["attributes"][attribute]).astype(float)
        if attribute == "POSITION":
            values = values @ part.world[:3, :3].T + part.world[:3, 3]
        return values[self.triangles(part.primitive)]

    def all_corners(self) -> np.ndarray:
        return np.concatenate([self.corners(part) for part in self.parts])

    def material(self, part: Part) -> dict:
        index = part.primitive.get("material")
        return {} if index is None else self.json["materials"][index]

    def image(self, reference: dict) -> bytes:
        image = self.json["images"][self.json["textures"][reference["index"]]["source"]]
        return self.fetch(image["uri"]) if "uri" in image else self.view(image["bufferView"])

    def sampler(self, reference: dict) -> dict:
        index = self.json["textures"][reference["index"]].get("sampler")
        return {} if index is None else self.json["samplers"][index]
