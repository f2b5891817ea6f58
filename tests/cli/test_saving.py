"""Every step of writing is killed, and made to fail, in turn: see tests/tools/bad_disk.c."""
import json
import os
import re
import shutil
import signal
import stat
import subprocess
from typing import Iterator

import numpy as np

from support.desktop import wait_for
from support.program import BUILD, DATA, SWARD, ProgramTest, environment
from support.worlds import (Heightmap, decode_heights, encode_heights, fill, head, join, read_look,
                            section, sections, split)

ONE_FILE = ["create", "write", "sync", "close", "rename", "sync-folder"]
CAUSES = {"full": "No space left on device", "io": "Input/output error"}
LEVEL = DATA / "outlines" / "square.json"
OLD = b"# old\n"

Files = dict[str, bytes]


def bad_disk(fault: str, step: int) -> dict[str, str]:
    return {"LD_PRELOAD": str(BUILD / "tests/tools/bad_disk.so"), "BAD_FAULT": fault,
            "BAD_STEP": str(step), "SDL_VIDEODRIVER": "offscreen",
            "MESA_SHADER_CACHE_DISABLE": "true"}


class Job(ProgramTest):
    """A run of sward that writes into out/, where the user has files of the same names."""
    words: list
    typed = ""
    makes_backups = True
    disk: dict[str, str] = {}

    def attempt(self, fault: str = "", step: int = 0) -> subprocess.CompletedProcess:
        env = {**bad_disk(fault, step), **self.disk}
        return subprocess.run([SWARD, *map(str, self.words)], cwd=self.folder, input=self.typed,
                              env=environment(env), capture_output=True, text=True, timeout=120)

    def files(self, backups: bool = False) -> Files:
        return {file.name.removesuffix(".bak"): file.read_bytes()
                for file in (self.folder / "out").iterdir() if backups == (file.suffix == ".bak")}

    def put_old(self) -> None:
        for name in self.old:
            (self.folder / "out" / (name + ".bak")).unlink(missing_ok=True)
            self.put("out/" + name, OLD)

    def rehearse(self, count: int, *words: object) -> None:
        self.words = list(words)
        (self.folder / "out").mkdir()
        self.assertEqual(self.attempt().returncode, 0)
        self.old = dict.fromkeys(self.files(), OLD)
        self.put_old()
        self.steps = re.findall(r"^step (.*)", self.attempt().stderr, re.M)
        self.new = self.files()
        backup = ["create", "close", "rename"] if self.disk else ["link"] * self.makes_backups
        self.assertEqual(self.steps, ONE_FILE[:4] * count + (backup + ["rename"]) * count
                         + ["sync-folder"] * count)
        self.assertTrue(len(self.new) == count and OLD not in self.new.values())

    def each_step(self, fault: str) -> Iterator[tuple[int, subprocess.CompletedProcess]]:
        """Gives how many files had been renamed by then."""
        for step in range(len(self.steps)):
            self.put_old()
            yield self.steps[:step].count("rename"), self.attempt(fault, step + 1)

    def check_whole(self, renamed: int, main: str) -> None:
        files = self.files()
        fresh = [name for name in self.old if files[name] != OLD]
        self.assertEqual([files[name] for name in fresh], [self.new[name] for name in fresh])
        self.assertEqual((len(fresh), main in fresh), (renamed, renamed == len(self.old)))
        backups = self.files(backups=True)
        self.assertEqual([backups.get(name) for name in fresh],
                         [OLD if self.makes_backups else None] * len(fresh))

    def check_kills(self, main: str) -> None:
        had_litter = False
        for renamed, done in self.each_step("kill"):
            self.assertEqual(done.returncode, -signal.SIGKILL)
            self.check_whole(renamed, main)
            had_litter |= len(self.files()) > len(self.old)
        self.assertTrue(had_litter)
        self.assertEqual(self.files(), self.new)  # each run cleared up after the one before

    def check_failures(self, main: str, fault: str, status: int) -> None:
        names = "|".join(map(re.escape, self.old))
        for renamed, done in self.each_step(fault):
            if fault == "io" and "step link\nstep create" in done.stderr:
                self.assertEqual((self.files(), self.files(backups=True)), (self.new, self.old))
                continue  # the backup was made by renaming instead
            self.assertEqual(done.returncode, status)
            self.assertRegex(done.stderr, f"(?m)^out/({names}): .*{CAUSES[fault]}")
            self.assertEqual("only partly new" in done.stderr, 0 < renamed < len(self.old))
            self.assertNotIn("saved", done.stdout)
            self.check_whole(renamed, main)
            self.assertEqual(self.files().keys(), self.old.keys())
            self.assertEqual(len(self.files(backups=True)), renamed * self.makes_backups)

    def check_command(self, main: str) -> None:
        self.check_kills(main)
        for fault in CAUSES:
            self.check_failures(main, fault, 1)
        for _, done in self.each_step("term"):
            self.assertEqual((done.returncode, self.files()), (-signal.SIGTERM, self.new))
        self.put_old()
        self.assertEqual((self.attempt("slow").returncode, self.files()), (0, self.new))


