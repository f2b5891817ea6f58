"""The page's libraries are built with Debian's security updates."""
import email.utils
import hashlib
import os
import platform
import re
import subprocess
from pathlib import Path

from support.program import BUILD, ROOT, ProgramTest

RELEASE = platform.freedesktop_os_release().get("VERSION_CODENAME", "")
SOURCES = ROOT / os.environ.get("WEB_SOURCES", BUILD / "web-sources")
PACKAGES = {"sdl": "libsdl2-dev", "zlib": "zlib1g-dev", "expat": "libexpat1-dev",
            "yajl": "libyajl-dev", "utf8proc": "libutf8proc-dev", "exif": "libexif-dev",
            "meshoptimizer": "libmeshoptimizer-dev", "stb": "libstb-dev"}
CONTROL = "Source: toy\nMaintainer: A <a@example.org>\n\nPackage: libtoy-dev\nArchitecture: all\n"
PATCH = "--- a/toy.c\n+++ b/toy.c\n@@ -1 +1 @@\n-upstream\n+{}\n"


def output(*words: object, **options: object) -> str:
    return subprocess.run([*map(str, words)], check=True, text=True, capture_output=True,
                          **options).stdout


def checksum(file: Path, name: str) -> str:
    return f" {hashlib.sha256(file.read_bytes()).hexdigest()} {file.stat().st_size} {name}\n"


class Built(ProgramTest):
    def check(self, name: str) -> None:
        if not (SOURCES / name / "debian").exists():
            self.skipTest(f"{name} is not from Debian's package")
        ours = re.match(r"\S+ \((.*?)\)", (SOURCES / name / "debian/changelog").read_text())[1]
        series = SOURCES / name / "debian/patches/series"
        if series.exists() and (patches := re.findall(r"^[^#\s]+", series.read_text(), re.M)):
            self.assertEqual((SOURCES / name / ".pc/applied-patches").read_text().split(), patches)
        built = "obj/third_party/stb_decoder.o" if name == "stb" else f"lib{name}.a"
        times = [file.stat().st_mtime for file in (SOURCES / "versions", BUILD / "wasm" / built,
                                                   BUILD / "web/sward.wasm")]
        self.assertEqual(times, sorted(times))
        for line in (SOURCES / "behind").read_text().splitlines():
            if line.startswith(f"Warning: {name} "):
                self.skipTest(line)
        for theirs in re.findall(rf"{PACKAGES[name]} \| +(\S+?)(?:\+b\d+)? \| \S+ {RELEASE}"
                                 r"(?:-updates|-security)?/", self.offered):
            output("dpkg", "--compare-versions", ours, "ge", theirs)

    def test_each_library_is_the_newest_that_apt_knows_with_every_patch(self) -> None:
        self.offered = output("apt-cache", "madison", *PACKAGES.values())
        for name in PACKAGES:
            with self.subTest(name):
                self.check(name)

    def test_stb_is_the_fetched_one_and_not_the_one_that_is_installed(self) -> None:
        built = (BUILD / "wasm/obj/third_party/stb_decoder.d").read_text()
        self.assertIn(f"{SOURCES.name}/stb/stb_image.h", built)


