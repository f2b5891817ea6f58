"""Three whole trips in the real window, with stdin closed and no options."""
import json
import signal
import struct

import numpy as np
from PIL import Image

from support.desktop import wait_for
from support.program import ProgramTest
from support.user import User

MAGENTA, CYAN = (255, 0, 255), (0, 255, 255)
SIZE = 640, 480
SAIL = {
    "asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
    "textures": [{"source": 0}], "images": [{"uri": "skin.png"}],
    "accessors": [{"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 3,
                   "type": kind} for offset, kind in ((0, "VEC3"), (12, "VEC2"))],
    "bufferViews": [{"buffer": 0, "byteLength": 60, "byteStride": 20}],
    "buffers": [{"byteLength": 60, "uri": "sail.bin"}]}


def flat(colour: tuple[int, ...]) -> np.ndarray:
    return np.full((16, 16, 3), colour)


def shows(user: User, colour: tuple[int, ...], least: int = 3000) -> bool:
    """In any light, on more pixels than a thumbnail has."""
    pixels = user.screen[:SIZE[1], :SIZE[0], 2::-1].astype(int)
    is_high = np.array(colour) > 0
    return (pixels[..., is_high].min(-1) > pixels[..., ~is_high].max(-1) + 70).sum() > least


class Trips(ProgramTest):
    def begin(self, *words: str) -> User:
        """In a window that was left small, which takes less time to draw."""
        self.state.mkdir(exist_ok=True)
        (self.state / "window.settings").write_text(
            f"window.width = {SIZE[0]}\nwindow.height = {SIZE[1]}\n")
        user = User(self.folder, *words)
        self.addCleanup(user.close)
        user.attach()
        user.xdotool("key", "space")
        return user

    def quit(self, user: User) -> None:
        user.click("bar:Menu", "menu:Quit")
        self.assertEqual(user.program.wait(60), 0)
        self.assertEqual(list(self.folder.rglob("*-unsaved*")), [])

    def export(self, user: User, format_name: str, file: str) -> None:
        user.click("bar:Menu", "menu:Export", "dialog:Format", "dialog:" + format_name,
                   "dialog:Export")
        wait_for(file, (self.folder / file).exists)

    def test_a_new_level_with_own_art_is_saved_exported_and_reopened(self) -> None:
        self.put("art/clay.png", flat(MAGENTA))
        user = self.begin()
        user.click("bar:Menu", "menu:New level")
        user.wait_for_title("untitled.sward")
        for place in (120, 130), (520, 130), (520, 330), (120, 330), (120, 130):
            user.xdotool("mousemove", *place, "click", 1)
        user.wait_for_title("*")
        user.click("bar:Menu", "menu:Import art", "dialog:art", "dialog:clay.png", "dialog:Fill")
        wait_for("the clay", lambda: shows(user, MAGENTA))
        user.click("bar:Menu", "menu:Save as")
        user.type("dialog:Name", "my cave")
        user.click("dialog:Save")
        user.wait_for_title("my cave.sward")
        self.export(user, "Wavefront OBJ", "my cave.obj")
        self.quit(user)
        level = json.loads((self.folder / "my cave.sward").read_text())
        self.assertEqual(len(level["shapes"]), 1)
        self.assertIn('"art/clay.png"', json.dumps(level))
        self.assertIn(MAGENTA, [Image.open(png).convert("RGB").getpixel((0, 0))
                                for png in self.folder.glob("my_cave*.png")])

        user.restart()
        user.xdotool("key", "space")
        user.click("bar:Menu", "menu:Recent files", "dialog:my cave.sward")
        user.wait_for_title("my cave.sward")
        wait_for("the clay", lambda: shows(user, MAGENTA))

    def test_a_heightmap_with_own_tiles_is_sculpted_and_exported(self) -> None:
        self.put("plain.png", np.full((24, 24), 20))
        self.put("tiles/ice.png", flat(CYAN))
        user = self.begin()
        user.click("bar:Menu", "menu:Open", "dialog:plain.png")
        user.wait_for_title("voxel - plain.png")
        user.click("bar:Settings", "panel:Tiles", "dialog:tiles")
        user.control("dialog:ice.png")
        user.click("dialog:Use this folder", "panel:Close")
        wait_for("the ice", lambda: shows(user, CYAN))
        self.export(user, "glTF, in one file", "plain.glb")
        before = self.triangles("plain.glb")
        (self.folder / "plain.glb").unlink()
        user.click("toolbar:Dig")
        user.drag((310, 220), (330, 225))
        wait_for("the stroke", lambda: "dim" not in user.control("toolbar:Undo").states)
        self.export(user, "glTF, in one file", "plain.glb")
        self.assertGreater(self.triangles("plain.glb"), before)
        user.click("bar:Menu", "menu:Quit", "dialog:Discard")
        self.assertEqual(user.program.wait(60), 0)
        self.assertEqual(list(self.folder.glob("*.swvox")), [])

    def triangles(self, name: str) -> int:
        data = (self.folder / name).read_bytes()
        gltf = json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])
        return sum(gltf["accessors"][primitive["indices"]]["count"] // 3
                   for mesh in gltf["meshes"] for primitive in mesh["primitives"])

    def test_a_model_under_an_own_sky_is_picked_stamped_and_saved(self) -> None:
        self.put("skin.png", np.full((64, 64, 3), 200))
        corners = np.array([[-1, -1, 0, 0, 1], [1, -1, 0, 1, 1], [0, 1, 0, 0.5, 0]], "<f4")
        self.put("sail.bin", corners.tobytes())
        self.put("sail.gltf", SAIL)
        self.put("dusk.png", np.full((32, 64, 3), MAGENTA))
        user = self.begin()
        user.click("bar:Menu", "menu:Open", "dialog:sail.gltf")
        user.wait_for_title("model - sail.gltf")
        user.click("bar:Settings", "panel:Sky box", "dialog:dusk.png", "panel:Close")
        wait_for("the sky", lambda: shows(user, MAGENTA, 50000))
        user.xdotool("mousemove", 320, 220)
        wait_for("a pick", lambda: any("texel" in c.label for c in user.controls()))
        user.click("toolbar:Stamp")
        user.xdotool("mousemove", 320, 220, "click", 1)
        user.wait_for_title("*")
        user.click("bar:Menu", "menu:Save")
        user.wait_for_title("sail.glb")
        self.quit(user)
        data = (self.folder / "sail.glb").read_bytes()
        skin = np.array(Image.open(self.put("marked.png", data[data.index(b"\x89PNG"):])))
        self.assertEqual(skin.shape[:2], (64, 64))
        self.assertTrue(0 < (skin[..., 0] != 200).mean() < 0.5)

    def test_a_new_name_the_close_button_a_signal_and_the_size(self) -> None:
        user = self.begin("new.sward")
        user.wait_for_title("terrain - new.sward")
        for place in (120, 130), (520, 130), (520, 330):
            user.xdotool("mousemove", *place, "click", 1)
        user.xdotool("key", "Return", "windowsize", user.window, 600, 400)
        user.wait_for_title("*")
        user.press_close_button()
        user.control("dialog:Discard")
        user.program.send_signal(signal.SIGTERM)
        self.assertEqual(user.program.wait(60), 0)
        self.assertEqual([f.name for f in self.folder.glob("*.sward")], ["new-unsaved.sward"])
        for words, size in ([], "600x400"), (["--size", "400x300"], "400x300"):
            user.restart("new.sward", *words)
            self.assertIn(size, user.xdotool("getwindowgeometry", user.window))
