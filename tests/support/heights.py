"""Heights, written as terrain tools and surveys write them, each from its format's description."""
import io
import struct
import zlib
from typing import Any

import numpy as np
import tifffile


def hill(side: int) -> np.ndarray:
    """From 0 to 1, and like neither its mirror images nor its transpose."""
    z, x = np.indices((side, side)) / side
    shape = np.exp(-((x - 0.4) ** 2 + 2 * (z - 0.6) ** 2) / 0.08) + 0.06 * np.sin(9 * x + 4 * z)
    return (shape - shape.min()) / np.ptp(shape)


def crags(side: int, seed: int) -> np.ndarray:
    """From 0 to 1: fractal noise."""
    random = np.random.default_rng(seed)
    waves = np.hypot(*np.meshgrid(*[np.fft.fftfreq(side)] * 2)) + 1 / side
    shape = np.fft.ifft2(np.fft.fft2(random.normal(size=waves.shape))
                         / waves ** random.uniform(1.7, 2.6)).real
    return (shape - shape.min()) / np.ptp(shape)


def three_bytes(number: np.ndarray) -> np.ndarray:
    return np.stack([np.round(number).astype(int) >> shift & 255 for shift in (16, 8, 0)], -1)


def terrain_rgb(metres: np.ndarray) -> np.ndarray:
    return three_bytes((metres + 10000) * 10)


def terrarium(metres: np.ndarray) -> np.ndarray:
    return three_bytes((metres + 32768) * 256)


def red_green(shares: np.ndarray) -> np.ndarray:
    return three_bytes(np.round(shares * 65535) * 256)


def tiff(samples: np.ndarray, no_data: Any = None, geo: bool = False, **options: Any) -> bytes:
    tags: list[tuple] = [(33550, "d", 3, (30.0, 30.0, 0.0))] if geo else []
    tags += [] if no_data is None else [(42113, "s", 0, str(no_data))]
    file = io.BytesIO()
    tifffile.imwrite(file, samples, extratags=tags, **options)
    return file.getvalue()


def exr(channels: dict[str, np.ndarray], corner: tuple[int, int] = (0, 0), zipped: bool = False,
        claimed: Any = None) -> bytes:
    """Of scan lines. Each channel is float16 or float32."""
    def attribute(name: str, kind: str, value: bytes) -> bytes:
        return f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value

    def packed(line: bytes) -> bytes:
        parted = np.frombuffer(line[::2] + line[1::2], np.uint8)
        steps = np.concatenate([parted[:1], np.diff(parted) + np.uint8(128)])
        return min(line, zlib.compress(steps.tobytes()), key=len) if zipped else line

    names = sorted(channels)
    height, width = claimed or channels[names[0]].shape
    box = struct.pack("<4i", *corner, corner[0] + width - 1, corner[1] + height - 1)
    head = b"v/1\1\2\0\0\0" + b"".join([
        attribute("channels", "chlist", b"".join(
            name.encode() + struct.pack("<xi4x2i", channels[name].itemsize // 2, 1, 1)
            for name in names) + b"\0"),
        attribute("compression", "compression", bytes([2 * zipped])),
        attribute("dataWindow", "box2i", box), attribute("displayWindow", "box2i", box),
        attribute("lineOrder", "lineOrder", b"\0"),
        attribute("pixelAspectRatio", "float", struct.pack("<f", 1)),
        attribute("screenWindowCenter", "v2f", bytes(8)),
        attribute("screenWindowWidth", "float", struct.pack("<f", 1)), b"\0"])
    lines = [packed(b"".join(channels[name][y].tobytes() for name in names))
             for y in range(len(channels[names[0]]))]
    blocks = [struct.pack("<2i", corner[1] + y, len(line)) + line for y, line in enumerate(lines)]
    starts = np.cumsum([len(head) + 8 * len(blocks), *map(len, blocks[:-1])])
    return head + starts.astype("<u8").tobytes() + b"".join(blocks)
