"""A real window on an X server of its own, driven by xdotool and read from the server's memory."""
import os
import queue
import struct
import subprocess
import threading
import time
from pathlib import Path
from typing import Any, Callable, TypeVar

import numpy as np

from support.program import SWARD, Environment, ProgramTest, environment

PATIENCE = 60  # seconds; only a failing test waits this long
T = TypeVar("T")


def wait_for(what: str, condition: Callable[[], T], pause: float = 0.02,
             patience: float = PATIENCE) -> T:
    deadline = time.monotonic() + patience
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(pause)
    return result


def flat_shader(red: float, green: float, blue: float, extra: str = "") -> str:
    """For terrain/sky.glsl. The colour is in bytes, and `extra` is line 5."""
    return ("#ifdef VERTEX\nattribute vec2 a_position;\n"
            "void main() { gl_Position = vec4(a_position, 1.0, 1.0); }\n#else\n"
            f"{extra}\nvoid main() {{ "
            f"gl_FragColor = vec4(vec3({red}, {green}, {blue}) / 255.0, 1.0); }}\n"
            "#endif\n")


def start_xvfb(screen: str, *options: Any) -> tuple[subprocess.Popen, str]:
    """The server, and its DISPLAY."""
    reader, writer = os.pipe()
    server = subprocess.Popen(["Xvfb", "-displayfd", str(writer), "-screen", "0", screen,
                               "-nolisten", "tcp", "-noreset", *options],
                              pass_fds=[writer], stderr=subprocess.DEVNULL)
    os.close(writer)
    with open(reader) as announcement:
        return server, ":" + announcement.readline().strip()


class Desktop:
    def __init__(self, folder: Path, *words: Any, env: Environment = None, depth: int = 24,
                 screen: str = "1024x768") -> None:
        self.folder = folder
        self.server, display = start_xvfb(f"{screen}x{depth}", "-fbdir", folder)
        self.env = environment({"DISPLAY": display, **(env or {})})
        self.start(*words)

    def start(self, *words: Any, **options: Any) -> None:
        with open(self.folder / "stderr", "w") as errors:
            self.program = subprocess.Popen([SWARD, *map(str, words)], cwd=self.folder,
                                            env=self.env, stdin=subprocess.PIPE, text=True,
                                            stdout=subprocess.PIPE, stderr=errors, bufsize=1,
                                            **options)
        self.answers: queue.Queue = queue.Queue()
        self.listener = threading.Thread(target=self.listen)
        self.listener.start()

    def listen(self) -> None:
        for line in self.program.stdout:
            self.answers.put(line)

    def attach(self) -> None:
        self.ask("stats")  # answered once the first frame is up
        self.find_window()

    def find_window(self, by: str = "--name", name: str = "^sward") -> None:
        self.window = self.xdotool("search", "--sync", by, name).split()[0]
        self.xdotool("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)
        header = struct.unpack(">25I", (self.folder / "Xvfb_screen0").read_bytes()[:100])
        self.screen = np.memmap(self.folder / "Xvfb_screen0", np.uint8, "r",
                                header[0] + 12 * header[19], (header[5], header[12] // 4, 4))

    def stop(self) -> None:
        self.program.kill()
        self.program.wait()
        self.listener.join()
        self.program.stdout.close()
        self.program.stdin.close()

    def close(self) -> None:
        self.stop()
        self.server.terminate()
        self.server.wait()

    def xdotool(self, *words: Any) -> str:
        return subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True, text=True,
                              capture_output=True, timeout=PATIENCE).stdout

    def do(self, *words: Any) -> None:
        """As xdotool(), but returns when a frame has shown it."""
        self.xdotool(*words)
        self.ask("stats")
        self.ask("stats")

    def drag(self, start: tuple[int, int], end: tuple[int, int], button: int = 1) -> None:
        self.xdotool("mousemove", *start, "mousedown", button, "mousemove", *end, "mouseup", button)

    def tell(self, line: str) -> None:
        self.program.stdin.write(line + "\n")

    def ask(self, line: str) -> str:
        self.tell(line)
        return self.answers.get(timeout=PATIENCE).strip()

    def middle_of(self, label: str) -> tuple[int, int]:
        """Of a control."""
        self.tell("controls")
        lines = iter(lambda: self.answers.get(timeout=PATIENCE).strip(), "end of controls")
        boxes = {fields[4]: fields[2] for fields in (line.split("\t") for line in lines)}
        x, y, width, height = map(int, boxes[label].split())
        return x + width // 2, y + height // 2

    def get(self, name: str) -> str:
        return self.ask("get " + name).split(" = ")[1]

    def numbers(self, name: str) -> np.ndarray:
        return np.array(self.get(name).split(","), float)

    def errors(self) -> str:
        return (self.folder / "stderr").read_text()

    def pixel(self, x: int, y: int) -> tuple[int, ...]:
        return tuple(int(channel) for channel in self.screen[y, x, 2::-1])

    def wait_for_pixel(self, x: int, y: int, colour: tuple[int, ...], pause: float = 0.02) -> None:
        wait_for(f"{colour} at {x},{y}", lambda: self.pixel(x, y) == colour, pause)


class WindowTest(ProgramTest):
    def open(self, *words: Any, env: Environment = None) -> Desktop:
        desktop = Desktop(self.folder, "--size", "640x480", "--time", 0, *words, env=env)
        self.addCleanup(desktop.close)
        desktop.attach()
        return desktop
