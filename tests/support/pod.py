"""POD, read and built from its description with none of sward's code."""
import struct
from collections import deque
from typing import Any, Iterable, Optional

import numpy as np

CLOSES = 1 << 31
SCENE, CAMERA, LIGHT, MESH, NODE, TEXTURE, MATERIAL = 1001, *range(2010, 2016)
INDICES, POSITION, NORMAL, TANGENT, BINORMAL, UV, COLOUR = 6003, *range(6006, 6012)
CONTAINERS = {SCENE, *range(CAMERA, MATERIAL + 1), INDICES, *range(POSITION, 6014)}
COUNTS = {CAMERA: 2002, LIGHT: 2003, MESH: 2004, NODE: 2005, TEXTURE: 2007, MATERIAL: 2008}
# How each is stored, and what stands for 1.
TYPES = {1: ("<f4", 1), 2: ("<i4", 1), 3: ("<u2", 1), 9: ("<i4", 65536), 10: ("u1", 1),
         11: ("<i2", 1), 12: ("<i2", 32767), 13: ("i1", 1), 14: ("i1", 127), 15: ("u1", 255),
         16: ("<u2", 65535), 17: ("<u4", 1)}


class Element:
    def __init__(self, tag: int = 0, data: bytes = b"") -> None:
        self.tag, self.data = tag, data
        self.children: list[Element] = []

    def all(self, tag: int) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]

    def whole(self, tag: int) -> int:
        return struct.unpack("<i", self.all(tag)[0].data)[0]

    def reals(self, tag: int) -> np.ndarray:
        return np.frombuffer(self.all(tag)[0].data, "<f4").astype(float)

    def text(self, tag: int) -> str:
        data = self.all(tag)[0].data
        assert data.index(0) == len(data) - 1
        return data[:-1].decode()


def parse(data: bytes) -> Element:
    """Strictly: every element is closed, and nothing is left over."""
    stack, at = [Element()], 0
    while at < len(data):
        tag, size = struct.unpack_from("<2I", data, at)
        if tag & CLOSES:
            assert (stack.pop().tag | CLOSES, size) == (tag, 0)
        else:
            assert len(stack) == 1 or stack[-1].tag in CONTAINERS
            stack[-1].children.append(Element(tag, data[at + 8:at + 8 + size]))
            stack.append(stack[-1].children[-1])
        at += 8 + size
    assert (len(stack), at) == (1, len(data)) and stack[0].text(1000) == "AB.POD.2.0"
    return stack[0].all(SCENE)[0]


def attribute(mesh: Element, tag: int, which: int = 0) -> Optional[np.ndarray]:
    """Of an interleaved mesh."""
    data = mesh.all(tag)[which]
    kind, one = TYPES[data.whole(9000)]
    shape = mesh.whole(6000), data.whole(9001)
    if not shape[1]:
        return None
    return np.ndarray(shape, kind, mesh.all(6014)[0].data, data.whole(9003),
                      (data.whole(9002), np.dtype(kind).itemsize)).astype(float) / one


def triangles(mesh: Element) -> np.ndarray:
    """Of a list with 16-bit indices."""
    data = mesh.all(INDICES)[0]
    assert (data.whole(9000), mesh.whole(6005)) == (3, 0)
    return np.frombuffer(data.all(9003)[0].data, "<u2").reshape(mesh.whole(6001), 3).astype(int)


def corners(mesh: Element, tag: int, which: int = 0) -> np.ndarray:
    return attribute(mesh, tag, which)[triangles(mesh)]


def misses_a_triangle(indices: np.ndarray, size: int = 16) -> float:
    """In a first-in, first-out cache of vertices."""
    cache: deque = deque(maxlen=size)
    misses = 0
    for index in indices.ravel().tolist():
        if index not in cache:
            cache.append(index)
            misses += 1
    return misses / len(indices)


class Pod:
    """A file whose nodes have matrices, as sward's have."""

    def __init__(self, data: bytes) -> None:
        self.scene = parse(data)
        for tag, count in COUNTS.items():
            assert len(self.scene.all(tag)) == self.scene.whole(count)
        self.cameras, self.lights, self.meshes, self.nodes, _, self.materials = map(
            self.scene.all, COUNTS)
        self.textures = [texture.text(4000) for texture in self.scene.all(TEXTURE)]
        self.mesh_nodes = self.nodes[:self.scene.whole(2006)]
        self.light_nodes = self.nodes[len(self.mesh_nodes):][:len(self.lights)]
        self.camera_nodes = self.nodes[len(self.mesh_nodes) + len(self.lights):][:len(self.cameras)]

    def world(self, node: Element) -> np.ndarray:
        local, parent = node.reals(5011).reshape(4, 4).T, node.whole(5003)
        return local if parent < 0 else self.world(self.nodes[parent]) @ local

    def world_triangles(self) -> np.ndarray:
        return np.concatenate([
            corners(self.meshes[node.whole(5000)], POSITION) @ self.world(node)[:3, :3].T
            + self.world(node)[:3, 3] for node in self.mesh_nodes])


def element(tag: int, value: Any) -> bytes:
    """A container takes a dict of its children, or their bytes. Other values are text, bytes, a
    whole number, or floats."""
    if isinstance(value, dict):
        value = b"".join(element(*child) for child in value.items())
    elif isinstance(value, str):
        value = value.encode() + b"\0"
    elif isinstance(value, int):
        value = struct.pack("<I", value % 2 ** 32)
    elif not isinstance(value, bytes):
        value = np.asarray(value, "<f4").tobytes()
    return (struct.pack("<2I", tag, 0 if tag in CONTAINERS else len(value)) + value
            + struct.pack("<2I", tag | CLOSES, 0))


def stored(values: Any, kind: int = 1) -> bytes:
    layout, one = TYPES[kind]
    values = np.asarray(values, float) * one
    return (values if kind == 1 else np.rint(values)).astype(layout).tobytes()


def planar(values: Any, kind: int = 1) -> dict:
    data = stored(values, kind)
    return {9000: kind, 9001: np.size(values[0]), 9002: len(data) // len(values), 9003: data}


def mesh(positions: Any, indices: Iterable[int] = (), **more: Any) -> dict:
    """`uvs` and `normals` are floats; `tags` go over all the rest."""
    indices = list(indices)
    named = {tag: planar(more[name]) for name, tag in (("uvs", UV), ("normals", NORMAL))
             if name in more}
    return {6000: len(positions), 6001: len(indices or positions) // 3, 6002: int("uvs" in more),
            INDICES: planar(indices, 3) if indices else {9000: 3, 9001: 0, 9002: 0},
            POSITION: planar(positions), **named, **more.get("tags", {})}


def build(meshes: Iterable[dict] = (), nodes: Optional[list[dict]] = None, *,
          materials: Iterable[dict] = (), textures: Iterable[str] = (), lights: Iterable[dict] = (),
          cameras: Iterable[dict] = (), tags: Optional[dict] = None) -> bytes:
    """With no nodes, each mesh gets one, with the material of the same index."""
    lists = {CAMERA: list(cameras), LIGHT: list(lights), MESH: list(meshes),
             TEXTURE: [{4000: name} for name in textures], MATERIAL: list(materials)}
    lists[NODE] = nodes or [{5000: i, 5002: i} for i in range(len(lists[MESH]))]
    counts = {**{COUNTS[tag]: len(items) for tag, items in lists.items()},
              2006: len(lists[MESH]), **(tags or {})}
    return element(1000, "AB.POD.2.0") + element(SCENE, b"".join(
        [element(*count) for count in counts.items()]
        + [element(tag, item) for tag, items in lists.items() for item in items]))
