"""An export replaces its own earlier output, and moves anything else to a backup."""
import os
import shutil

import numpy as np

from support.program import DATA, ProgramTest

MINE = b"my own work\n"
CAVE = "<svg xmlns='http://www.w3.org/2000/svg'><path d='M0 0H{}V50H0z'/></svg>"


class Backups(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.art = self.small_art()
        self.draw(90)

    def draw(self, width: int) -> None:
        self.put("cave.svg", CAVE.format(width))

    def export(self, name: str, **options: object) -> str:
        return self.sward("convert", "cave.svg", name, *self.art, **options).stderr

    def backups(self, folder: str = ".") -> dict[str, bytes]:
        return {file.name: file.read_bytes() for file in (self.folder / folder).glob("*.bak")}

    def test_side_files_of_the_user_s_own_are_kept_and_named(self) -> None:
        self.art = self.art[:2] + self.art[4:]  # so the grass is the stock one, grass.png
        self.put("cave-grass.png", MINE)
        self.put("cave.mtl", MINE * 2)
        told = self.export("cave.obj")
        self.assertEqual(self.backups(), {"cave-grass.png.bak": MINE, "cave.mtl.bak": MINE * 2})
        for name in "cave-grass.png", "cave.mtl":
            self.assertIn(f"{name}: the file that was there is now {name}.bak", told)
        self.assertIn(b"newmtl", (self.folder / "cave.mtl").read_bytes())

    def test_a_script_exports_over_its_last_export_whatever_the_times(self) -> None:
        for round_, width in enumerate((90, 120, 150, 90)):
            self.draw(width)
            for name in "cave.obj", "cave.sward", "cave.glb", "cave.json":
                self.assertEqual(self.export(name), "")
            for file in self.folder.iterdir():  # as a checkout does
                content = file.read_bytes()
                file.unlink()
                os.utime(self.put(file.name, content), (round_, round_))
        self.assertEqual(self.backups(), {})

    def test_the_folder_may_move(self) -> None:
        (self.folder / "out").mkdir()
        self.export("out/cave.obj")
        shutil.move(self.folder / "out", self.folder / "moved")
        self.draw(120)
        self.assertEqual((self.export("moved/cave.obj"), self.backups("moved")), ("", {}))

    def test_a_changed_export_is_kept_though_its_size_and_time_are_the_same(self) -> None:
        self.export("cave.obj")
        mtl = self.folder / "cave.mtl"
        before = mtl.stat()
        changed = mtl.read_bytes().replace(b"fill", b"dirt")
        os.utime(self.put("cave.mtl", changed), ns=(before.st_atime_ns, before.st_mtime_ns))
        self.export("cave.obj")
        self.assertEqual(self.backups(), {"cave.mtl.bak": changed})

    def test_a_backup_replaces_nothing(self) -> None:
        self.put("cave.glb.bak", b"0")
        (self.folder / "cave.glb.2.bak").symlink_to("nowhere")
        for content in b"3", b"4":
            self.put("cave.glb", content)
            self.assertIn(f"is now cave.glb.{content.decode()}.bak", self.export("cave.glb"))
        (self.folder / "cave.glb.2.bak").unlink()
        self.assertEqual(self.backups(),
                         {"cave.glb.bak": b"0", "cave.glb.3.bak": b"3", "cave.glb.4.bak": b"4"})

    def test_a_link_stays_and_its_target_is_kept(self) -> None:
        self.put("game/ground.glb", MINE)
        (self.folder / "cave.glb").symlink_to("game/ground.glb")
        self.export("cave.glb")
        self.assertEqual(self.backups("game"), {"ground.glb.bak": MINE})
        self.assertEqual((self.folder / "game/ground.glb").read_bytes()[:4], b"glTF")

    def test_a_document_saved_from_the_editor_is_the_user_s_work(self) -> None:
        self.export("cave.sward")
        self.console(["set border.width 3", "save cave.sward", "set border.width 4",
                      "save cave.sward"], "cave.sward")
        self.assertEqual(self.backups(), {})
        edited = (self.folder / "cave.sward").read_bytes()
        self.assertIn("is now cave.sward.bak", self.export("cave.sward"))
        self.assertEqual(self.backups(), {"cave.sward.bak": edited})

    def test_the_console_s_saves_exports_and_screenshots(self) -> None:
        names = "a.sward", "a.glb", "a.png"
        for name in names:
            self.put(name, MINE)
        lines = ["save a.sward", "export a.glb", "screenshot a.png"]
        done = self.console([*lines, "set border.width 9", *lines], "cave.svg", *self.art)
        self.assertEqual(self.backups(), {name + ".bak": MINE for name in names})
        self.assertEqual(done.stderr.count("the file that was there"), 3)

    def test_every_command_and_side_file(self) -> None:
        self.put("tile.png", np.full((8, 8, 3), 90))
        self.put("m.mtl", "newmtl skin\nmap_Kd tile.png\n")
        self.put("m.obj", "mtllib m.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                          "f 1/1 2/1 3/1\n")
        world = DATA / "version-1.swvox"
        for words in (["render", "cave.svg", *self.art, "--size=8x8", "-o", "out/a.png"],
                      ["atlas", "tile.png", "-o", "out/a.png"],
                      ["layout", "m.obj", "-o", "out/a.svg"],
                      ["convert", "tile.png", "out/a.ktx"], ["convert", world, "out/a.swvox"],
                      ["convert", world, "out/a.obj"], ["convert", "m.obj", "out/a.pod"],
                      ["convert", "m.obj", "out/a.obj"], ["convert", "m.obj", "out/a.glb"]):
            with self.subTest(words):
                shutil.rmtree(self.folder / "out", ignore_errors=True)
                (self.folder / "out").mkdir()
                self.sward(*words)
                names = os.listdir(self.folder / "out")
                for name in names:
                    self.put("out/" + name, MINE)
                self.sward(*words)
                self.assertEqual(self.backups("out"), {name + ".bak": MINE for name in names})

    def test_with_no_home_a_script_still_leaves_no_pile(self) -> None:
        (self.folder / "tmp").mkdir()
        homeless = {"XDG_STATE_HOME": "", "HOME": "/nowhere", "TMPDIR": str(self.folder / "tmp")}
        for width in 90, 120:
            self.draw(width)
            self.export("cave.glb", env=homeless)
        self.assertEqual(self.backups(), {})

    def test_a_damaged_or_lost_record_errs_towards_a_backup(self) -> None:
        self.export("cave.glb")
        first = (self.folder / "cave.glb").read_bytes()
        (self.state / "exports/log").write_bytes(b"junk!")
        for width in 120, 150:
            self.draw(width)
            self.export("cave.glb")
        self.assertEqual(self.backups(), {"cave.glb.bak": first})
