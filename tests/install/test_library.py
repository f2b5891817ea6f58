"""The installed libsward, as a game's programmer meets it."""
import re
import shlex
import shutil
from pathlib import Path

from shapely.geometry import Polygon, box
from shapely.ops import unary_union

from support.install import (AWKWARD, PAGES, InstalledTest, exported, make, needed,
                             public_functions, run, symbols)
from support.program import ROOT, ProgramTest

PAGE = PAGES[0].read_text()
TEXT = "".join(page.read_text() for page in PAGES)
# A name, and then the program, the commands, and what they print.
FOUND = re.findall(r"Save this\s+as\s+`(\w+\.c)`(?s:.*?```c\n(.*?)```.*?```sh\n(.*?)```"
                   r"(?:(?:(?!```|\n#).)*```text\n(.*?)```)?)", TEXT)
EXAMPLES = {name: (code, commands) for name, code, commands, _ in reversed(FOUND)}
STRICT = "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Wundef", "-Werror"
LANGUAGES = [("cc", "c", "c99"), ("cc", "c", "c11"),
             ("c++", "c++", "c++11"), ("c++", "c++", "c++20")]

# Reads a PGM of one pixel, which the library's own stb_image is built without.
OWN_STB = r"""
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
#include <sward/border.h>

int main(void) {
    int width, height, channels;
    const stbi_uc *grey =
        stbi_load_from_memory((const stbi_uc *)"P5 1 1 255\n*", 12, &width, &height, &channels, 1);
    printf("%d %g\n", *grey, sward_border_defaults().width);
}
"""


def triangles(obj: str) -> dict[str, list[Polygon]]:
    found: dict[str, list[Polygon]] = {}
    points = []
    for kind, *words in map(str.split, obj.splitlines()):
        if kind == "o":
            current = found[words[0]] = []
        elif kind == "v":
            points.append((float(words[0]), float(words[1])))
        elif kind == "f":
            current.append(Polygon([points[int(word.split("/")[0])] for word in words]))
    return found


