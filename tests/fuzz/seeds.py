"""Where the fuzzers start: small inputs that between them use most of each format."""
import gzip
import io
import json
import random
import struct
import zlib
from pathlib import Path
from typing import Any, Iterator

import numpy as np
from PIL import Image

from support import gltf, heights, pod, textures, tiled, worlds
from support.full_model import full_model
from support.program import DATA

Seeds = Iterator[bytes]


def texture_seeds() -> Seeds:
    for i, name in enumerate(textures.ALL_LAYOUTS):
        texture = textures.noise(name, 3, 2, levels=2, bottom_up=(None, True, False)[i % 3])
        if name in textures.LAYOUTS:
            yield textures.pvr2(texture)
        yield textures.pvr3(texture, "<>"[i % 2])
        yield textures.ktx(texture, "><"[i % 2])
        yield textures.ktx2(texture)
    for layers in 0, 2:
        cube = textures.noise("rgb565", 2, 2, levels=2, faces=6, layers=layers)
        cube.keys = {"KTXswizzle": "bgr1", "sward.colour_space": "linear"}
        yield from (write(cube) for write in (textures.pvr2, textures.pvr3, textures.ktx))
        yield from (textures.ktx2(cube, scheme) for scheme in textures.SCHEMES)
    for name in dict.fromkeys(textures.KTX_CODECS.values()):
        texture = textures.noise(name, 16, 8, levels=2, bottom_up=False)
        yield from (textures.pvr3(texture), textures.ktx(texture))
        if name in textures.VULKAN:
            yield textures.ktx2(texture, "zstd" if name == "etc2" else "none")
    yield from (textures.bare_astc(textures.noise(name, 13, 7)) for name in textures.ASTC[::13])


def world_seeds() -> Seeds:
    step = zlib.compress(bytes([255]) * 16384 + bytes(49152))
    done = worlds.section(b"DONE")
    yield worlds.head((1, 1, 1)) + worlds.fill(1, 255, 2) + done
    yield (worlds.head((2, 3, 1), (-32, 0, 64), 1) + worlds.fill(2, 255, 1)
           + worlds.section(b"note", b"skipped") + worlds.fill(4, 0, 0) + done)
    look = (b'{"settings": {"voxel.tile": 4, "u_sea": "#123", "camera.eye": [1, 2, 3], "a": true},'
            b'"shaders": "mine", "tiles": "../art", "materials": ["a.png", "b/c.png"]}')
    yield worlds.head((1, 1, 1)) + worlds.section(b"look", look) + worlds.fill(1, 0, 0) + done
    yield worlds.head((1, 2, 1)) + worlds.section(b"VOXL", step) + worlds.fill(1, 0, 0) + done
    edits = worlds.goto((0, 1, 0)) + worlds.section(b"VOXL", step) + worlds.fill(1, 9, 9) + done
    yield worlds.head((2, 2, 1), version=2) + edits
    yield (worlds.head((2, 2, 1), (32, -48, 0), version=2)
           + worlds.land_section(worlds.Land(1, 2, 7, 9, 1, 1, 0.5)) + edits)
    greys = np.arange(66).reshape(33, 2)
    for source in worlds.Heightmap(greys), worlds.Heightmap(greys, 9, greys[:1] % 2, 2):
        yield worlds.join(worlds.encode_heights(source),
                          worlds.head((2, 2, 2), (-1, -36, -1))[12:] + edits)


def stored_png(depth: int, colour: int, rows: list[bytes], width: int, interlace: int = 0,
               **chunks: bytes) -> bytes:
    """Not compressed, so that a mutation reaches the filters."""
    def chunk(tag: str, data: bytes) -> bytes:
        body = tag.encode() + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    height = len(rows) // (1 + interlace)
    header = struct.pack(">2I5B", width, height, depth, colour, 0, 0, interlace)
    data = zlib.compress(b"".join(bytes([i % 5]) + row for i, row in enumerate(rows)), 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in [
        ("IHDR", header), *chunks.items(), ("IDAT", data[:9]), ("IDAT", data[9:]), ("IEND", b"")])


