"""A reader and a writer of .swvox, written from docs/worlds.md."""
import json
import struct
import zlib
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Iterator, Optional, Union

import numpy as np

SIGNATURE = b"\x89SWVOX\r\n"
CHUNK = 32
SOLID = 128
BAND_ROWS = 32
FLOOR = -4
HEIGHTS_AT = 68

Cell = tuple[int, int, int]
Section = tuple[bytes, bytes]


@dataclass(eq=False)
class Heightmap:
    """The images are uint16, by row and column. The rules are HMAP's last four numbers."""
    greys: np.ndarray
    height: float = 64
    materials: np.ndarray = field(default_factory=lambda: np.zeros((0, 0), np.uint16))
    material_count: int = 1
    rules: tuple[float, ...] = (0.75, 0.125, 0.625, 0.875)


@dataclass
class Land:
    generator: int
    kind: int
    seed: int
    material_count: int
    height: float
    width: float
    roughness: float


@dataclass(eq=False)
class World:
    """The arrays are uint8, indexed [x, y, z] from the origin, and whole chunks a side.

    Generated land is not worked out here, and is left as air. Nor are the materials that a
    heightmap has by rule or from a map of half its size or less, which are left as 0."""
    density: np.ndarray
    material: np.ndarray
    origin: Cell = (0, 0, 0)
    has_sea: bool = False
    source: Union[Heightmap, Land, None] = None
    stored: set[Cell] = field(default_factory=set)  # the chunks that take the source's place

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


def sections_in(part: bytes) -> Iterator[Section]:
    at = 0
    while at < len(part):
        tag, length = struct.unpack_from("<4sI", part, at)
        content = part[at + 8:at + 8 + length]
        assert part[at:at + 12 + length] == section(tag, content)
        yield tag, content
        at += 12 + length


def root_of(data: bytes) -> tuple[int, ...]:
    """Where the heights end, and the live part's start, size and sum."""
    copies = [data[at:at + 28] for at in (12, 40)]
    return next(struct.unpack("<4I", copy[8:24]) for copy in copies
                if copy == section(b"ROOT", copy[8:24]))


def split(data: bytes) -> tuple[bytes, bytes]:
    """The heights, which may be none, and the live part."""
    assert data[:12] in (start(1), start(2))
    if data[:16] != start(2) + b"ROOT":
        return b"", data[12:]
    heights_end, at, size, checksum = root_of(data)
    assert at >= heights_end and at + size <= len(data)
    assert zlib.adler32(data[at:at + size]) == checksum
    return data[HEIGHTS_AT:heights_end], data[at:at + size]


def join(heights: bytes, live: bytes, gap: bytes = b"") -> bytes:
    end = HEIGHTS_AT + len(heights)
    root = struct.pack("<4I", end, end + len(gap), len(live), zlib.adler32(live))
    return start(2) + section(b"ROOT", root) * 2 + heights + gap + live


def sections(data: bytes) -> Iterator[Section]:
    """Of the live part."""
    return sections_in(split(data)[1])


def start(version: int) -> bytes:
    return SIGNATURE + struct.pack("<I", version)


def head(chunks: Cell, origin: Cell = (0, 0, 0), flags: int = 0, version: int = 1) -> bytes:
    return start(version) + section(b"HEAD", struct.pack("<6iI", *chunks, *origin, flags))


def fill(count: int, density: int, material: int) -> bytes:
    return section(b"FILL", struct.pack("<IBB", count, density, material))


def goto(chunk: Cell) -> bytes:
    return section(b"GOTO", struct.pack("<3i", *chunk))


def land_section(land: Land) -> bytes:
    return section(b"LAND", struct.pack("<4I3f", *vars(land).values()))


def pack_band(rows: np.ndarray) -> bytes:
    misses = np.diff(np.diff(rows.astype(int), axis=0, prepend=0), axis=1, prepend=0) + 128
    return zlib.compress(np.stack([misses, misses >> 8]).astype(np.uint8).tobytes())


def unpack_band(content: bytes, width: int) -> np.ndarray:
    low, high = np.frombuffer(zlib.decompress(content), np.uint8).astype(int).reshape(2, -1, width)
    return (low + 256 * high - 128).cumsum(0).cumsum(1).astype(np.uint16)


def encode_heights(source: Heightmap) -> bytes:
    images = source.greys, source.materials
    numbers = struct.pack("<5i5f", *images[0].T.shape, *images[1].T.shape, source.material_count,
                          source.height, *source.rules)
    return section(b"HMAP", numbers) + b"".join(
        section(b"BAND", pack_band(image[row:row + BAND_ROWS]))
        for image in images for row in range(0, len(image), BAND_ROWS))


def decode_heights(part: bytes) -> Heightmap:
    (tag, content), *bands = sections_in(part)
    assert tag == b"HMAP" and all(tag == b"BAND" for tag, _ in bands)
    numbers = struct.unpack("<5i5f", content)
    images = []
    for width, rows in numbers[:2], numbers[2:4]:
        pieces = [unpack_band(bands.pop(0)[1], width) for _ in range(0, rows, BAND_ROWS)]
        images.append(np.concatenate([np.zeros((0, width), np.uint16), *pieces]))
        assert images[-1].shape == (rows, width)
    assert not bands
    return Heightmap(images[0], numbers[5], images[1], numbers[4], numbers[6:])


