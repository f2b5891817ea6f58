"""PVR and KTX, read and written from their specifications with none of sward's code."""
import ctypes
import math
import re
import struct
import subprocess
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Optional

import numpy as np

from support.program import BUILD
from support.tiled import ZSTD, zstd

PVR_MAGIC, KTX_SIGNATURE = 0x03525650, b"\xabKTX 11\xbb\r\n\x1a\n"
KTX2_SIGNATURE = KTX_SIGNATURE.replace(b"11", b"20")
CUBE_SUFFIXES = "px", "nx", "py", "ny", "pz", "nz"

# The channels, their bits, PVR 2's number, and GL's type and format.
LAYOUTS = {
    "rgba8888": ("rgba", (8, 8, 8, 8), 0x12, 0x1401, 0x1908),
    "bgra8888": ("bgra", (8, 8, 8, 8), 0x1a, 0x1401, 0x80e1),
    "rgb888": ("rgb", (8, 8, 8), 0x15, 0x1401, 0x1907),
    "rgb565": ("rgb", (5, 6, 5), 0x13, 0x8363, 0x1907),
    "rgba4444": ("rgba", (4, 4, 4, 4), 0x10, 0x8033, 0x1908),
    "rgba5551": ("rgba", (5, 5, 5, 1), 0x11, 0x8034, 0x1908),
    "la88": ("la", (8, 8), 0x17, 0x1401, 0x190a),
    "l8": ("l", (8,), 0x16, 0x1401, 0x1909),
    "a8": ("a", (8,), 0x1b, 0x1401, 0x1906),
}
# With those that PVR 2 lacks.
ALL_LAYOUTS = {
    **LAYOUTS,
    "r8": ("r", (8,), None, 0x1401, 0x1903),
    "rg88": ("rg", (8, 8), None, 0x1401, 0x8227),
    "bgr888": ("bgr", (8, 8, 8), None, 0x1401, 0x80e0),
    "r16": ("r", (16,), None, 0x1403, 0x1903),
    "rg16": ("rg", (16, 16), None, 0x1403, 0x8227),
    "rgb16": ("rgb", (16, 16, 16), None, 0x1403, 0x1907),
    "rgba16": ("rgba", (16, 16, 16, 16), None, 0x1403, 0x1908),
}
ASTC = [f"astc-{size}" for size in
        "4x4 5x4 5x5 6x5 6x6 8x5 8x6 8x8 10x5 10x6 10x8 10x10 12x10 12x12".split()]
EAC = ["eac-r", "eac-r-signed", "eac-rg", "eac-rg-signed"]
ETC2 = ["etc2", "etc2-punch-through", "etc2-alpha"]

PVR_CODECS = {0: "pvrtc-2bpp", 1: "pvrtc-2bpp", 2: "pvrtc-4bpp", 3: "pvrtc-4bpp", 6: "etc1",
              22: "etc2", 23: "etc2-alpha", 24: "etc2-punch-through", 25: "eac-r", 26: "eac-rg",
              **dict(enumerate(ASTC, 27))}
KTX_CODECS = {0x8c00: "pvrtc-4bpp", 0x8c01: "pvrtc-2bpp", 0x8c02: "pvrtc-4bpp",
              0x8c03: "pvrtc-2bpp", 0x8d64: "etc1", **dict(enumerate(EAC, 0x9270)),
              **dict(zip(range(0x9274, 0x927a, 2), ETC2)), **dict(enumerate(ASTC, 0x93b0))}
KTX_SRGB = {"pvrtc-2bpp": 0x8a56, "pvrtc-4bpp": 0x8a57, "rgba8888": 0x8c43, "bgra8888": 0x8c43,
            "rgb888": 0x8c41, "bgr888": 0x8c41, "l8": 0x8c47, "la88": 0x8c45, "r8": 0x8fbd,
            "rg88": 0x8fbe, **dict(zip(ETC2, range(0x9275, 0x927a, 2))),
            **dict(zip(ASTC, range(0x93d0, 0x93de)))}