def image_seeds() -> Seeds:
    noise = random.Random(1).randbytes
    picture = Image.frombytes("RGBA", (5, 3), noise(60))
    exif = Image.Exif()
    exif[0x112] = 6  # turned
    for kind, modes, options in (
            ("PNG", "1 LA P RGBA", {}), ("BMP", "1 P RGB RGBA", {}), ("GIF", "P", {}),
            ("TGA", "L P RGBA", {}), ("TGA", "P RGB", {"rle": True}), ("PPM", "L RGB", {}),
            ("JPEG", "L RGB CMYK", {"optimize": True}), ("JPEG", "RGB", {"progressive": True}),
            ("JPEG", "L", {"optimize": True, "exif": exif})):
        for mode in modes.split():
            file = io.BytesIO()
            (picture.convert("RGB").quantize(4) if mode == "P" else
             picture.convert(mode)).save(file, kind, **options)
            yield file.getvalue()
    yield stored_png(8, 6, [noise(8) for _ in range(5)], 2, tEXt=b"a\0b")
    yield stored_png(16, 2, [noise(12) for _ in range(5)], 2, tRNS=bytes(6))
    yield stored_png(2, 3, [noise(1) for _ in range(5)], 3, PLTE=noise(12), tRNS=noise(2))
    yield stored_png(8, 0, [noise(1), noise(1)], 1, interlace=1)
    yield b"P2\n# plain\n2 2 1000\n0 5 999 1000\n"
    yield b"P6 1 2 65535\n" + noise(12)
    radiance = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X %d\n"
    yield radiance % 2 + noise(8)
    yield radiance % 8 + b"\2\2\0\x08" + b"\x88\x80" * 3 + b"\x08" + noise(8)
    photoshop = b"8BPS" + struct.pack(">H6xH2I2H12x", 1, 4, 1, 2, 8, 3)
    yield photoshop + bytes(2) + noise(8)
    yield photoshop + b"\0\1" + b"\0\2" * 4 + b"\xff\x40" * 4
    yield (b"\x53\x80\xf6\x34" + bytes(84) + b"PICT" + struct.pack(">2H8x", 2, 1)
           + bytes([1, 8, 2, 0xe0, 0, 8, 1, 0x10]) + b"\x81abc\2d")
    yield textures.pvr3(textures.noise("a8", 2, 2))


def heights_seeds() -> Seeds:
    metres = 900 * heights.hill(9) + 200
    for encoding in heights.terrain_rgb, heights.terrarium:
        yield bytes(3) + gltf.image_file(encoding(metres))
    metres[2, 3] = -32768
    for size, kind in (1, "u1"), (2, "<u2"), (2, ">i2"), (4, "<f4"), (4, ">f4"):
        yield bytes([128, size, 0]) + metres.astype(int).astype(kind).tobytes()
        yield bytes([0, 7, 3]) + metres.astype(int).astype(kind).tobytes()
    yield from (bytes(3) + seed for seed in image_seeds() if seed[1:4] == b"PNG" or seed[0] == 80)


