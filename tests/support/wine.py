"""The Windows build, extracted from its ZIP and run under Wine on an X server of its own."""
import os
import queue
import shutil
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator

from support.desktop import Desktop
from support.program import BUILD, ROOT, Environment, ProgramTest

WINDOWS = BUILD / "windows"
PREFIX = WINDOWS / "wine"
QUIET = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def windows_name(file: Path) -> str:
    return "Z:" + str(file).replace("/", "\\")


def extracted(name: str) -> Path:
    return Path(os.environ["SWARD_EXTRACTED"], name)


def windows_root() -> Path:
    """Where the libraries are installed."""
    return (ROOT / os.environ.get("WINDOWS_CACHE", BUILD / "windows-cache") / "root").resolve()


def map_drive(name: str, folder: Path) -> None:
    link = PREFIX / "dosdevices" / name
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    folder.mkdir()
    link.symlink_to(folder)


def set_dpi(dpi: int) -> None:
    subprocess.run(["wine", "reg", "add", r"HKCU\Control Panel\Desktop", "/v", "LogPixels", "/t",
                    "REG_DWORD", "/d", str(dpi), "/f"], check=True, **QUIET)


@contextmanager
def session() -> Iterator[None]:
    """It has a drive D:, and a share, \\\\server\\share, which are folders of its own."""
    with tempfile.TemporaryDirectory(prefix="sward-wine-") as name:
        folder = Path(name)
        newest = max(WINDOWS.glob("*-windows.zip"), key=os.path.getmtime)
        shutil.unpack_archive(newest, folder / "Prögrams 草")
        reader, writer = os.pipe()
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1400x1050x24", "-fbdir", folder,
             "-nolisten", "tcp", "-noreset"], pass_fds=[writer], **QUIET)
        os.close(writer)
        with open(reader) as announcement:
            display = ":" + announcement.readline().strip()
        # Debian's `wine` would first complain that it has no 32-bit half. Nothing is downloaded,
        # and nothing is added to the user's menus.
        os.environ.update(DISPLAY=display, LC_ALL="C.UTF-8", WINEPREFIX=str(PREFIX),
                          WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=",
                          MESA_SHADER_CACHE_DIR=str(BUILD / "shader-cache"), SWARD_SESSION=name,
                          SWARD_EXTRACTED=str(next((folder / "Prögrams 草").iterdir())))
        PREFIX.mkdir(exist_ok=True)
        try:
            set_dpi(96)  # the first program sets the prefix up
            map_drive("d:", folder / "d")
            map_drive("unc/server/share", folder / "share")
            # Wine lists the drives as it starts.
            subprocess.run(["wineserver", "--wait"], check=True, **QUIET)
            subprocess.run(["wineserver", "--persistent"], check=True, **QUIET)
            set_dpi(96)  # its services would otherwise hold the first test's pipes
            yield
        finally:
            subprocess.run(["wineserver", "--kill"], **QUIET)
            subprocess.run(["wineserver", "--wait"], **QUIET)
            server.terminate()
            server.wait()


class WineDesktop(Desktop):
    def __init__(self, folder: Path, *words: Any) -> None:
        self.folder = folder
        self.env = dict(os.environ)
        screen = folder / "Xvfb_screen0"
        if not screen.exists():
            screen.symlink_to(Path(os.environ["SWARD_SESSION"], screen.name))
        with open(folder / "stderr", "w") as errors:
            self.program = subprocess.Popen(["wine", extracted("sward.com"), *map(str, words)],
                                            cwd=folder, stdin=subprocess.PIPE, encoding="utf-8",
                                            stdout=subprocess.PIPE, stderr=errors, bufsize=1)
        self.answers: queue.Queue = queue.Queue()
        self.listener = threading.Thread(target=self.listen)
        self.listener.start()

    def xdotool(self, *words: Any) -> str:
        """A hidden window of each of Wine's processes has its name too."""
        if words[0] == "search":
            words = (words[0], "--onlyvisible", *words[1:])
        return super().xdotool(*words)

    def close(self) -> None:
        self.stop()


class WineTest(ProgramTest):
    """sward() runs Linux's program, and windows() the other."""

    def setUp(self) -> None:
        super().setUp()
        self.folder /= "Ünï 草 🌱"
        self.folder.mkdir()
        [self.state] = [user / "AppData/Local/sward" for user in PREFIX.glob("drive_c/users/*")
                        if user.name != "Public"]
        shutil.rmtree(self.state, ignore_errors=True)

    def windows(self, *words: Any, status: int = 0, program: Any = "sward.com",
                env: Environment = None, **options: Any) -> subprocess.CompletedProcess:
        if "input" not in options:
            options["stdin"] = subprocess.DEVNULL
        done = subprocess.run(["wine", extracted(program), *map(str, words)], cwd=self.folder,
                              env={**os.environ, **(env or {})}, capture_output=True,
                              encoding="utf-8", timeout=120, **options)
        self.assertEqual(done.returncode, status, f"sward {words}: {done.stderr}")
        return done

    def open(self, *words: Any) -> WineDesktop:
        desktop = WineDesktop(self.folder, "--size", "640x480", "--time", 0, *words)
        self.addCleanup(desktop.close)
        desktop.attach()
        return desktop