class Fetching(ProgramTest):
    """From an archive of the test's own, in a folder."""

    def publish(self, suite: str, version: str) -> None:
        """Its patch makes toy.c hold its version."""
        pool = self.folder / "archive" / suite
        self.put(f"{pool}/toy-1/toy.c", "upstream\n")
        output("tar", "czf", "toy_1.orig.tar.gz", "toy-1", cwd=pool)
        for name, text in {"control": CONTROL, "source/format": "3.0 (quilt)\n",
                           "patches/series": "mend\n", "patches/mend": PATCH.format(version),
                           "changelog": f"toy ({version}) stable; urgency=low\n\n  * Mend.\n\n -- "
                           f"A <a@example.org>  {email.utils.formatdate()}\n"}.items():
            self.put(f"{pool}/toy-1/debian/{name}", text)
        output("dpkg-source", "--build", "toy-1", cwd=pool)
        lists = {"main/source/Sources": output("dpkg-scansources", suite, cwd=pool.parent),
                 "main/binary-all/Packages": f"Package: libtoy-dev\nSource: toy\nVersion: {version}"
                                             "\nArchitecture: all\nFilename: toy.deb\nSize: 1\n"}
        self.put(f"archive/dists/{suite}/Release",
                 f"Codename: {suite}\nDate: {email.utils.formatdate(0, usegmt=True)}\nSHA256:\n" +
                 "".join(checksum(self.put(f"archive/dists/{suite}/{name}", text), name)
                         for name, text in lists.items()))
        with open(self.folder / "apt/etc/apt/sources.list", "a") as sources:
            print(f"deb file:{self.folder}/archive {suite} main", file=sources)
        output("apt-get", "update", env=self.environment)

    def setUp(self) -> None:
        super().setUp()
        for name in "etc/apt/sources.list", "var/lib/dpkg/status":
            self.put(f"apt/{name}", "")
        for name in "var/lib/apt/lists/partial", "var/cache/apt":
            (self.folder / "apt" / name).mkdir(parents=True)
        config = self.put("apt.conf", f'Dir "{self.folder}/apt"; APT::Sandbox::User "root";\n'
                          'Acquire::AllowInsecureRepositories "1"; APT::Get::AllowUnauthenticated '
                          f'"1"; Dir::State::status "{self.folder}/apt/var/lib/dpkg/status";\n')
        self.environment = {**os.environ, "APT_CONFIG": str(config), "AUTO_INSTALL": "1"}
        self.publish(RELEASE, "1-1")

    def fetch(self, status: int = 0, **extra: str) -> tuple[str, str]:
        """The version that is then unpacked, and the script's complaint."""
        done = subprocess.run(["sh", ROOT / "third_party/sources.sh", "cache", "toy=libtoy-dev"],
                              cwd=self.folder, env={**self.environment, **extra}, text=True,
                              capture_output=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return ((self.folder / "cache/toy/toy.c").read_text().strip(),
                re.sub(r"(?m)^W: .*\n", "", done.stderr))

    def test_a_security_update_replaces_what_was_fetched_before(self) -> None:
        self.put("cache/toy/toy.c", "the user's own")
        self.assertEqual(self.fetch(), ("the user's own", ""))
        (self.folder / "cache/versions").unlink()
        self.put("cache/toy/debian/changelog", "")  # as an earlier build left it
        self.assertEqual(self.fetch(), ("1-1", ""))
        stamp = self.folder / "cache/versions"
        before = stamp.stat().st_mtime_ns
        self.assertEqual((self.fetch(), stamp.stat().st_mtime_ns), (("1-1", ""), before))

        self.publish(f"{RELEASE}-security", "1-1+deb1u1")
        self.publish(f"{RELEASE}-backports", "1-2~bpo1")
        self.assertIn("out of date", self.fetch(1, AUTO_INSTALL="0")[1])
        self.assertEqual(self.fetch(), ("1-1+deb1u1", ""))
        self.assertGreater(stamp.stat().st_mtime_ns, before)

    def test_an_update_that_cannot_be_had_is_never_passed_over_in_silence(self) -> None:
        self.publish(f"{RELEASE}-security", "1-1+deb1u1")
        patches, = self.folder.glob("archive/*-security/*.debian.tar.*")
        patches.unlink()
        for _ in range(2):
            self.assertRegex(" ".join(self.fetch()), r"^1-1 Warning: .*_1-1.dsc, .*_1-1\+deb1u1")
        (self.folder / "cache/versions").unlink()
        patches.write_text("damaged")
        self.assertIn("Failed to fetch", self.fetch(1)[1])
