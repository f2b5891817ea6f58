"""A reader and a writer of .swvox, written from docs/worlds.md."""
import json
import struct
import zlib
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Iterator, Optional

import numpy as np

SIGNATURE = b"\x89SWVOX\r\n"
CHUNK = 32
SOLID = 128

Cell = tuple[int, int, int]


@dataclass(eq=False)
class World:
    """The arrays are uint8, indexed [x, y, z] from the origin, and whole chunks a side."""
    density: np.ndarray
    material: np.ndarray
    origin: Cell = (0, 0, 0)
    has_sea: bool = False

    def __eq__(self, other: object) -> bool:
        return (isinstance(other, World) and np.array_equal(self.density, other.density)
                and np.array_equal(self.material, other.material)
                and (tuple(self.origin), self.has_sea) == (tuple(other.origin), other.has_sea))

    def chunks(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Views of each chunk's density and material, in the file's order, indexed [z, y, x]."""
        for corner in np.ndindex(*(side // CHUNK for side in self.density.T.shape)):
            box = tuple(slice(at * CHUNK, (at + 1) * CHUNK) for at in corner)
            yield self.density.T[box], self.material.T[box]


def density_of(depth: np.ndarray) -> np.ndarray:
    """For a depth below the surface, in voxels."""
    return np.clip(SOLID + 32 * depth, 0, 255).astype(np.uint8)


def ball(centre: tuple[float, float, float], radius: float, chunks: Cell = (2, 2, 2),
         origin: Cell = (0, 0, 0)) -> World:
    """Of material 0. The centre is in voxels from the origin."""
    places = np.moveaxis(np.indices([CHUNK * count for count in chunks]), 0, -1)
    density = density_of(radius - np.linalg.norm(places - centre, axis=-1))
    return World(density, np.zeros_like(density), origin)


def section(tag: bytes, content: bytes = b"") -> bytes:
    body = tag + struct.pack("<I", len(content)) + content
    return body + struct.pack("<I", zlib.crc32(body))


def sections(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    assert data[:12] == SIGNATURE + struct.pack("<I", 1)
    at = 12
    while at < len(data):
        tag, length = struct.unpack_from("<4sI", data, at)
        content = data[at + 8:at + 8 + length]
        assert data[at:at + 12 + length] == section(tag, content)
        yield tag, content
        at += 12 + length


def head(chunks: Cell, origin: Cell = (0, 0, 0), flags: int = 0, version: int = 1) -> bytes:
    return (SIGNATURE + struct.pack("<I", version)
            + section(b"HEAD", struct.pack("<6iI", *chunks, *origin, flags)))


def fill(count: int, density: int, material: int) -> bytes:
    return section(b"FILL", struct.pack("<IBB", count, density, material))


def uniform(chunk: tuple[np.ndarray, np.ndarray]) -> Optional[tuple[int, ...]]:
    is_uniform = all(plane.min() == plane.max() for plane in chunk)
    return tuple(int(plane.max()) for plane in chunk) if is_uniform else None


def encode(world: World, look: bytes = b"") -> bytes:
    assert world.density.dtype == world.material.dtype == np.uint8
    assert world.density.shape == world.material.shape
    assert not any(side % CHUNK for side in world.density.shape)
    x, y, z = (side // CHUNK for side in world.density.shape)
    parts = [head((x, y, z), world.origin, int(world.has_sea)), look and section(b"look", look)]
    for alike, run in groupby(world.chunks(), uniform):
        if alike:
            parts.append(fill(len(list(run)), *alike))
        else:
            parts += [section(b"VOXL", zlib.compress(density.tobytes() + material.tobytes()))
                      for density, material in run]
    return b"".join(parts) + section(b"DONE")


def decode(data: bytes) -> World:
    (first, content), *body, last = sections(data)
    assert (first, last) == (b"HEAD", (b"DONE", b""))
    *size, x, y, z, flags = struct.unpack("<6iI", content)
    density, material = np.zeros((2, *(CHUNK * count for count in size)), np.uint8)
    world = World(density, material, (x, y, z), bool(flags & 1))
    values = []
    for tag, content in body:
        if tag == b"FILL":
            count, *alike = struct.unpack("<IBB", content)
            values += [alike] * count
        elif tag == b"VOXL":
            voxels = np.frombuffer(zlib.decompress(content), np.uint8)
            values.append(voxels.reshape(2, CHUNK, CHUNK, CHUNK))
        else:
            assert tag[:1].islower(), tag
    assert len(values) == np.prod(size)
    for (density, material), value in zip(world.chunks(), values):
        density[...], material[...] = value
    return world


def read_world(file: Path) -> World:
    return decode(file.read_bytes())


def read_look(file: Path) -> dict:
    return json.loads(dict(sections(file.read_bytes())).get(b"look", "{}"))


def write_world(file: Path, world: World, look: bytes = b"") -> Path:
    file.write_bytes(encode(world, look))
    return file