class Library(InstalledTest, ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.session = {"PKG_CONFIG_PATH": str(self.prefix / "lib" / "pkgconfig")}
        self.flags = shlex.split(run("pkg-config", "--cflags", "--libs", "sward", env=self.session))
        self.headers = sorted((self.prefix / "include" / "sward").iterdir())
        self.whole = "-Wl,--whole-archive", self.prefix / "lib/libsward.a", "-Wl,--no-whole-archive"

    def follow(self, name: str) -> str:
        code, commands = EXAMPLES[name]
        self.put(name, code)
        return run("sh", "-ec", commands, cwd=self.folder, env=self.session)

    def build(self, compiler: str, *words: object) -> Path:
        run(compiler, *words, *self.flags, "-o", "built", cwd=self.folder)
        return self.folder / "built"

    def test_the_example_gives_a_fill_and_a_border(self) -> None:
        self.assertLessEqual(len(EXAMPLES["ground.c"][0].splitlines()), 40)
        self.follow("ground.c")
        made = triangles((self.folder / "ground.obj").read_text())
        ground = box(0, 0, 200, 100) - box(70, 30, 130, 70)
        for name, wanted in ("fill", ground), ("border", ground - ground.buffer(-10)):
            solid = [triangle for triangle in made[name] if triangle.area > 1e-9]
            self.assertLess(unary_union(solid).symmetric_difference(wanted).area, 3, name)
            self.assertAlmostEqual(sum(t.area for t in solid), wanted.area, delta=3, msg=name)
            self.assertTrue(all(t.exterior.is_ccw for t in solid), name)  # as seen with y up

    def test_the_example_needs_only_the_c_library(self) -> None:
        self.put("ground.c", EXAMPLES["ground.c"][0])
        for how, wanted in (("--as-needed", {"c", "m"}),
                            ("--no-as-needed", {"c", "m", "expat", "z", "yajl", "exif"})):
            program = self.build("cc", f"-Wl,{how}", "ground.c")
            self.assertEqual(needed(program), wanted)
            self.assertNotRegex(run("ldd", program), "(?i)assimp|sdl|libe?gl")

    def test_the_examples_print_what_their_pages_say(self) -> None:
        self.assertEqual(len(FOUND), TEXT.count("int main("))
        for name, code, commands, printed in FOUND:
            with self.subTest(name):
                self.put(name, code)
                self.assertEqual(run("sh", "-ec", commands, cwd=self.folder, env=self.session),
                                 printed)

    def test_the_examples_give_no_warning(self) -> None:
        for name, code, _, _ in FOUND:
            with self.subTest(name):
                self.build("cc", "-std=c99", *STRICT, "-c", self.put(name, code))

    def test_it_links_from_a_prefix_with_spaces(self) -> None:
        make("install", f"PREFIX={self.folder / AWKWARD}")
        code, commands = EXAMPLES["level.c"]
        self.put("level.c", code)
        run("sh", "-ec", f'eval "{commands}"', cwd=self.folder,
            env={"PKG_CONFIG_PATH": f"{self.folder / AWKWARD}/lib/pkgconfig"})
        shutil.rmtree(self.folder / AWKWARD)
        self.assertEqual(run(self.folder / "level"), "2 triangles\n")

    def test_it_links_without_being_installed(self) -> None:
        flags = re.search(r"After `make`: `(.*?)`", PAGE)[1]
        source = self.put("level.c", EXAMPLES["level.c"][0])
        run("cc", source, *flags.replace("build/", f"{self.prefix}/lib/").split(),
            "-o", self.folder / "level", cwd=ROOT)
        self.assertEqual(run(self.folder / "level"), "2 triangles\n")

    def test_all_of_it_links_beside_a_games_stb_image(self) -> None:
        stb = run("sh", "-c", "pkg-config --cflags stb || true").split()
        game = self.build("cc", "-w", *stb, self.put("game.c", OWN_STB), *self.whole)
        self.assertEqual(run(game), "42 16\n")

    def test_every_symbol_has_the_prefix(self) -> None:
        names = symbols(self.prefix / "lib" / "libsward.a")
        self.assertIn("sward_fill_build", names)
        self.assertEqual([name for name in names if not name.lower().startswith("sward_")], [])

    def test_a_shared_object_exports_just_what_the_headers_declare(self) -> None:
        game = self.build("cc", "-shared", "-Wl,-z,defs,-z,text", *self.whole)
        self.assertEqual(exported(game), public_functions())
        self.assertEqual(exported(self.prefix / "lib/libsward-shared.so"), public_functions())

    def test_the_allocator_is_the_only_global(self) -> None:
        """Of what the public functions take in, so that they may run on several threads."""
        wanted = [f"-Wl,--undefined={name}" for name in public_functions()]
        run("cc", "-r", "-nostdlib", *wanted, self.prefix / "lib/libsward.a", "-o", "part.o",
            cwd=self.folder)
        table = run("objdump", "--syms", self.folder / "part.o")
        self.assertEqual(re.findall(r"(?m) O \.(?:bss|data(?!\.rel\.ro))\S*\s.* (\S+)$", table),
                         ["hook"])

    def test_the_page_names_every_header(self) -> None:
        self.assertCountEqual(re.findall(r"(?m)^\| \[?`sward/(.*?)`", PAGE),
                              [header.name for header in self.headers])

    def test_each_header_compiles_alone_and_twice_and_with_the_rest(self) -> None:
        sources = [self.put(f"{header.stem}.c", f"#include <sward/{header.name}>\n" * 2 +
                            "extern int not_empty;\n") for header in self.headers]
        sources.append(self.put("together.c", "".join(f"#include <sward/{header.name}>\n"
                                                      for header in self.headers)))
        for compiler, language, standard in LANGUAGES:
            run(compiler, "-x", language, f"-std={standard}", *STRICT, "-fsyntax-only",
                f"-I{self.prefix}/include", *sources)

    def test_every_function_links_from_cpp(self) -> None:
        lines = [f"#include <sward/{header.name}>" for header in self.headers]
        lines += [f"auto *address_of_{name} = {name};" for name in public_functions()]
        lines += ["#include <cstdio>", "int main() {",
                  'std::printf("%g\\n", sward_border_defaults().repeat); }']
        game = self.build("c++", *STRICT, self.put("game.cpp", "\n".join(lines) + "\n"))
        self.assertEqual(run(game), "64\n")
