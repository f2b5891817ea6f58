"""Work on the web page that is quick to make and to tell apart, and the ways to get it back."""
import json
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from support.page import PageTest

BLUE, RED, GREEN = (20, 40, 250), (250, 30, 20), (30, 240, 60)
BLOCK = [[-100, -40], [100, -40], [100, 40], [-100, 40]]
LEVEL = {"format": "sward", "version": 1, "shapes": [{"rings": [BLOCK]}],
         "styles": [{"name": "default", "fill": "art/blue.png"}]}


def has_colour(picture: np.ndarray, colour: tuple) -> bool:
    return (abs(picture[..., :3] - colour) <= 1).all(axis=2).sum() > 100


def width_of(level: bytes) -> float:
    return json.loads(level)["settings"]["border.width"]


class KeptTest(PageTest):
    def go_to(self, *screen: tuple, **query: Any) -> str:
        return super().go_to(*screen, **{"set": "view=albedo", **query})  # the quickest to draw

    def new_tab(self) -> str:
        self.browser.open_tab()
        self.visit()
        return self.browser.session

    def title(self) -> str:
        return self.browser.run("document.title").removeprefix("sward - ")

    def image(self, name: str, colour: Any) -> Path:
        return self.put(name, np.full((32, 32, 3), colour))

    def open_level(self) -> None:
        self.pick_files(self.image("blue.png", BLUE), self.put("hill.sward", LEVEL))

    def edit(self, width: float) -> None:
        """Gives the level a border width to be known by, and waits until that is kept."""
        before = [entry["id"] for entry in self.stored()]
        self.ask(f"set border.width {width}")
        self.browser.wait_for(lambda: any(entry.get("isUnsaved") and entry["id"] not in before
                                          for entry in self.stored()), "the edit to be kept")

    def shows(self, colour: tuple) -> bool:
        return has_colour(self.screenshot(), colour)

    def show_pane(self, name: str) -> None:
        if self.of(name, "hidden"):
            self.press(f"show-{name}")

    def expect_rows(self, *rows: str) -> None:
        """Each is a name, a colon and a kind, as the Kept pane lists them in any order."""
        def listed() -> list[str]:
            return sorted(self.browser.run("""[...document.querySelectorAll("summary")].map(row =>
                `${row.firstChild.textContent}: ${row.lastChild.textContent.split(" ·")[0]}`)"""))
        try:
            self.browser.wait_for(lambda: listed() == sorted(rows), "the list")
        except TimeoutError:
            self.assertEqual(listed(), sorted(rows))

    def press_in_row(self, start: str, label: str, nth: int = 0) -> None:
        """Of the rows whose name and kind start so, newest first."""
        self.show_pane("kept")
        row = f"""[...document.querySelectorAll("details")].filter(row => row.innerText
            .replace("\\n", ": ").startsWith({json.dumps(start)}))[{nth}]"""
        self.browser.wait_until(f"Boolean({row})")
        if not self.browser.run(f"{row}.open"):
            self.press_element(f"{row}.firstChild")
        self.press_label(label, row)

    def press_label(self, label: str, within: str = "document.querySelector('#status')") -> None:
        self.press_element(f"""[...{within}.querySelectorAll("button")]
            .find(button => button.textContent === {json.dumps(label)})""")
        self.loaded()

    def reload_by(self, button: str) -> None:
        """Takes a script for the button. It is not tapped, since nothing is left to say so."""
        self.browser.leave_by(f"window.confirm = () => true; {button}.click()")
        self.assertEqual(self.loaded(), "")
        self.settle()

    def unzipped(self, name: str) -> dict[str, bytes]:
        with zipfile.ZipFile(self.downloaded(name)) as archive:
            return {member: archive.read(member) for member in archive.namelist()}
