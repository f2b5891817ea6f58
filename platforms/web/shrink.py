"""shrink.py FROM TO   copies the assets, with their images made small enough to download

An image keeps its name, since sward knows it by its content. Opaque ones become JPEGs. The others
get a palette, which keeps the colour under a low alpha: a tile's alpha is its height.
"""
import io
import shutil
import sys
from pathlib import Path

from PIL import Image, PngImagePlugin

JPEG_QUALITY = 90
FEW_COLOURS = 64  # as in pixel art, which a palette keeps exactly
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


def shrunk(image: Image.Image) -> bytes:
    out = io.BytesIO()
    if image.getchannel("A").getextrema() == (255, 255) and not image.getcolors(FEW_COLOURS):
        image.convert("RGB").save(out, "JPEG", quality=JPEG_QUALITY, subsampling=0, optimize=True,
                                  progressive=True)
        return out.getvalue()
    image = image.quantize(method=Image.Quantize.LIBIMAGEQUANT)
    image.save(out, "PNG", optimize=True)
    return min(out.getvalue(), filtered(image), key=len)


def main(source: str, target: str) -> None:
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(source, target)
    for file in Path(target).rglob("*.png"):
        file.write_bytes(min(shrunk(Image.open(file).convert("RGBA")), file.read_bytes(), key=len))


if __name__ == "__main__":
    main(*sys.argv[1:])
