"""shrink.py FROM TO   copies the assets, with their images made small enough to download

An image keeps its name, since sward knows it by its content. Opaque ones become JPEGs. The others
get a palette, which keeps the colour under a low alpha: a tile's alpha is its height. An image's
own grain hides small errors, so a grainy one in the first download gets a smaller palette.
"""
import io
import shutil
import sys
from pathlib import Path
from statistics import fmean

from PIL import Image, ImageChops, ImageStat, PngImagePlugin

JPEG_QUALITY = 85
FEW_COLOURS = 64  # as in pixel art, which a palette keeps exactly
MOST_COLOURS = 256
MOST_ERROR = 3  # the root mean square, in levels of 255
GRAIN_PER_ERROR = 2  # the grain is the mean step from one row to the next
LUMA = 3, 6, 1
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
HAS_PALETTE = b"\3"  # the header's colour type


def filtered(image: Image.Image) -> bytes:
    """The same pixels, with the palette in order, so that PNG's filters can predict them. Pillow
    never filters a palette's image, so its numbers are written as greys and then given colours."""
    values = image.getpalette("RGBA")
    colours = [bytes(values[at:at + 4]) for at in range(0, len(values), 4)]
    order = sorted(range(len(colours)), key=lambda i: (
        colours[i][3], sum(weight * part for weight, part in zip(LUMA, colours[i]))))
    places = bytes.maketrans(bytes(order), bytes(range(len(order))))
    greys = Image.frombytes("L", image.size, image.tobytes().translate(places))
    (_, header, _), *rest = PngImagePlugin.getchunks(greys, optimize=True)
    out = io.BytesIO()
    out.write(PNG_SIGNATURE)
    PngImagePlugin.putchunk(out, b"IHDR", header[:9], HAS_PALETTE, header[10:])
    PngImagePlugin.putchunk(out, b"PLTE", *(colours[i][:3] for i in order))
    PngImagePlugin.putchunk(out, b"tRNS", *(colours[i][3:] for i in order))
    for kind, content, _ in rest:
        PngImagePlugin.putchunk(out, kind, content)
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
    out = io.BytesIO()
    if image.getchannel("A").getextrema() == (255, 255) and not image.getcolors(FEW_COLOURS):
        image.convert("RGB").save(out, "JPEG", quality=JPEG_QUALITY, subsampling=0, optimize=True,
                                  progressive=True)
        return out.getvalue()
    quantized = image.quantize(MOST_COLOURS, Image.Quantize.LIBIMAGEQUANT)
    if is_in_first_download and (count := colours_needed(image, quantized)) < MOST_COLOURS:
        quantized = image.quantize(count, Image.Quantize.LIBIMAGEQUANT)
    quantized.save(out, "PNG", optimize=True)
    return min(out.getvalue(), filtered(quantized), key=len)


def main(source: str, target: str) -> None:
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(source, target)
    for file in Path(target).rglob("*.png"):
        small = shrunk(Image.open(file).convert("RGBA"), file.parent.parent.name != "themes")
        file.write_bytes(min(small, file.read_bytes(), key=len))


if __name__ == "__main__":
    main(*sys.argv[1:])
