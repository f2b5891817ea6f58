"""A builder of small glTF files, written from the specification."""
import base64
import io
import json
import struct
from typing import Any, Optional

import numpy as np
from PIL import Image

COMPONENT_TYPES = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}
SHAPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
NEAREST, REPEAT, CLAMP, MIRROR = 9728, 10497, 33071, 33648

# A square from -1 to 1 that faces +z, with its picture upright.
SQUARE = [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]
SQUARE_UVS = [[0, 1], [1, 1], [1, 0], [0, 0]]
SQUARE_INDICES = [0, 1, 2, 0, 2, 3]


def image_file(pixels: Any, kind: str = "PNG") -> bytes:
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels, np.uint8)).save(file, kind)
    return file.getvalue()


def data_uri(data: bytes) -> str:
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


def padded(data: bytes, padding: bytes = b"\0") -> bytes:
    return data + padding * (-len(data) % 4)


class Gltf:
    """Keywords are members of the JSON. With no scene, every node shows.

        g = Gltf()
        leaf = g.material(g.texture(pixels, wrapS=CLAMP), alphaMode="MASK")
        g.node(name="leaf", mesh=g.mesh(g.square(material=leaf)), translation=[0, 0, -2])
        self.put("leaf.glb", g.glb())
    """

    def __init__(self, **members: Any) -> None:
        self.json: dict[str, Any] = {"asset": {"version": "2.0"}, **members}
        self.binary = b""

    def add(self, kind: str, **members: Any) -> int:
        self.json.setdefault(kind, []).append(members)
        return len(self.json[kind]) - 1

    def extension(self, name: str, **members: Any) -> dict:
        """Declares it, and gives the value for an object's `extensions`."""
        self.json["extensionsUsed"] = sorted({name, *self.json.get("extensionsUsed", [])})
        return {name: members}

    def view(self, data: bytes, **members: Any) -> int:
        offset = len(self.binary)
        self.binary += padded(data)
        return self.add("bufferViews", buffer=0, byteOffset=offset, byteLength=len(data), **members)

    def accessor(self, values: Any, kind: str = "f4", **members: Any) -> int:
        rows = np.asarray(values, "<" + kind).reshape(len(values), -1)
        return self.add("accessors", **{
            "bufferView": self.view(rows.tobytes()), "componentType": COMPONENT_TYPES[kind],
            "count": len(rows), "type": SHAPES[rows.shape[1]], "min": rows.min(0).tolist(),
            "max": rows.max(0).tolist(), **members})

    def primitive(self, positions: Any, indices: Any = None, **members: Any) -> dict:
        """Keywords in capitals are attributes. Each array is values, or an accessor's index."""
        def stored(values: Any, kind: str = "f4") -> int:
            return values if isinstance(values, int) else self.accessor(values, kind)

        members = {"POSITION": positions, **members}
        attributes = {key: stored(value) for key, value in members.items() if key.isupper()}
        others = {key: value for key, value in members.items() if not key.isupper()}
        if indices is not None:
            others["indices"] = stored(indices, "u4")
        return {"attributes": attributes, **others}

    def square(self, **members: Any) -> dict:
        return self.primitive(SQUARE, SQUARE_INDICES, **{"TEXCOORD_0": SQUARE_UVS, **members})

    def mesh(self, *primitives: dict, **members: Any) -> int:
        return self.add("meshes", primitives=list(primitives), **members)

    def node(self, **members: Any) -> int:
        return self.add("nodes", **members)

    def texture(self, image: Any, transform: Optional[dict] = None, uv_set: int = 0,
                **sampler: Any) -> dict:
        """A material's reference to an image, which is a URI, a file's bytes, or pixels."""
        if isinstance(image, str):
            source = self.add("images", uri=image)
        else:
            file = image if isinstance(image, bytes) else image_file(image)
            source = self.add("images", bufferView=self.view(file),
                              mimeType="image/jpeg" if file[0] == 0xff else "image/png")
        index = self.add("textures", source=source, sampler=self.add("samplers", **sampler))
        reference: dict[str, Any] = {"index": index, "texCoord": uv_set}
        if transform:
            reference["extensions"] = self.extension("KHR_texture_transform", **transform)
        return reference

    def material(self, texture: Optional[dict] = None, colour: Any = (1, 1, 1, 1),
                 **members: Any) -> int:
        surface = {"baseColorFactor": list(colour), "metallicFactor": 0,
                   **({"baseColorTexture": texture} if texture else {})}
        return self.add("materials", **{"pbrMetallicRoughness": surface, **members})

    def light(self, **members: Any) -> dict:
        """The `extensions` of a node that holds it."""
        name = "KHR_lights_punctual"
        lights = self.json.setdefault("extensions", {}).setdefault(name, {"lights": []})["lights"]
        lights.append(members)
        return self.extension(name, light=len(lights) - 1)

    def with_buffer(self, **members: Any) -> dict:
        buffers = {"buffers": [{"byteLength": len(self.binary), **members}]} if self.binary else {}
        return {**self.json, **buffers}

    def text(self, uri: Optional[str] = None) -> str:
        """With a URI, the caller writes `binary` there."""
        return json.dumps(self.with_buffer(uri=uri or data_uri(self.binary)), indent=1)

    def glb(self) -> bytes:
        chunks = {b"JSON": padded(json.dumps(self.with_buffer()).encode(), b" "),
                  b"BIN\0": self.binary}
        body = b"".join(struct.pack("<I", len(data)) + tag + data
                        for tag, data in chunks.items() if data)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body
