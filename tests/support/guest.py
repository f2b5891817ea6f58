"""A small Linux under qemu, with a virtual GPU, keyboard and mouse, and no network."""
import json
import socket
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from support.program import BUILD, ROOT

PATIENCE = 300  # seconds; only a failing test waits this long

KEY_NAMES = {" ": "spc", "\n": "ret", "-": "minus", "=": "equal", ".": "dot", ",": "comma",
             "/": "slash", ";": "semicolon", ">": "shift+dot", "$": "shift+4", "?": "shift+slash",
             "&": "shift+7"}


def shared_folder(tag: str, folder: Path,
                  access: str = "security_model=none,readonly=on") -> list[str]:
    name = str(folder).replace(",", ",,")
    return ["-virtfs", f"local,path={name},mount_tag={tag},{access},multidevs=remap"]


class Guest:
    """`folder` is the home of its user."""

    def __init__(self, folder: Path, width: int, height: int) -> None:
        self.folder = folder
        ours, theirs = zip(socket.socketpair(), socket.socketpair())
        self.qemu = subprocess.Popen(
            ["qemu-system-x86_64", "-accel", "tcg", "-m", "1024", "-nodefaults", "-nic", "none",
             "-display", "none", "-no-reboot",
             "-kernel", BUILD / "guest/kernel", "-initrd", BUILD / "guest/initramfs",
             "-append", "console=ttyS0 quiet panic=-1 mitigations=off cryptomgr.notests",
             "-device", f"virtio-gpu-pci,xres={width},yres={height}",
             "-device", "virtio-keyboard-pci", "-device", "virtio-mouse-pci",
             "-chardev", f"socket,id=serial,fd={theirs[0].fileno()}", "-serial", "chardev:serial",
             "-chardev", f"socket,id=qmp,fd={theirs[1].fileno()}", "-mon", "qmp,mode=control",
             *shared_folder("usr", Path("/usr")),
             *shared_folder("build", BUILD),
             *shared_folder("assets", ROOT / "assets"),
             *shared_folder("shaders", ROOT / "shaders"),
             *shared_folder("home", folder, "security_model=mapped-file")],
            pass_fds=[end.fileno() for end in theirs], stdin=subprocess.DEVNULL)
        for end in ours:
            end.settimeout(PATIENCE)
        self.serial, self.monitor = (end.makefile("rw", errors="replace") for end in ours)
        for end in *ours, *theirs:
            end.close()

    def wait_for_boot(self) -> None:
        self.order("qmp_capabilities")
        self.read_until("ready")

    def close(self) -> None:
        self.qemu.kill()
        self.qemu.wait()
        self.serial.close()
        self.monitor.close()

    def read_until(self, start: str) -> list[str]:
        lines = []
        for line in self.serial:
            lines.append(line.rstrip())
            if line.startswith(start):
                return lines
        raise AssertionError("the guest stopped:\n" + "\n".join(lines))

    def run(self, command: str) -> str:
        """As root, on the serial port. What it prints must end with a newline."""
        print(command, file=self.serial, flush=True)
        return "\n".join(self.read_until("status ")[:-1])

    def text(self, terminal: int = 1) -> str:
        """What is written there, with single spaces between its words."""
        return " ".join(self.run(f"cat /dev/vcs{terminal}; echo").split())

    def order(self, command: str, **arguments: Any) -> None:
        print(json.dumps({"execute": command, "arguments": arguments}), file=self.monitor,
              flush=True)
        while "return" not in (reply := json.loads(self.monitor.readline())):
            assert "error" not in reply, reply

    def send(self, kind: str, *events: dict) -> None:
        self.order("input-send-event", events=[{"type": kind, "data": data} for data in events])

    def hold(self, key: str, is_down: bool = True) -> None:
        self.send("key", {"down": is_down, "key": {"type": "qcode", "data": key}})

    def press(self, *chords: str) -> None:
        """By qemu's names, as in "ctrl+alt+f2"."""
        for chord in chords:
            for key in chord.split("+"):
                self.hold(key)
            for key in reversed(chord.split("+")):
                self.hold(key, False)
            self.run("")  # the guest has now had its interrupts, and its queue has room again

    def type(self, text: str) -> None:
        self.press(*(f"shift+{each.lower()}" if each.isupper() else KEY_NAMES.get(each, each)
                     for each in text))

    def move(self, x: int, y: int) -> None:
        self.send("rel", {"axis": "x", "value": x}, {"axis": "y", "value": y})

    def click(self, button: str = "left") -> None:
        for is_down in True, False:
            self.send("btn", {"down": is_down, "button": button})

    def screen(self) -> np.ndarray:
        """Without the cursor plane."""
        dump = self.folder / "screen.ppm"
        self.order("screendump", filename=str(dump))
        with Image.open(dump) as image:
            return np.asarray(image).astype(int)
