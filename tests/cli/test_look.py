"""A document keeps its look, opens without its images, and keeps others' files out of exports."""
import json
import shutil
from typing import Any

import numpy as np

from support.desktop import flat_shader
from support.program import ProgramTest, sets
from support.worlds import ball, read_look, write_world

SIZE = "96x64"
RED, GREEN, BLUE = (220, 30, 30), (30, 220, 30), (30, 30, 220)
ALBEDO = "--set=view=albedo"


def flat(colour: tuple[int, int, int], width: int = 16) -> np.ndarray:
    return np.full((16, width, 3), colour)


class Documents(ProgramTest):
    def level(self, name: str, fill: str, **more: Any) -> str:
        strip = self.put(name, "").with_name("strip.png")
        self.put(str(strip), flat(GREEN, 64))
        self.put(name, {"format": "sward", "version": 1, "settings": {"border.width": 4},
                        "styles": [{"name": "default", "fill": fill, "grass": strip.name}],
                        "shapes": [{"rings": [[[0, 0], [160, 0], [160, 90], [0, 90]]]}], **more})
        return name

    def world(self, name: str, tiles: str) -> str:
        """A ball of material 1, of three."""
        for tile, colour in ("a", RED), ("b", GREEN), ("c", BLUE):
            self.put(f"{tiles}/{tile}.png", flat(colour))
        world = ball((16, 16, 16), 13, (1, 1, 1))
        world.material[...] = 1
        write_world(self.folder / "ball.swvox", world)
        (self.folder / name).parent.mkdir(exist_ok=True, parents=True)
        self.sward("convert", "ball.swvox", name, "--tiles", tiles)
        return name

    def middle(self, *words: Any) -> tuple[tuple[int, ...], str]:
        done = self.sward("render", *words, ALBEDO, "--size", SIZE, "-o", "out.png")
        return tuple(self.picture("out.png")[32, 48, :3]), done.stderr

    def stored(self, name: str) -> dict:
        return json.loads((self.folder / name).read_text())


