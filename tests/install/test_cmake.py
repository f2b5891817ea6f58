"""CMake projects outside the checkout. Two of these compile the library, without optimising."""
import json
import os
import re
import shlex
import shutil
from pathlib import Path

from support.install import (PAGES, attempt, commit_checkout, content, exported, make, needed,
                             public_functions, run)
from support.program import ROOT, ProgramTest
from tools.reference_page import parts

PACKAGES = "stb", "exif", "ZLIB", "Iconv", "yajl", "EXPAT"
EVERY_PART = "image_files level_files world_files"
LIBC_HEADERS = set("""assert ctype errno fenv float inttypes limits math setjmp stdalign stdarg
    stdatomic stdbool stddef stdint stdio stdlib string arm_neon emmintrin immintrin xmmintrin
    smmintrin sys/mman""".split())
GAME = r"""
#include <stdio.h>
#include <sward/fill.h>
#include <sward/level.h>
#include <sward/texture.h>
#if __has_include("lib/base/alloc.h") || __has_include("stb_decoder.h")
#error a private folder is on the path
#endif

int main(void) {
    sward_point points[] = {{0, 0}, {2, 0}, {2, 2}, {0, 2}};
    uint32_t ends[] = {4};
    const sward_shape shape = {{points, ends, 4, 1}, SWARD_NONZERO};
    sward_fill fill;
    if (!sward_fill_build(&shape, 1, &fill, NULL) || fill.index_count != 6)
        return 1;
    printf("core");
#ifdef SWARD_HAS_IMAGE_FILES
    printf(" image_files");
#endif
#ifdef SWARD_HAS_LEVEL_FILES
    const char text[] = "<svg><rect width='2' height='1'/></svg>";
    sward_level level;
    if (sward_level_read(text, sizeof text - 1, NULL, &level, NULL))
        printf(" level_files");
#endif
#ifdef SWARD_HAS_WORLD_FILES
    printf(" world_files");
#endif
#ifdef SWARD_HAS_ASTC
    uint8_t texel[4] = {10, 20, 30, 255};
    const sward_image image = {texel, 1, 1};
    const sward_encode_options options = {.format = SWARD_ASTC_6X6};
    sward_texture texture;
    double psnr = 0;
    if (sward_texture_encode(&image, 1, &options, &texture, &psnr, NULL) && psnr > 40)
        printf(" astc");
#endif
}
"""
PROJECT = """cmake_minimum_required(VERSION 3.16)
project(game C)
{getting}
if(NOT EXISTS "${{SWARD_DATA_DIR}}/shaders/lib/atlas.glsl")
  message(FATAL_ERROR "no data")
endif()
add_executable(game game.c)
target_link_libraries(game PRIVATE sward::sward)
if(TARGET sward::shared)
  add_executable(shared_game game.c)
  target_link_libraries(shared_game PRIVATE sward::shared)
endif()
"""


def hiding(*packages: str) -> list[str]:
    return [f"-DCMAKE_DISABLE_FIND_PACKAGE_{package}=ON" for package in packages]


