"""From the tarball and from a clone to a demo that runs when both are gone."""
import shutil
import tarfile
from pathlib import Path

from support.install import AWKWARD, DATE, GIT, commit_checkout, content, make, run
from support.program import ROOT, ProgramTest, psnr

CHEAP = {"CFLAGS": "-O0 -pipe"}
SMALL = "--size", "160x90"


def times(folder: Path) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in (folder, *folder.rglob("*"))}


class Sources(ProgramTest):
    def clone(self, url: str) -> Path:
        run("git", "-c", "core.compression=0", "clone", url, "a clone", cwd=self.folder, env=GIT)
        return self.folder / "a clone"

    def dist(self, source: Path, **options: object) -> Path:
        make("dist", cwd=source, **options)
        tarball, = (source / "build").glob("*.tar.gz")
        moved = tarball.rename(self.folder / tarball.name)
        (source / "build").rmdir()
        return moved

    def unpack(self, tarball: Path) -> Path:
        """With other permissions than the clone's."""
        run("tar", "--no-same-permissions", "-xf", tarball, cwd=self.folder, umask=0o077)
        return self.folder / tarball.name.removesuffix(".tar.gz")

    def test_the_demo_outlives_its_sources(self) -> None:
        clone = self.clone(commit_checkout(self.folder / "origin"))
        untracked = self.put("a clone/docs/untracked.txt", "private")
        tarball = self.dist(clone)
        untracked.unlink()
        unpacked = self.unpack(tarball)
        with self.subTest("the tarball is reproducible"):
            self.check_the_tarball(tarball, unpacked)
        shutil.rmtree(clone / ".git")
        self.assertEqual(content(unpacked), content(clone))
        prefixes = self.folder / "from-tarball", self.folder / AWKWARD

        make("install", f"PREFIX={prefixes[0]}", cwd=unpacked, env=CHEAP)
        # The sources are the same, so one build serves both. Only the program is linked again.
        (unpacked / "build").rename(clone / "build")
        (clone / "build" / "sward").unlink()
        self.assertEqual(make("all", cwd=clone, env=CHEAP).split(), ["LINK", "build/sward"])

        # As under sudo, CFLAGS is gone from the environment.
        built = times(clone)
        make("install", f"PREFIX={prefixes[1]}", cwd=clone)
        self.assertEqual(times(clone), built)

        (clone / "src" / "app" / "main.c").touch()
        self.assertIn("CC src/app/main.c",
                      make("install", f"PREFIX={prefixes[1]}", cwd=clone, env=CHEAP))
        self.assertEqual(content(prefixes[0]).keys(), content(prefixes[1]).keys())

        for source in clone, unpacked, self.folder / "origin":
            shutil.rmtree(source)
        self.check_the_demo_runs(*prefixes)

    def check_the_tarball(self, tarball: Path, unpacked: Path) -> None:
        self.assertEqual(tarball.name, "-".join(self.sward("--version").stdout.split()) + ".tar.gz")
        with tarfile.open(tarball) as archive:
            facts = {(m.mtime, m.uid, m.gid, m.uname, m.gname) for m in archive}
        self.assertEqual(facts, {(DATE, 0, 0, "", "")})
        first = tarball.read_bytes()
        again = self.dist(unpacked, env={"TZ": "Asia/Tokyo"})
        self.assertTrue(again.read_bytes() == first, "does SOURCES in dist.py lack a new name?")

    def check_the_demo_runs(self, on_path: Path, linked: Path) -> None:
        wanted = self.render(size=SMALL[1])
        installed = content(on_path), content(linked)
        (self.folder / "link").symlink_to(linked / "bin" / "sward")
        ways = {"sward": {"PATH": str(on_path / "bin")}, "../link": {}}
        for number, (command, env) in enumerate(ways.items()):
            here = self.folder / f"elsewhere-{number}"
            here.mkdir()
            self.assertIn("sward-1.png", run(command, *SMALL, cwd=here, env=env))
            self.assertGreater(psnr(self.picture(f"{here.name}/sward-1.png"), wanted), 50)
            run(command, "shaders", "my shaders", cwd=here, env=env)
            self.assertEqual(content(here / "my shaders"), content(ROOT / "shaders"))
        self.assertEqual((content(on_path), content(linked)), installed)
