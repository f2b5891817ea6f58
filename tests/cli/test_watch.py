"""convert --watch."""
import json
import os
import queue
import signal
import subprocess
import threading
from pathlib import Path
from typing import Any

import numpy as np

from support.program import SWARD, ProgramTest, environment

PATIENCE = 60  # seconds; only a failing test waits this long


def square(side: int) -> list:
    return [[[0, 0], [side, 0], [side, side], [0, side]]]


def plain(value: int) -> np.ndarray:
    return np.full((16, 16, 3), value)


class Watch(ProgramTest):
    def watch(self, source: str, output: str, *words: Any) -> None:
        self.command = "convert", source, output, *words
        self.output = self.folder / output
        self.program = subprocess.Popen([SWARD, *self.command, "--watch"], cwd=self.folder,
                                        env=environment(), text=True, stdin=subprocess.DEVNULL,
                                        stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.lines: queue.Queue = queue.Queue()
        listener = threading.Thread(target=lambda: list(map(self.lines.put, self.program.stdout)))
        listener.start()
        for step in self.program.stdout.close, listener.join, self.program.wait, self.program.kill:
            self.addCleanup(step)
        self.expect("^saved ")
        self.expect("Ctrl\\+C")

    def expect(self, pattern: str) -> None:
        self.assertRegex(self.lines.get(timeout=PATIENCE), pattern)

    def save(self, name: str, content: Any) -> None:
        """In one step, so that it makes one round."""
        os.replace(self.put("drafts/" + Path(name).name, content), self.folder / name)

    def exported(self) -> dict[str, bytes]:
        return {file.name: file.read_bytes()
                for file in self.output.parent.glob(self.output.stem + "*")}

    def check_follows(self, name: str, content: Any) -> None:
        before = self.exported()
        self.save(name, content)
        self.expect("^saved ")
        self.assertNotEqual(self.exported(), before, name)

    def check_ends_like_the_plain_command(self) -> None:
        self.program.send_signal(signal.SIGINT)
        self.assertEqual(self.program.wait(PATIENCE), 0)
        self.assertTrue(self.lines.empty())
        watched = self.exported()
        self.sward(*self.command)
        self.assertEqual(self.exported(), watched)

    def test_a_level_follows_its_file_its_images_and_its_settings(self) -> None:
        self.put("level.json", square(100))
        self.put("look.cfg", "border.width = 8\n")
        self.watch("level.json", "out.json", *self.small_art(), "--settings", "look.cfg")
        self.check_follows("level.json", square(200))
        self.check_follows("small-fill.png", plain(9))
        self.check_follows("look.cfg", "border.width = 12\n")
        self.check_ends_like_the_plain_command()

    def test_a_broken_save_leaves_the_export_until_it_is_mended(self) -> None:
        level = {"format": "sward", "version": 1, "shapes": [{"rings": square(100)}],
                 "settings": {"theme": "pixel"}, "styles": [{"name": "default", "fill": "a.png"}]}
        self.put("level.sward", level)
        self.put("a.png", plain(1))
        self.put("look.cfg", "border.width = 8\n")
        self.watch("level.sward", "out.json", "--settings", "look.cfg")
        level["shapes"][0]["rings"] = square(50)
        for name, broken, mended in (("level.sward", json.dumps(level)[:-9], level),
                                     ("a.png", b"\x89PNG", plain(2)),
                                     ("look.cfg", "border.width = wide\n", "border.width = 9\n")):
            before = self.exported()
            self.save(name, broken)
            self.expect(name)
            self.assertEqual(self.exported(), before)
            self.save(name, mended)
            while not (line := self.lines.get(timeout=PATIENCE)).startswith("saved"):
                self.assertNotIn("Watching", line)
            self.assertNotEqual(self.exported(), before)
        self.check_ends_like_the_plain_command()

    def test_a_level_follows_its_theme_but_not_its_own_export_there(self) -> None:
        self.sward("theme", "pixel", "mine")
        self.put("level.json", square(100))
        self.watch("level.json", "mine/out.glb", "--set", "theme=mine")
        self.check_follows("mine/fill.png", plain(9))
        self.sward("convert", "level.json", "slow.glb")  # as long as several needless rounds
        self.check_ends_like_the_plain_command()

    def test_a_world_follows_its_tiles_and_its_map(self) -> None:
        self.put("hills.png", plain(100))
        self.put("map.png", plain(0)[..., 0])
        self.put("tiles/b.png", plain(50))
        self.put("tiles/c.png", plain(200))
        self.watch("hills.png", "out.glb", "--tiles", "tiles", "--material-map", "map.png")
        self.check_follows("tiles/b.png", plain(90))
        self.check_follows("tiles/a.png", plain(10))
        self.check_follows("map.png", plain(1)[..., 0])
        self.check_follows("hills.png", plain(140))
        self.check_ends_like_the_plain_command()

    def test_a_mistaken_command_is_not_watched(self) -> None:
        self.put("level.json", square(100))
        self.sward("convert", "level.json", "a.glb", "--watch", "--set", "nothing=1", status=2)
        self.sward("convert", "missing.json", "a.glb", "--watch", status=1)
        self.assertIn("is for convert", self.sward("info", "--watch", status=2).stderr)
