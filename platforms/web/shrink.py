"""shrink.py FROM TO   copies the assets, with their images made small enough to download

An image keeps its name, since sward knows it by its content. Opaque ones become JPEGs. The others
get a palette, which keeps the colour under a low alpha: a tile's alpha is its height. An image's
own grain hides small errors, so a grainy one in the first download gets a smaller palette.
"""
import io
import shutil
import struct
import subprocess
import sys
import zlib
from pathlib import Path
from statistics import fmean
from typing import Iterator

import numpy as np
from PIL import Image, ImageChops, ImageStat, PngImagePlugin

JPEG_QUALITY = 85
FEW_COLOURS = 64  # as in pixel art, which a palette keeps exactly
MOST_COLOURS = 256
MOST_ERROR = 3  # the root mean square, in levels of 255
GRAIN_PER_ERROR = 2  # the grain is the mean step from one row to the next
LUMA = 3, 6, 1
FINALISTS = 2  # of the ways to pack an image, those that get the slow compressor
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
RGB, PALETTE, RGBA = 2, 3, 6  # colour types
GZIP_HEADER, GZIP_TRAILER = 10, 8  # bytes
ZLIB_HEADER = b"\x78\xda"


def is_opaque(image: Image.Image) -> bool:
    return image.getchannel("A").getextrema() == (255, 255)


def filterings(pixels: np.ndarray) -> Iterator[bytes]:
    """Its rows under each of PNG's five filters, and under the best for each row."""
    padded = np.pad(np.atleast_3d(pixels).astype(np.int16), ((1, 0), (1, 0), (0, 0)))
    here, left, up, corner = padded[1:, 1:], padded[1:, :-1], padded[:-1, 1:], padded[:-1, :-1]
    to_left, to_up, to_corner = abs(up - corner), abs(left - corner), abs(left + up - 2 * corner)
    paeth = np.where((to_left <= to_up) & (to_left <= to_corner), left,
                     np.where(to_up <= to_corner, up, corner))
    rows = np.array([np.insert((here - guess).astype(np.uint8).reshape(len(here), -1), 0, kind, 1)
                     for kind, guess in enumerate([0, left, up, (left + up) // 2, paeth])])
    yield from (each.tobytes() for each in rows)
    costs = abs(rows.view(np.int8).astype(np.int16)).sum(axis=2)
    yield rows[costs.argmin(axis=0), np.arange(len(here))].tobytes()


def by_neighbours(indices: np.ndarray, count: int) -> list[int]:
    """An order of the palette in which colours that often touch are close, after Zeng, Li and Lei,
    "An efficient color re-indexing scheme for palette-based compression", 2000."""
    pairs = np.concatenate([(indices[1:] * count + indices[:-1]).ravel(),
                            (indices[:, 1:] * count + indices[:, :-1]).ravel()])
    touches = np.bincount(pairs, minlength=count * count).reshape(count, count)
    touches = (touches + touches.T) * (1 - np.eye(count))
    order = [touches.sum(axis=1).argmax()]
    while len(order) < count:
        weights = np.log((len(order) + 1) / np.arange(1, len(order) + 1))
        pulls = np.array([(touches[:, ends] * weights).sum(axis=1)
                          for ends in (order, order[::-1])])
        pulls[:, order] = -1
        is_last, colour = divmod(pulls.argmax(), count)
        order.insert(len(order) * is_last, colour)
    return order


def layouts(image: Image.Image) -> Iterator[tuple[np.ndarray, dict[bytes, bytes]]]:
    """Each is the same picture, as values and the chunks that give those their colours."""
    if not image.getcolors(MOST_COLOURS):
        yield np.asarray(image.convert("RGB") if is_opaque(image) else image), {}
        return
    used, indices = np.unique(np.asarray(image).view(np.uint32), return_inverse=True)
    colours, indices = used.view(np.uint8).reshape(-1, 4), indices.reshape(image.size[::-1])
    by_brightness = np.lexsort((colours[:, :3] @ LUMA, colours[:, 3]))
    for order in by_brightness, by_neighbours(indices, len(used)):
        yield np.argsort(order)[indices], {b"PLTE": colours[order, :3].tobytes(),
                                           b"tRNS": colours[order, 3].tobytes()}


def deflated(rows: bytes, level: int) -> bytes:
    """libdeflate packs about 5% tighter than zlib."""
    packed = subprocess.run(["libdeflate-gzip", f"-{level}", "-c"], input=rows, capture_output=True,
                            check=True).stdout
    return ZLIB_HEADER + packed[GZIP_HEADER:-GZIP_TRAILER] + struct.pack(">I", zlib.adler32(rows))


def as_png(image: Image.Image, is_thorough: bool) -> bytes:
    """The same pixels, in as few bytes as can be found."""
    def quick_size(way: tuple) -> int:
        packer = zlib.compressobj(4, strategy=zlib.Z_FILTERED)
        return len(packer.compress(way[0]) + packer.flush())

    tried = layouts(image) if is_thorough else [next(layouts(image))]
    ways = sorted(((rows, chunks) for values, chunks in tried for rows in filterings(values)),
                  key=quick_size)[:FINALISTS if is_thorough else 1]
    content, chunks = min(((deflated(rows, 12 if is_thorough else 9), chunks)
                           for rows, chunks in ways), key=lambda way: len(way[0]))
    colour_type = PALETTE if chunks else RGB if is_opaque(image) else RGBA
    header = struct.pack(">IIBB3x", *image.size, 8, colour_type)
    out = io.BytesIO()
    out.write(PNG_SIGNATURE)
    for kind, chunk in {b"IHDR": header, **chunks, b"IDAT": content, b"IEND": b""}.items():
        PngImagePlugin.putchunk(out, kind, chunk)
    return out.getvalue()


def colours_needed(image: Image.Image, quantized: Image.Image) -> int:
    """Takes it with the most colours. The error goes as one over the root of their number."""
    visible = image.getchannel("A")
    errors = ImageStat.Stat(ImageChops.difference(image, quantized.convert("RGBA")), visible).rms
    steps = ImageStat.Stat(ImageChops.difference(image, ImageChops.offset(image, 0, 1)), visible)
    allowed = min(MOST_ERROR, fmean(steps.mean) / GRAIN_PER_ERROR)
    if not 0 < fmean(errors) < allowed:
        return MOST_COLOURS
    return max(FEW_COLOURS, round(MOST_COLOURS * (fmean(errors) / allowed) ** 2))


def shrunk(image: Image.Image, is_in_first_download: bool = True) -> bytes:
    if image.getcolors(FEW_COLOURS):
        return as_png(image, is_in_first_download)
    if is_opaque(image):
        out = io.BytesIO()
        image.convert("RGB").save(out, "JPEG", quality=JPEG_QUALITY, subsampling=0, optimize=True,
                                  progressive=True)
        return out.getvalue()
    quantized = image.quantize(MOST_COLOURS, Image.Quantize.LIBIMAGEQUANT)
    if is_in_first_download and (count := colours_needed(image, quantized)) < MOST_COLOURS:
        quantized = image.quantize(count, Image.Quantize.LIBIMAGEQUANT)
    return as_png(quantized.convert("RGBA"), is_in_first_download)


def main(source: str, target: str) -> None:
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(source, target)
    for file in Path(target).rglob("*.png"):
        image = Image.open(file).convert("RGBA")
        small = shrunk(image, file.parent.parent.name != "themes")
        if len(small) >= file.stat().st_size:
            small = as_png(image, True)
        file.write_bytes(min(small, file.read_bytes(), key=len))


if __name__ == "__main__":
    main(*sys.argv[1:])
