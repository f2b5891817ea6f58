"""Ground is what librsvg paints dark on a white page."""
import io
import json
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from shapely.geometry import Polygon

from support.program import DATA, ProgramTest

SCALE = 5
BLOCK = '<rect x="20" y="60" width="160" height="100" {}/>'
HOLE = '<circle cx="100" cy="110" r="30" {}/>'
BARS = "".join(f'<rect x="{10 + 30 * i}" y="10" width="20" height="{20 + 10 * i}" {more}/>'
               for i, more in enumerate(['id="a.b"', 'class="x y"', 'data-k="en-GB deco"', ""]))


class Painting(ProgramTest):
    def svg(self, body: str) -> Path:
        return self.put("a.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200" '
                                 f'viewBox="0 0 200 200">{body}</svg>')

    def facts(self, file: Path, *words: str) -> dict:
        done = self.sward("info", file, "--json", *words)
        self.said = done.stderr
        return json.loads(done.stdout)

    def check(self, file: Path) -> None:
        png = subprocess.run(["rsvg-convert", "-z", str(SCALE), "-b", "white", "--accept-language",
                              "en", file], check=True, capture_output=True).stdout
        theirs = np.asarray(Image.open(io.BytesIO(png)).convert("L")) < 170
        outlines = self.convert(file, "--set=export.shade=false", *self.small_art())["outlines"]
        drawing = Image.new("1", theirs.shape[::-1])
        for ring in sorted(map(Polygon, outlines), key=lambda ring: -ring.area):
            ImageDraw.Draw(drawing).polygon([(x * SCALE - 0.5, y * SCALE - 0.5) for x, y in
                                             ring.exterior.coords], int(ring.exterior.is_ccw))
        wrong = theirs ^ np.asarray(drawing)  # slivers along the edges are not
        self.assertFalse((wrong[4:, 2:-2] & wrong[:-4, 2:-2] & wrong[2:-2, 4:] & wrong[2:-2, :-4] &
                          wrong[2:-2, 2:-2]).any(), file.read_text())

    def check_all(self, *bodies: str) -> None:
        for body in bodies:
            self.check(self.svg(body))

    def test_the_cases(self) -> None:
        areas = {"child": 2314, "mask-dark": 1200, "mask-stroke": 1200, "mask-region": 1000,
                 "nan-path": 3250, "origin": 1200}
        for file in (DATA / "svg-styles").iterdir():
            self.assertAlmostEqual(self.facts(file)["area"], areas.get(file.stem, 2000), 1, file)
        self.assertEqual(self.facts(DATA / "svg-styles/origin.svg")["bounds"], [140, 0, 160, 60])
        for name in "backdrop-nearly", "thick-stroke", "stroked-room", "white-cave":
            self.check(DATA / "levels" / f"{name}.svg")

    def test_joins_and_caps(self) -> None:
        line = '<path d="M30 150L70 40l30 100h50c40 0 30-70 0-90" fill="none" stroke="#000" {}/>'
        self.check_all(*(line.format(f'stroke-width="24" stroke-linejoin="{join}" '
                                     f'stroke-linecap="{cap}"') for join, cap in
                         (("miter", "butt"), ("round", "square"), ("BEVEL", "round"))),
                       line.format('stroke-width="10%" stroke-miterlimit="2"'),
                       line.format('stroke-width="4mm" transform="matrix(-.9 .2 0 .5 190 20)"'),
                       '<path d="M50 50h100H90" stroke="#000" stroke-width="30" '
                       'stroke-linejoin="round"/>',
                       HOLE.format('fill="none" stroke="#000" stroke-width="50"'),
                       BLOCK.format('stroke="#000" stroke-width="20"'),
                       BLOCK.format('fill="#fff" stroke="#000" stroke-width="20"'))

    def test_a_hairline_stays_a_path_and_a_star_takes_only_fills(self) -> None:
        line = '<path d="M10 20h100" stroke="#000" stroke-width="{}" {}/>'
        for width, more, paths in ((2, "", 1), (8, "", 0), (2, 'transform="scale(4)"', 0),
                                   (2, 'transform="scale(4)" vector-effect="non-scaling-stroke"',
                                    1)):
            self.assertEqual(self.facts(self.svg(line.format(width, more)))["paths"], paths)
        file = self.svg(BLOCK.format('stroke="#000" stroke-width="20"')
                        + HOLE.format('fill="#fff"'))
        self.assertEqual(self.facts(file, "--layer", "*")["area"], 16000)

    def test_white_on_dark_is_a_cave(self) -> None:
        rock = BLOCK.format("")
        self.check_all(*(rock + HOLE.format(f'fill="{white}"') for white in
                         ("White", "#FEFEFE", "rgb(100%, 100%, 100%)", "hsl(9, 0%, 99%)")),
                       rock + HOLE.format('fill="currentColor" color="snow"'),
                       rock + HOLE.format('fill="#fff" opacity=".2"'),
                       rock + '<path d="M0 100H200" stroke="#fff" stroke-width="20"/>',
                       rock + HOLE.format('fill="#fff"') + '<rect x="90" y="100" width="20" '
                       'height="20"/><circle cx="100" cy="90" r="5" fill="#fff"/>',
                       '<rect width="200" height="200"/>' + HOLE.format('fill="#fff"'))
        self.assertEqual(self.facts(self.svg(rock + '<path d="M20 50h50v10H20z" fill="#fff"/>'))
                         ["area"], 16500)
        night = '<rect width="200" height="200" fill="#001030"/>' + BLOCK.format('fill="#fff"')
        self.assertEqual(self.facts(self.svg(night))["area"], 16000)

    def test_selectors_and_the_cascade(self) -> None:
        selectors = (r"#a\.b", ".y.x", "svg > rect", "svg > g > rect", "[data-k]", "[data-k~=deco]",
                     "[data-k|=en]", "[data-k^='en'], [class$=\"y\"]", "[data-k*='DEC' i]",
                     ".x + rect", ".x ~ *", "rect:not(.x):not([id])", "rect:first-child",
                     "rect:last-child", "rect:nth-child(2n + 1)", "rect:nth-last-child(-n+2)",
                     "g rect:nth-of-type(even)", ":root > circle:only-of-type", "rect:hover",
                     "RECT",
                     "rect, !!")
        drawing = f'<g>{BARS}</g><circle cx="50" cy="150" r="20"/><path d="M0 190h9v9H0z"/>'
        self.check_all(*(f"<style>{each}{{display:none}}</style>{drawing}" for each in selectors),
                       *(f"<style>{sheet}</style>{drawing}" for sheet in (
                           "rect{fill:none !important} #a\\.b{fill:#000} .x{fill:#000!IMPORTANT}",
                           "[class]{fill:none} g rect{fill:#000} circle{fill:/* a */NONE}",
                           "g{fill:none} .x{fill:inherit} @media print{circle{fill:none}}")))

    def test_a_property_s_name_has_no_case(self) -> None:
        file = self.svg(HOLE.format('style="FILL:none"') + '<path d="M0 0h9v9H0z"/>')
        self.assertEqual(self.facts(file)["area"], 81)

    def test_clips_and_masks_in_either_units(self) -> None:
        cut = '<g transform="matrix(.9 0 0 .7 9 5)" {}="url(#s)">' + BLOCK.format("") + "</g>"
        masks = ('maskContentUnits="objectBoundingBox"><circle cx=".5" r=".6" fill="#fff"/>',
                 'x=".25" width="50%"><rect width="200" height="200" fill="#fff"/>',
                 '><rect width="200" height="200" fill="#eee"/>' + HOLE.format('fill="#222"'),
                 '><rect width="200" height="200" fill="#fff"/>' + HOLE.format('opacity=".2"'),
                 ">" + HOLE.format('fill="none" stroke="#fff" stroke-width="3"'))
        self.check_all(*(f'<mask id="s" {mask}</mask>' + cut.format("mask") for mask in masks),
                       '<clipPath id="s" clipPathUnits="objectBoundingBox"><circle cx=".5" cy=".5" '
                       'r=".5"/></clipPath>' + cut.format("clip-path"))

    def test_switch_and_languages(self) -> None:
        self.check_all("<switch>" + HOLE.format('systemLanguage="fr,en"') +
                       BLOCK.format("") + "</switch>")
        file = self.svg('<path d="M0 0h9v9H0z" systemLanguage="en-GB"/>' +
                        BLOCK.format('systemLanguage="fr"'))
        self.assertEqual(self.facts(file)["area"], 81)

    def test_transform_origins(self) -> None:
        """librsvg has none, so these are worked out from the specification."""
        for style, bounds in (("transform-origin:center", [20, 40, 180, 140]),
                              ("transform-origin:bottom center;transform-box:fill-box",
                               [20, 160, 180, 260]),
                              ("transform-origin:25% 10px", [-80, -140, 80, -40]),
                              ("transform-box:fill-box", [-140, -40, 20, 60])):
            file = self.svg(BLOCK.format(f'style="transform:Rotate(.5turn);{style}"'))
            self.assertEqual(self.facts(file)["bounds"], bounds, style)

    def test_a_path_is_kept_up_to_its_first_error(self) -> None:
        for shape in '<path d="M0 0h40v40L9"/>', '<polygon points="0,0 40,0 40,40 9"/>':
            self.assertEqual(self.facts(self.svg(shape))["area"], 800)
            self.assertRegex(self.said, r"as far as an error: 1; the first is at 1:\d+: bad '")
        self.assertRegex(self.sward("info", self.svg('<path d="x"/>'), status=1).stderr,
                         r"a.svg:1:\d+: bad 'd' in <path>: expected M")
