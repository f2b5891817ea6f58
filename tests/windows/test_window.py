"""The real window under Wine, driven by xdotool."""
import json
from pathlib import Path
from urllib.parse import quote

import numpy as np
from Xlib import X, display
from Xlib.protocol import event

from support.desktop import flat_shader, wait_for
from support.program import sets
from support.wine import WineDesktop, WineTest, set_dpi, windows_name
from support.worlds import read_world

BLOCK = [[100, 150], [500, 150], [500, 330], [100, 330]]
FLAT = sets({"camera.center": "320,240", "camera.zoom": 1, "edit.brush": 30})
ABOVE = sets({"camera.eye": "256,160,256", "camera.target": "256,0,256", "view": "materials"})
DIG = "key", "x", "mousemove", 320, 240, "click", 1
SKY = (630, 2)


def drop(desktop: WineDesktop, file: Path, x: int, y: int) -> None:
    """As a file manager does, by XDND, of which Wine makes WM_DROPFILES."""
    server = display.Display()
    atom = server.intern_atom
    source = server.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
    target = server.create_resource_object("window", int(desktop.window))
    source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)

    def send(kind: str, *values: int) -> None:
        target.send_event(event.ClientMessage(window=target, client_type=atom(kind),
                                              data=(32, [source.id, *values])))

    def has_answered(kind: str) -> bool:
        while server.pending_events():
            got = server.next_event()
            if got.type == X.SelectionRequest:
                got.requestor.change_property(got.property, got.target, 8,
                                              f"file://{quote(str(file))}\r\n".encode())
                got.requestor.send_event(event.SelectionNotify(
                    time=got.time, requestor=got.requestor, selection=got.selection,
                    target=got.target, property=got.property))
            elif got.type == X.ClientMessage and got.client_type == atom(kind):
                return True
        return False

    desktop.xdotool("mousemove", x, y)
    send("XdndEnter", 5 << 24, atom("text/uri-list"), 0, 0)
    send("XdndPosition", 0, x << 16 | y, X.CurrentTime, atom("XdndActionCopy"))
    wait_for("the window to answer", lambda: has_answered("XdndStatus"))
    send("XdndDrop", 0, X.CurrentTime, 0, 0)
    wait_for("the drop to end", lambda: has_answered("XdndFinished"))
    server.close()


class Window(WineTest):
    def level(self) -> list[str]:
        self.put("cave.json", [BLOCK])
        self.sward("convert", "cave.json", "洞.sward", *self.small_art())
        return ["洞.sward", *FLAT]

    def rings(self, file: Path) -> int:
        return len(json.loads((self.folder / file).read_text())["shapes"][0]["rings"])

    def copies(self) -> list[Path]:
        return list(self.state.glob("recovery/[!.]*.sward"))

    def test_a_shader_is_watched_however_it_is_saved(self) -> None:
        shader = self.put("mine/terrain/sky.glsl", flat_shader(0, 0, 9))
        d = self.open(*self.level(), "--shaders", windows_name(self.folder / "mine"))
        self.put(shader, "\ufeff" + flat_shader(10, 20, 30).replace("\n", "\r\n"))
        d.wait_for_pixel(*SKY, (10, 20, 30))
        self.put("mine/terrain/.swap", flat_shader(40, 0, 0).encode("utf-16")).rename(shader)
        d.wait_for_pixel(*SKY, (40, 0, 0))

    def test_work_outlives_a_kill_and_is_saved_to_its_own_file(self) -> None:
        d = self.open(*self.level())
        d.do(*DIG)
        wait_for("a copy", lambda: [self.rings(copy) for copy in self.copies()] == [2])
        self.assertNotIn("kept", self.windows("--size=64x64", input="quit\n").stderr)
        d.close()

        d = self.open("洞.sward")
        self.assertIn("洞.sward was kept", d.errors())
        self.assertRegex(d.ask("recover"), "recovered .*洞.sward")
        d.xdotool("key", "ctrl+s")
        self.assertRegex(d.answers.get(timeout=60), "saved .*洞.sward")
        wait_for("the copy to go", lambda: not list(self.state.glob("recovery/*")))
        self.assertEqual(self.rings(Path("洞.sward")), 2)
        self.assertEqual([*self.folder.glob("*.bak"), *self.folder.glob(".sward*")], [])

    def test_a_world_is_saved_where_it_lies(self) -> None:
        self.put("flat.png", np.full((512, 512), 82))
        self.sward("convert", "flat.png", "flat.swvox")
        world = self.folder / "flat.swvox"
        before, number = read_world(world), world.stat().st_ino
        d = self.open("flat.swvox", *ABOVE)
        d.do(*DIG)
        d.xdotool("key", "ctrl+s")
        self.assertIn("saved", d.answers.get(timeout=60))
        self.assertNotEqual(read_world(world), before)
        self.assertEqual(world.stat().st_ino, number)

    def test_a_dropped_file_opens(self) -> None:
        self.level()
        d = self.open("--scene=toy")
        drop(d, self.folder / "洞.sward", 200, 200)
        wait_for("its name", lambda: "洞.sward" in d.xdotool("getwindowname", d.window))

    def assert_a_slot_takes_a_drop(self, d: WineDesktop) -> None:
        d.do("key", "Tab")
        drop(d, self.put("苔.png", np.full((8, 8, 3), 90)), *d.middle_of("Rock"))
        wait_for("the edit", lambda: "*" in d.xdotool("getwindowname", d.window))
        d.ask("save 洞.sward")
        self.assertEqual(json.loads((self.folder / "洞.sward").read_text())["styles"][0]["rock"],
                         "苔.png")

    def test_an_image_can_be_dropped_on_a_slot(self) -> None:
        self.assert_a_slot_takes_a_drop(self.open(*self.level()))

    def test_a_path_can_be_typed_in_the_browser(self) -> None:
        self.put("there.json", [BLOCK])
        self.windows("convert", "there.json", "D:\\there.sward")
        d = self.open(*self.level())
        d.do("key", "ctrl+o")
        d.do("type", "d:\\there.sward")
        d.do("key", "Return")
        wait_for("its name", lambda: "there.sward" in d.xdotool("getwindowname", d.window))

    def test_at_twice_the_dpi_all_is_twice_the_size(self) -> None:
        set_dpi(192)
        self.addCleanup(set_dpi, 96)
        d = self.open(*self.level())
        self.assertIn("1280x960", d.ask("stats"))
        self.assertEqual(d.get("ui.scale"), "2")
        d.do("key", "x", "mousemove", 640, 480, "click", 1)
        d.ask("save 洞.sward")
        hole = json.loads((self.folder / "洞.sward").read_text())["shapes"][0]["rings"][1]
        np.testing.assert_allclose((np.min(hole, 0) + np.max(hole, 0)) / 2, [320, 240], atol=2)
        self.assert_a_slot_takes_a_drop(d)
