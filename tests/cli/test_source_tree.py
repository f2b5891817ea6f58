"""The source keeps to the layers in docs/architecture.md, and the manual's links lead somewhere."""
import re
import subprocess
import unittest
from collections import defaultdict
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from support.program import BUILD, ROOT

LAYERS = re.findall(r"^\| `(src/[\w/]+)` \|", (ROOT / "docs/architecture.md").read_text(), re.M)
SOURCES = sorted((ROOT / "src").rglob("*.[ch]"))
PAGES = [*ROOT.glob("*.md"), ROOT / "third_party/README.md", *sorted(ROOT.glob("docs/*.md"))]

ISO_HEADERS = set("assert ctype errno float inttypes limits math setjmp stdalign stdarg stdatomic "
                  "stdbool stddef stdint stdio stdlib string time".split())
PACKAGES = (r"SDL|stb_|cglm/|glad/|assimp/|webp/|yajl/|libexif/|"
            r"(zlib|zstd|zstd_errors|expat|utf8proc|spng|tiffio|gif_lib|meshoptimizer)\.h|"
            r"iconv\.h")  # GNU libiconv's, where the C library has none
SYSTEM_FOLDERS = [ROOT / "src" / name for name in ("platform/posix", "platform/windows", "app/web")]


def as_msvc_sees(files: list[Path]) -> str:
    """Their text, with no comments or strings, less what is for other compilers and systems."""
    text = "".join(re.sub(r"^#include (.+)", r"HEADER \1", file.read_text(), flags=re.M)
                   for file in sorted(files, key=lambda file: file.suffix != ".h"))
    seen = subprocess.run(["cpp", "-undef", "-w", "-P", "-D_WIN32", "-D_MSC_VER=1935"], input=text,
                          capture_output=True, text=True, check=True).stdout
    return re.sub(r""""(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'""", "", seen)


def depth(file: Path) -> int:
    return [file.is_relative_to(ROOT / layer) for layer in LAYERS].index(True)


@cache
def included(file: Path) -> list[Path]:
    return [folder / name for name in re.findall(r'^#include "(.+)"', file.read_text(), re.M)
            for folder in (ROOT / "src", ROOT / "src/lib/include") if (folder / name).exists()]


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def links(page: Path) -> list[tuple[Path, str]]:
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / name).resolve() if name else page, part) for name, part in found]


def anchors(page: Path) -> list[str]:
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            for title in re.findall(r"^#+ (.+)", prose(page), re.M)]


class SourceTree(unittest.TestCase):
    def test_includes_point_down(self) -> None:
        pairs = [(file, header) for file in SOURCES for header in included(file)]
        self.assertGreater(len(pairs), len(SOURCES))
        self.assertEqual([pair for pair in pairs if depth(pair[1]) < depth(pair[0])], [])

    def test_a_scene_is_known_only_to_its_folder_and_a_few_commands(self) -> None:
        scenes = ROOT / "src/scenes"
        users = {str(file.relative_to(ROOT / "src")) for file in SOURCES
                 for header in included(file) for folder in scenes.glob("*/")
                 if header.is_relative_to(folder) and not file.is_relative_to(folder)}
        self.assertEqual(users, {"app/main.c", *(f"app/cli/{name}.c" for name in
                                                 ("atlas", "layout", "pick", "render", "theme"))})

    def test_no_files_call_each_other_in_a_circle(self) -> None:
        objects = [BUILD / "obj" / file.relative_to(ROOT).with_suffix(".o")
                   for file in SOURCES if file.suffix == ".c"]
        listed = subprocess.run(["nm", "-AgP", *filter(Path.exists, objects)], capture_output=True,
                                text=True, check=True).stdout
        homes, needs = {}, defaultdict(list)
        for file, name, kind in re.findall(r"^(.+): (\S+) ([TU])", listed, re.M):
            if kind == "T":
                homes[name] = file
            else:
                needs[file].append(name)
        self.assertGreater(len(needs), 200)
        TopologicalSorter({file: {homes[name] for name in names if name in homes}
                           for file, names in needs.items()}).prepare()

    def test_only_gfx_calls_gl(self) -> None:
        callers = [file for file in SOURCES if re.search(r"\bgl[A-Z]\w+\(", file.read_text())]
        self.assertEqual({file.parent for file in callers}, {ROOT / "src/gfx"})

    def test_only_the_systems_folders_call_the_system(self) -> None:
        common = [file for file in SOURCES if file.parent not in SYSTEM_FOLDERS]
        seen = as_msvc_sees(common)
        headers = set(re.findall(r"HEADER <(.+)>", seen))
        self.assertIn("stdio.h", headers)
        self.assertEqual({name for name in headers
                          if name[:-2] not in ISO_HEADERS and not re.match(PACKAGES, name)}, set())
        # ISO C's headers declare these too. On Windows they are missing, or take no UTF-8.
        calls = ("fopen|freopen|remove|rename|tmpfile|realpath|mkstemp|setenv|dprintf|fileno|"
                 "localtime_r|clock_gettime|nanosleep|strn?casecmp|strndup|strtok_r|popen|system")
        self.assertEqual(re.findall(rf"(?<![\w.>])(?:{calls})\(", seen), [])
        self.assertEqual({str(file.relative_to(ROOT / "src")) for file in common if re.search(
            r"\b(_WIN32|__APPLE__|__linux__|__EMSCRIPTEN__)\b", file.read_text())},
            {"app/window/shader_editor_view.h", "import/assimp.c", "lib/base/path.c",
             "lib/base/public.h", "lib/model/bvh.c", "lib/model/bvh_cast_avx2.c"})

    def test_the_library_uses_nothing_that_msvc_lacks(self) -> None:
        seen = as_msvc_sees([file for file in SOURCES if file.is_relative_to(ROOT / "src/lib")])
        self.assertIn("simd_spread", seen)
        lacking = (r"\b(?:__\w+|typeof|max_align_t|aligned_alloc|ssize_t|M_PI)\b|"
                   r"\[(?:restrict|static) ")
        self.assertEqual(set(re.findall(lacking, seen)), set())

    def test_links_lead_somewhere(self) -> None:
        self.assertEqual([(page.name, target.name, part) for page in PAGES
                          for target, part in links(page)
                          if not target.exists() or part and part not in anchors(target)], [])

    def test_the_readme_lists_every_page(self) -> None:
        self.assertEqual(set(PAGES[1:]) - {target for target, _ in links(PAGES[0])}, set())