class Look(Documents):
    def check_reopens_elsewhere(self, name: str, lines: list[str], *words: Any) -> None:
        self.console([*lines, f"save game/{name}", "screenshot seen.png"], *words, size=SIZE)
        shutil.move(self.folder / "game", self.folder / "another machine")
        np.testing.assert_array_equal(self.render(f"another machine/{name}", size=SIZE),
                                      self.picture("seen.png"))
        self.assertEqual(list(self.folder.rglob("*unsaved*")), [])

    def test_a_level_alone_shows_what_was_saved(self) -> None:
        self.put("cave.json", [[[0, 0], [160, 0], [160, 90], [0, 90]]])
        self.put("game/art/fill.png", np.arange(16 * 16 * 3).reshape(16, 16, 3))
        self.put("game/art/grass.png", flat(GREEN, 64))
        self.put("game/mine/lib/dither.glsl", "#define dither(c) ((c).bgr)\n")
        self.put("my.settings", "fill.tile = 300\n")
        self.check_reopens_elsewhere(
            "a.sward", ["set u_sky_top #ff2030", "set filter nearest", "set camera.zoom 0.4",
                        "set camera.center 10,-20"],
            "cave.json", "--fill", self.folder / "game/art/fill.png", "--grass=game/art/grass.png",
            "--shaders=game/mine", "--settings=my.settings", "--set=border.width=20")
        saved = self.stored("another machine/a.sward")
        self.assertEqual((saved["version"], saved["shaders"], saved["styles"][0]["fill"]),
                         (2, "mine", "art/fill.png"))

    def test_a_world_alone_shows_what_was_saved(self) -> None:
        self.put("hill.png", 40 + 4 * np.indices((24, 24)).sum(axis=0))
        for seed in range(3):
            self.put(f"game/tiles/{seed}.png",
                     np.random.default_rng(seed).integers(0, 255, (16, 16, 3)))
        self.check_reopens_elsewhere(
            "a.swvox", ["set voxel.tile 40", "set sun.azimuth 20", "set sun.elevation 60",
                        "set u_sky_top #ff2030", "set camera.eye 70,50,-20", "set camera.fov 60"],
            "hill.png", "--tiles=game/tiles")

    def test_the_document_lies_between_the_defaults_and_the_command_line(self) -> None:
        self.level("a.sward", "strip.png")
        self.world("a.swvox", "tiles")
        for name, sky in ("a.sward", "u_sky_top"), ("a.swvox", "u_zenith"):
            self.put("my.settings", f"{sky} = #000002\n")
            self.console([f"set {sky} #000001", f"save {name}"], name)
            for words, value in (([], 1), (["--settings=my.settings"], 2),
                                 ([f"--set={sky}=#000003", "--settings=my.settings"], 3)):
                self.assertEqual(self.console([f"get {sky}"], name, *words).stdout,
                                 f"{sky} = #00000{value}\n")
        self.put("others/only.png", flat(BLUE))
        self.assertEqual(self.middle("a.swvox", "--tiles=others")[0], BLUE)
        self.level("b.sward", "strip.png", version=2, shaders="own")
        for folder, colour in ("own", RED), ("given", BLUE):
            self.put(f"{folder}/terrain/sky.glsl", flat_shader(*colour))
        for words, colour in ([], RED), (["--shaders=given"], BLUE):
            picture = self.render("b.sward", "--set=camera.zoom=0.1", *words, size=SIZE)
            self.assertEqual(tuple(picture[0, 0, :3]), colour)

    def test_one_document_s_look_does_not_stain_the_next(self) -> None:
        self.level("a.sward", "strip.png")
        self.level("b.sward", "strip.png")
        done = self.console(["get u_sky_top", "set u_sky_top #000001", "save a.sward",
                             "open b.sward", "get u_sky_top", "open a.sward", "get u_sky_top"],
                            "a.sward")
        stock, _, other, own = done.stdout.splitlines()
        self.assertEqual((other, own), (stock, "u_sky_top = #000001"))

    def test_the_look_is_unsaved_work_and_the_camera_is_not(self) -> None:
        self.put("red.png", flat(RED))
        for name, camera, changes in (
                (self.level("a.sward", "strip.png"), "camera.zoom 3",
                 ["set u_sky_top #000001", "image fill red.png"]),
                (self.world("a.swvox", "tiles"), "camera.eye 9,90,9", ["set sun.azimuth 5"])):
            self.assertNotIn("unsaved", self.console([f"set {camera}", "set view uv"], name).stderr)
            for change in changes:
                self.assertIn("Your unsaved work is in a-unsaved",
                              self.console([change], name).stderr)
        self.assertEqual(self.stored("a-unsaved.sward")["settings"]["u_sky_top"], "#000001")
        self.assertEqual(read_look(self.folder / "a-unsaved.swvox")["settings"]["sun.azimuth"], 5)

    def test_a_bad_value_in_a_world_s_look_is_named(self) -> None:
        self.sward("convert", self.world("a.swvox", "tiles"), "b.swvox", *sets({"voxel.tile": 5}))
        self.assertEqual(read_look(self.folder / "b.swvox")["settings"], {"voxel.tile": 5})
        world = ball((16, 16, 16), 13, (1, 1, 1))
        for look, cause in ((b'{"settings": {"voxel.tile": -1}}', "voxel.tile"),
                            (b'{"tiles": 3}', "bad 'tiles'"), (b'{"settings"', "byte 52")):
            write_world(self.folder / "bad.swvox", world, look)
            self.assertRegex(self.sward("render", "bad.swvox", "-o", "x.png", status=1).stderr,
                             f"^bad.swvox.*{cause}")


