"""Inputs with many of one thing. Each function takes the count, and gives files by name; the first
is the one to open."""
import json
import math
from typing import Any, Callable, Iterator, Union

import numpy as np

from support import pod, tiled, worlds
from support.gltf import SQUARE, SQUARE_UVS, Gltf, data_uri, image_file
from support.program import ROOT

Files = dict[str, Union[str, bytes]]
TEXEL = image_file([[[200, 100, 50]]])
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"


def grid(count: int) -> Iterator[tuple[int, int, int]]:
    """A number and a place for each."""
    side = math.isqrt(count) + 1
    return ((i, 20 * (i % side), 20 * (i // side)) for i in range(count))


def each(count: int, form: str) -> str:
    return "".join(form.format(i=i, x=x, y=y, next=i + 1) + "\n" for i, x, y in grid(count))


def rect(more: str = "") -> str:
    return '<rect x="{x}" y="{y}" width="9" height="9" ' + more + "/>"


def svg(body: str) -> Files:
    return {"a.svg": f'<svg xmlns="http://www.w3.org/2000/svg">\n{body}</svg>'}


def svg_elements(count: int) -> Files:
    return svg(each(count, rect()))


def svg_layers(count: int) -> Files:
    return svg(each(count, '<g id="layer{i}" data-name="ground {i}">' + rect() + "</g>"))


def svg_classes(count: int) -> Files:
    rules = each(count, ".c{i}{{fill:red}} #r{i}{{opacity:1}} g .c{i}.all{{fill:blue}}")
    shapes = each(count, rect('id="r{i}" class="all c{i}"'))
    return svg(f"<style>{rules}</style><g>{shapes}</g>")


def svg_uses(count: int) -> Files:
    return svg("<defs>" + each(count, rect('id="r{i}"')) + "</defs>"
               + each(count, '<use href="#r{i}"/>'))


def svg_curves(count: int) -> Files:
    return svg('<path d="' + each(count, "M{x} {y}c9 0 9 9 0 9z") + '"/>')


def tmx_objects(count: int) -> Files:
    objects = each(count, '<object x="{x}" y="{y}"><polygon points="0,0 9,0 0,9"/></object>')
    return {"a.tmx": f'<map><objectgroup name="ground">{objects}</objectgroup></map>'}


def tile_caves(count: int) -> Files:
    """Caves a few cells across, with a slope at the foot of each step."""
    side = math.isqrt(count)
    noise = np.random.default_rng(1).random((side + 4, side + 4))
    solid = sum(noise[y:y + side, x:x + side] for y in range(5) for x in range(5)) > 12.5
    slopes = ~solid & np.roll(solid, -1, 0) & np.roll(solid, -1, 1)
    slope = {"id": 1, "objectgroup": tiled.objects("", tiled.polygon((0, 16), (16, 0), (16, 16)))}
    return {"a.tmx": tiled.tmx(tiled.whole_map(tiled.tiles("Ground", solid + 2 * slopes),
                                               tilesets=[tiled.tileset(tiles=[slope])]))}


def tiled_json_layers(count: int) -> Files:
    layers = [{"type": "objectgroup", "name": f"ground {i}",
               "objects": [{"x": x, "y": y, "width": 9, "height": 9}]} for i, x, y in grid(count)]
    return {"a.tmj": json.dumps({"type": "map", "layers": layers})}


def rings(count: int) -> Files:
    return {"a.json": json.dumps([[[x, y], [x + 9, y], [x, y + 9]] for _, x, y in grid(count)])}


def nested_rings(count: int) -> Files:
    return {"a.json": json.dumps([[[-r, -r], [r, -r], [r, r], [-r, r]]
                                  for r in range(50, 50 * count + 1, 50)])}


def narrow_gaps(count: int) -> Files:
    """Blocks in a row, and bars side by side, for a border that is wider than the whole."""
    return level(settings={"border.width": 40 * count}, shapes=[{"rings": [
        [[x, y], [x + 8, y], [x + 8, y + height], [x, y + height]]
        for x in range(0, 10 * count, 10) for y, height in ((0, 8), (10, 8000))]}])


def stacked_rings(count: int) -> Files:
    """Copies in one place."""
    return svg('<path d="M0 0L90 9L9 90z"/>' * count)


def hatching(count: int) -> Files:
    """Each strip lies in all the others' boxes. One more ring crosses the first."""
    far = 20 * count
    strips = [[[x, 0], [x + 9, 0], [x + far + 9, far], [x + far, far]] for x in range(0, far, 20)]
    return {"a.json": json.dumps([*strips, [[-5, -5], [6, 2], [-5, 5]]])}


def level(**members: Any) -> Files:
    return {"a.sward": json.dumps({"format": "sward", "version": 1, **members})}


def level_paths(count: int) -> Files:
    return level(shapes=[{"path": [[x, y], [x + 9, y]]} for _, x, y in grid(count)])


def level_settings(count: int) -> Files:
    return level(settings={f"game.key{i}": i for i in range(count)},
                 shapes=[{"rings": [[[0, 0], [9, 0], [0, 9]]]}])


def gltf_nodes(count: int) -> Files:
    g = Gltf()
    mesh = g.mesh(g.square())
    for i, x, y in grid(count):
        g.node(name=f"n{i}", mesh=mesh, translation=[x, y, 0])
    return {"a.glb": g.glb()}


def gltf_chain(count: int) -> Files:
    g = Gltf()
    mesh = g.mesh(g.square())
    for i in range(count):
        g.node(mesh=mesh, translation=[1, 0, 0], children=[i + 1])
    g.node()
    return {"a.glb": g.glb()}


def gltf_of(count: int, material: Callable[[Gltf, int], int]) -> Files:
    g = Gltf()
    square = g.square()
    for i, x, y in grid(count):
        g.node(mesh=g.mesh({**square, "material": material(g, i)}), translation=[x, y, 0])
    return {"a.glb": g.glb()}


def gltf_materials(count: int) -> Files:
    return gltf_of(count, lambda g, _: g.material(name="same"))


def gltf_images(count: int) -> Files:
    return gltf_of(count, lambda g, _: g.material(g.texture(data_uri(TEXEL))))


def obj_faces(count: int) -> Files:
    return {"a.obj": each(count, "v {x} {y} 0\nv {x} {y} 1\nv {x}.5 {y} 0\nf -1 -2 -3")}


def obj_objects(count: int) -> Files:
    return {"a.obj": TRIANGLE + each(count, "o part{i}\nf 1 2 3")}


def obj_materials(count: int) -> Files:
    return {"a.obj": "mtllib a.mtl\n" + TRIANGLE + each(count, "usemtl m{i}\nf 1 2 3"),
            "a.mtl": each(count, "newmtl m{i}\nKd 1 0 0")}


def obj_missing_textures(count: int) -> Files:
    return {**obj_materials(count), "a.mtl": each(count, "newmtl m{i}\nmap_Kd gone{i}.png")}


def obj_textures(count: int) -> Files:
    """Named in another letter case than their files, and with another extension."""
    return {**obj_materials(count), "a.mtl": each(count, "newmtl m{i}\nmap_Kd T{i}.tif"),
            **{f"t{i}.png": TEXEL for i in range(count)}}


def collada(nodes: str, before: str = "", name: str = "mesh") -> Files:
    return {"a.dae": f"""{before}<COLLADA version="1.4.1"><library_geometries>
<geometry id="g" name="{name}"><mesh><source id="p">
<float_array id="f" count="9">0 0 0 1 0 0 0 1 0</float_array><technique_common>
<accessor source="#f" count="3" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s">{nodes}</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>"""}


def collada_nodes(count: int) -> Files:
    return collada(each(count, '<node id="n{i}"><translate>{x} {y} 0</translate>'
                               '<instance_geometry url="#g"/></node>'))


def pod_meshes(count: int) -> Files:
    mesh = pod.mesh(SQUARE, [0, 1, 2], uvs=SQUARE_UVS)
    return {"a.pod": pod.build([mesh] * count, materials=[{3000: f"m{i}"} for i in range(count)])}


def settings_lines(count: int) -> Files:
    return {**rings(1), "a.settings": each(count, "border.width={next}")}


def heightmap(count: int) -> Files:
    side = math.isqrt(count) + 1
    x, y = np.indices((side, side))
    return {"a.png": image_file(128 + 50 * np.sin(x / 9) + 50 * np.sin(y / 13))}


def world_chunks(count: int) -> Files:
    """A row of balls."""
    ball = worlds.ball((16, 16, 16), 9, (1, 1, 1))
    row = worlds.World(np.tile(ball.density, (count, 1, 1)), np.tile(ball.material, (count, 1, 1)))
    return {"a.swvox": worlds.encode(row)}


def shader_includes(count: int) -> Files:
    """Each is a page of comments, so that the time is not the compiler's."""
    pages = {f"shaders/part{i}.glsl": "// a line of it\n" * 200 for i in range(count)}
    main = each(count, '#include "part{i}.glsl"') + (ROOT / "shaders/terrain/sky.glsl").read_text()
    return {**rings(1), "shaders/terrain/sky.glsl": main, **pages}
