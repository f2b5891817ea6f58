"""Readers of OBJ and GLB, written from the formats' specifications."""
import json
import struct
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np


@dataclass
class ObjObject:
    """Each corner of a face is (x, y, z, [r, g, b,] u, v)."""
    name: str
    material: dict[str, list[str]] = field(default_factory=dict)
    faces: list[list[list[float]]] = field(default_factory=list)
    lines: list[list[list[float]]] = field(default_factory=list)


def statements(file: Path) -> list[list[str]]:
    return [line.split() for line in file.read_text().split("\n") if line.strip()]


def read_mtl(file: Path) -> dict[str, dict[str, list[str]]]:
    materials: dict[str, dict[str, list[str]]] = {}
    for keyword, *words in statements(file):
        if keyword == "newmtl":
            material = materials[words[0]] = {}
        elif keyword != "#":
            material[keyword] = words
    return materials


def read_obj(file: Path) -> list[ObjObject]:
    objects: list[ObjObject] = []
    lists: dict[str, dict[str, list[float]]] = {"v": {}, "vt": {}, "vn": {}}
    for keyword, *words in statements(file):
        if keyword in lists:
            lists[keyword][str(len(lists[keyword]) + 1)] = [float(word) for word in words]
        elif keyword == "mtllib":
            materials = read_mtl(file.with_name(*words))
        elif keyword == "o":
            objects.append(ObjObject(*words))
        elif keyword == "usemtl":
            objects[-1].material = materials[words[0]]
        elif keyword == "f":
            objects[-1].faces.append([lists["v"][v] + lists["vt"][vt]
                                      for v, vt, _ in (word.split("/") for word in words)])
        else:
            assert keyword == "l", keyword
            objects[-1].lines.append([lists["v"][word] for word in words])
    return objects


class Glb:
    def __init__(self, file: Path) -> None:
        data = file.read_bytes()
        *header, json_size, kind = struct.unpack_from("<4sIII4s", data)
        assert (header, kind) == ([b"glTF", 2, len(data)], b"JSON")
        self.json = json.loads(data[20:20 + json_size])
        self.binary = data[28 + json_size:]
        self.root = self.json["nodes"][self.json["scenes"][self.json["scene"]]["nodes"][0]]
        self.nodes = [self.json["nodes"][child] for child in self.root.get("children", [])]

    def view(self, index: int) -> bytes:
        view = self.json["bufferViews"][index]
        return self.binary[view["byteOffset"]:][:view["byteLength"]]

    def accessor(self, index: int) -> np.ndarray:
        accessor = self.json["accessors"][index]
        kind = {5121: "u1", 5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        values = np.frombuffer(self.view(accessor["bufferView"]), kind)
        values = values.reshape(accessor["count"], -1)
        return values / np.iinfo(kind).max if accessor.get("normalized") else values

    def primitive(self, node: dict) -> dict:
        return self.json["meshes"][node["mesh"]]["primitives"][0]

    def corners(self, node: dict, attribute: str) -> np.ndarray:
        """By triangle or line, and corner. Positions are in world space."""
        primitive = self.primitive(node)
        values = self.accessor(primitive["attributes"][attribute]).astype(float)
        if attribute == "POSITION":
            for placed in node, self.root:
                values = values * placed.get("scale", 1) + placed.get("translation", 0)
        size = {1: 2, 4: 3}[primitive.get("mode", 4)]
        return values[self.accessor(primitive["indices"]).reshape(-1, size)]

    def material(self, node: dict) -> tuple[dict, dict, bytes]:
        """With its sampler and its image file."""
        material = self.json["materials"][self.primitive(node)["material"]]
        index = material["pbrMetallicRoughness"]["baseColorTexture"]["index"]
        texture = self.json["textures"][index]
        return (material, self.json["samplers"][texture["sampler"]],
                self.view(self.json["images"][texture["source"]]["bufferView"]))
