"""Nothing that the browser keeps is lost to another file, another tab or another version."""
import json
import threading
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import numpy as np

from support.gltf import Gltf
from support.kept import BLOCK, BLUE, GREEN, LEVEL, RED, KeptTest, width_of
from support.page import TABLE
from support.program import DATA

TRIANGLE = [[[0, 0], [100, 0], [0, 100]]]
FILL = "terrain/fill.glsl"


class OtherFiles(KeptTest):
    def test_what_gives_way_to_another_file_or_is_closed_can_be_opened_again(self) -> None:
        self.visit()
        heights = self.put("heights.png", np.mgrid[:32, :32][0] * 4)
        self.pick_files(heights)
        self.open_level()
        self.edit(11)
        self.offer_files(self.image("grass.png", GREEN))
        self.choose("Heightmap")
        self.ask("close")
        self.visit(scene="model")
        self.pick_files(self.put("other.json", TRIANGLE))  # over a level that is not open yet
        self.assertIn("hill.sward is under Kept", self.text("log"))
        self.assertEqual(width_of(self.downloaded("hill-unsaved.sward").read_bytes()), 11)
        self.pick_files(self.image("other/blue.png", RED), self.put("other/hill.sward", LEVEL))
        self.assertTrue(self.shows(RED))

        self.visit()
        self.assertIn("has-news", self.of("show-kept", "className"))
        rows = ["heights.png: World", "grass.png: World", "other.json: Level",
                *["hill.sward: Level", "blue.png: File"] * 2]
        self.expect_rows(*rows, "hill.sward: Unsaved level")
        self.press_in_row("heights.png", "Download")
        self.assertEqual((self.folder / "heights.png").read_bytes(),
                         self.downloaded("heights.png").read_bytes())
        self.press_in_row("heights.png", "Open")
        self.assertEqual(self.title(), "voxel - heights.png")
        self.press_in_row("hill.sward: Unsaved", "Open")
        self.assertEqual((self.title(), self.get("border.width")), ("terrain - hill.sward *", 11))
        self.assertTrue(self.shows(BLUE))

        # Neither a save nor a file that is picked again adds to the list.
        self.ask("save hill.sward")
        self.offer_files(self.folder / "grass.png")
        self.choose("Heightmap")
        self.expect_rows(*rows)
        self.browser.run("window.confirm = () => true")
        self.press_in_row("other.json", "Delete")
        self.expect_rows(*(row for row in rows if "other" not in row))

    def refuse(self, name: str, content: bytes, *others: Path) -> None:
        self.of("log", "replaceChildren()")
        self.offer_files(*others, self.put(f"broken/{name}", content))
        self.browser.wait_for(lambda: self.text("log"), f"the complaint of {name}")

    def test_a_broken_file_leaves_the_one_with_its_name(self) -> None:
        self.visit()
        g = Gltf()
        g.node(mesh=g.mesh(g.square(material=g.material(g.texture("red.png")))))
        self.pick_files(self.image("red.png", RED), self.put("sign.bin", g.binary),
                        self.put("sign.gltf", g.text("sign.bin")))
        self.pick_files(self.image("flat.png", 60))
        self.open_level()
        self.ask("set filter nearest")
        self.ask("save")
        self.downloaded("sward.settings")
        self.edit(11)
        self.show_pane("shaders")
        self.type_shader(shader := self.of("shader-text", "value") + "// mine\n")
        self.browser.wait_for(lambda: len(self.stored()) == 9, "all to be kept")
        before = self.stored()

        for name in "blue.png", "flat.png", "red.png", "sign.gltf", "sign.bin":
            self.refuse(name, (self.folder / name).read_bytes()[:50])
        self.refuse("hill.sward", b'{"format": "sward"', self.image("broken/blue.png", GREEN))
        self.refuse("sward.settings", b"filter = \0")
        self.refuse("fill.glsl", b"void main(")
        self.assertEqual(self.stored(), before)

        for is_new_visit in False, True:
            if is_new_visit:
                self.visit()
            self.ask("reload")
            for scene, name, colour in ("model", "sign.gltf", RED), ("terrain", "hill", BLUE):
                self.ask(f"scene {scene}")
                self.assertIn(name, self.title())
                self.assertTrue(self.shows(colour))
            self.assertEqual(self.get("border.width"), 11)
            self.assertEqual(self.ask("open flat.png"), "")
        self.ask("load")
        self.assertEqual(self.ask("get filter"), "filter = nearest")
        self.ask("scene terrain")
        self.show_pane("shaders")
        self.assertEqual(self.of("shader-text", "value"), shader)

    def test_stamps_outlive_a_new_texture_and_work_that_is_undone_is_not_listed(self) -> None:
        self.visit()
        self.open_level()
        self.edit(11)
        self.ask("set border.width default")
        rows = ["hill.sward: Level", "blue.png: File"]
        self.expect_rows(*rows)

        g = Gltf()
        g.node(mesh=g.mesh(g.square(material=g.material(g.texture("red.png")))))
        self.offer_files(self.put("sign.bin", g.binary))  # ahead of its model
        self.pick_files(self.image("red.png", RED), self.put("sign.gltf", g.text("sign.bin")))
        self.tap_control("Stamp")
        self.tap(180, 200)
        self.offer_files(self.image("red.png", GREEN))
        self.downloaded("sign-unsaved.glb")
        self.assertTrue(self.shows(GREEN))
        self.visit()
        self.assertTrue(self.shows(GREEN))
        self.expect_rows(*rows, "sign.glb: Unsaved model", "sign.bin: File",
                         *["sign.gltf: Model", "red.png: File"] * 2)

    def test_a_changed_image_goes_to_a_level_that_is_not_open_yet(self) -> None:
        self.visit()
        self.open_level()
        self.edit(11)
        self.visit(scene="model")
        self.offer_files(self.image("blue.png", GREEN))
        self.expect_rows("hill.sward: Level", "hill.sward: Unsaved level", *["blue.png: File"] * 2)
        self.assertTrue(self.shows(GREEN))  # and so the job that reads it has ended
        self.visit()
        self.assertEqual((self.title(), self.get("border.width")), ("terrain - hill.sward *", 11))
        self.assertTrue(self.shows(GREEN))