class CMake(ProgramTest):
    def configuring(self, name: str, getting: str, *options: str) -> list[object]:
        self.put(f"{name}/game.c", GAME)
        self.put(f"{name}/CMakeLists.txt", PROJECT.format(getting=getting))
        return ["cmake", "-S", self.folder / name, "-B", self.folder / name / "build",
                "-DCMAKE_C_FLAGS=-O0 -pipe", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--no-as-needed",
                "-DCMAKE_SHARED_LINKER_FLAGS=-Wl,-z,defs", *options]

    def build(self, name: str, getting: str, *options: str) -> Path:
        run(*self.configuring(name, getting, *options))
        run("cmake", "--build", self.folder / name / "build", "--parallel", os.cpu_count())
        return self.folder / name / "build"

    def refusal(self, *words: object) -> str:
        done = attempt(*words)
        self.assertNotEqual(done.returncode, 0)
        return " ".join(done.stderr.split())

    def commands(self, build: Path) -> dict[str, list[str]]:
        return {Path(entry["file"]).name: shlex.split(entry["command"])
                for entry in json.loads((build / "compile_commands.json").read_text())}

    def check_installed(self, prefix: Path, wanted: str) -> None:
        """After it has been moved, through both find_package and pkg-config."""
        moved = prefix.rename(self.folder / "moved prefix")
        self.assertEqual(content(moved / "include"), content(ROOT / "src/lib/include"))
        build = self.build("finder", "find_package(sward 1.0 REQUIRED)\nfind_package(sward)",
                           f"-DCMAKE_PREFIX_PATH={moved}")
        for game in "game", "shared_game":
            self.assertEqual(run(build / game), wanted)
        self.assertNotIn("sward-shared", needed(build / "game"))
        self.assertIn("sward-shared", needed(build / "shared_game"))
        moved.rename(prefix)
        session = {"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig", "LD_LIBRARY_PATH": f"{prefix}/lib"}
        for name in "sward", "sward-shared":
            flags = shlex.split(run("pkg-config", "--cflags", "--libs", name, env=session))
            run("cc", "finder/game.c", *flags, cwd=self.folder)
            self.assertEqual(run(self.folder / "a.out", env=session), wanted)
            self.assertEqual("sward-shared" in needed(self.folder / "a.out"), name != "sward")

    def test_the_core_alone_from_a_git_url(self) -> None:
        origin = commit_checkout(self.folder / "origin")
        fetching = re.search(r"(?s)```cmake\n(.*?)target_link", PAGES[0].read_text())[1]
        build = self.build("fetcher", fetching.replace("URL", origin), *hiding(*PACKAGES),
                           "-DSWARD_INSTALL=ON", "-DSWARD_SHARED=ON", "-DCMAKE_UNITY_BUILD=ON",
                           "-DCMAKE_C_FLAGS=-O0 -pipe -ffast-math -Wall -Wextra -Werror")
        self.assertEqual(run(build / "game"), "core")
        self.assertEqual(needed(build / "game"), {"c", "m"})
        shared = build / "_deps/sward-build/libsward-shared.so"
        self.assertEqual(needed(shared), {"c", "m"})
        self.assertEqual(exported(shared),
                         {name for name, part in parts().items() if part == "core"})

        source = build / "_deps/sward-src"
        read = {Path(word) for file in build.rglob("*.o.d") for word in file.read_text().split()}
        headers = {name for file in read if file.is_relative_to(source)
                   for name in re.findall(r"#include <(.*)\.h>", file.read_text())}
        self.assertLess({"math"}, headers)
        self.assertEqual(headers - LIBC_HEADERS, set())
        flags = self.commands(build)["orient.c"]
        order = [flags.index(f) for f in ("-ffast-math", "-fno-fast-math", "-ffp-contract=off")]
        self.assertEqual(order, sorted(order))

        (source / "src/lib/voxel/added.c").write_text("int sward_added;\n")
        self.assertIn("added.c.o", run("cmake", "--build", build))
        run("cmake", "--install", build, "--prefix", self.folder / "usr")
        self.check_installed(self.folder / "usr", "core")
        self.assertIn("are not: its part level_files", self.refusal(*self.configuring(
            "wanting", "find_package(sward REQUIRED COMPONENTS level_files)",
            f"-DCMAKE_PREFIX_PATH={self.folder}/usr")))

    def test_all_of_it_as_a_subdirectory(self) -> None:
        build = self.build("parent", f'add_subdirectory("{ROOT}" sward)',
                           "-DSWARD_INSTALL=ON", "-DBUILD_SHARED_LIBS=ON", "-DSWARD_ASTC=ON")
        self.assertEqual(run(build / "game"), f"core {EVERY_PART} astc")
        self.assertEqual(exported(build / "sward/libsward-shared.so"), public_functions())
        self.assertEqual([flag for flag in self.commands(build)["game.c"]
                          if flag.startswith("-") and not flag.startswith("-DSWARD_HAS_")],
                         [f"-I{ROOT}/src/lib/include", "-O0", "-pipe", "-o", "-c"])
        run("cmake", "--install", build, "--prefix", self.folder / "usr")
        self.check_installed(self.folder / "usr", f"core {EVERY_PART} astc")

    def test_make_installs_a_package(self) -> None:
        make("install", f"PREFIX={self.folder}/usr")
        self.check_installed(self.folder / "usr", f"core {EVERY_PART}")
        path = f"-DCMAKE_PREFIX_PATH={self.folder}/usr"
        for wanted in "0.9", "1.99", "2":
            self.assertIn("compatible with requested version", self.refusal(*self.configuring(
                "finder", f"find_package(sward {wanted} REQUIRED)", path)))
        self.assertIn("are not: EXPAT", self.refusal(*self.configuring(
            "hider", "find_package(sward REQUIRED)", path, *hiding("EXPAT"))))

    def test_folders_that_lie_apart(self) -> None:
        make("install", f"PREFIX={self.folder}/usr", f"LIBDIR={self.folder}/usr/lib/deep",
             f"INCLUDEDIR={self.folder}/my headers", f"DATADIR={self.folder}/usr/lib")
        build = self.build("finder", "find_package(sward REQUIRED COMPONENTS world_files)",
                           f"-Dsward_DIR={self.folder}/usr/lib/deep/cmake/sward")
        self.assertEqual(run(build / "game"), f"core {EVERY_PART}")

    def test_a_part_is_on_where_its_packages_are(self) -> None:
        configuring = "cmake", "-S", ROOT, "-B", self.folder, "-UCMAKE_DISABLE*", "-USWARD_*_FILES"
        for options, wanted in (([], EVERY_PART), (hiding("EXPAT"), "image_files world_files"),
                                (hiding("yajl"), "image_files"), (hiding("stb"), ""),
                                (["-DSWARD_WORLD_FILES=OFF"], "image_files level_files")):
            run(*configuring, *options)
            defined = re.findall(r"_HAS_(\w+)", (self.folder / "package/sward.pc").read_text())
            self.assertEqual(" ".join(defined).lower(), wanted)
        self.assertIn("SWARD_LEVEL_FILES needs yajl",
                      self.refusal(*configuring, "-DSWARD_LEVEL_FILES=ON", *hiding("yajl")))

    def test_it_will_not_overwrite_the_makefile(self) -> None:
        shutil.copy(ROOT / "CMakeLists.txt", self.folder)
        self.assertIn("overwrite the Makefile",
                      self.refusal("cmake", "-S", self.folder, "-B", self.folder))