def pod_seeds() -> Seeds:
    triangle = pod.mesh(np.eye(3))
    pane = pod.mesh(gltf.SQUARE, gltf.SQUARE_INDICES, uvs=gltf.SQUARE_UVS, normals=[[0, 0, 1]] * 4,
                    tags={tag: pod.planar([[1, 0, 0]] * 4, 14)
                          for tag in (pod.TANGENT, pod.BINORMAL)})
    matrix = np.eye(4).ravel()
    yield pod.build([triangle])
    yield pod.build([pane], textures=["paint.png", "bump.png", "x.png"], materials=[{
        3000: "leaf", 3001: 0, 3002: [0.5], 3004: [1, 0.5, 0], 3005: [1, 1, 1], 3006: [0.2],
        3012: 1, 3013: 2, 3015: 1, 3018: 0x302, 3020: 0x303, 3026: 1}])
    own = 0x53570010
    yield pod.build([pane], textures=["paint.png"], tags={0x53570000: 1}, materials=[{
        3001: 0, own: [0, 1, 0], own + 1: [1, 0, 1, 1, 0.5], own + 2: 1, own + 3: 3,
        own + 4: pod.stored([0, 0, 1, 2, 1] * 5, 17)}])
    yield pod.build([pod.mesh(np.eye(8)[:, :3], tags={
        6001: 4, 6005: 2, 6004: pod.stored([3, 1], 17), pod.INDICES: pod.planar(range(8), 17)})])
    yield pod.build([{**triangle, 6014: pod.stored(np.eye(3, 4), 11), 6020: pod.stored(matrix, 9),
                      pod.POSITION: {9000: 11, 9001: 3, 9002: 8, 9003: 0},
                      pod.COLOUR: {9000: 4, 9001: 1, 9002: 8, 9003: 4},
                      pod.NORMAL: {9000: 8, 9001: 1, 9002: 8, 9003: 2}}], tags={2016: 1})
    yield pod.build([triangle], [
        {5000: 0, 5001: "old", 5003: 2, 5004: [1, 2, 3], 5005: [0, 0.6, 0, 0.8], 5006: [1, 2, 1]},
        {5000: 0, 5012: 7, 5007: [9, 9, 9, 1, 2, 3], 5013: 3, 5008: [0, 0, 0, 1], 5014: 0,
         5009: [1, 1, 1, 0, 0, 0, 1], 5015: 0},
        {5012: 8, 5011: matrix, 5016: 0}], tags={2006: 2})
    yield pod.build(
        [triangle], [{5000: 0, 5003: 2}, {5000: 0, 5007: [0, 0, 5]}, {5000: 0, 5007: [3, 0, 0]}],
        lights=[{7000: 0, 7001: [1, 1, 0], 7002: 2, 7006: [1], own + 32: [2], own + 33: [0.2]}],
        cameras=[{8000: 1, 8001: [1], 8002: [9], 8003: [2], 8004: [0.5], own + 16: [0]}])


