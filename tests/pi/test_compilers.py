"""Every variant through the real compilers, and what becomes of a shader too big for vc4."""
import re
import subprocess
import sys

from support.pi import GPUS, compile_variants, garden_variants, variants, on_gpu, small_scenes
from support.program import BUILD, DATA, ROOT, ProgramTest, environment

COMPLAINT = "this GPU has too few registers"


def sky(values: int) -> str:
    """Each of the vectors is made from the one before, and they are used last first."""
    made = "".join(f"vec4 t{i} = fract(t{i - 1}.yzwx * {i}.5);\n" for i in range(1, values))
    used = "".join(f"sum = sum.yzwx * t{i} + sum;\n" for i in reversed(range(values)))
    return ("#ifdef VERTEX\nattribute vec2 a_position;\n"
            "void main() { gl_Position = vec4(a_position, 1.0, 1.0); }\n#else\n"
            f"void main() {{\nvec4 t0 = gl_FragCoord;\n{made}vec4 sum = t{values - 1};\n{used}"
            "gl_FragColor = sum; }\n#endif\n")


SMALL, HUGE = sky(2), sky(32)


class StockShaders(ProgramTest):
    def test_every_variant_compiles_on_every_gpu(self) -> None:
        files = {variant.shader for variant in variants("vc4")}
        texts = {str(file.relative_to(ROOT / "shaders").with_suffix("")): file.read_text()
                 for file in (ROOT / "shaders").glob("*/*.glsl")}
        included = set(re.findall(r'#include "(.*)\.glsl"', "".join(texts.values())))
        self.assertEqual(files, {name for name in texts if "void main" in texts[name]} - included)
        for gpu in GPUS:
            self.assertEqual([f.name for f in variants(gpu)], [f.name for f in variants("vc4")])
            self.assertEqual([(gpu, f.name, f.failure) for f in variants(gpu) if f.failure], [])

    def test_nothing_spills_on_v3d(self) -> None:
        self.assertEqual({variant.fragment.spills for variant in variants("v3d")}, {0})
        self.assertEqual([variant.name for variant in variants("v3d") if variant.spills], [])


