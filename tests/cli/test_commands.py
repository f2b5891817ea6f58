"""Starting up, settings, and the console, all with no display."""
import json
import os
import pty
import re
import subprocess

from support.program import DATA, ROOT, STRICT_ES2, SWARD, ProgramTest, environment
from tools.settings_page import PAGE, rewritten

LEVEL = DATA / "outlines" / "square.json"
UNSEEN = {"SDL_VIDEODRIVER": "offscreen"}


class Starting(ProgramTest):
    def test_with_no_display_it_renders_and_says_where(self) -> None:
        self.put("sward-1.png", "the user's own")
        self.assertIn("sward-2.png", self.sward("--size", "64x48").stdout)
        self.assertEqual(self.picture("sward-2.png").shape, (48, 64, 4))

    def test_it_takes_the_best_dialect_unless_told(self) -> None:
        def dialect(*words: str, env: dict = {}) -> int:
            return json.loads(self.sward("info", "--json", *words, env=env).stdout)["es"]
        self.assertEqual((dialect(), dialect("--es", "2"), dialect(env=STRICT_ES2)), (3, 2, 2))
        self.assertIn("ES 3", self.sward("info", "--es", "3", env=STRICT_ES2, status=1).stderr)

    def test_bench_counts_what_it_draws(self) -> None:
        facts = json.loads(self.sward("bench", LEVEL, "--frames=3", "--size=64x64", "--json",
                                      "--set", "view=albedo").stdout)
        self.assertEqual((facts["frames"], facts["draws"] >= 2), (3, True))
        self.assertLessEqual(facts["p50_ms"], facts["p99_ms"])


class Packages(ProgramTest):
    """third_party/packages.sh, against an apt-get, id and sudo that only take notes."""

    def check(self, user: int, **variables: str) -> tuple[subprocess.CompletedProcess, str]:
        log = self.put("log", "")
        for name, body in {"apt-get": 'echo apt-get "$@" >>log; touch font.otf',
                           "sudo": 'echo sudo >>log; exec "$@"', "id": f"echo {user}"}.items():
            self.put("bin/" + name, "#!/bin/sh\n" + body + "\n").chmod(0o755)
        (self.folder / "font.otf").unlink(missing_ok=True)
        env = {"PATH": f"{self.folder}/bin:{os.environ['PATH']}", "FONT": "font.otf",
               "AUTO_INSTALL": "1", **variables}
        done = subprocess.run(["sh", ROOT / "third_party/packages.sh", "build"], cwd=self.folder,
                              env=environment(env), capture_output=True, text=True)
        return done, log.read_text()

    def test_it_installs_what_is_missing_with_sudo_only_if_needed(self) -> None:
        for user in 0, 1000:
            done, log = self.check(user)
            self.assertEqual((done.returncode, "sudo" in log), (0, user != 0))
            self.assertIn("Installing: fonts-inter (", done.stderr)
            self.assertRegex(log, r"apt-get install .*recommends fonts-inter\n")

    def test_it_can_be_told_only_to_name_them(self) -> None:
        done, log = self.check(0, AUTO_INSTALL="0")
        self.assertEqual((done.returncode, log), (1, ""))
        self.assertIn("fonts-inter", done.stderr)