def gltf_scenes() -> Iterator[gltf.Gltf]:
    yield full_model("a.png", "b.png")

    g = gltf.Gltf()
    g.node(mesh=g.mesh(g.primitive(np.eye(3), mode=5)), matrix=np.eye(4).ravel().tolist())
    yield g

    g = gltf.Gltf()
    paint = g.texture([[[9, 99, 199, 255]]], {"offset": [0.5, 0], "rotation": 1, "scale": [2, 2]},
                      wrapS=gltf.CLAMP, magFilter=gltf.NEAREST)
    material = g.material(
        paint, name="caf\u00e9", alphaMode="MASK", alphaCutoff=0.3, doubleSided=True,
        normalTexture={**g.texture("a%20b.png"), "scale": 2}, emissiveFactor=[1, 0, 0],
        occlusionTexture={"index": 0, "strength": 0.5},
        extensions=g.extension("KHR_materials_emissive_strength", emissiveStrength=3))
    g.node(mesh=g.mesh(g.square(material=material, NORMAL=[[0, 0, 1]] * 4, COLOR_0=g.accessor(
        [[255, 0, 9, 255]] * 4, "u1", normalized=True))), scale=[1, -2, 1])
    yield g

    g = gltf.Gltf(scene=0, scenes=[{"nodes": [0]}])
    g.node(name="root", children=[1, 2], rotation=[0, 0.6, 0, 0.8], translation=[1, 2, 3],
           extensions=g.light(type="spot", color=[1, 1, 0], intensity=5,
                              spot={"innerConeAngle": 0.1, "outerConeAngle": 0.7}))
    g.node(camera=g.add("cameras", type="perspective",
                        perspective={"yfov": 1, "znear": 0.1, "zfar": 9}))
    sparse = {"count": 1, "indices": {"bufferView": g.view(b"\1"), "componentType": 5121},
              "values": {"bufferView": g.view(bytes(12))}}
    g.node(mesh=g.mesh(g.primitive(g.accessor(gltf.SQUARE, sparse=sparse), mode=6)),
           camera=g.add("cameras", type="orthographic",
                        orthographic={"xmag": 1, "ymag": 1, "znear": 0, "zfar": 9}))
    yield g

    g = gltf.Gltf()
    shape = g.primitive(np.eye(3), targets=[{"POSITION": 0}], NORMAL=0, WEIGHTS_0=np.eye(3, 4),
                        JOINTS_0=g.accessor([[0, 1, 0, 0]] * 3, "u1"), TANGENT=np.eye(3, 4))
    g.node(mesh=g.mesh(shape, weights=[0.5]), skin=g.add(
        "skins", joints=[1, 0], inverseBindMatrices=g.accessor([np.eye(4).ravel()] * 2)))
    g.node(translation=[0, 1, 0])
    yield g

    g = gltf.Gltf()
    shiny = g.texture(b"P6 1 1 255 abc")
    shape = g.primitive(np.eye(3), [0, 1, 2], material=g.material(extensions=g.extension(
        "KHR_materials_pbrSpecularGlossiness", diffuseTexture=shiny,
        specularGlossinessTexture=shiny)))
    shape["extensions"] = g.extension("KHR_draco_mesh_compression", attributes={"POSITION": 0},
                                      bufferView=g.view(struct.pack("<3I", 0, 1, 2) * 3))
    del g.json["accessors"][0]["bufferView"]
    g.node(mesh=g.mesh(shape), extensions=g.extension(
        "EXT_mesh_gpu_instancing", attributes={"SCALE": g.accessor([[1, 2, 3]])}))
    g.json["bufferViews"][-1]["extensions"] = g.extension(
        "EXT_meshopt_compression", buffer=0, byteLength=4, byteStride=12, count=1,
        mode="ATTRIBUTES")
    yield g


def tight(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def gltf_seeds() -> Seeds:
    for g in gltf_scenes():
        for accessor in g.json["accessors"]:
            del accessor["min"], accessor["max"]
        yield g.glb()
        yield tight(g.with_buffer(uri="a.bin")) + b"\0" + g.binary
    yield tight(g.with_buffer(uri=gltf.data_uri(g.binary)))


def fbx_seeds() -> Seeds:
    records: list[tuple] = [
        ("Model", 1, "Model::a", ""), ("NodeAttribute", 2, "", ""), ("Material", 3, "a", ""),
        ("P", "CameraProjectionType", "", "", "U", 1), ("Texture", 4, "", ""),
        ("RelativeFilename", "b"), ("Geometry", 5, "b", ""), ("DeformPercent", 0.5),
        ("C", "OO", 2, 1), ("C", "OP", 4, 3), ("C", "OO", 5, 2)]
    yield b";\n" + "".join(f"{tag}: {json.dumps(rest)[1:-1]}\n" for tag, *rest in records).encode()
    binary = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400)
    for tag, *rest in records:
        fields = b"".join(b"S" + struct.pack("<I", len(x)) + x.encode() if isinstance(x, str) else
                          struct.pack("<cq", b"L", x) if isinstance(x, int) else
                          struct.pack("<cd", b"D", x) for x in rest)
        binary += struct.pack("<3IB", 1, len(rest), len(fields), len(tag)) + tag.encode() + fields
    yield binary