class EachStep(Job):
    def textured_model(self) -> str:
        self.put("skin.png", np.arange(8 * 8 * 3).reshape(8, 8, 3))
        self.put("m.mtl", "newmtl skin\nmap_Kd skin.png\n")
        self.put("m.obj", "mtllib m.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                          "f 1/1 2/1 3/1\n")
        self.sward("convert", "m.obj", "m.glb")
        return "m.glb"

    def test_a_level(self) -> None:
        self.rehearse(1, "convert", LEVEL, "out/a.sward", *self.small_art())
        self.check_command("a.sward")

    def test_a_world(self) -> None:
        self.rehearse(1, "convert", DATA / "version-1.swvox", "out/a.swvox")
        self.check_command("a.swvox")

    def test_obj_with_its_mtl_and_png(self) -> None:
        self.rehearse(3, "convert", self.textured_model(), "out/a.obj")
        self.check_command("a.obj")

    def test_pod_with_its_pvr(self) -> None:
        self.rehearse(2, "convert", self.textured_model(), "out/a.pod")
        self.check_command("a.pod")

    def test_an_atlas_with_its_layout(self) -> None:
        self.rehearse(2, "atlas", self.put("tile.png", np.zeros((8, 8, 3))), "-o", "out/a.png")
        self.check_command("a.atlas.json")

    def test_with_no_hard_links_the_old_file_is_always_under_one_name_or_the_other(self) -> None:
        self.disk = {"BAD_NO_LINKS": "1"}
        self.rehearse(1, "convert", DATA / "version-1.swvox", "out/a.swvox")
        for fault in "kill", *CAUSES:
            for _, done in self.each_step(fault):
                self.assertNotEqual(done.returncode, 0)
                file, backup = (self.files(backups).get("a.swvox") for backups in (False, True))
                self.assertIn(file, (None, OLD, self.new["a.swvox"]))
                self.assertIn(OLD, (file, backup))
                self.assertTrue(file or fault != "io")

    def test_the_window_s_settings(self) -> None:
        self.makes_backups = False
        self.typed = "save out/a.settings\nquit\n"
        self.rehearse(1, LEVEL, *self.small_art(), "--size=8x8", "--time=0", "--set=view=uv")
        self.check_kills("a.settings")
        self.check_failures("a.settings", "full", 0)

    def test_quitting_twice_with_no_room_says_that_work_was_lost(self) -> None:
        self.sward("convert", LEVEL, "a.sward", *self.small_art())
        self.words = ["a.sward", "--size=8x8", "--time=0"]
        self.typed = "set border.width 3\nquit\nget border.width\nquit\n"
        done = self.attempt("full", 1)
        self.assertEqual((done.returncode, done.stdout), (1, "border.width = 3\n"))
        self.assertRegex(done.stderr, "(?s)quit again to lose it.*a-unsaved.sward: .*No space")


class RecoveryCopies(ProgramTest):
    """The copy is written twice, and each step of the second time goes wrong."""

    def start(self, fault: str = "", step: int = 0) -> subprocess.Popen:
        shutil.rmtree(self.state / "recovery", ignore_errors=True)
        env = bad_disk(fault, step)
        with open(self.folder / "stderr", "w") as errors:
            program = subprocess.Popen(
                [SWARD, "a.sward", "--size=8x8", "--time=0", "--set=view=uv"], cwd=self.folder,
                env=environment(env), stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                stderr=errors, text=True, bufsize=1)
        self.addCleanup(program.communicate)
        self.addCleanup(program.kill)
        program.stdin.write("set border.width 3\n")
        wait_for("the first copy", lambda: "step sync-folder" in self.errors())
        program.stdin.write("set border.width 4\n")
        return program

    def errors(self) -> str:
        return (self.folder / "stderr").read_text()

    def width(self) -> float:
        [copy] = self.state.glob("recovery/*.sward")
        return json.loads(copy.read_text())["settings"]["border.width"]

    def each_step(self) -> Iterator[tuple[int, float]]:
        """Gives the width that the copy should then hold. The origin's sync comes first."""
        self.sward("convert", LEVEL, "a.sward", *self.small_art())
        for step, name in enumerate(ONE_FILE, 2 + len(ONE_FILE)):
            yield step, 4 if name == "sync-folder" else 3

    def test_a_kill_leaves_a_whole_copy(self) -> None:
        for step, width in self.each_step():
            self.assertEqual(self.start("kill", step).wait(60), -signal.SIGKILL)
            self.assertEqual(self.width(), width)

    def test_a_full_disk_leaves_the_last_copy_and_is_told(self) -> None:
        for step, width in self.each_step():
            program = self.start("full", step)
            wait_for("the warning", lambda: "a crash now would lose" in self.errors())
            self.assertRegex(self.errors(), "recovery/a-1.sward: .*No space left")
            program.kill()
            program.wait(60)
            self.assertEqual(self.width(), width)

    def test_a_passing_fault_is_made_good(self) -> None:
        self.start("io", next(self.each_step())[0])
        wait_for("another try", lambda: self.width() == 4)
        self.assertIn("Input/output error", self.errors())


class InPlace(Job):
    """A world with large heights is saved twice: into the space before its live part, and after."""
    UPDATE = ["open", "write", "sync", "write", "sync", "write"]
    STEPS = UPDATE + ["trim", "close"] + UPDATE + ["close"]
    GREYS = np.indices((512, 512)).sum(0)
    HEIGHTS = encode_heights(Heightmap(GREYS, 4))
    words = ["a.swvox", "--size=8x8", "--time=0", "--set=view=materials", "--set=recovery=false",
             "--set=quality=low", "--tiles=tiles"]
    typed = "set sun.azimuth 11\nsave a.swvox\nset sun.azimuth 22\nsave a.swvox\nquit\n"

    def run_from_old(self, fault: str = "", step: int = 0) -> subprocess.CompletedProcess:
        for litter in self.folder.glob("*.swvox"):
            litter.unlink()
        self.put("tiles/a.png", np.zeros((4, 4, 3)))
        live = head((17, 2, 17), (-1, -36, -1))[12:] + fill(1, 255, 3) + section(b"DONE")
        self.put("a.swvox", join(self.HEIGHTS, live, gap=bytes(2000)))
        return self.attempt(fault, step)

    def azimuth(self) -> int:
        """As the file has it, once that is seen to be whole."""
        data = (self.folder / "a.swvox").read_bytes()
        np.testing.assert_array_equal(decode_heights(split(data)[0]).greys, self.GREYS)
        self.assertEqual(dict(sections(data))[b"FILL"], b"\1\0\0\0\xff\3")
        self.sward("convert", "a.swvox", "copy.swvox")
        self.assertEqual(*(read_look(self.folder / name) for name in ("a.swvox", "copy.swvox")))
        return read_look(self.folder / "a.swvox").get("settings", {}).get("sun.azimuth", 0)

    def test_a_kill_leaves_the_old_world_until_the_first_root_is_whole(self) -> None:
        self.assertEqual(re.findall(r"^step (.*)", self.run_from_old().stderr, re.M), self.STEPS)
        for step, azimuth in enumerate([0] * 4 + [11] * 8 + [22] * 3, 1):
            self.assertEqual(self.run_from_old("kill", step).returncode, -signal.SIGKILL)
            self.assertEqual(self.azimuth(), azimuth)

    def test_a_file_whose_roots_differ_is_next_written_whole(self) -> None:
        self.run_from_old("kill", 5)
        self.typed = "set sun.azimuth 33\nsave a.swvox\nquit\n"
        self.assertIn("step rename", self.attempt().stderr)
        self.assertEqual(self.azimuth(), 33)

    def test_a_full_disk_leaves_a_whole_world_and_is_told(self) -> None:
        self.typed = "set sun.azimuth 11\nsave a.swvox\nquit\nquit\n"
        for step, azimuth in (2, 0), (4, 0), (6, 11):
            done = self.run_from_old("full", step)
            self.assertEqual((done.returncode, done.stdout, self.azimuth()), (1, "", azimuth))
            self.assertIn("a.swvox: cannot write: No space left", done.stderr)

    def test_the_next_save_makes_good_a_passing_fault(self) -> None:
        for step, name in enumerate(self.STEPS[:8], 1):
            done = self.run_from_old("io", step)
            is_harmless = name in ("open", "trim")
            self.assertEqual("a.swvox: cannot write: Input/output" not in done.stderr, is_harmless)
            self.assertEqual(done.stdout.count("saved"), 1 + is_harmless)
            self.assertEqual([file.name for file in self.folder.glob("a*")], ["a.swvox"])
            self.assertEqual(self.azimuth(), 22)


class WhatIsReplaced(ProgramTest):
    def save(self, name: str, status: int = 0) -> str:
        return self.sward("convert", DATA / "version-1.swvox", name, status=status,
                          umask=0o027).stderr

    def test_permissions_stay_and_a_new_file_follows_the_umask(self) -> None:
        self.put("old.swvox", OLD).chmod(0o606)
        for name, mode in ("old.swvox", 0o606), ("new.swvox", 0o640):
            self.save(name)
            self.assertEqual(stat.S_IMODE((self.folder / name).stat().st_mode), mode)

    def test_a_read_only_file_is_refused(self) -> None:
        old = self.put("old.swvox", OLD)
        old.chmod(0o444)
        self.assertIn("old.swvox: cannot write: Permission denied", self.save("old.swvox", 1))
        self.assertEqual(old.read_bytes(), OLD)

    def test_links_are_written_through_even_to_nothing(self) -> None:
        self.put("far/old", OLD)
        for target in "old", "missing":
            link = self.folder / f"{target}.swvox"
            (self.folder / "far" / f"to-{target}").symlink_to(target)
            link.symlink_to(f"far/to-{target}")
            self.save(link.name)
            self.assertTrue(link.is_symlink())
            self.assertEqual((self.folder / "far" / target).read_bytes()[1:6], b"SWVOX")
        (self.folder / "loop.swvox").symlink_to("loop.swvox")
        self.assertIn("loop.swvox: cannot write: Too many levels", self.save("loop.swvox", 1))

    def test_a_pipe_stays_a_pipe(self) -> None:
        os.mkfifo(self.folder / "pipe.swvox")
        with open(os.open(self.folder / "pipe.swvox", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
            self.save("pipe.swvox")
            self.assertEqual(pipe.read()[1:6], b"SWVOX")

    def test_one_file_in_the_way_stops_the_whole_export(self) -> None:
        old = self.put("a.mtl", OLD)
        (self.folder / "a.obj").mkdir()
        self.assertIn("a.obj: cannot write: Is a directory", self.save("a.obj", 1))
        self.assertEqual((old.read_bytes(), len(list(self.folder.iterdir()))), (OLD, 2))

    def test_the_window_never_writes_over_an_input(self) -> None:
        shader = self.put("mine/lib/dither.glsl", "#define dither(c) (c)\n")
        level = self.put("level.json", LEVEL.read_text())
        (self.folder / "link.sward").symlink_to(level)
        (self.folder / "link.settings").symlink_to(shader)
        done = self.sward(level, *self.small_art(), "--size=8x8", "--time=0", "--set=view=uv",
                          "--shaders=mine", "--settings", self.put("my.settings", OLD),
                          env={"SDL_VIDEODRIVER": "offscreen"},
                          input="save link.settings\nsave link.sward\nexport level.json\n"
                                "screenshot small-fill.png\nsave\nquit\n")
        self.assertEqual(done.stderr.count("since it is an input"), 4)
        self.assertRegex(done.stdout, "^saved .*my.settings\n$")

    def test_results_that_cannot_be_written_are_a_failure(self) -> None:
        for words in ["settings"], ["settings", "--json"], ["info", LEVEL]:
            with open("/dev/full", "w") as full:
                done = subprocess.run([SWARD, *words], stdout=full, stderr=subprocess.PIPE,
                                      env=environment(), text=True, timeout=120)
            self.assertEqual(done.returncode, 1)
            self.assertIn("cannot write the results", done.stderr)
