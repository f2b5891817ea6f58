"""libsward through CMake and MinGW, and as a compiler with no extensions would build it."""
import subprocess
from typing import Any

from support.program import BUILD, ROOT
from support.wine import WineTest, extracted, windows_root

GAME = r"""
#include <stdio.h>
#include <sward/level.h>
#include <sward/texture.h>

int main(void) {
    enum { SIDE = 32 };
    sward_image image;
    if (!sward_image_create(SIDE, SIDE, &image, NULL))
        return 1;
    for (int kind = 0; kind < 4; kind++) {
        for (unsigned i = 0; i < SIDE * SIDE * 4; i++)
            image.pixels[i] = (uint8_t)(kind < 2 && i % 4 == 3 ? 255 : i * i / 97 + i % 4 * 60);
        sward_encode_options options = sward_encode_defaults();
        options.format = kind % 2 ? SWARD_PVRTC_2BPP : SWARD_PVRTC_4BPP;
        sward_texture texture;
        if (!sward_texture_encode(&image, 1, &options, &texture, NULL, NULL))
            return 1;
        for (size_t i = 0; i < sward_texture_level_bytes(&texture, 0); i++)
            printf("%02x", texture.levels[0][0][i]);
    }
#ifdef SWARD_HAS_LEVEL_FILES
    const char text[] = "<svg><rect width='2' height='1'/></svg>";
    sward_level level;
    return !sward_level_read(text, sizeof text - 1, NULL, &level, NULL);
#endif
}
"""
PROJECT = f"""cmake_minimum_required(VERSION 3.16)
project(game C)
set(SWARD_SHARED ON CACHE BOOL "")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${{CMAKE_SOURCE_DIR}})
add_subdirectory("{ROOT}" sward)
foreach(kind sward shared)
  add_executable(game-${{kind}} game.c)
  target_link_libraries(game-${{kind}} sward::${{kind}})
endforeach()
"""
# Clang then defines no __GNUC__, and refuses what ISO C or MSVC has not.
NO_EXTENSIONS = ["-std=c11", "-fgnuc-version=0", "-U__SSE2__", "-pedantic-errors", "-Werror=vla",
                 "-Werror=gnu", "-Wno-literal-range", "-ffp-contract=off"]


class Library(WineTest):
    def call(self, *words: Any) -> str:
        done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def linux_bytes(self) -> str:
        self.put("game.c", GAME)
        self.call("cc", "game.c", f"-I{ROOT}/src/lib/include", BUILD / "libsward.a", "-lm")
        printed = self.call("./a.out")
        self.assertGreater(len(printed), 1000)
        return printed

    def test_mingw_builds_an_archive_and_a_dll(self) -> None:
        wanted = self.linux_bytes()
        self.put("CMakeLists.txt", PROJECT)
        self.call("cmake", "-B", "build", "-G", "Ninja", "--toolchain",
                  ROOT / "platforms/windows/toolchain.cmake", "-DSWARD_LEVEL_FILES=ON",
                  "-DSWARD_WORLD_FILES=ON", f"-DCMAKE_FIND_ROOT_PATH={windows_root()}",
                  "-DCMAKE_PREFIX_PATH=/",
                  *(f"-DCMAKE_{kind}_LINKER_FLAGS=-static" for kind in ("EXE", "SHARED")))
        self.call("cmake", "--build", "build")
        for dll in "libexif.dll", "libiconv-2.dll":
            (self.folder / dll).symlink_to(extracted(dll))
        for game, is_shared in ("game-sward.exe", False), ("game-shared.exe", True):
            self.assertEqual(self.windows(program=self.folder / game).stdout, wanted)
            self.assertEqual("libsward-shared.dll" in self.call("x86_64-w64-mingw32-objdump", "-p",
                                                                game), is_shared)

    def test_plain_c_gives_the_same_bytes(self) -> None:
        wanted = self.linux_bytes()
        self.call("clang", *NO_EXTENSIONS, "game.c", *ROOT.glob("src/lib/**/*.c"),
                  *ROOT.glob("third_party/stb_??coder.c"), "-isystem", "/usr/include/stb",
                  *(f"-I{ROOT / name}" for name in ("src", "src/lib/include", "third_party")),
                  "-lm", "-lz", "-lexpat", "-lyajl", "-lexif")
        self.assertEqual(self.call("./a.out"), wanted)
