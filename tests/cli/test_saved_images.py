"""Every kind of PNG and JPEG gives the picture that it holds, wherever an image goes."""
import io
import json
import struct
import zlib
from typing import Any, Iterator

import numpy as np
from PIL import Image, ImageOps

from support.gltf import Gltf
from support.heights import exr
from support.imports import Converted, has_part
from support.program import ProgramTest, psnr

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
ADAM7 = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2))
ORIENTATION = 0x112
SQUARE = [[[0, 0], [200, 0], [200, 100], [0, 100]]]


def png(samples: np.ndarray, kind: int, depth: int, interlaced: bool, **chunks: bytes) -> bytes:
    def packed(row: np.ndarray) -> bytes:
        bits = row.reshape(-1, 1) >> np.arange(depth)[::-1] & 1
        return b"\0" + np.packbits(bits.astype(np.uint8)).tobytes()

    passes = [samples[y::dy, x::dx] for x, y, dx, dy in (ADAM7 if interlaced else [(0, 0, 1, 1)])]
    height, width, _ = samples.shape
    parts = {"IHDR": struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, interlaced),
             **chunks, "IDAT": zlib.compress(b"".join(packed(row) for part in passes if part.size
                                                      for row in part)), "IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + tag.encode() + body +
        struct.pack(">I", zlib.crc32(tag.encode() + body)) for tag, body in parts.items())


def png_kind(kind: int, depth: int, interlaced: bool = False, keyed: bool = False,
             size: tuple[int, int] = (7, 9)) -> tuple[bytes, np.ndarray]:
    """A file of random pixels, and what they are as 8-bit RGBA."""
    random = np.random.default_rng(kind * 100 + depth)
    channels = {GREY: [0, 0, 0], RGB: [0, 1, 2], PALETTE: [0], GREY_ALPHA: [0, 0, 0, 1],
                RGBA: [0, 1, 2, 3]}[kind]
    top = (1 << min(depth, 8)) - 1
    values = random.integers(0, top + 1, (*size, max(channels) + 1))
    samples = values * 257 if depth == 16 else values
    rgba, chunks = np.full((*size, 4), 255), {}
    if kind == PALETTE:
        colours = random.integers(0, 256, (top + 1, 4))
        colours[top if keyed else 0:, 3] = 255
        chunks["PLTE"] = np.uint8(colours[:, :3]).tobytes()
        if keyed:
            chunks["tRNS"] = np.uint8(colours[:top, 3]).tobytes()
        rgba = colours[values[..., 0]]
    else:
        rgba[..., :len(channels)] = values[..., channels] * (255 // top)
        if keyed:
            chunks["tRNS"] = samples[0, 0].astype(">u2").tobytes()
            rgba[(samples == samples[0, 0]).all(axis=2), 3] = 0
    return png(samples, kind, depth, interlaced, **chunks), rgba


def png_kinds() -> Iterator[tuple]:
    for kind, depths in ((GREY, (1, 2, 4, 8, 16)), (PALETTE, (1, 2, 4, 8)), (RGB, (8, 16)),
                         (GREY_ALPHA, (8, 16)), (RGBA, (8, 16))):
        for depth in depths:
            yield kind, depth, False, kind < GREY_ALPHA
            yield kind, depth, True, False
        yield kind, depths[0], True, False, (1, 1)


def saved(image: Image.Image, form: str = "JPEG", **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


def photo() -> Image.Image:
    y, x = np.mgrid[:16, :24]
    return Image.fromarray(np.uint8(np.dstack([x * 10, y * 15, 200 - 4 * x - 6 * y])))


def turned(orientation: int, endian: str = ">", mode: str = "RGB") -> bytes:
    exif = Image.Exif()
    exif.endian = endian
    exif[0x10f], exif[ORIENTATION] = "A camera", orientation
    return saved(photo().convert(mode), quality=95, exif=exif.tobytes())


def as_shown(file: bytes) -> np.ndarray:
    return np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(file))).convert("RGBA"))


class Kinds(ProgramTest):
    def decoded(self, file: bytes, name: str = "in.png") -> np.ndarray:
        self.sward("convert", self.put(name, file), "out.png")
        return self.picture("out.png")

    def test_png(self) -> None:
        for kind in png_kinds():
            with self.subTest(kind):
                file, rgba = png_kind(*kind)
                np.testing.assert_array_equal(self.decoded(file), rgba)

    def test_jpeg_under_the_wrong_extension(self) -> None:
        files = {"progressive": saved(photo(), quality=95, progressive=True),
                 "CMYK": saved(photo().convert("CMYK"), quality=95),
                 "grey": saved(photo().convert("L")), "1x1": saved(photo().resize((1, 1))),
                 **{f"orientation {n}": turned(n, "<>"[n % 2]) for n in range(10)}}
        for name, file in files.items():
            with self.subTest(name):
                self.assertGreater(psnr(self.decoded(file, "JPEG.PNG"), as_shown(file)), 45)

    def test_what_is_not_read_is_named(self) -> None:
        jpeg = saved(photo())
        for name, file in {
                "is AVIF": b"\0\0\0\x1cftypavif\0\0\0\0",
                "is HEIC": b"\0\0\0\x18ftypheic\0\0\0\0", "is JPEG XL": b"\xff\x0a\xfa\x7f",
                "is JPEG 2000": b"\0\0\0\x0cjP  \r\n\x87\n", "is QOI": b"qoif\0\0\0\1",
                "is a GIMP document": b"gimp xcf v011\0", "is DDS": saved(photo(), "DDS"),
                "is PBM": saved(photo().convert("1"), "PPM"), "is SVG": b"<!-- <a> --><svg/>",
                "is a Git LFS pointer": b"version https://git-lfs.github.com/spec/v1\n",
                "arithmetic-coded JPEG": jpeg.replace(b"\xff\xc0", b"\xff\xc9", 1),
                "lossless JPEG": jpeg.replace(b"\xff\xc0", b"\xff\xc3", 1),
                "12-bit JPEG": jpeg.replace(b"\xff\xc0\0\x11\x08", b"\xff\xc1\0\x11\x0c")}.items():
            self.assertIn(name, self.sward("convert", self.put("in.png", file), "out.png",
                                           status=1).stderr)


