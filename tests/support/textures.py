"""PVR and KTX, read and written from their specifications with none of sward's code."""
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

import numpy as np

from support.program import BUILD

PVR_MAGIC, KTX_SIGNATURE = 0x03525650, b"\xabKTX 11\xbb\r\n\x1a\n"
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
PVR_CODECS = {0: "pvrtc-2bpp", 1: "pvrtc-2bpp", 2: "pvrtc-4bpp", 3: "pvrtc-4bpp", 6: "etc1"}
KTX_CODECS = {0x8c00: "pvrtc-4bpp", 0x8c01: "pvrtc-2bpp", 0x8c02: "pvrtc-4bpp",
              0x8c03: "pvrtc-2bpp", 0x8d64: "etc1"}


def level_sizes(width: int, height: int, levels: int) -> list[tuple[int, int]]:
    return [(max(1, width >> level), max(1, height >> level)) for level in range(levels)]


def level_bytes(name: str, width: int, height: int) -> int:
    if name in LAYOUTS:
        return width * height * sum(LAYOUTS[name][1]) // 8
    return {"etc1": -(-width // 4) * -(-height // 4) * 8,
            "pvrtc-4bpp": max(width, 8) * max(height, 8) // 2,
            "pvrtc-2bpp": max(width, 16) * max(height, 8) // 4}[name]


def is_packed(name: str) -> bool:
    return name in LAYOUTS and LAYOUTS[name][1][0] < 8


@dataclass
class Texture:
    format: str
    width: int
    height: int
    levels: list[list[bytes]]  # by level, then face
    bottom_up: Optional[bool] = None  # None is unstated
    number: int = 0  # the container's, for a codec

    def sizes(self) -> list[tuple[int, int]]:
        return level_sizes(self.width, self.height, len(self.levels))

    def pixels(self, level: int = 0, face: int = 0) -> np.ndarray:
        """Upright RGBA, of an uncompressed format."""
        channels, bits = LAYOUTS[self.format][:2]
        width, height = self.sizes()[level]
        stored = np.frombuffer(self.levels[level][face], "<u2" if is_packed(self.format) else "u1")
        stored = stored.reshape(height, width, -1).astype(int)
        rgba = np.full((height, width, 4), 255)
        for i, (letter, count) in enumerate(zip(channels, bits)):
            most = 2 ** count - 1
            value = (stored[..., 0] >> sum(bits[i + 1:]) & most if is_packed(self.format)
                     else stored[..., i])
            for channel in "rgb" if letter == "l" else letter:
                rgba[..., "rgba".index(channel)] = np.rint(value * 255 / most)
        return rgba[::-1] if self.bottom_up else rgba


def noise(name: str, width: int, height: int, levels: int = 1, faces: int = 1,
          bottom_up: Optional[bool] = None) -> Texture:
    random = np.random.default_rng(width)
    return Texture(name, width, height,
                   [[random.bytes(level_bytes(name, *size)) for _ in range(faces)]
                    for size in level_sizes(width, height, levels)], bottom_up)


def in_order(texture: Texture, data: bytes, order: str) -> bytes:
    if not is_packed(texture.format):
        return data
    return np.frombuffer(data, "<u2").astype(order + "u2").tobytes()


def pad(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def pvr_format(name: str) -> int:
    if name not in LAYOUTS:
        return max(number for number, codec in PVR_CODECS.items() if codec == name)
    channels, bits = LAYOUTS[name][:2]
    return int.from_bytes(channels.encode().ljust(4, b"\0") + bytes(bits), "little")


def pvr3(texture: Texture, order: str = "<", records: tuple = ()) -> bytes:
    if texture.bottom_up is not None:
        records = (*records, (3, bytes([0, 2 * texture.bottom_up, 0])))
    metadata = b"".join(struct.pack(order + "3I", PVR_MAGIC, key, len(value)) + value
                        for key, value in records)
    header = struct.pack(order + "2IQ9I", PVR_MAGIC, 0, pvr_format(texture.format), 0,
                         4 * is_packed(texture.format), texture.height, texture.width, 1, 1,
                         len(texture.levels[0]), len(texture.levels), len(metadata))
    return header + metadata + b"".join(in_order(texture, face, order)
                                        for level in texture.levels for face in level)


def pvr2(texture: Texture) -> bytes:
    faces = [b"".join(face) for face in zip(*texture.levels)]
    flags = (LAYOUTS[texture.format][2] | 0x100 * (len(texture.levels) > 1)
             | 0x1000 * (len(faces) > 1) | 0x10000 * bool(texture.bottom_up))
    return struct.pack("<7I16x4sI", 52, texture.height, texture.width, len(texture.levels) - 1,
                       flags, len(faces[0]), sum(LAYOUTS[texture.format][1]), b"PVR!",
                       len(faces)) + b"".join(faces)


def ktx(texture: Texture, order: str = "<") -> bytes:
    gl_type, gl_format = LAYOUTS[texture.format][3:]
    keys = b""
    if texture.bottom_up is not None:
        for entry in b"by\0T=u T=d\0", b"KTXorientation\0S=r,T=%c\0" % b"du"[texture.bottom_up]:
            keys += struct.pack(order + "I", len(entry)) + pad(entry)
    data = KTX_SIGNATURE + struct.pack(
        order + "13I", 0x04030201, gl_type, 1 + is_packed(texture.format), gl_format, gl_format,
        gl_format, texture.width, texture.height, 0, 0, len(texture.levels[0]),
        len(texture.levels), len(keys)) + keys
    for level, (width, _) in zip(texture.levels, texture.sizes()):
        row = level_bytes(texture.format, width, 1)
        faces = [b"".join(pad(in_order(texture, face[at:at + row], order))
                          for at in range(0, len(face), row)) for face in level]
        data += struct.pack(order + "I", len(faces[0])) + b"".join(faces)
    return data


def read_pvr3(data: bytes) -> Texture:
    (magic, _, number, _, channel_type, height, width, depth, surfaces, faces, levels,
     metadata) = struct.unpack_from("<2IQ9I", data)
    name = PVR_CODECS.get(number) or next(name for name in LAYOUTS if pvr_format(name) == number)
    assert (magic, channel_type, depth, surfaces) == (PVR_MAGIC, 4 * is_packed(name), 1, 1)
    texture, at = Texture(name, width, height, [], number=number), 52
    while at < 52 + metadata:
        owner, key, length = struct.unpack_from("<3I", data, at)
        if (owner, key) == (PVR_MAGIC, 3):
            texture.bottom_up = data[at + 13] != 0
        at += 12 + length
    for size in level_sizes(width, height, levels):
        count = level_bytes(name, *size)
        texture.levels.append([data[at + face * count:][:count] for face in range(faces)])
        at += faces * count
    assert at == len(data)
    return texture


def read_ktx(data: bytes) -> Texture:
    (mark, gl_type, type_size, gl_format, internal, _, width, height, depth, layers, faces, levels,
     keys) = struct.unpack_from("<13I", data, 12)
    name = (next(name for name in LAYOUTS if LAYOUTS[name][3:] == (gl_type, gl_format))
            if gl_type or gl_format else KTX_CODECS[internal])
    assert (data[:12], mark, depth, layers) == (KTX_SIGNATURE, 0x04030201, 0, 0)
    assert type_size == 1 + is_packed(name)
    texture, at = Texture(name, width, height, [], number=internal), 64
    while at < 64 + keys:
        entry = data[at + 4:][:struct.unpack_from("<I", data, at)[0]]
        if entry.startswith(b"KTXorientation\0"):
            texture.bottom_up = b"T=u" in entry
        at += 4 + len(pad(entry))
    for size in level_sizes(width, height, levels):
        rows = size[1] if gl_type else 1
        row = level_bytes(name, *size) // rows
        stride = row + -row % 4
        assert struct.unpack_from("<I", data, at) == (rows * stride,)
        stored = np.frombuffer(data, "u1", faces * rows * stride, at + 4).reshape(faces, rows, -1)
        texture.levels.append([face[:, :row].tobytes() for face in stored])
        at += 4 + stored.size
    assert at == len(data)
    return texture


def read_texture(file: Path) -> Texture:
    """Strictly, and only what is little-endian."""
    return (read_ktx if file.suffix == ".ktx" else read_pvr3)(file.read_bytes())


def decoded_by_sward(file: Path, sizes: list[tuple[int, int]], faces: int) -> list[np.ndarray]:
    """Upright, each face with all its levels."""
    data = subprocess.run([BUILD / "tests/tools/decode_levels", file], capture_output=True,
                          check=True, timeout=60).stdout
    parts = np.split(np.frombuffer(data, "u1"), np.cumsum([w * h * 4 for w, h in sizes * faces]))
    assert parts[-1].size == 0
    return [part.reshape(h, w, 4) for part, (w, h) in zip(parts, sizes * faces)]