def raise_ground(world: World, source: Heightmap) -> None:
    single = np.float32
    heights = np.pad(source.greys.T / single(65535) * single(source.height), 1, "edge")
    east = (heights[2:, 1:-1] - heights[:-2, 1:-1]) / 2
    south = (heights[1:-1, 2:] - heights[1:-1, :-2]) / 2
    up = 1 / np.sqrt(1 + east * east + south * south)
    x, y, z = world.origin
    levels = np.arange(FLOOR, y + world.density.shape[1], dtype=single)[:, None]
    box = np.s_[-x:len(up) - x, FLOOR - y:, -z:len(up.T) - z]
    world.density[box] = density_of((heights[1:-1, None, 1:-1] - levels) * up[:, None])
    if (2 * np.array(source.materials.shape) > source.greys.shape).all():
        nearest = [np.arange(fine) * coarse // fine
                   for fine, coarse in zip(source.greys.shape, source.materials.shape)]
        world.material[box] = (source.materials[np.ix_(*nearest)].T[:, None]
                               * (world.density[box] >= SOLID))


def uniform(chunk: tuple[np.ndarray, np.ndarray]) -> Optional[tuple[int, ...]]:
    is_uniform = all(plane.min() == plane.max() for plane in chunk)
    return tuple(int(plane.max()) for plane in chunk) if is_uniform else None


def voxels(density: np.ndarray, material: np.ndarray) -> bytes:
    return section(b"VOXL", zlib.compress(density.tobytes() + material.tobytes()))


def encode_stored(world: World) -> Iterator[bytes]:
    places = np.ndindex(*(side // CHUNK for side in world.density.T.shape))
    for place, chunk in zip(places, world.chunks()):
        if place[::-1] in world.stored:
            alike = uniform(chunk)
            yield goto(place[::-1]) + (fill(1, *alike) if alike else voxels(*chunk))


def encode_all(world: World) -> Iterator[bytes]:
    for alike, run in groupby(world.chunks(), uniform):
        yield from [fill(len(list(run)), *alike)] if alike else (voxels(*chunk) for chunk in run)


def encode(world: World, look: bytes = b"") -> bytes:
    assert world.density.dtype == world.material.dtype == np.uint8
    assert world.density.shape == world.material.shape
    assert not any(side % CHUNK for side in world.density.shape)
    x, y, z = (side // CHUNK for side in world.density.shape)
    source = world.source
    data = b"".join([head((x, y, z), world.origin, int(world.has_sea), 2 if source else 1),
                     land_section(source) if isinstance(source, Land) else b"",
                     look and section(b"look", look),
                     *(encode_stored if source else encode_all)(world), section(b"DONE")])
    return join(encode_heights(source), data[12:]) if isinstance(source, Heightmap) else data


def decode_chunks(body: list[Section], size: list[int]) -> dict:
    """By their places in the file's order."""
    values, at = {}, 0
    for tag, content in body:
        run = []
        if tag == b"GOTO":
            place = np.ravel_multi_index(struct.unpack("<3i", content), size, order="F")
            assert place >= at
            at = int(place)
        elif tag == b"FILL":
            count, *alike = struct.unpack("<IBB", content)
            run = [alike] * count
        elif tag == b"VOXL":
            run = [np.frombuffer(zlib.decompress(content), np.uint8).reshape(2, *[CHUNK] * 3)]
        else:
            assert tag[:1].islower(), tag
        values.update(enumerate(run, at))
        at += len(run)
    assert at <= np.prod(size)
    return values


def decode(data: bytes) -> World:
    heights, live = split(data)
    (first, content), *body, last = sections_in(live)
    assert (first, last) == (b"HEAD", (b"DONE", b""))
    *size, x, y, z, flags = struct.unpack("<6iI", content)
    density, material = np.zeros((2, *(CHUNK * count for count in size)), np.uint8)
    world = World(density, material, (x, y, z), bool(flags & 1))
    if heights:
        world.source = decode_heights(heights)
        raise_ground(world, world.source)
    elif body and body[0][0] == b"LAND":
        world.source = Land(*struct.unpack("<4I3f", body.pop(0)[1]))
    values = decode_chunks(body, size)
    assert data[:12] == start(2) or (len(values) == np.prod(size) and not world.source)
    for index, (density, material) in enumerate(world.chunks()):
        if index in values:
            density[...], material[...] = values[index]
            world.stored.add(tuple(map(int, np.unravel_index(index, size, order="F"))))
    return world


def read_world(file: Path) -> World:
    return decode(file.read_bytes())


def read_look(file: Path) -> dict:
    return json.loads(dict(sections(file.read_bytes())).get(b"look", "{}"))


def write_world(file: Path, world: World, look: bytes = b"") -> Path:
    file.write_bytes(encode(world, look))
    return file
