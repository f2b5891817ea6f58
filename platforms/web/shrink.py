"""shrink.py FROM TO   copies the assets, with their images made small enough to download

An image keeps its name, since sward knows it by its content. Opaque ones become JPEGs. The others
get a palette, which keeps the colour under a low alpha: a tile's alpha is its height.
"""
import io
import shutil
import sys
from pathlib import Path

from PIL import Image

JPEG_QUALITY = 90


def shrunk(file: Path) -> bytes:
    image = Image.open(file).convert("RGBA")
    out = io.BytesIO()
    if image.getchannel("A").getextrema() == (255, 255):
        image.convert("RGB").save(out, "JPEG", quality=JPEG_QUALITY, subsampling=0, optimize=True)
    else:
        image.quantize(method=Image.Quantize.LIBIMAGEQUANT).save(out, "PNG")
    return min(out.getvalue(), file.read_bytes(), key=len)


def main(source: str, target: str) -> None:
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(source, target)
    for file in Path(target).rglob("*.png"):
        file.write_bytes(shrunk(file))


if __name__ == "__main__":
    main(*sys.argv[1:])
