"""The samples of the stored formats in tests/data. Every release opens them, so none may change."""
import json
import shutil
import zlib

import numpy as np

from support.desktop import flat_shader
from support.program import DATA, ProgramTest
from support.worlds import SOLID, Land, read_look, read_world

WINDOW = DATA / "outlines" / "square.json", "--size=8x8", "--time=0"
UNSEEN = {"SDL_VIDEODRIVER": "offscreen"}
SETTINGS = {
    "view": "checker", "border.outset": "0.25", "border.by_slope": "false", "u_sway": "0.5",
    "camera.eye": "10,20.5,-30", "u_sky_top": "#102030", "voxel.seed": "7", "filter": "nearest",
    "export.shade": "false", "export.split_repeats": "true", "export.scale": "0.01",
    "camera.fov": "40", "camera.center": "3,4", "texgen.s": "1,0,0.5,2", "u_shallows": "#11aaff",
    "u_deeps": "0.5,0.25,0.125"}


class Samples(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        for sample in DATA.glob("version-*"):
            shutil.copy(sample, self.folder)

    def level(self, name: str) -> dict:
        return json.loads((self.folder / name).read_bytes())

    def test_a_level_keeps_every_key(self) -> None:
        done = self.sward("convert", "version-1.sward", "new.sward")
        self.assertEqual(self.level("new.sward"), self.level("version-1.sward"))
        self.assertIn("passing over 'game.music'", done.stderr)

    def test_a_level_of_version_2_keeps_its_shaders_and_long_values(self) -> None:
        self.put("shaders/terrain/sky.glsl", flat_shader(10, 200, 30))
        self.sward("convert", "version-2.sward", "new.sward")
        self.assertEqual(self.level("new.sward"), self.level("version-2.sward"))
        self.assertEqual(list(self.render("version-2.sward", size="64x36")[0, 0]),
                         [10, 200, 30, 255])

    def test_a_level_of_version_2_keeps_its_themes_order_and_decorations(self) -> None:
        self.sward("convert", "version-2-with-themes.sward", "new.sward")
        self.assertEqual(self.level("new.sward"), self.level("version-2-with-themes.sward"))
        batches = self.convert("new.sward")["batches"]
        self.assertEqual([batches[0]["style"], batches[-1]["style"]], ["cold", "default"])

    def test_a_world_keeps_its_look(self) -> None:
        self.put("tiles/moss.png", np.full((8, 8, 3), 90))
        self.put("tiles/clay.png", np.full((8, 8, 3), 190))
        self.sward("convert", "version-1-with-look.swvox", "new.swvox")
        for name in "new.swvox", "version-1-with-look.swvox":
            self.assertEqual(read_world(self.folder / name), read_world(DATA / "version-1.swvox"))
            self.assertEqual(read_look(self.folder / name), {
                "settings": {"camera.fov": 50, "voxel.tile": 4, "sun.azimuth": 10,
                             "u_shallows": "#11aaff"},
                "shaders": "shaders", "tiles": "tiles", "materials": ["moss.png", "clay.png"]})

    def test_a_level_may_use_forms_that_are_never_written(self) -> None:
        self.sward("convert", "version-1-by-hand.sward", "new.sward")
        saved = self.level("new.sward")
        self.assertEqual(saved["shapes"], [{"rings": [[[0, 0], [400, 0], [400, 200]]]},
                                           {"style": "stone", "path": [[0, -50], [100, -50]]}])
        self.assertEqual([saved["settings"][name]
                          for name in ("border.width", "game.start", "game.title")],
                         [12, "10,-20.5", "\u00c5s"])

    def test_a_world_keeps_every_voxel(self) -> None:
        self.sward("convert", "version-1.swvox", "new.swvox")
        world = read_world(self.folder / "new.swvox")
        self.assertEqual(world, read_world(DATA / "version-1.swvox"))
        self.assertEqual((world.origin, world.density.shape, world.has_sea),
                         ((-40, -8, 100000), (96, 32, 64), True))
        self.assertEqual(zlib.crc32(world.density.tobytes() + world.material.tobytes()), 63848834)
        facts = json.loads(self.sward("info", "version-1.swvox", "--json").stdout)
        self.assertEqual([facts[name] for name in ("kind", "origin", "size", "chunks")],
                         ["world", [-40, -8, 100000], [96, 32, 64], 6])

    def test_a_world_of_version_2_keeps_its_source_edits_and_look(self) -> None:
        look = {"settings": {"voxel.tile": 4, "sun.azimuth": 10, "u_shallows": "#11aaff"}}
        for kind, stored in (("land", {(1, 2, 0), (0, 2, 1)}),
                             ("heights", {(0, 1, 0), (0, 0, 1), (2, 2, 1)})):
            sample, new = DATA / f"version-2-with-{kind}.swvox", self.folder / f"{kind}.swvox"
            self.sward("convert", sample.name, new)
            world = read_world(new)
            self.assertEqual((world, world.stored, read_look(new)),
                             (read_world(sample), stored, look))
        self.assertEqual(read_world(self.folder / "land.swvox").source,
                         Land(1, 1, 7, 11, 1.25, 0.75, 0.5))
        self.assertEqual(zlib.crc32(b"".join(density.tobytes() + material.tobytes()
                                             for density, material in world.chunks())), 4200726987)
        facts = json.loads(self.sward("info", sample.name, "--json").stdout)
        self.assertEqual(facts["solid_voxels"], (world.density >= SOLID).sum())

    def test_settings_are_all_taken_and_saving_keeps_the_rest(self) -> None:
        done = self.sward(*WINDOW, *self.small_art(), "--settings", "version-1.settings",
                          env=UNSEEN,
                          input="".join(f"get {name}\n" for name in SETTINGS) + "save\nquit\n")
        answers = done.stdout.splitlines()[:-1]
        self.assertEqual(dict(line.split(" = ") for line in answers), SETTINGS)
        saved = (self.folder / "version-1.settings").read_text()
        for kept in "\n# A sample", "0.25 # a remark\n", "#11aaff # a short", "another_shader = 3":
            self.assertIn(kept, saved)

    def test_a_newer_version_is_refused_by_name_and_left_alone(self) -> None:
        newer = {name: (DATA / name).read_bytes().replace(old, new, 1) for name, old, new in (
            ("version-1.sward", b'"version": 1', b'"version": 3'),
            ("version-1.swvox", b"\r\n\1\0\0\0", b"\r\n\3\0\0\0"),
            ("version-1.settings", b"version = 1", b"version = 2"))}
        for name, content in newer.items():
            self.put(name, content)
            words = ("settings", "--settings") if name.endswith("settings") else ("info",)
            self.assertRegex(self.sward(*words, name, status=1).stderr,
                             f"^{name}:.*version {2 if name.endswith('settings') else 3}")
        done = self.sward(*WINDOW, *self.small_art(), env=UNSEEN,
                          input="save version-1.settings\nquit\n")
        self.assertRegex(done.stderr, "version 2.*nothing was saved")
        self.assertEqual({name: (self.folder / name).read_bytes() for name in newer}, newer)
