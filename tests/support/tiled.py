"""Tiled's maps in both forms, from the manual of its formats. A map is given as its JSON."""
import base64
import ctypes
import ctypes.util
import gzip
import zlib
from typing import Any, Callable
from xml.sax.saxutils import quoteattr

import numpy as np

HORIZONTAL, VERTICAL, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
ZSTD = ctypes.util.find_library("zstd")


def zstd(data: bytes) -> bytes:
    out, size = ctypes.create_string_buffer(len(data) + 1024), ctypes.c_size_t
    length = ctypes.CDLL(ZSTD).ZSTD_compress(out, size(len(out)), data, size(len(data)), 3)
    return out.raw[:length]


PACKERS: dict[str, Callable[[bytes], bytes]] = {"": bytes, "zlib": zlib.compress,
                                                "gzip": gzip.compress, "zstd": zstd}


def block(cells: Any, packing: str, **members: Any) -> dict:
    """`packing` is "csv", "xml", or one of PACKERS for base 64."""
    cells = np.asarray(cells, "<u4")
    data = (base64.b64encode(PACKERS[packing](cells.tobytes())).decode() if packing in PACKERS
            else cells.ravel().tolist())
    return {"data": data, "height": cells.shape[0], "width": cells.shape[1], **members}


def tiles(name: str, cells: Any, packing: str = "csv", chunk: int = 0, **members: Any) -> dict:
    """With a size of chunk, it is a layer of an infinite map, which starts a chunk before 0."""
    cells = np.asarray(cells)
    how = {"encoding": "base64", "compression": packing} if packing in PACKERS else {
        "encoding": packing}
    parts = {"chunks": [block(cells[y:y + chunk, x:x + chunk], packing, x=x - chunk, y=y - chunk)
                        for x in range(0, cells.shape[1], chunk)
                        for y in range(0, cells.shape[0], chunk)]} if chunk else block(cells,
                                                                                       packing)
    return {"type": "tilelayer", "name": name, **how, **parts, **members}


def objects(name: str, *items: dict, **members: Any) -> dict:
    return {"type": "objectgroup", "name": name, "objects": list(items), **members}


def box(x: float, y: float, width: float, height: float, **members: Any) -> dict:
    return {"x": x, "y": y, "width": width, "height": height, **members}


def polygon(*points: tuple) -> dict:
    return {"x": 0, "y": 0, "polygon": [{"x": x, "y": y} for x, y in points]}


def says(**values: Any) -> dict:
    return {"properties": [{"name": name, "value": value} for name, value in values.items()]}


def tileset(side: int = 16, **members: Any) -> dict:
    return {"firstgid": 1, "tilewidth": side, "tileheight": side, **members}


def whole_map(*layers: dict, tilesets: Any = (), side: int = 16, size: tuple = (8, 4),
              **members: Any) -> dict:
    return {"orientation": "orthogonal", "tilewidth": side, "tileheight": side, "width": size[0],
            "height": size[1], "tilesets": list(tilesets), "layers": list(layers), **members}


def element(tag: str, item: dict, inside: str = "", but: Any = ()) -> str:
    def spelt(key: str, value: Any) -> str:
        if isinstance(value, bool):
            value = str(value).lower() if key == "value" else int(value)
        return f" {key}={quoteattr(str(value))}"

    if "properties" in item:
        inside = element("properties", {}, "".join(
            element("property", each) for each in item["properties"])) + inside
    return f"<{tag}" + "".join(spelt(key, value) for key, value in item.items() if key not in but
                               and not isinstance(value, (list, dict))) + f">{inside}</{tag}>\n"


def object_xml(item: dict) -> str:
    points = " ".join(f"{at['x']},{at['y']}" for at in item.get("polygon", []))
    return element("object", item, f'<polygon points="{points}"/>' if points else "")


def cells_xml(layer: dict, part: dict) -> str:
    if layer["encoding"] == "xml":
        return "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in part["data"])
    return "\n " + (part["data"] if layer["encoding"] == "base64"
                    else ",".join(map(str, part["data"]))) + "\n"


def layer_xml(layer: dict) -> str:
    if layer["type"] != "tilelayer":
        return element(layer["type"], layer, "".join(map(object_xml, layer.get("objects", []))) +
                       "".join(map(layer_xml, layer.get("layers", []))), ["type"])
    how = {key: layer[key] for key in ("encoding", "compression")
           if layer.get(key) not in (None, "", "xml")}
    inside = ("".join(element("chunk", part, cells_xml(layer, part), ["data"])
                      for part in layer["chunks"]) if "chunks" in layer
              else cells_xml(layer, layer))
    return element("layer", layer, element("data", how, inside), ["type", "data", *how, "encoding"])


def tileset_xml(item: dict, tag: str = "tileset") -> str:
    image = {"source": item.get("image"), "trans": item.get("transparentcolor", "")[1:]}
    inside = element("image", image) if "image" in item else ""
    inside += element("tileoffset", item["tileoffset"]) if "tileoffset" in item else ""
    inside += layer_xml(item["objectgroup"]) if "objectgroup" in item else ""
    inside += "".join(tileset_xml(tile, "tile") for tile in item.get("tiles", []))
    return element(tag, item, inside, ["image", "transparentcolor"])


def tmx(item: dict) -> str:
    return element("map", item, "".join([*map(tileset_xml, item["tilesets"]),
                                         *map(layer_xml, item["layers"])]))