class Console(ProgramTest):
    def run_lines(self, text: str, *words: object) -> subprocess.CompletedProcess:
        return self.sward(LEVEL, "--size", "64x48", "--time", 0, *words, env=UNSEEN, input=text)

    def test_later_sources_of_settings_win(self) -> None:
        done = self.run_lines("get border.outset\nget u_sway\nget camera.fov\nquit", "--set",
                              "u_sway=1", "--settings", DATA / "version-1.settings")
        self.assertEqual(done.stdout, "border.outset = 0.25\nu_sway = 1\ncamera.fov = 40\n")

    def test_commands_answer_and_mistakes_do_no_harm(self) -> None:
        self.put("my level.json", [[[0, 0], [8, 0], [8, 8], [0, 8]]])
        done = self.run_lines("set view albedo\r\nset view=nice\nfly\nopen\n" + "x" * 5000 +
                              "\nopen gone.svg\nopen 'my level.json'\nreload\nget camera.center\n"
                              "screenshot a.png\nstats\nsave\nset view uv\nload\nget view\nquit\n")
        self.assertRegex(done.stdout, r"^camera.center = 4,4\nsaved a.png\nterrain 64x48, .* ms, "
                                      r"\d+ draws, \d+ triangles\nsaved sward.settings\n"
                                      r"view = albedo\n$")
        self.assertRegex(done.stderr, "(?s)'nice'.*fly: .*usage: open.*over 2047.*gone.svg: cannot")
        self.assertEqual(tuple(self.picture("a.png")[[0, 24], [0, 32], 3]), (0, 255))

    def test_opening_more_files(self) -> None:
        self.put("a.svg", '<svg><rect id="a" width="8" height="8"/></svg>')
        self.put("b c.svg", '<svg><rect id="b" width="4" height="4"/></svg>')
        self.put("white.pgm", "P2 1 1 255 255\n")
        done = self.sward("a.svg", "--layer=a", "--material-map=white.pgm", "--size=64x48",
                          env={**UNSEEN, "HOME": str(self.folder)},
                          input="open ~/b\\ c.svg\nget camera.center\nopen white.pgm\nstats\n"
                                "reload\nsave\nquit\n")
        self.assertRegex(done.stdout, "^camera.center = 2,2\nterrain ")
        self.assertIn("white.pgm: pixel 0,0", done.stderr)
        self.assertEqual((self.folder / "sward.settings").read_text(), "version = 1\n")

    def test_a_closed_stdin_does_no_harm(self) -> None:
        done = self.sward(LEVEL, "--frames", 5, "--size", "64x48", preexec_fn=lambda: os.close(0))
        self.assertEqual(done.stdout, "")

    def test_a_background_job_leaves_the_terminal_alone(self) -> None:
        script = f"set -m; '{SWARD}' '{LEVEL}' --frames 20 --size 64x48 & wait $!; " \
                 "echo status $?; read line; echo shell got $line"
        child, terminal = pty.fork()
        if not child:
            os.execvpe("bash", ["bash", "-c", script], environment())
        os.write(terminal, b"quit\n")
        said = b""
        while not re.search(rb"shell got.*\n", said):
            said += os.read(terminal, 1000)
        os.waitpid(child, 0)
        os.close(terminal)
        self.assertRegex(said.decode(), r"status 0\s+shell got quit")


class EmptyName(ProgramTest):
    def test_it_is_refused_and_not_taken_for_a_demo(self) -> None:
        for words in [], ["--scene", "voxel"]:
            done = self.sward("render", "", "-o", "a.png", *words, status=1)
            self.assertIn("name is empty", done.stderr)


class Manual(ProgramTest):
    def test_it_names_every_setting_and_option(self) -> None:
        manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
        names = [s["name"] for s in json.loads(self.sward("settings", "--json").stdout)["settings"]]
        for name in names + re.findall(r"--[a-z-]+", self.sward("--help").stdout):
            self.assertTrue(f"`{name}" in manual, name)

    def test_it_lists_every_uniform_and_include(self) -> None:
        page = (ROOT / "docs" / "shaders.md").read_text()
        for shader in (ROOT / "shaders").rglob("*.glsl"):
            uniforms = re.findall(r"\bu_\w+", shader.read_text())
            for name in str(shader.relative_to(ROOT / "shaders")), *uniforms:
                self.assertTrue(f"`{name}`" in page, name)

    def test_its_tables_of_settings_are_the_registry_s(self) -> None:
        self.assertEqual(PAGE.read_text(), rewritten(), "`make docs` brings it up to date")
