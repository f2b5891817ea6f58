"""What make install puts where, and what make uninstall takes away."""
import os
import shutil
import stat
from pathlib import Path

from support.install import AWKWARD, attempt, content, make, run
from support.program import ROOT, ProgramTest

NOBODY = 65534


class Folders(ProgramTest):
    def check_finds_its_data(self, program: Path, data: Path) -> None:
        (data / "shaders" / "marker.glsl").write_text("// Only this copy has it.\n")
        run(program, "shaders", self.folder / "copy")
        self.assertEqual(content(self.folder / "copy"), content(data / "shaders"))
        (data / "shaders" / "marker.glsl").unlink()
        shutil.rmtree(self.folder / "copy")

    def test_a_staged_install_stays_in_its_stage(self) -> None:
        stage, prefix = self.folder / "the stage", self.folder / AWKWARD
        make("install", f"DESTDIR={stage}", f"PREFIX={prefix}", umask=0o077)
        self.assertEqual(list(self.folder.iterdir()), [stage])
        staged = stage / prefix.relative_to("/")
        for name in ("bin/sward", "lib/libsward.a", "lib/pkgconfig/sward.pc",
                     "share/man/man1/sward.1", "share/applications/sward.desktop",
                     "share/doc/sward/LICENSE"):
            self.assertNotIn(bytes(stage), (staged / name).read_bytes(), name)
        for source, place in (("assets", "share/sward/assets"), ("shaders", "share/sward/shaders"),
                              ("src/lib/include", "include"), ("docs", "share/doc/sward/docs")):
            self.assertEqual(content(staged / place), content(ROOT / source))
        self.assertFalse(list(stage.rglob("*.cache")))
        for path in stage.rglob("*"):
            is_run = path.is_dir() or path == staged / "bin" / "sward"
            self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o755 if is_run else 0o644, path)
        self.check_finds_its_data(staged / "bin" / "sward", staged / "share" / "sward")
        make("uninstall", env={"DESTDIR": str(stage), "PREFIX": str(prefix)})
        self.assertEqual(content(stage), {})

    def test_each_stock_theme_is_installed_whole(self) -> None:
        make("install", f"PREFIX={self.folder}/usr")
        (self.folder / "usr/share/sward/assets/themes/snow/decor-marker.png").write_bytes(
            marker := (ROOT / "assets/grid.png").read_bytes())
        for name in "meadow", "snow", "desert", "cave", "pixel":
            run(self.folder / "usr/bin/sward", "theme", name, self.folder / name)
            self.sward("theme", name, f"built-{name}")
            if name == "snow":  # which only the installed copy has
                self.assertEqual((self.folder / "snow/decor-marker.png").read_bytes(), marker)
                (self.folder / "snow/decor-marker.png").unlink()
            self.assertEqual(content(self.folder / name), content(self.folder / f"built-{name}"))

    def test_uninstall_spares_all_else(self) -> None:
        self.put(f"{AWKWARD}/bin/sward-helper", "another program")
        prefix = self.folder / AWKWARD
        (prefix / "include").mkdir()
        before = content(prefix)
        make("install", f"PREFIX={prefix}")
        mine = self.put(f"{AWKWARD}/share/sward/shaders/mine.glsl", "my own")
        make("uninstall", f"PREFIX={prefix}")
        self.assertEqual(mine.read_text(), "my own")
        self.assertEqual(content(prefix).keys() - before.keys(),
                         {"share", "share/sward", "share/sward/shaders",
                          "share/sward/shaders/mine.glsl"})
        self.assertLessEqual(before.items(), content(prefix).items())
        self.assertIn("Nothing is installed", make("uninstall", f"PREFIX={prefix}"))

    def test_folders_that_lie_apart_and_then_together(self) -> None:
        prefix = self.folder / "usr"
        make("install", f"PREFIX={prefix}", f"BINDIR={prefix}/games/bin", f"LIBDIR={prefix}/lib64",
             f"INCLUDEDIR={self.folder}/headers")
        self.check_finds_its_data(prefix / "games/bin/sward", prefix / "share/sward")
        flags = run("pkg-config", "--cflags", "--libs", "sward",
                    env={"PKG_CONFIG_PATH": f"{prefix}/lib64/pkgconfig"}).split()
        self.assertLessEqual({f"-I{self.folder}/headers", f"-L{prefix}/lib64"}, set(flags))

        make("install", f"PREFIX={prefix}")
        programs = [path for path in prefix.rglob("sward") if not path.is_dir()]
        self.assertEqual(programs, [prefix / "bin" / "sward"])
        make("uninstall", f"PREFIX={prefix}")
        self.assertEqual(content(self.folder), {})

    def test_a_copied_prefix_runs_and_cannot_uninstall_the_original(self) -> None:
        first, second = self.folder / "first", self.folder / "second"
        make("install", "PREFIX=~/first", env={"HOME": str(self.folder), "DATADIR": "/dev/null"})
        shutil.copytree(first, second)
        self.check_finds_its_data(second / "bin" / "sward", second / "share" / "sward")
        before = content(self.folder)
        done = attempt("make", "uninstall", f"PREFIX={second}", cwd=ROOT)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("installed elsewhere", done.stderr)
        self.assertEqual(content(self.folder), before)

    def test_the_demo_runs_in_a_folder_that_cannot_be_written(self) -> None:
        make("install", f"PREFIX={self.folder}/usr")
        locked, home = self.folder / "locked", self.folder / "home"
        for folder, mode in (self.folder, 0o755), (locked, 0o555), (home, 0o777):
            folder.mkdir(exist_ok=True)
            folder.chmod(mode)
        said = run(self.folder / "usr/bin/sward", "--size", "160x90", cwd=locked,
                   env={"HOME": str(home)}, user=NOBODY if os.getuid() == 0 else None)
        self.assertIn(f"{home}/sward-1.png", said)
        self.assertEqual(self.picture("home/sward-1.png").shape, (90, 160, 4))

    def test_the_source_folder_is_not_installed_over(self) -> None:
        source = self.folder / "share" / "sward"
        for part in "mk", "packaging", "shaders", "src/lib/include":
            shutil.copytree(ROOT / part, source / part)
        before = content(self.folder)
        done = attempt("make", "-f", "mk/install.mk", "files-install", f"PREFIX={self.folder}",
                       cwd=source)
        self.assertIn("this is the source folder", done.stderr)
        self.assertEqual(content(self.folder), before)

    def test_a_prefix_that_cannot_be_made_is_an_error(self) -> None:
        with self.assertRaisesRegex(AssertionError, "a PREFIX of your own"):
            make("install", f"PREFIX={self.put('a file', '')}")