class OwnShaders(ProgramTest):
    def report(self, text: str, status: int, name: str = "terrain/sky.glsl") -> str:
        self.put(f"mine/{name}", text)
        done = subprocess.run([sys.executable, ROOT / "platforms/pi/shader_report.py", "--shaders",
                               self.folder / "mine", "--gpus", "vc4", "--only", "terrain/sky LOW"],
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout + done.stderr

    def test_the_report_gives_its_verdict(self) -> None:
        self.assertRegex(self.report(SMALL, 0), r"3: will run.*\n.* at \d+ instructions a fragment")
        self.assertRegex(self.report(HUGE, 1), "(?s)cannot allocate.*3: WILL NOT RUN.*terrain/sky")
        self.assertRegex(self.report("oops\n" + SMALL, 1), r"FAILS: .*mine/terrain/sky.glsl:\d")

    def test_a_folder_that_replaces_nothing_gets_no_verdict(self) -> None:
        self.assertIn("no file here replaces", self.report(SMALL, 1, "sky.glsl"))

    def test_a_spill_on_v3d_is_seen(self) -> None:
        self.put("mine/terrain/sky.glsl", HUGE)
        [variant] = compile_variants("v3d", str(self.folder / "mine"), ["terrain/sky", "LOW"])
        self.assertGreater(variant.spills, 0)


class OnTheDrivers(ProgramTest):
    def start(self, gpu: str, *words: object, **variables: str) -> subprocess.Popen:
        command = [*on_gpu(gpu, **variables), BUILD / "arm64/sward", *map(str, words)]
        program = subprocess.Popen(["timeout", "600", *command], cwd=self.folder, text=True,
                                   env=environment(), stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.addCleanup(program.communicate)
        return program

    def test_a_reload_that_cannot_be_allocated_is_an_error(self) -> None:
        self.put("mine/terrain/sky.glsl", SMALL)
        program = self.start("vc4", DATA / "outlines/square.json", *self.small_art(),
                             "--shaders=mine", "--size=64x48")

        def answer(commands: str) -> str:
            print(commands + "stats", file=program.stdin, flush=True)
            said = ""
            while " draws, " not in said:
                line = program.stdout.readline()
                self.assertTrue(line, said)
                said += line
            return said

        self.addCleanup(lambda: print("quit", file=program.stdin, flush=True))
        self.assertNotIn(COMPLAINT, answer(""))
        self.put("mine/terrain/sky.glsl", HUGE)
        said = answer("reload\n")
        self.assertIn(f"mine/terrain/sky.glsl: {COMPLAINT}", said)
        # The driver would complain again if the frame had drawn with the new shader.
        self.assertNotIn("Failed to register allocate", said + answer("screenshot a.png\n"))
        self.put("mine/terrain/sky.glsl", SMALL)
        self.assertNotIn(COMPLAINT, answer("reload\n"))
        self.assertIn("saved b.png", answer("screenshot b.png\n"))

    def test_check_finds_what_cannot_be_allocated(self) -> None:
        """The other shaders are broken, so that it soon gives them up."""
        for name in {variant.shader for variant in variants("vc4")}:
            self.put(f"mine/{name}.glsl", {"terrain/sky": HUGE, "voxel/sky": SMALL}.get(name, "no"))
        program = self.start("vc4", "check", "--shaders=mine")
        said = program.stdout.read()
        self.assertEqual(program.wait(), 1)
        self.assertIn(f"mine/terrain/sky.glsl: {COMPLAINT}", said)
        self.assertEqual(re.findall(r"^(\S+) +ES2 ok", said, re.M), ["voxel/sky.glsl"])

    def test_real_frames_need_the_code_that_the_report_counts(self) -> None:
        """VC4_DEBUG=qpu lists each program that is made, one line for each instruction. Both draw
        to a window: a texture's channels are in another order, which changes the code a little."""
        for scene, words in small_scenes(self).items():
            with self.subTest(scene):
                program = self.start("vc4", *words, "--size=64x48", "--frames=1", VC4_DEBUG="qpu")
                said = program.stdout.read()
                self.assertEqual(program.wait(), 0, said[-1000:])
                self.assertNotIn("Failed to register allocate", said)
                listings = re.findall(r"^MESA_SHADER_FRAGMENT prog \d+/\d+ QPU:\n((?:0x.*\n)+)",
                                      said, re.M)
                made = {listing.count("\n") for listing in listings}
                # Of a shader's lit variants, only the low ones if it has any.
                lowered = {variant.shader for variant in variants("vc4", "LOW_QUALITY")}
                counted = {variant.fragment.instructions for variant in variants("vc4", "VIEW_LIT")
                           if variant.shader.startswith((scene, "ui"))
                           and ("LOW_QUALITY" in variant.defines or variant.shader not in lowered)}
                if scene == "model":
                    counted |= {variant.fragment.instructions
                                for variant, _ in garden_variants(self, "480x270")}
                self.assertGreaterEqual(len(made), 3)
                self.assertEqual(made - counted, set())

    def test_the_settings_follow_the_gpu(self) -> None:
        self.put("flat.pgm", "P2 2 2 9 5 5 5 5\n")
        self.put("tiles/grey.pgm", "P2 2 2 9 5 5 5 5\n")
        for gpu, words, wanted in (("v3d", [], ["low", "atlas"]), ("lima", [], ["low", "separate"]),
                                   ("vc4", ["--set=quality=high"], ["high", "atlas"])):
            with self.subTest(gpu):
                program = self.start(gpu, "flat.pgm", "--tiles=tiles", "--size=64x48", *words)
                print("get quality\nget voxel.textures\nquit", file=program.stdin, flush=True)
                said = program.stdout.read()
                self.assertEqual(program.wait(), 0, said[-1000:])
                self.assertEqual(re.findall(r"^\S+ = (\w+)$", said, re.M), wanted)
                self.assertNotIn("GL error", said)