class Looks(KeptTest):
    def test_an_image_picked_alone_dresses_the_level_and_leaves_the_world(self) -> None:
        self.visit()
        self.pick_files(self.image("heights.png", 60))
        self.open_level()
        self.offer_files(self.image("my grass.png", GREEN))
        self.choose("Grass")
        self.assertTrue(self.shows(GREEN))
        self.visit()
        self.assertEqual(self.title(), "terrain - hill.sward *")
        self.assertTrue(self.shows(GREEN))
        self.ask("scene voxel")
        self.assertEqual(self.title(), "voxel - heights.png")

    def test_a_missing_image_is_said_until_it_is_picked_and_keeps_its_name(self) -> None:
        self.visit()
        names = {"fill": "art/blue.png", "grass": "/home/me/GREEN.PNG"}
        self.pick_files(self.put("hill.sward", {**LEVEL, "styles": [{"name": "default", **names}]}))
        self.assertRegex(self.text("log"), "blue.png.*a checker stands in")
        for name, colour in ("blue.png", BLUE), ("green.png", GREEN):
            self.offer_files(self.image(name, colour))
            self.browser.wait_for(lambda: self.shows(colour), name)
        self.visit()
        self.assertNotIn("blue.png", self.text("log"))
        self.assertTrue(self.shows(BLUE) and self.shows(GREEN))
        self.ask("save hill.sward")
        style = json.loads(self.downloaded("hill.sward").read_text())["styles"][0]
        self.assertEqual({part: style[part] for part in names}, names)

    def test_a_world_keeps_its_tiles_and_a_changed_look(self) -> None:
        self.image("flat.png", 60)
        self.image("tiles/rock_color.png", RED)
        normals = self.image("tiles/rock_normal.png", (128, 204, 230))
        self.sward("convert", "flat.png", "isle.swvox", "--tiles", "tiles")
        self.visit()
        self.pick_files(self.folder / "isle.swvox")
        self.assertRegex(self.text("log"), "rock_color.png.*a checker stands in")
        self.offer_files(self.folder / "tiles/rock_color.png")
        self.offer_files(normals)
        self.browser.wait_for(lambda: self.shows(RED), "the tile")
        self.ask("set voxel.tile 5")
        self.visit()
        self.assertEqual((self.title(), self.text("log")), ("voxel - isle.swvox *", ""))
        self.assertEqual(self.get("voxel.tile"), 5)
        self.assertTrue(self.shows(RED))
        self.press_in_row("isle.swvox: Unsaved", "Download")
        self.assertEqual(list(self.unzipped("isle.swvox.zip")),
                         ["isle.swvox", "rock_color.png", "rock_normal.png"])

    def test_what_is_written_speaks_of_no_backup_and_no_folder_of_the_page(self) -> None:
        self.visit()
        self.open_level()
        self.pick_files(self.folder / "blue.png", self.put("other.sward", LEVEL))
        self.show_pane("shaders")
        self.type_shader(self.of("shader-text", "value") + "// mine\n")
        self.browser.wait_until("document.querySelector('#shader-file').textContent.includes('(')")
        for width in 11, 12:
            self.edit(width)
            for command in "export mesh.glb", "save hill.sward":
                name = command.split()[1]
                self.assertEqual(self.ask(command), f"saved {name}")
                self.downloaded(name)
        self.assertEqual(self.sward("info", "hill.sward").stderr.count("shaders"), 0)
        self.assertNotIn("shaders", (self.folder / "hill.sward").read_text())
        self.assertEqual(list(self.browser.downloads.iterdir()), [])
        self.press_in_row("other.sward: Level", "Open")
        self.assertEqual(self.title(), "terrain - other.sward")


