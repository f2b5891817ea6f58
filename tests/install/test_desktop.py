"""The man page, the desktop entry and the installed manual."""
import re

from support.install import AWKWARD, InstalledTest, attempt, run
from support.program import DATA, ProgramTest


class Desktop(InstalledTest, ProgramTest):
    prefix_name = AWKWARD

    def man_section(self, name: str) -> str:
        page = run("mandoc", "-Tutf8", "-Owidth=1000", self.prefix / "share/man/man1/sward.1")
        return re.search(rf"(?ms)^{name}$(.*?)^\S", re.sub(".\b", "", page))[1].replace("\xa0", " ")

    def check_is_silent(self, *words: object) -> None:
        done = attempt(*words)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "", ""))

    def test_the_man_page_is_clean(self) -> None:
        self.check_is_silent("mandoc", "-Tlint", self.prefix / "share/man/man1/sward.1")
        self.assertIn(f"{self.prefix}/share/sward", self.man_section("FILES"))

    def test_the_man_page_has_the_commands_of_help(self) -> None:
        wanted = re.findall(r"(?m)^  sward ([a-z].{26}\S*)", self.sward("--help").stdout)
        self.assertIn("settings", map(str.strip, wanted))
        found = re.findall(r"(?m)^ {5}(\S.*?)(?:  |$)", self.man_section("COMMANDS"))
        self.assertEqual(found, [usage.strip() for usage in wanted])

    def test_the_man_page_has_the_options_of_help(self) -> None:
        option = r"(?m)^ {%d}(-[a-z-]+(?: [A-Z0-9]\S*[^\sa-z])?)"
        wanted = re.findall(option % 2, self.sward("--help").stdout)
        self.assertIn("--size WxH", wanted)
        self.assertCountEqual(re.findall(option % 5, self.man_section("OPTIONS")), wanted)

    def test_the_versions_agree(self) -> None:
        version = re.fullmatch(r"sward (\d+\.\d+\.\d+)\n", self.sward("--version").stdout)[1]
        self.assertIn(f"\nVersion: {version}\n",
                      (self.prefix / "lib/pkgconfig/sward.pc").read_text())

    def test_the_manuals_links_lead_somewhere(self) -> None:
        pages = list((self.prefix / "share/doc/sward").rglob("*.md"))
        self.assertGreater(len(pages), 10)
        for page in pages:
            for link in re.findall(r"\]\(([\w./-]+)(?:#[^)]*)?\)", page.read_text()):
                self.assertTrue((page.parent / link).exists(), f"{page.name}: {link}")

    def test_the_entry_is_valid_and_has_an_icon(self) -> None:
        entry = self.prefix / "share/applications/sward.desktop"
        self.check_is_silent("desktop-file-validate", entry)
        icon = re.search(r"(?m)^Icon=(.*)", entry.read_text())[1]
        run("rsvg-convert", self.prefix / f"share/icons/hicolor/scalable/apps/{icon}.svg",
            "-o", self.folder / "icon.png")
        self.assertGreater((self.picture("icon.png")[..., 3] > 0).mean(), 0.25)

    def test_the_entry_opens_a_file(self) -> None:
        level = self.put("my level.sward", (DATA / "version-1.sward").read_bytes())
        self.put("version-1.pgm", (DATA / "version-1.pgm").read_bytes())
        said = run("gio", "launch", self.prefix / "share/applications/sward.desktop", level,
                   cwd=self.folder)
        self.assertIn("sward-1.png", said)
        self.assertTrue((self.picture("sward-1.png") == self.render(level, size="1280x720")).all())

    def test_the_desktop_knows_our_files_by_name_and_by_content(self) -> None:
        session = {"XDG_DATA_HOME": str(self.prefix / "share"), "GIO_USE_VFS": "local"}
        entry = (self.prefix / "share/applications/sward.desktop").read_text()
        for sample, kind in ("version-1.sward", "level"), ("version-1.swvox", "world"):
            self.assertIn(f"application/x-sward-{kind};", entry)
            for path in DATA / sample, self.put(kind, (DATA / sample).read_bytes()):
                self.assertIn(f"content-type: application/x-sward-{kind}\n",
                              run("gio", "info", "-a", "standard::content-type", path, env=session))