# Vulkan's number, and its sRGB one if it has one.
VULKAN = {"rgba4444": (2,), "rgb565": (4,), "rgba5551": (6,), "r8": (9, 15), "rg88": (16, 22),
          "rgb888": (23, 29), "bgr888": (30, 36), "rgba8888": (37, 43), "bgra8888": (44, 50),
          "r16": (70,), "rg16": (77,), "rgb16": (84,), "rgba16": (91,),
          **{name: (147 + 2 * i, 148 + 2 * i) for i, name in enumerate(ETC2)},
          **{name: (153 + i,) for i, name in enumerate(EAC)},
          **{name: (157 + 2 * i, 158 + 2 * i) for i, name in enumerate(ASTC)},
          "pvrtc-2bpp": (1000054000, 1000054004), "pvrtc-4bpp": (1000054001, 1000054005)}
SWIZZLED = {"l8": ("r8", "rrr1"), "a8": ("r8", "000r"), "la88": ("rg88", "rrrg")}
SCHEMES = {"none": 0, "zstd": 2, "zlib": 3}


def level_sizes(width: int, height: int, levels: int) -> list[tuple[int, int]]:
    return [(max(1, width >> level), max(1, height >> level)) for level in range(levels)]


def block_of(name: str) -> tuple[int, int, int]:
    """Its width, height and bytes."""
    if name in ALL_LAYOUTS:
        return 1, 1, sum(ALL_LAYOUTS[name][1]) // 8
    if name in ASTC:
        return (*map(int, name[5:].split("x")), 16)
    return 8 if name == "pvrtc-2bpp" else 4, 4, 16 if re.search("alpha|rg", name) else 8


