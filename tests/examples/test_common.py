"""What the games share, through a game that only reports its input."""
import shlex
import tempfile
from pathlib import Path

from support.games import GameTest
from support.install import run
from support.program import ROOT, STRICT_ES2

ECHO = r"""
#include "game.h"
static int steps, held, presses;
static float pointer, travel;
static void start(void *state) {
    glUseProgram(game_shader("echo.glsl", (const char *[]){"a_position", NULL}));
}
static void step(void *state, const game_input *input) {
    steps++;
    held += input->held[SDL_SCANCODE_LSHIFT];
    presses += input->pressed[SDL_SCANCODE_LSHIFT] + input->pressed[GAME_MOUSE_RIGHT];
    pointer = input->pointer[1];
    travel += input->motion[0];
}
static void draw(void *state, float aspect) {
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, corners);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
static void print(void *state) {
    printf("steps=%d held=%d presses=%d pointer=%g travel=%g\n",
           steps, held, presses, pointer, travel);
}
static void stop(void *state) {}
int main(int argc, char **argv) {
    const game_definition echo = {"echo", false, NULL, start, step, draw, print, stop};
    return game_run(&echo, argc, argv);
}
"""
SHADER = """#include "lib/frame.glsl"
#ifdef VERTEX
attribute vec2 a_position;
void main() { gl_Position = vec4(a_position, 0.0, 1.0); }
#else
void main() { gl_FragColor = vec4(gl_FragCoord.y > 4.0, 0.0, TAU * 10.0 / 255.0, 1.0); }
#endif"""


class Common(GameTest):
    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="sward-test-")
        cls.addClassCleanup(scratch.cleanup)
        cls.program = Path(scratch.name) / "echo"
        run("cc", "-xc", "-", "game.c", "-I.", f'-DSWARD_DATA="{ROOT}"', "-o", cls.program,
            *shlex.split(run("pkg-config", "--cflags", "--libs", "sdl2", "glesv2")),
            cwd=ROOT / "examples/common", input=ECHO)

    def setUp(self) -> None:
        super().setUp()
        self.shader = self.program.with_suffix(".glsl")
        self.shader.write_text(SHADER)

    def test_a_script_gives_the_input(self) -> None:
        state, = self.play("# A comment;; hold Left Shift; move 7 0; wait 3; release Left Shift;"
                           "point 0 -0.25; tap mouse-right; wait 600000; print")
        self.assertEqual(state, dict(steps=600004, held=3, presses=2, pointer=-0.25, travel=7))

    def test_a_screenshot_is_upright_and_has_the_include(self) -> None:
        self.play("screenshot a shot.bmp", size="7x8", env=STRICT_ES2)
        self.assertEqual(self.screenshot("a shot.bmp").tolist(),
                         [[[255, 0, 63]] * 7] * 4 + [[[0, 0, 63]] * 7] * 4)

    def check_refused(self, message: str, *words: str, script: str = "") -> None:
        done = self.attempt(*words, script=script)
        self.assertEqual(done.returncode, 1)
        self.assertIn(message, done.stderr)

    def test_mistakes_are_named(self) -> None:
        self.check_refused("jump: no such command", "--script", "-", script="jump")
        self.check_refused("Blue: no such key", "--script", "-", script="tap Blue")
        self.check_refused("lost: cannot be opened", "--script", "lost")
        self.check_refused("[--size", "--size", "0x4")
        self.check_refused("no display")
        for text, message in (('#include "lost.glsl"', "lost.glsl: not beside the program"),
                              ('#include "echo.glsl"', "echo.glsl: includes itself"),
                              ("nonsense", "echo.glsl: 0:")):
            self.shader.write_text(text)
            self.check_refused(message, "--script", "-")
