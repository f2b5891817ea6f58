"""Folders and ZIPs, and files that come late or come back."""
import io
import json
import struct
import zipfile
from pathlib import Path

from support.gltf import Gltf
from support.kept import BLUE, GREEN, LEVEL, RED, KeptTest, width_of


def zipped(members: dict[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def claiming(size: int, archive: bytes) -> bytes:
    """Its first member says that it has this size."""
    at = archive.index(b"PK\1\2") + 24
    return archive[:at] + struct.pack("<I", size) + archive[at + 4:]


class Files(KeptTest):
    def complaint(self, *files: Path) -> str:
        self.of("log", "replaceChildren()")
        self.offer_files(*files)
        return self.browser.wait_for(lambda: self.text("log"), "the complaint")

    def test_zips_and_folders_open_with_their_paths_and_bad_ones_change_nothing(self) -> None:
        self.visit()
        blue, green = (self.image("a.png", colour).read_bytes() for colour in (BLUE, GREEN))
        styles = [{"name": "default", "fill": "../earth/a.png", "grass": "../lawn/a.png"}]
        level = json.dumps({**LEVEL, "styles": styles}).encode()
        good = zipped({"levels/côte.sward": level, "earth/a.png": blue, "lawn/a.png": green,
                       "__MACOSX/levels/._côte.sward": b"junk"})
        for content, cause in (
                (zipped({"a.png": blue, "../assets/grass.png": blue}), "leads out of its folder"),
                (zipped({"/assets/grass.png": blue}), "leads out of its folder"),
                (zipped({"art\\..\\..\\a.png": blue}), "leads out of its folder"),
                (zipped({"a.png": blue, "a.png/b.png": blue}), "both a file and a folder"),
                (zipped({f"{i}.png": b"" for i in range(2001)}), "more than 2000 files"),
                (claiming(300 << 20, good), "more than 256 MB"),
                (claiming(10, good), "damaged"), (claiming(5000, good), "damaged"),
                (good[:-30], "damaged"), (b"", "damaged"),
                (zipped({"a.exe": b"MZ"}), "nothing else that sward opens")):
            self.assertRegex(self.complaint(self.put("bad.zip", content)), f"^bad.zip: .*{cause}")
        self.assertEqual(self.stored(), [])

        self.offer_files(self.put("game.zip", good))
        self.browser.wait_for(lambda: self.title() == "terrain - côte.sward", "the level")
        self.edit(11)
        self.visit()
        self.assertEqual((self.title(), self.text("log")), ("terrain - côte.sward *", ""))
        self.assertTrue(self.shows(BLUE) and self.shows(GREEN))
        self.press_in_row("côte.sward: Unsaved", "Download")
        self.assertEqual(self.unzipped("côte.sward.zip").keys(),
                         {"game/levels/côte.sward", "game/earth/a.png", "game/lawn/a.png"})
        self.press_with_control("s")
        saved = self.downloaded("côte.sward").read_bytes()
        self.assertEqual((width_of(saved), json.loads(saved)["styles"][0]["fill"]),
                         (11, "../earth/a.png"))

        self.image("work/art/blue.png", RED)
        for name in "one", "two":
            self.put(f"work/{name}.sward", LEVEL)
        self.offer_files(self.folder / "work", to="folder-picker")
        self.press_label("two.sward")
        self.assertEqual(self.title(), "terrain - two.sward")
        self.assertTrue(self.shows(RED))

    def test_files_that_come_late_are_taken_and_what_is_written_is_downloaded(self) -> None:
        self.visit()
        self.open_level()
        self.assertNotIn("cannot open", self.text("log") + self.text("mirror"))
        self.assertIn("x.png: cannot open", self.ask("image grass x.png"))
        self.offer_files(self.image("x.png", GREEN))
        self.browser.wait_for(lambda: self.shows(GREEN), "the grass")

        whole = self.screenshot().shape
        self.press("show-console")
        self.ask("screenshot ~/a.png")
        self.downloaded("a.png")
        self.assertEqual(self.picture("a.png").shape, whole)
        self.press("show-console")

        self.ask("export mesh.glb")
        self.pick_files(self.downloaded("mesh.glb"))
        self.ask("scene terrain")
        self.assertEqual(self.ask("export mesh.glb"), "saved mesh-2.glb")
        self.assertEqual(self.downloaded("mesh-2.glb").read_bytes()[:4], b"glTF")

        self.assertRegex(self.complaint(self.put("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")),
                         "the web page cannot open OBJ; export the model as glTF")
        g = Gltf()
        g.node(mesh=g.mesh(g.square()))
        self.assertIn("sign.bin", self.complaint(self.put("sign.gltf", g.text("sign.bin"))))
        self.offer_files(self.put("sign.bin", g.binary))
        self.browser.wait_for(lambda: self.title() == "model - sign.gltf", "the model")