def import_seeds() -> Seeds:
    yield from fbx_seeds()
    obj = (b"mtllib a.mtl b.mtl\no thing\nv 0 0 0 1 0 0\nv 1 .5 0\nv 0 1 \\\n0\nvt 0 1\n"
           b"vn 0 0 nan\nusemtl a\nf 1/1/1 2//1 -1 # done\n")
    mtl = (b"newmtl a\nKd 1 0.5 0\nKe 1\nNs 90\nd 0.5\nTr 0.2\nillum 3\nKa 1\nPr 0.5\n"
           b"map_Kd -s 2 2 -o 0.5 -clamp on \"a b.png\"\nmap_d ab.png\nbump -bm 2 c.png\n"
           b"newmtl b\nmap_Pr -imfchan r d.png\nmap_Pm x.png\nmap_Ns ab.png\nmap_Ke e.png\n")
    yield obj + b"\0" + mtl
    yield b"# Blender\nmtllib a.mtl\0# Blender\n" + mtl


def settings_seeds() -> Seeds:
    yield b"u_sky_top = #1020ff80 # a remark\r\ncamera.zoom=auto\nfill.tile = 1e2\n"
    yield b">set view checker\r\nset camera.eye=1, 2 3\nget view\nget\nopen '~/a\\ b'\n# last"
    yield b"$\nrender\n--size=8x9\n--set\nview=lit\n--ray\n0,0,0,1,0,0\n--region=a=#ff0000"
    yield b"$\n--time\n1.5\n--json\n--\n00-Rock_2K-JPG_NormalDX_top.jpg\nsky/a_negx.png"


def shader_seeds() -> Seeds:
    hints = (b"// Sway.\nuniform FINE float u_a; // Range: [0, 2], default 0.3\n"
             b"uniform vec4 u_b; // color, default #102030\nuniform bool u_c; // toggle\n"
             b"uniform int u_d; // choice a|b c, default b\nuniform vec2 u_a; // range 0..9\n")
    includes = (b'#version 100\r\n#ifdef A\n#else\n#extension B : enable\n#endif\n/* a\n*/\n'
                b'#include "b.glsl" /* c */\0#include <c>\n#line 1\0float u_x;')
    yield b"0:21(5): error: syntax\n\0" + hints
    yield b"warning\nERROR: 0:23: 'x' : undeclared\0" + includes
    yield b"link error: uniform `u_x' differs\0" + includes
    toy = (b'#version 330\n#define N 2\n#if N * 2 > 3 && !defined(A) || (-1 == 0)\n#undef N\n'
           b'#elif GL_X\n#include "b.glsl"\n#else\n#include "none"\n#endif\n'
           b'#iChannel0 "self"\n#iChannel0::WrapMode "Clamp"\nprecision lowp float;\nin vec2 uv;\n'
           b'layout(location = 0) out vec4 c;\n'
           b'uniform sampler2D u_a[2], u_buffer0; // a.png, flip\n'
           b'uniform samplerCube u_b; // image sky/, wrap clamp\nfloat t = iTime * 1.f, u;\n'
           b'void mainImage(out vec4 O, vec2 U) { O = texture(iChannel0, v_texcoord) % 2; }\0i;')
    for padding in range(8):  # the size picks the dialect
        yield b"0:9(1): error: tanh" + b" " * padding + b"\0" + toy


def text_seeds() -> Seeds:
    for encoding in "utf-8-sig utf-16 utf-16-be utf-32".split():
        yield '<svg id="\u00e9\u20ac\U0001f331"/>'.encode(encoding)
    yield from (b"caf\xe9 \x80", b"-12345678901234567890.5e-320", b'{"asset":1}', b"# a\nv 1")
    yield gzip.compress(b"<svg/>" * 9, mtime=0)


def svg_seeds() -> Seeds:
    square = '<svg><rect id="\u00e9" width="9" height="9"/></svg>'
    yield from (square.encode("utf-16"), gzip.compress(square.encode(), mtime=0))