class Tabs(KeptTest):
    def setUp(self) -> None:
        super().setUp()
        self.visit()
        self.open_level()
        self.edit(11)
        self.show_pane("shaders")
        self.stock = self.of("shader-text", "value")
        self.type_shader(self.stock + "// first\n")
        self.first, self.second = self.browser.session, self.new_tab()

    def test_both_tabs_keep_their_edits_to_one_level_and_one_shader(self) -> None:
        self.edit(22)
        self.show_pane("shaders")
        self.type_shader(self.stock + "// second\n")
        rows = ["hill.sward: Level", "blue.png: File",
                *["hill.sward: Unsaved level", f"{FILL}: Edited shader"] * 2]
        self.expect_rows(*rows)
        self.browser.use_tab(self.first)
        self.edit(12)
        for tab, width, word in (self.second, 22, "second"), (self.first, 12, "first"):
            self.browser.use_tab(tab)
            self.visit()
            self.assertEqual(self.get("border.width"), width)
            self.show_pane("shaders")
            self.assertEqual(self.of("shader-text", "value"), f"{self.stock}// {word}\n")

        self.browser.use_tab(self.second)
        self.pick_files(self.put("other.json", TRIANGLE))
        self.new_tab()
        self.assertEqual(self.title(), "terrain - other.json")
        self.expect_rows(*rows, "other.json: Level")
        for nth, width in enumerate([12, 22]):
            self.press_in_row("hill.sward: Unsaved", "Open", nth)
            self.assertEqual(self.get("border.width"), width)
        self.press_in_row(FILL, "Open", 1)
        self.assertEqual(self.of("shader-text", "value"), self.stock + "// first\n")
        self.show_pane("kept")
        self.press("download-all")
        files = self.unzipped("sward-work.zip")
        self.assertEqual([files[f"{folder}shaders/{FILL}"].decode().split()[-1]
                          for folder in ("", "older-1/")], ["second", "first"])
        self.assertEqual([width_of(files[f"{folder}hill.sward"]) for folder in ("", "older-1/")],
                         [12, 22])

    def test_a_tab_that_is_slow_to_load_finds_what_another_has_made_of_the_level(self) -> None:
        goes_on = threading.Event()
        self.addCleanup(goes_on.set)
        self.server.faults = {"/sward.data": lambda handler: (
            goes_on.wait(), SimpleHTTPRequestHandler.do_GET(handler))}
        self.browser.navigate(f"{self.home}?time=0&set=view=albedo")
        self.browser.wait_until("document.getElementById('show-kept')?.disabled === false")
        self.browser.use_tab(self.first)
        self.edit(12)
        self.browser.use_tab(self.second)
        goes_on.set()
        self.assertEqual(self.loaded(), "")
        self.settle()
        self.assertEqual((self.title(), self.get("border.width")), ("terrain - hill.sward *", 12))

    def test_a_tab_that_works_on_after_forget_all_is_kept_whole(self) -> None:
        self.reload_by("forget")
        self.assertEqual((self.title(), self.stored()), ("terrain", []))
        self.browser.use_tab(self.first)
        self.edit(12)
        self.browser.kill_tab()
        self.visit()
        self.assertEqual((self.title(), self.get("border.width")), ("terrain - hill.sward *", 12))
        self.assertTrue(self.shows(BLUE))
        self.expect_rows("hill.sward: Unsaved level", f"{FILL}: Edited shader")