def level_bytes(name: str, width: int, height: int) -> int:
    across, down, size = block_of(name)
    least = 2 if "pvrtc" in name else 1
    return max(-(-width // across), least) * max(-(-height // down), least) * size


def is_packed(name: str) -> bool:
    return name in LAYOUTS and LAYOUTS[name][1][0] < 8


def has_shorts(name: str) -> bool:
    return name in ALL_LAYOUTS and ALL_LAYOUTS[name][1][0] != 8


@dataclass
class Texture:
    format: str
    width: int
    height: int
    levels: list[list[bytes]]  # by level, then layer and face
    bottom_up: Optional[bool] = None  # None is unstated
    number: int = field(default=0, compare=False)  # the container's, for a codec
    layers: int = 0
    srgb: bool = False
    right_to_left: bool = False
    keys: dict = field(default_factory=dict, compare=False)  # any others that a KTX has

    @property
    def faces(self) -> int:
        return len(self.levels[0]) // max(self.layers, 1)

    def sizes(self) -> list[tuple[int, int]]:
        return level_sizes(self.width, self.height, len(self.levels))

    def pixels(self, level: int = 0, face: int = 0) -> np.ndarray:
        """Upright RGBA, of an uncompressed format. Faces are counted on through the layers."""
        channels, bits = ALL_LAYOUTS[self.format][:2]
        width, height = self.sizes()[level]
        stored = np.frombuffer(self.levels[level][face], "<u2" if has_shorts(self.format) else "u1")
        stored = stored.reshape(height, width, -1).astype(int)
        rgba = np.full((height, width, 4), (0, 0, 0, 255) if channels == "rg" else 255)
        for i, (letter, count) in enumerate(zip(channels, bits)):
            most = 2 ** count - 1
            value = (stored[..., 0] >> sum(bits[i + 1:]) & most if is_packed(self.format)
                     else stored[..., i])
            for channel in "rgb" if letter == "l" or channels == "r" else letter:
                rgba[..., "rgba".index(channel)] = np.rint(value * 255 / most)
        return rgba[::-1 if self.bottom_up else 1, ::-1 if self.right_to_left else 1]


def noise(name: str, width: int, height: int, levels: int = 1, faces: int = 1,
          bottom_up: Optional[bool] = None, layers: int = 0) -> Texture:
    """Most runs of bytes are no ASTC block, so each of those is of one colour."""
    random = np.random.default_rng(width)

    def image(size: int) -> bytes:
        if name not in ASTC:
            return random.bytes(size)
        return b"".join(b"\xfc\xfd" + 6 * b"\xff"
                        + np.frombuffer(random.bytes(4), "u1").repeat(2).tobytes()
                        for _ in range(size // 16))

    return Texture(name, width, height,
                   [[image(level_bytes(name, *size)) for _ in range(faces * max(layers, 1))]
                    for size in level_sizes(width, height, levels)], bottom_up, layers=layers)


def plain(rgba: np.ndarray, **more: object) -> Texture:
    return Texture("rgba8888", *rgba.shape[1::-1], [[rgba.astype("u1").tobytes()]], False, **more)


def in_order(texture: Texture, data: bytes, order: str) -> bytes:
    if not has_shorts(texture.format):
        return data
    return np.frombuffer(data, "<u2").astype(order + "u2").tobytes()


def pad(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def number_of(name: str, codecs: dict) -> int:
    return max(number for number, codec in codecs.items() if codec == name)


def pvr_format(name: str) -> int:
    if name not in ALL_LAYOUTS:
        return number_of(name.removesuffix("-signed"), PVR_CODECS)
    channels, bits = ALL_LAYOUTS[name][:2]
    return int.from_bytes(channels.encode().ljust(4, b"\0") + bytes(bits), "little")


def pvr_channel_type(name: str) -> int:
    return 4 * has_shorts(name) + name.endswith("signed")


def pvr3(texture: Texture, order: str = "<", records: tuple = ()) -> bytes:
    if texture.bottom_up is not None:
        records = (*records, (3, bytes([texture.right_to_left, 2 * texture.bottom_up, 0])))
    metadata = b"".join(struct.pack(order + "3I", PVR_MAGIC, key, len(value)) + value
                        for key, value in records)
    header = struct.pack(order + "2IQ9I", PVR_MAGIC, 0, pvr_format(texture.format), texture.srgb,
                         pvr_channel_type(texture.format), texture.height, texture.width, 1,
                         max(texture.layers, 1), texture.faces, len(texture.levels), len(metadata))
    return header + metadata + b"".join(in_order(texture, face, order)
                                        for level in texture.levels for face in level)


def pvr2(texture: Texture) -> bytes:
    faces = [b"".join(face) for face in zip(*texture.levels)]
    flags = (LAYOUTS[texture.format][2] | 0x100 * (len(texture.levels) > 1)
             | 0x1000 * (texture.faces > 1) | 0x10000 * bool(texture.bottom_up))
    return struct.pack("<7I16x4sI", 52, texture.height, texture.width, len(texture.levels) - 1,
                       flags, len(faces[0]), sum(LAYOUTS[texture.format][1]), b"PVR!",
                       len(faces)) + b"".join(faces)


def key_data(keys: dict, order: str = "<") -> bytes:
    entries = (f"{key}\0{value}\0".encode() for key, value in keys.items())
    return b"".join(struct.pack(order + "I", len(entry)) + pad(entry) for entry in entries)


def axes_of(texture: Texture) -> str:
    return "rl"[texture.right_to_left] + "du"[texture.bottom_up]


def ktx(texture: Texture, order: str = "<", pads_rows: bool = True) -> bytes:
    name = texture.format
    gl_type, gl_format = ALL_LAYOUTS[name][3:] if name in ALL_LAYOUTS else (0, 0)
    internal = KTX_SRGB[name] if texture.srgb else gl_format or number_of(name, KTX_CODECS)
    keys = dict(texture.keys)
    if texture.bottom_up is not None:
        keys.update(by="T=u T=d", KTXorientation="S={},T={}".format(*axes_of(texture)))
    data = KTX_SIGNATURE + struct.pack(
        order + "13I", 0x04030201, gl_type, 1 + has_shorts(name), gl_format, internal,
        gl_format, texture.width, texture.height, 0, texture.layers, texture.faces,
        len(texture.levels), len(key_data(keys))) + key_data(keys, order)
    for level, (width, _) in zip(texture.levels, texture.sizes()):
        row = level_bytes(name, width, 1) if gl_type and pads_rows else len(level[0])
        faces = [b"".join((pad if pads_rows else bytes)(in_order(texture, face[at:at + row], order))
                          for at in range(0, len(face), row)) for face in level]
        size = len(faces[0]) * (len(faces) if texture.layers else 1)
        data += struct.pack(order + "I", size) + pad(b"".join(faces))
    return data


def bare_astc(texture: Texture) -> bytes:
    sides = b"".join(side.to_bytes(3, "little") for side in (texture.width, texture.height, 1))
    block = bytes([*block_of(texture.format)[:2], 1])
    return struct.pack("<I", 0x5ca1ab13) + block + sides + texture.levels[0][0]


def descriptor(name: str, srgb: bool, premultiplied: bool = False) -> bytes:
    """The basic one of the Khronos Data Format Specification."""
    if name in ALL_LAYOUTS:
        channels, bits = (part[::-1 if is_packed(name) else 1] for part in ALL_LAYOUTS[name][:2])
        model, samples = 1, [({"r": 0, "g": 1, "b": 2, "a": 15}[letter], sum(bits[:i]), bits[i])
                             for i, letter in enumerate(channels)]
    elif name in ASTC or "pvrtc" in name:
        model, samples = 162 if name in ASTC else 164, [(0, 0, 8 * block_of(name)[2])]
    else:
        model, samples = 161, {"etc2": [(2, 0, 64)], "etc2-alpha": [(15, 0, 64), (2, 64, 64)],
                               "etc2-punch-through": [(2, 0, 64), (15, 0, 64)],
                               "eac-r": [(0, 0, 64)],
                               "eac-rg": [(0, 0, 64), (1, 64, 64)]}[name.removesuffix("-signed")]
    across, down, size = block_of(name)
    block = struct.pack("<I2H16B", 0, 2, 24 + 16 * len(samples), model, 1, 1 + srgb, premultiplied,
                        across - 1, down - 1, 0, 0, size, *bytes(7))
    signed = name.endswith("signed")
    for channel, start, length in samples:
        limits = (1 << 31, 2 ** 31 - 1) if signed else (0, 2 ** min(length, 32) - 1)
        block += struct.pack("<H2B4x2I", start, length - 1,
                             channel | 0x40 * signed | 0x10 * (srgb and channel == 15), *limits)
    return struct.pack("<I", 4 + len(block)) + block


def ktx2(texture: Texture, scheme: str = "none", premultiplied: bool = False) -> bytes:
    name, swizzle = SWIZZLED.get(texture.format, (texture.format, None))
    keys = {**texture.keys, **({"KTXswizzle": swizzle} if swizzle else {})}
    if texture.bottom_up is not None:
        keys["KTXorientation"] = axes_of(texture)
    dfd, kvd = descriptor(name, texture.srgb, premultiplied), key_data(dict(sorted(keys.items())))
    start, body, index = 80 + 24 * len(texture.levels), dfd + kvd, b""
    for level in map(b"".join, texture.levels[::-1]):
        stored = {"none": bytes, "zstd": zstd, "zlib": zlib.compress}[scheme](level)
        body += bytes(-(start + len(body)) % math.lcm(block_of(name)[2], 4) * (scheme == "none"))
        index = struct.pack("<3Q", start + len(body), len(stored), len(level)) + index
        body += stored
    return KTX2_SIGNATURE + struct.pack(
        "<13I16x", VULKAN[name][-texture.srgb], 1 + has_shorts(name), texture.width, texture.height,
        0, texture.layers, texture.faces, len(texture.levels), SCHEMES[scheme], start, len(dfd),
        start + len(dfd) if kvd else 0, len(kvd)) + index + body


def read_pvr3(data: bytes) -> Texture:
    (magic, _, number, space, channel_type, height, width, depth, surfaces, faces, levels,
     metadata) = struct.unpack_from("<2IQ9I", data)
    name = (PVR_CODECS[number] + "-signed" * (channel_type == 1) if number in PVR_CODECS else
            next(name for name in ALL_LAYOUTS if pvr_format(name) == number))
    assert (magic, channel_type, depth) == (PVR_MAGIC, pvr_channel_type(name), 1) and surfaces
    texture, at = Texture(name, width, height, [], None, number, surfaces * (surfaces > 1),
                          [False, True][space]), 52
    while at < 52 + metadata:
        owner, key, length = struct.unpack_from("<3I", data, at)
        if (owner, key) == (PVR_MAGIC, 3):
            texture.right_to_left, texture.bottom_up = map(bool, data[at + 12:at + 14])
        at += 12 + length
    for size in level_sizes(width, height, levels):
        count = level_bytes(name, *size)
        texture.levels.append([data[at + i * count:][:count] for i in range(surfaces * faces)])
        at += surfaces * faces * count
    assert at == len(data)
    return texture


def read_keys(data: bytes) -> dict:
    keys, at = {}, 0
    while at < len(data):
        length, = struct.unpack_from("<I", data, at)
        key, value = data[at + 4:][:length].decode().split("\0", 1)
        assert key not in keys and not any(data[at + 4 + length:][:-length % 4])
        keys[key] = value.removesuffix("\0")
        at += 4 + length + -length % 4
    assert at == len(data)
    return keys


def read_ktx(data: bytes) -> Texture:
    (mark, gl_type, type_size, gl_format, internal, _, width, height, depth, layers, faces, levels,
     keys) = struct.unpack_from("<13I", data, 12)
    if gl_type or gl_format:
        name = next(name for name in ALL_LAYOUTS if ALL_LAYOUTS[name][3:] == (gl_type, gl_format))
    else:
        name = KTX_CODECS.get(internal) or next(k for k, v in KTX_SRGB.items() if v == internal)
    assert (data[:12], mark, depth) == (KTX_SIGNATURE, 0x04030201, 0)
    assert type_size == 1 + has_shorts(name)
    texture = Texture(name, width, height, [], None, internal, layers,
                      internal == KTX_SRGB.get(name), keys=read_keys(data[64:64 + keys]))
    if axes := texture.keys.get("KTXorientation"):
        texture.bottom_up, texture.right_to_left = "T=u" in axes, "S=l" in axes
    at, count = 64 + keys, faces * max(layers, 1)
    for size in level_sizes(width, height, levels):
        rows = size[1] if gl_type else 1
        row = level_bytes(name, *size) // rows
        stride = row + -row % 4
        assert struct.unpack_from("<I", data, at) == (rows * stride * (count if layers else 1),)
        stored = np.frombuffer(data, "u1", count * rows * stride, at + 4).reshape(count, rows, -1)
        texture.levels.append([face[:, :row].tobytes() for face in stored])
        at += 4 + stored.size
    assert at == len(data)
    return texture


def unzstd(data: bytes, size: int) -> bytes:
    out, length = ctypes.create_string_buffer(size), ctypes.c_size_t
    assert ctypes.CDLL(ZSTD).ZSTD_decompress(out, length(size), data, length(len(data))) == size
    return out.raw


def read_ktx2(data: bytes) -> Texture:
    """Holds it to the specification: every byte must be the only one that its rules allow."""
    (number, _, width, height, _, layers, faces, levels, scheme, dfd_at, _, keys_at,
     key_bytes) = struct.unpack_from("<13I", data, 12)
    name = next(name for name, numbers in VULKAN.items() if number in numbers)
    keys = read_keys(data[keys_at:keys_at + key_bytes])
    assert list(keys) == sorted(keys) and keys["KTXwriter"]
    assert re.fullmatch("rd" if faces == 6 else "[rl][du]", axes := keys["KTXorientation"])
    assert re.fullmatch("[rgba01]{4}", swizzle := keys.get("KTXswizzle", "rgba"))
    name = next((ours for ours, pair in SWIZZLED.items() if pair == (name, swizzle)), name)
    texture = Texture(name, width, height, [], axes[1] == "u", number, layers,
                      data[dfd_at + 14] == 2, axes[0] == "l", keys)
    for level, size in enumerate(level_sizes(width, height, levels)):
        at, stored, unpacked = struct.unpack_from("<3Q", data, 80 + 24 * level)
        images = data[at:at + stored]
        images = (unzstd(images, unpacked) if scheme == 2 else
                  zlib.decompress(images) if scheme == 3 else images)
        count = level_bytes(name, *size)
        assert len(images) == unpacked == count * faces * max(layers, 1)
        texture.levels.append([images[i:i + count] for i in range(0, unpacked, count)])
    again = ktx2(texture, premultiplied=data[dfd_at + 15])
    end = keys_at + key_bytes
    if scheme:  # the packed levels follow one another, from the smallest, with no padding
        assert (data[:44], data[48:80], data[dfd_at:end]) == (again[:44], again[48:80],
                                                              again[dfd_at:end])
        for level in reversed(range(levels)):
            at, stored = struct.unpack_from("<2Q", data, 80 + 24 * level)
            assert at == end
            end += stored
    assert end == len(data) if scheme else data == again
    return texture


def read_texture(file: Path) -> Texture:
    """Strictly, and only what is little-endian."""
    return {".ktx": read_ktx, ".ktx2": read_ktx2}.get(file.suffix, read_pvr3)(file.read_bytes())


def decoded_by_sward(file: Path, sizes: list[tuple[int, int]], faces: int) -> list[np.ndarray]:
    """Upright, each face of each layer with all its levels."""
    data = subprocess.run([BUILD / "tests/tools/decode_levels", file], capture_output=True,
                          check=True, timeout=60).stdout
    parts = np.split(np.frombuffer(data, "u1"), np.cumsum([w * h * 4 for w, h in sizes * faces]))
    assert parts[-1].size == 0
    return [part.reshape(h, w, 4) for part, (w, h) in zip(parts, sizes * faces)]