class MissingImages(Documents):
    def test_a_level_opens_with_a_checker_and_keeps_the_reference(self) -> None:
        self.level("game/a.sward", "art/gone.png")
        _, told = self.middle("game/a.sward")
        self.assertRegex(told, "game/art/gone.png: .*a checker stands in")
        inside = self.picture("out.png")[24:40, 32:64].reshape(-1, 4)
        self.assertGreater(np.ptp(inside[:, :3], axis=0).max(), 30)
        self.console(["set border.width 9", "save game/a.sward", "save b.sward"], "game/a.sward")
        self.assertEqual([self.stored(name)["styles"][0]["fill"]
                          for name in ("game/a.sward", "b.sward")],
                         ["art/gone.png", "game/art/gone.png"])
        self.assertIn("gone.png", self.sward("convert", "b.sward", "b.glb", status=1).stderr)

    def test_an_image_is_looked_for_as_a_model_s_is(self) -> None:
        self.put("game/textures/Dirt.PNG", flat(RED))
        for name in "C:\\art\\dirt.png", "/gone/art/dirt.png", "dirt.png":
            colour, told = self.middle(self.level("game/a.sward", name))
            self.assertEqual(colour, RED)
            self.assertIn("Dirt.PNG stands in for", told)

    def test_a_missing_tile_renumbers_no_other_and_keeps_its_place(self) -> None:
        self.world("a.swvox", "tiles")
        (self.folder / "tiles/a.png").unlink()
        self.put("tiles/0-new.png", flat(BLUE))
        colour, told = self.middle("a.swvox")
        self.assertEqual(colour, GREEN)
        self.assertRegex(told, "tiles/a.png: .*checker")
        self.console(["save a.swvox"], "a.swvox")
        self.assertEqual(read_look(self.folder / "a.swvox")["materials"],
                         ["a.png", "b.png", "c.png", "0-new.png"])

    def test_a_world_opens_without_its_folder_and_finds_it_nearby(self) -> None:
        self.world("game/a.swvox", "game/tiles")
        shutil.move(self.folder / "game/tiles", self.folder / "game/textures")
        self.assertEqual(self.middle("game/a.swvox")[0], GREEN)
        shutil.rmtree(self.folder / "game/textures")
        colour, told = self.middle("game/a.swvox")
        self.assertNotEqual(colour, GREEN)
        self.assertRegex(told, "game/tiles/b.png: .*checker")
        self.console(["save game/a.swvox"], "game/a.swvox")
        look = read_look(self.folder / "game/a.swvox")
        self.assertEqual((look["tiles"], look["materials"]), ("tiles", ["a.png", "b.png", "c.png"]))


class ImagesFromElsewhere(Documents):
    """The working directory is work/, the document is in downloads/pack/, and HOME holds both."""

    def setUp(self) -> None:
        super().setUp()
        self.home = self.folder
        self.put("private/photo.png", flat(RED))
        self.folder = self.home / "work"
        self.folder.mkdir()

    def export(self, document: str, *words: Any, status: int = 0, name: str = "out/a.obj") -> str:
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        (self.folder / "out").mkdir()
        done = self.sward("convert", document, name, *words, status=status,
                          env={"HOME": str(self.home)})
        self.assertEqual(any((self.folder / "out").iterdir()), status == 0)
        return done.stderr

    def test_it_is_drawn_but_exported_only_once_it_or_its_folder_is_named(self) -> None:
        level = self.level("../downloads/pack/a.sward", "../../private/photo.png")
        self.assertEqual(self.middle(level), (RED, ""))
        for name in "out/a.obj", "out/a.glb", "out/a.json":
            self.assertRegex(self.export(level, status=1, name=name),
                             f"^{self.home.resolve()}/private/photo.png: .*--allow")
        self.export(level, "--allow=../downloads", status=1)
        for words in (["--allow=../private/photo.png"], ["--allow=../private"],
                      ["--fill=../private/photo.png"]):
            self.export(level, *words)
            self.assertEqual(tuple(self.picture("out/a-photo.png")[0, 0, :3]), RED)

    def test_the_usual_places_need_no_leave(self) -> None:
        for fill in "art/a.png", "../textures/a.png", "../art/a.png", "../../work/a.png":
            self.put("../downloads/pack/" + fill, flat(BLUE))
            self.export(self.level("../downloads/pack/a.sward", fill))

    def test_in_the_home_folder_only_folders_for_art_count(self) -> None:
        for fill, status in ("../private/photo.png", 1), ("../a.png", 1), ("../Textures/a.png", 0):
            self.put("../downloads/" + fill, flat(BLUE))
            self.export(self.level("../downloads/a.sward", fill), status=status)

    def test_links_are_followed_first(self) -> None:
        level = self.level("../downloads/pack/a.sward", "art/photo.png")
        art = self.home / "downloads/pack/art"
        art.symlink_to("../../private")
        self.assertIn("private/photo.png", self.export(level, status=1))
        art.unlink()
        art.mkdir()
        (art / "photo.png").symlink_to("../../../private/photo.png")
        self.assertIn("private/photo.png", self.export(level, status=1))

    def test_a_world_s_tiles(self) -> None:
        world = self.world("../downloads/pack/a.swvox", "../private/tiles")
        self.assertRegex(self.export(world, status=1), "private/tiles/a.png: .*--allow")
        self.export(world, "--allow=../private/tiles")

    def test_the_console(self) -> None:
        level = self.level("../downloads/pack/a.sward", "../../private/photo.png")
        done = self.console(["export a.glb", "allow ../private", "export b.glb"], level)
        self.assertEqual((done.stdout, (self.folder / "a.glb").exists()), ("saved b.glb\n", False))
        self.assertIn("private/photo.png", done.stderr)
