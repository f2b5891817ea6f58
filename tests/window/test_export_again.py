"""Ctrl+E repeats the last export."""
from support.desktop import PATIENCE, WindowTest, wait_for


def square(side: int) -> list:
    return [[[0, 0], [side, 0], [side, side], [0, side]]]


class ExportAgain(WindowTest):
    def test_ctrl_e_repeats_the_last_export_of_that_document(self) -> None:
        self.put("a.json", square(100))
        self.put("b.json", square(100))
        desktop = self.open("a.json", *self.small_art())

        def press() -> str:
            desktop.xdotool("key", "ctrl+e")
            return desktop.answers.get(timeout=PATIENCE).strip()

        self.assertEqual([press(), press()], ["saved a.glb"] * 2)
        self.assertEqual(desktop.ask("export game.obj"), "saved game.obj")
        desktop.tell("export nowhere/game.obj")
        self.put("a.json", square(777))
        wait_for("the reload", lambda: press() == "saved game.obj" and
                 "v 777 " in (self.folder / "game.obj").read_text())
        desktop.tell("open b.json")
        desktop.ask("stats")
        self.assertEqual(press(), "saved b.glb")
        self.assertEqual(list(self.folder.glob("*.bak")), [])
