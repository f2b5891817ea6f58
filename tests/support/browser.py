"""What the tests ask of a browser: chromium.py, firefox.py and webkit.py each drive one."""
import json
import time
import unittest
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, Callable, Sequence

PATIENCE = 120  # seconds
CONTROL, SHIFT = 2, 8  # of a key's modifiers

Point = Sequence[float]


def as_json(script: str) -> str:
    """A script for the promise of this one's value, as JSON."""
    return (f"Promise.resolve((0, eval)({json.dumps(script)}))"
            ".then(value => JSON.stringify(value) ?? 'null')")


class Browser(ABC):
    """As a touch phone. Each takes a folder, and a script to run before each page in every tab."""

    def __init__(self, folder: Path) -> None:
        self.downloads = folder / "downloads"
        self.session: Any = ""  # the tab that commands go to

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def open_tab(self) -> None:
        """Commands go to it from now on. `session` names it, for use_tab()."""

    @abstractmethod
    def use_tab(self, session: Any) -> None: ...

    @abstractmethod
    def kill_tab(self) -> None:
        """The page is told nothing, as when a phone runs short of memory. Another tab opens."""

    @abstractmethod
    def before_each_page(self, script: str) -> None: ...

    @abstractmethod
    def navigate(self, url: str) -> None:
        """Returns once the old page has gone."""

    @abstractmethod
    def run(self, script: str) -> Any:
        """Its value, or that of its promise."""

    @abstractmethod
    def errors(self) -> list:
        """What the console has had of errors and warnings."""

    @abstractmethod
    def forget_errors(self) -> None: ...

    @abstractmethod
    def set_screen(self, width: int, height: int, ratio: float = 1) -> None: ...

    @abstractmethod
    def screenshot(self) -> bytes:
        """A PNG of the page."""

    @abstractmethod
    def touch(self, *steps: Sequence[Point]) -> None:
        """Each step has a place for each finger."""

    @abstractmethod
    def press(self, point: Point) -> None:
        """So that the element there is clicked."""

    @abstractmethod
    def key(self, is_down: bool, key: str, modifiers: int = 0) -> None:
        """A character, or the DOM's name for a key."""

    @abstractmethod
    def set_files(self, element: str, files: Sequence[Path]) -> None:
        """Takes a script for a file input."""

    @abstractmethod
    def answer_picker(self, opener: Callable[[], None], files: Sequence[Path]) -> None:
        """The function must make the page open the browser's own picker."""

    def leave_by(self, script: str) -> None:
        """For a script that brings another page. Returns once that has loaded."""
        def has_loaded() -> bool:
            try:
                return self.run("!window.isOld && document.readyState === 'complete'")
            except RuntimeError:  # it was asked of the page that was going
                return False

        self.run(f"window.isOld = true; setTimeout(() => {{ {script} }})")
        self.wait_for(has_loaded, "the next page")

    def insert_text(self, text: str) -> None:
        """As a phone's keyboard does, with no keys."""
        self.run(f"document.execCommand('insertText', false, {json.dumps(text)})")

    def drop_files(self, point: Point, files: Sequence[Path]) -> None:
        if any(file.is_dir() for file in files):
            self.lacks("drop a folder")
        self.run("""window.carrier = document.body.appendChild(Object.assign(
            document.createElement("input"), {type: "file", multiple: true, hidden: true})); 0""")
        self.set_files("carrier", files)
        self.wait_until("carrier.files.length")
        self.run(f"""{{
            const [dataTransfer, clientX, clientY] = [new DataTransfer(), {point[0]}, {point[1]}];
            for (const file of carrier.files) dataTransfer.items.add(file);
            carrier.remove();
            document.elementFromPoint(clientX, clientY).dispatchEvent(
                new DragEvent("drop", {{dataTransfer, clientX, clientY, bubbles: true}})); }}""")

    def note_requests(self) -> None:
        """From now on, for requests()."""

    def requests(self) -> list[str]:
        return self.lacks("list the page's requests")

    def clear_cache(self) -> None:
        """Of HTTP, where it can be. The tests' server has each file checked anew in any case."""

    def send(self, method: str, **parameters: Any) -> dict:
        """A command of Chromium's DevTools."""
        self.lacks(f"stand in for Chromium's {method}")

    def post(self, method: str, **parameters: Any) -> None:
        """The same, with no wait for its answer."""
        self.send(method, **parameters)

    def lacks(self, deed: str) -> Any:
        raise unittest.SkipTest(f"{type(self).__name__}'s driver cannot {deed}")

    def wait_for(self, condition: Callable[[], Any], what: str) -> Any:
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"waited in vain for {what}; the console has {self.errors()}")
            time.sleep(0.05)
        return value

    def wait_until(self, script: str) -> Any:
        return self.wait_for(lambda: self.run(script), script)