class Places(ProgramTest):
    """Each command reads art/in.png, and writes into out/."""

    def setUp(self) -> None:
        super().setUp()
        level = "convert", self.put("level.json", SQUARE), "out/a.glb", *self.small_art()
        g = Gltf()
        g.node(mesh=g.mesh(g.square(material=g.material(g.texture("art/in.png")))))
        self.put("own.gltf", g.text())
        self.put("tiles/rock.png", np.full((4, 4, 3), 99))
        self.put("hill.png", np.full((4, 4), 99))
        self.commands = {
            "grass and fill": (*level, "--grass", "art/in.png", "--fill", "art/in.png"),
            "heightmap": ("convert", "art/in.png", "out/a.swvox", "--tiles", "tiles"),
            "tiles": ("convert", "hill.png", "out/a.glb", "--tiles", "art"),
            "atlas": ("atlas", "art", "-o", "out/a.png"),
            "texture": ("convert", "own.gltf", "out/a.glb", "--texture", "art/in.png"),
            "compressed": ("convert", "art/in.png", "out/a.ktx")}
        (self.folder / "out").mkdir()

    def outcome(self, place: str, image: Any) -> Any:
        self.put("art/in.png", image)
        self.sward(*self.commands[place])
        if place == "texture":
            return self.worn().tolist()
        return (self.folder / next(word for word in self.commands[place]
                                   if str(word).startswith("out/"))).read_bytes()

    def worn(self) -> np.ndarray:
        glb = Converted(self.folder / "out/a.glb")
        return glb.pixels(glb.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"])

    def test_each_kind_is_as_good_as_plain_rgba(self) -> None:
        jpeg = turned(6, mode="L")  # of a colour one, a heightmap takes the stored luma
        self.put("in.jpg", jpeg)
        self.sward("convert", "in.jpg", "upright.png")
        kinds = [png_kind(GREY, 2), png_kind(GREY_ALPHA, 8, True), png_kind(PALETTE, 4, keyed=True),
                 png_kind(GREY, 8, size=(1, 1)), (jpeg, self.picture("upright.png"))]
        for place in self.commands:
            for index, (file, rgba) in enumerate(kinds):
                with self.subTest(place=place, kind=index):
                    self.assertEqual(self.outcome(place, file), self.outcome(place, rgba))

    def test_webp_tiff_and_exr_are_as_good_as_png(self) -> None:
        rgba = np.random.default_rng(1).integers(1, 256, (8, 8, 4), np.uint8)
        rgb, palette = Image.fromarray(rgba[..., :3]), Image.fromarray(rgba[..., :3]).quantize(7)
        light = np.where(rgba > 10, ((rgba / 255 + 0.055) / 1.055) ** 2.4, rgba / 255 / 12.92)
        floats = {name: light[..., i].astype("f4") for i, name in enumerate("RGB")}
        for part, file, same in (
                ("webp", saved(Image.fromarray(rgba), "WEBP", lossless=True), rgba),
                ("tiff", saved(Image.fromarray(rgba), "TIFF", compression="tiff_lzw"), rgba),
                ("tiff", saved(palette, "TIFF"), np.asarray(palette.convert("RGB"))),
                ("exr", exr(floats, zipped=True), np.asarray(rgb))):
            for place in self.commands.keys() - ({"heightmap"} if part == "exr" else set()):
                with self.subTest(place=place, part=part):
                    if not has_part(part):
                        self.skipTest(f"sward was built without its {part} library")
                    self.assertEqual(self.outcome(place, file), self.outcome(place, same))

    def test_a_format_that_is_not_read_is_named_everywhere(self) -> None:
        self.put("art/in.png", b"qoif\0\0\0\1")
        for place, words in self.commands.items():
            with self.subTest(place):
                self.assertRegex(self.sward(*words, status=1).stderr, "in.png: .*file is QOI")
        self.assertRegex(self.sward("info", "own.gltf").stderr, "a checker .*file is QOI")
        self.put("art/in.png", np.full((4, 4, 3), 99))
        self.put("art/other.AVIF", b"")
        for place in "tiles", "atlas":
            self.assertIn("other.AVIF: not used", self.sward(*self.commands[place]).stderr)

    def test_a_model_wears_its_own_jpeg_as_stored_and_passes_on_no_oddity(self) -> None:
        for file in turned(6), saved(photo().convert("CMYK"), quality=95):
            self.put("art/in.png", file)
            self.sward("convert", "own.gltf", "out/a.glb")
            self.assertGreater(psnr(self.worn()[..., :3], np.asarray(photo())), 35)
            self.assertIn("image/png", json.dumps(Converted(self.folder / "out/a.glb").json))