class Versions(KeptTest):
    """The samples are each record of the storage, with its bytes in base 64."""

    def write(self, records: dict) -> None:
        self.browser.run(f"""{TABLE}.then(table => new Promise(done => {{
            const decode = (_, value) => value?.base64
                ? Uint8Array.from(atob(value.base64), letter => letter.charCodeAt()) : value;
            const records = JSON.parse({json.dumps(json.dumps(records))}, decode);
            for (const key in records) table.put(records[key], key);
            table.transaction.oncomplete = () => done();
            window.database = table.transaction.db; }}))""")

    def open_sample(self, version: int) -> dict:
        """Another tab writes it, and like a tab of version 1 never lets go of the database."""
        sample = json.loads((DATA / f"storage-{version}.json").read_text())
        self.browser.leave_by(f"location = '{self.home}icon.svg'")
        self.write(sample)
        self.writer = self.browser.session
        self.new_tab()
        self.assertEqual(self.title(), "model - sign.glb *")
        self.assertTrue(self.shows(RED))
        self.ask("scene voxel")
        self.assertEqual(self.title(), "voxel - flat.png")
        self.ask("scene terrain")
        self.assertEqual(self.title(), "terrain - hill.sward *")
        self.assertTrue(self.shows(BLUE))
        self.press_in_row("hill.sward: Unsaved", "Download")
        files = self.unzipped("hill.sward.zip")
        self.assertEqual(list(files), ["hill.sward", "blue.png"])
        np.testing.assert_allclose(json.loads(files["hill.sward"])["shapes"][0]["rings"][0],
                                   [BLOCK[0], [150, -30], *BLOCK[2:]], atol=1)
        self.show_pane("shaders")
        self.assertIn("terrain/sky.glsl (edited)", self.text("shader-file"))
        self.assertEqual(self.ask("open sign.gltf").count("cannot"), 0)
        self.assertEqual(self.title(), "model - sign.gltf")
        self.ask("load")
        self.assertEqual(self.ask("get camera.zoom"), "camera.zoom = 1")
        return sample

    def test_version_1_opens_whole_while_its_tab_stays_open_and_writes_on(self) -> None:
        sample = self.open_sample(1)
        rows = ["hill.sward: Unsaved level", "sign.glb: Unsaved model", "flat.png: World",
                "sign.gltf: Model", "terrain/sky.glsl: Edited shader", "hill.sward: File",
                "blue.png: File", "red.png: File", "sign.bin: File", "sward.settings: File"]
        self.expect_rows(*rows)
        self.browser.use_tab(self.writer)
        self.write({"document terrain": {**sample["document terrain"], "name": "late.sward"},
                    "scene": "terrain"})
        self.new_tab()
        self.assertEqual(self.title(), "terrain - late.sward *")
        self.assertTrue(self.shows(BLUE))
        self.expect_rows(*rows, "late.sward: Unsaved level")

    def test_version_2_opens_whole(self) -> None:
        self.open_sample(2)
