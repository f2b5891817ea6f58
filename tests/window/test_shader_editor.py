"""A live edit in the real window, on strict ES2, with stdin closed."""
import signal

from support.desktop import flat_shader, wait_for
from support.program import STRICT_ES2, ProgramTest
from support.user import User

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
LEVEL = ('{"format": "sward", "version": 1, "settings": {"backdrop": "none"},'
         ' "shapes": [{"rings": [[[0, 0], [100, 0], [100, 90], [0, 90]]]}]}')
WORDS = ("level.sward", "--shaders", "mine", "--size", "640x480", "--time", 0,
         "--set", "camera.center=9000,0")
LEFT, RIGHT = (4, 300), (270, 300)


def sky(colour: tuple[int, ...]) -> bytes:
    return flat_shader(*colour).replace("\n", "\r\n").encode()


class LiveEdit(ProgramTest):
    def recolour(self, user: User, colour: tuple[int, ...]) -> None:
        user.xdotool("key", "ctrl+Home", "ctrl+f")
        user.type("editor:Find", "vec3(")
        user.xdotool("key", "Escape", "Right", "shift+End", "ctrl+shift+Left", "ctrl+shift+Left")
        user.xdotool("type", "--", "{}, {}, {}) / 255.0, 1.0".format(*colour))

    def begin(self) -> User:
        self.file = self.put("mine/terrain/sky.glsl", sky(RED))
        self.put("level.sward", LEVEL)
        user = User(self.folder, *WORDS, env=STRICT_ES2)
        self.addCleanup(user.close)
        user.attach()
        user.wait_for_pixel(*LEFT, RED)
        user.xdotool("key", "F4")
        user.click("terrain/sky.glsl")
        user.control("editor:Code")
        self.recolour(user, GREEN)
        user.wait_for_pixel(*LEFT, GREEN)
        return user

    def test_a_crash_loses_nothing(self) -> None:
        user = self.begin()
        aside = self.file.with_name("sky-unsaved.glsl")
        self.sward("--frames", 2, "--size", "64x64", "level.sward")
        self.assertFalse(aside.exists())  # a running program's copy is left alone
        user.restart(*WORDS)
        wait_for("the message", lambda: f"Your unsaved work is in {aside}" in user.errors())
        self.assertEqual((self.file.read_bytes(), aside.read_bytes()), (sky(RED), sky(GREEN)))
        wait_for("the copy to go", lambda: not list(self.state.glob("shaders/*")))

    def test_edit_compare_save_and_be_stopped(self) -> None:
        user, file = self.begin(), self.file
        user.wait_for_title("*")

        user.xdotool("key", "F8", "F7", "mousemove", *RIGHT)
        user.wait_for_pixel(*LEFT, RED)
        self.assertEqual(user.pixel(RIGHT[0], RIGHT[1] - 50), GREEN)
        wait_for("the probe", lambda: "270,179: 0 255 0 255" in [c.label for c in user.controls()])
        self.assertEqual(file.read_bytes(), sky(RED))
        user.xdotool("key", "F8", "F7", "ctrl+1", "ctrl+minus", "ctrl+s")
        wait_for("the save", lambda: file.read_bytes() == sky(GREEN))

        self.recolour(user, BLUE)
        user.wait_for_pixel(*LEFT, BLUE)
        user.xdotool("key", "ctrl+End", "ctrl+a", "ctrl+x")
        wait_for("the error", lambda: any("is empty" in c.label for c in user.controls()))
        user.xdotool("key", "ctrl+v")
        wait_for("the paste", lambda: any("Not saved" in c.label for c in user.controls()))
        user.press_close_button()
        user.click("dialog:Cancel")
        user.program.send_signal(signal.SIGTERM)
        self.assertEqual(user.program.wait(), 0)
        self.assertEqual(file.read_bytes(), sky(GREEN))
        self.assertEqual(file.with_name("sky-unsaved.glsl").read_bytes(), sky(BLUE))
        self.assertEqual(user.errors(), "Your unsaved work is in mine/terrain/sky-unsaved.glsl\n")
        self.assertEqual(list(self.state.glob("shaders/*")), [])
