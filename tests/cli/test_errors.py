"""Bad files and bad usage: what is said, the exit status, and that nothing is lost."""
import resource

import numpy as np

from support.program import DATA, ProgramTest

LEVEL = DATA / "outlines" / "square.json"
NOISE = np.random.default_rng(1).integers(0, 256, (40, 50, 3))


class BadFiles(ProgramTest):
    def refused(self, pattern: str, *words: object) -> None:
        done = self.sward(*words, status=1)
        self.assertRegex(done.stderr, pattern)
        self.assertEqual(done.stdout, "")
        self.assertFalse(list(self.folder.glob("out.*")))

    def test_every_command_names_file_place_and_cause(self) -> None:
        self.put("empty.svg", "")
        self.put("cut.svg", '<svg>\n<path d="M0 0')
        self.put("cut.json", "[[[0,0],\n[1,")
        self.put("notes.txt", "Dear reader")
        (self.folder / "folder").mkdir()
        for name, pattern in {"gone.svg": "gone.svg: cannot open: No such file",
                              "empty.svg": "empty.svg: byte 0: .* empty",
                              "cut.svg": "cut.svg:2:1: the file ends early",
                              "cut.json": "cut.json:2:4: the file ends early",
                              "notes.txt": "notes.txt: byte 0: expected a level",
                              "folder": "folder: cannot read: Is a directory"}.items():
            for words in ([name], ["render", name, "-o", "out.png"], ["info", name],
                          ["convert", name, "out.json"]):
                with self.subTest(words):
                    self.refused(pattern, *words)

    def test_half_an_image_is_refused_in_every_format(self) -> None:
        for kind in "png", "jpg", "bmp", "tga", "gif", "ppm":
            with self.subTest(kind):
                whole = self.put("whole." + kind, NOISE)
                self.assertIn("width: 50\nheight: 40", self.sward("info", whole).stdout)
                data = whole.read_bytes()[:whole.stat().st_size // 2]
                self.put("cut", data)
                pattern = f"cut: byte {len(data)}: the .* file ends early"
                self.refused(pattern, "render", "cut", "-o", "out.png")
                self.refused(pattern, "render", "--grass", "cut", "-o", "out.png")

    def test_a_file_of_the_wrong_kind(self) -> None:
        self.put("hill.png", NOISE)
        self.refused("hill.png: byte 0: expected a level.* PNG", "convert", "hill.png", "out.json")
        self.refused("expected a level", "render", DATA / "version-1.swvox", "--scene=terrain",
                     "-o", "out.png")
        self.refused("expected an image.* JSON", "render", LEVEL, "--scene=voxel", "-o", "out.png")
        self.refused("square.json: byte 0: expected an image", "--fill", LEVEL)

    def test_bad_tiles_and_material_maps(self) -> None:
        self.put("hill.png", NOISE)
        self.put("tiles/notes.txt", "no images")
        self.refused("tiles: expected images", "render", "--tiles", "tiles", "-o", "out.png")
        self.put("tiles/a.png", "")
        self.refused("a.png: byte 0: .* empty", "render", "--tiles", "tiles", "-o", "out.png")
        materials = np.zeros((40, 50))
        materials[7, 3] = 16
        self.put("map.png", materials)
        self.refused("map.png: pixel 3,7: grey level 16", "render", "hill.png", "--material-map",
                     "map.png", "-o", "out.png")


class Usage(ProgramTest):
    def test_bad_usage_exits_2(self) -> None:
        for words, said in {"--nope": "--nope", "--size 0x5": "0x5", "--size": "--size needs",
                            "--es 4": "--es", "--frames 0": "--frames", "--scene sky": "'sky'",
                            "--set view": "NAME=VALUE", "--set wiew=uv": "'wiew'",
                            "--set view=nice": "lit|albedo", "render": "-o OUT.png",
                            "render -o a.jpg": "a.jpg", "convert a.svg": "usage",
                            "convert a.svg a.xyz": "a.xyz", "rendr a.svg": "'rendr'"}.items():
            with self.subTest(words):
                self.assertIn(said, self.sward(*words.split(), status=2).stderr)


class NothingIsLost(ProgramTest):
    def test_an_output_never_replaces_an_input(self) -> None:
        level, image = self.put("level.json", LEVEL.read_text()), self.put("a.png", NOISE)
        (self.folder / "link.json").symlink_to(level)
        before = level.read_bytes(), image.read_bytes()
        for words in ("convert level.json ./level.json", "convert level.json link.json",
                      "render a.png -o a.png", "render --grass a.png -o a.png",
                      "render --tiles . -o a.png", "render level.json --tiles . -o a.png"):
            self.assertIn("is an input", self.sward(*words.split(), "--size=8x8", status=1).stderr)
        self.assertEqual((level.read_bytes(), image.read_bytes()), before)

    def test_a_failed_write_leaves_the_old_file_and_no_litter(self) -> None:
        old = self.put("mesh.json", "old")
        done = self.sward("convert", LEVEL, "mesh.json", status=1,
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        self.assertIn("mesh-soil.png: cannot write", done.stderr)
        self.assertEqual((list(self.folder.iterdir()), old.read_text()), ([old], "old"))
