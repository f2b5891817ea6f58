"""What drawing programs and Tiled write, where a picture cannot be the judge."""
import json
from typing import Any

from support.program import ProgramTest

BLOCK = '<rect x="10" y="10" width="40" height="20"/>'


class LevelTest(ProgramTest):
    def check(self, file: Any, area: float, bounds: list, notice: str = "") -> None:
        done = self.sward("info", file, "--json")
        facts = json.loads(done.stdout)
        self.assertAlmostEqual(facts["area"], area, 6)
        self.assertEqual([round(value, 6) for value in facts["bounds"]], bounds)
        self.assertIn(notice, done.stderr)


class Svg(LevelTest):
    def svg(self, body: str, root: str = 'viewBox="0 0 100 100"') -> Any:
        return self.put("a.svg", f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>')

    def test_with_no_view_box_lengths_are_in_pixels(self) -> None:
        body = '<rect x="1in" y="50%" width="25.4mm" height="10%"/>'
        self.check(self.svg(body, 'width="5in" height="150pt"'), 96 * 20, [96, 100, 192, 120])
        for root in "", 'width="100%" height="50%"':
            self.check(self.svg('<rect width="100%" height="100%"/>' + BLOCK, root), 800,
                       [10, 10, 50, 30])
            self.assertIn("bad 'y' in <rect>: a percentage needs a viewBox",
                          self.sward("info", self.svg(body, root), status=1).stderr)

    def test_a_switch_takes_its_first_drawing(self) -> None:
        self.check(self.svg(f'<switch><title>a</title>{BLOCK}<circle r="5"/></switch>'), 800,
                   [10, 10, 50, 30])

    def test_a_clip_path_is_the_union_of_its_shapes(self) -> None:
        clip = '<clipPath id="c"><path d="M0 0h20v20H0z"/><path d="M15 15v20h10V15z"/></clipPath>'
        self.check(self.svg(f'{clip}<g clip-path="url(#c)">{BLOCK}<circle cx="70" r="5"/>'
                            '<path d="M60 60h30" stroke="red"/></g>'), 225, [10, 10, 25, 30])

    def test_a_stencil_inherits_from_where_it_stands(self) -> None:
        frame = '<path d="M10 10h40v20H10zM20 15h10v10H20z"/>'
        self.check(self.svg(f'<clipPath id="c">{frame}</clipPath><g clip-path="url(#c)">{BLOCK}'
                            '</g>', 'style="clip-rule:evenodd"'), 700, [10, 10, 50, 30])
        self.check(self.svg('<defs fill="white"><mask id="m"><path d="M0 0h20v20H0z"/></mask>'
                            f'</defs><g mask="url(#m)">{BLOCK}</g>'), 100, [10, 10, 20, 20])

    def test_an_id_that_is_repeated_means_the_first(self) -> None:
        clips = "".join(f'<clipPath id="c"><path d="M0 0h{side}v99H0z"/></clipPath>'
                        for side in (20, 30, 40))
        self.check(self.svg(f'{clips}<g clip-path="url(#c)">{BLOCK}</g>'), 200, [10, 10, 20, 30])

    def test_a_backdrop_that_is_clipped_to_a_shape_is_ground(self) -> None:
        self.check(self.svg(f'<clipPath id="c">{BLOCK}</clipPath><path d="M0 90h10v10H0z"/>'
                            '<rect width="100" height="100" clip-path="url(#c)"/>'), 900,
                   [0, 10, 50, 100])

    def test_a_frame_does_not_cut_what_overhangs_the_page(self) -> None:
        self.check(self.svg('<clipPath id="c"><rect width="100" height="100"/></clipPath>'
                            '<path d="M-20 90h200v30H-20z" clip-path="url(#c)"/>'), 6000,
                   [-20, 90, 180, 120])

    def test_clipping_keeps_the_curves_that_it_does_not_cut(self) -> None:
        self.sward("convert", self.svg(f'<clipPath id="c">{BLOCK}</clipPath><path d="M20 50V20c0-5'
                                       ' 10-5 10 0v30z" clip-path="url(#c)"/>'), "a.sward")
        ring, = json.loads((self.folder / "a.sward").read_text())["shapes"][0]["rings"]
        self.assertEqual(len(ring), 4)
        self.assertEqual([node["out"] for node in ring if "out" in node], [[0, -5]])

    def test_a_stencil_that_cannot_be_followed_is_reported(self) -> None:
        for stencil in '<mask id="m"><image width="9" height="9"/></mask>', "":
            self.check(self.svg(f'{stencil}<g mask="url(#m)">{BLOCK}</g>'), 800, [10, 10, 50, 30],
                       "ignored clip paths and masks that are not plain shapes: 1")

    def test_a_clip_path_within_itself_is_refused(self) -> None:
        file = self.svg(f'<clipPath id="c"><g clip-path="url(#c)">{BLOCK}</g></clipPath>'
                        f'<g clip-path="url(#c)">{BLOCK}</g>')
        self.assertIn("refers to itself", self.sward("info", file, status=1).stderr)


TX = """<?xml version="1.0" encoding="UTF-8"?>
<template><object name="ramp" rotation="90"><polygon points="0,0 40,0 0,20"/></object></template>"""
TJ = {"type": "template", "object": {"name": "coin", "width": 10, "height": 10}}
INSTANCES = [{"template": "../Pièces/a ramp.tx", "x": 100, "y": 0},
             {"template": "../Pièces/a ramp.tx", "x": 200, "y": 0, "rotation": 0},
             {"template": "../Pièces/coin.tj", "x": 900, "y": 0},
             {"template": "../Pièces/coin.tj", "x": 0, "y": 0, "name": "block", "width": 30}]


class Tiled(LevelTest):
    def maps(self, objects: list[dict]) -> list[Any]:
        """In both forms: an infinite map, with the objects two groups down and 1000,-50 along."""
        tags = "".join("<object " + " ".join(f'{key}="{value}"' for key, value in each.items()) +
                       "/>" for each in objects)
        tmx = f"""<map orientation="orthogonal" infinite="1"><tileset firstgid="1" source="a.tsx"/>
<layer name="Tiles"><data encoding="csv"><chunk x="-16" y="0">1,0</chunk></data></layer>
<group offsetx="990"><group offsety="-50"><objectgroup offsetx="10" parallaxx="0.5">
{tags}</objectgroup></group></group></map>"""
        tmj = {"orientation": "orthogonal", "infinite": True, "layers": [
            {"type": "tilelayer", "startx": -16, "chunks": [{"x": -16, "y": 0, "data": [1, 0]}]},
            {"type": "group", "offsetx": 990, "layers": [
                {"type": "group", "offsety": -50, "layers": [
                    {"type": "objectgroup", "offsetx": 10, "objects": objects}]}]}]}
        return [self.put("maps/a.tmx", tmx), self.put("maps/a.tmj", tmj)]

    def test_instances_follow_their_templates(self) -> None:
        self.put("Pièces/a ramp.tx", TX.encode("utf-16"))
        self.put("Pièces/coin.tj", TJ)
        for file in self.maps(INSTANCES):
            self.check(file, 400 + 400 + 300, [1000, -50, 1240, -10], "triggers and the like: 1")

    def test_an_instance_may_have_its_own_outline(self) -> None:
        self.put("Pièces/a ramp.tx", TX)
        square = [{"x": x, "y": y} for x, y in ((0, 0), (8, 0), (8, 8), (0, 8))]
        tmx, tmj = self.maps([{**INSTANCES[0], "polygon": square}])
        self.put("maps/a.tmx", tmx.read_text().replace(
            f' polygon="{square}"/>', '><polygon points="0,0 8,0 8,8 0,8"/></object>'))
        for file in tmx, tmj:
            self.check(file, 64, [1092, -50, 1100, -42])

    def test_a_template_is_an_input(self) -> None:
        template = self.put("maps/block.json", TJ)
        before = template.read_bytes()
        for file in self.maps([{"template": "block.json", "name": "block"}]):
            self.assertIn("it is an input", self.sward("convert", file, template, status=1).stderr)
        self.assertEqual(template.read_bytes(), before)

    def test_a_missing_template_is_named(self) -> None:
        for file in self.maps([INSTANCES[0], {"x": 0, "y": 0, "width": 5, "height": 4}]):
            self.check(file, 20, [1000, -50, 1005, -46], "not found: '../Pièces/a ramp.tx'")
        for file in self.maps(INSTANCES[:1]):
            self.assertIn("no ground, and these templates were not found: '../Pièces/a ramp.tx'",
                          self.sward("info", file, status=1).stderr)

    def test_a_bad_template_is_named_with_its_place(self) -> None:
        for content, cause in ((TX.replace("40", "x"), "2:45: bad 'points'"),
                               ("<map/>", "1:1: there is no <object>"),
                               ("{}", "1:1: there is no 'object'"), ("", "the file is empty")):
            self.put("Pièces/a ramp.tx", content)
            for file in self.maps(INSTANCES[:1]):
                self.assertRegex(self.sward("info", file, status=1).stderr,
                                 rf"a\.tm.:\d+:\d+: in the template '.*a ramp.tx' at .*{cause}")
