"""A new user's slips and first files: each gets an answer that says what to do next."""
import json

import numpy as np

from support.program import ProgramTest

HILL = '<path d="M10 90L50 50L90 90z"/>'
SUN = '<circle cx="80" cy="15" r="9"/>'
PAGE = '<rect width="100" height="100"/>'


def drawing(**layers: str) -> str:
    groups = "".join(f'<g inkscape:label="{name}">{body}</g>' for name, body in layers.items())
    return f'<svg viewBox="0 0 100 100" xmlns:inkscape="i">{groups}</svg>'


class Slips(ProgramTest):
    def test_each_slip_is_named(self) -> None:
        self.put("a.svg", drawing(Hill=HILL))
        self.put("a.blend", "BLENDER-v304")
        self.put("out/keep", "")
        for words, status, said in [
                ("covnert a.svg b.glb", 2, "(did you mean convert?)"),
                ("Settings", 2, "(did you mean settings?)"),
                ("export a.svg b.glb", 2, "`sward convert IN OUT`"),
                ("--gras a.png", 2, "(did you mean --grass?)"),
                ("-scene voxel", 2, "(did you mean --scene?)"),
                ("--border.width=3", 2, "--set border.width=3\n"),
                ("--u_sway 3", 2, "--set u_sway=VALUE\n"),
                ("--set border_widht=3", 2, "(did you mean border.width?)"),
                ("--set u_swya=1", 2, "(did you mean u_sway?)"),
                ("--set gravity=1", 2, "no setting 'gravity'; "),
                ("--set " + "x" * 99 + "=1", 2, "xx'; "),
                ("convert b.glb a.svg", 2, "the input comes first"),
                ("convert a.svg -o b.glb", 2, "IN OUT, with no -o"),
                ("convert a.svg out/", 2, "this is a folder"),
                ("convert a.svg b.png", 1, "`sward render` draws a level"),
                ("convert a.svg gone/b.sward", 1, "there is no folder gone\n"),
                ("convert a.blend b.glb", 1, "a texture or a shader, but the file is a .blend"),
                ("info a.blend", 1, "a texture or a shader, but the file is a .blend")]:
            with self.subTest(words):
                self.assertIn(said, self.sward(*words.split(), status=status).stderr)
        self.assertFalse(list(self.folder.glob("b.*")))

    def test_help_is_a_word_too(self) -> None:
        self.assertEqual(self.sward("help", "convert").stdout, self.sward("--help").stdout)

    def test_a_file_may_be_named_nearly_as_a_command(self) -> None:
        self.put("bunch", "")
        self.assertIn("bunch: byte 0", self.sward("bunch", status=1).stderr)


class FirstFiles(ProgramTest):
    def ground_layers(self, text: str, *words: str) -> list[str]:
        self.put("a.svg", text)
        return json.loads(self.sward("info", "a.svg", "--json", *words).stdout)["ground_layers"]

    def test_a_background_layer_is_ground_only_if_asked_for_or_alone(self) -> None:
        both = drawing(Background=PAGE + SUN, SkyIsland=HILL)
        self.assertEqual(self.ground_layers(both), ["SkyIsland"])
        self.assertIn("skipped as scenery: 'Background'", self.sward("info", "a.svg").stderr)
        self.assertEqual(self.ground_layers(both, "--layer=*"), ["Background", "SkyIsland"])
        self.assertEqual(self.ground_layers(both, "--layer=Background"), ["Background"])
        self.assertEqual(self.ground_layers(drawing(Paper=PAGE, Background=HILL)), ["Background"])

    def test_a_survey_in_metres_can_be_stretched(self) -> None:
        steps = np.add.outer(np.arange(9), np.arange(8)).astype(np.uint16)
        self.put("survey.png", 900 + steps * 20)
        self.put("full.png", steps * 4369)
        self.put("level.png", steps * 0 + 900)
        for name, is_faint in ("survey", True), ("full", False), ("level", False):
            said = self.sward("convert", name + ".png", name + ".swvox").stderr
            self.assertEqual("heightmap.stretch" in said, is_faint)
        for name, like in ("survey", "full"), ("level", "level"):
            done = self.sward("convert", name + ".png", "b.swvox", "--set=heightmap.stretch=true")
            self.assertEqual(done.stderr, "")
            self.assertEqual((self.folder / "b.swvox").read_bytes(),
                             (self.folder / f"{like}.swvox").read_bytes())