def tiled_seeds() -> Seeds:
    slope = gltf.image_file(np.tri(8, 16)[..., None] * [9, 9, 9, 255])
    drawn = {"id": 1, "objectgroup": tiled.objects("", tiled.polygon((0, 8), (8, 0.1), (8, 8))),
             **tiled.says(solid=True)}
    for packing, chunk in ("csv", 0), ("xml", 0), ("", 2), ("zlib", 0):
        for art, side_file in ((tiled.tileset(8, image="a", margin=0, tiles=[drawn]), slope),
                               ({"firstgid": 1, "source": "a"},
                                tight(tiled.tileset(tiles=[drawn])))):
            whole = tiled.whole_map(
                tiled.tiles("a", [[1, 2], [1 | tiled.DIAGONAL, 3]], packing, chunk),
                tiled.objects("b", tiled.box(1, 2, 9, 9, gid=1, rotation=5, type="solid")),
                tilesets=[art], side=8, size=(2, 3))
            yield from (form + b"\f" + side_file
                        for form in (tight(whole), tiled.tmx(whole).encode()))
    yield (b'<map><objectgroup><object template="a" x="1"/><object template="x"/></objectgroup>'
           b'</map>\f<template><object><polygon points="0,0 9,0 0,9"/></object></template>')
    yield (b'{"layers":[{"type":"objectgroup","objects":[{"template":"a","width":5}]}]}\f'
           b'{"type":"template","object":{"name":"a","width":9,"height":9}}')


def ground_seeds() -> Seeds:
    """Any bytes are an outline; ground.h says how. These are grid points."""
    square, hole = [(0, 0), (90, 0), (90, 90), (0, 90)], [(20, 20), (60, 30), (30, 60)]
    for rings in [square], [square, hole], [[(0, 0), (50, 50), (50, 0), (0, 50), (25, 70)]]:
        yield bytes([0, 0, 4, 6, 128, 0]) + b"".join(
            bytes([8 * (point == ring[-1]), *point]) for ring in rings for point in ring)
    yield from (random.Random(seed).randbytes(60) for seed in range(8))


def art_seeds() -> Seeds:
    """A theme alone, and under a level that has styles."""
    theme = (Path(__file__).parent / "seeds/theme/all").read_bytes().replace(b"\f", b"\0")
    yield b"\0" + theme
    yield (DATA / "version-2-with-themes.sward").read_bytes() + b"\0" + theme


def edits_seeds() -> Seeds:
    """A square that is added, and then brushes that share its corners and cross its edges."""
    square = [(0, 0), (90, 0), (90, 90), (0, 90)]
    for first in 0, 64, 128:
        yield bytes([first, 0, 3, 6, 50, 40]) + b"".join(
            bytes([(16 + 32 * adds) * (point == ring[-1]), *point]) for adds, ring in
            [(1, square), (0, [(0, 0), (90, 90), (45, 60)]), (0, [(60, 0), (99, 9), (90, 40)]),
             (1, [(30, 30), (99, 30), (60, 60)])] for point in ring)


MADE = {"art": art_seeds, "edits": edits_seeds,
        "gltf": gltf_seeds, "ground": ground_seeds, "heights": heights_seeds,
        "image": image_seeds, "import": import_seeds, "pod": pod_seeds,
        "settings": settings_seeds, "shader": shader_seeds, "svg": svg_seeds, "text": text_seeds,
        "texture": texture_seeds, "tiled": tiled_seeds, "world": world_seeds}
BORROWED = {"svg": ["svg/*.svg"], "level": ["version-?.sward", "outlines/[bnp]*.json"],
            "import": ["room.dae"], "settings": ["version-1.settings"]}


def seeds_of(name: str) -> Seeds:
    files = sorted(Path(__file__).parent.glob(f"seeds/{name}/*"))
    files += [file for pattern in BORROWED.get(name, []) for file in sorted(DATA.glob(pattern))]
    yield from (file.read_bytes() for file in files)
    if name in MADE:
        yield from MADE[name]()
