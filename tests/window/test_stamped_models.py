"""Saving a stamped model: all else stays, and the marks stay where they were seen."""
import io
import json
import time
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from support.compressed import with_draco, with_meshopt
from support.desktop import Desktop, WindowTest, wait_for
from support.full_model import BLUE, JOINTS, full_model
from support.gltf import SQUARE, Gltf, image_file
from support.gltf_oracle import Scene
from support.imports import has_part
from support.program import DATA, sets

# A square of 2 is 240 pixels wide, about the middle of the window.
CAMERA = sets({"camera.eye": "0,0,2", "camera.target": "0,0,0", "camera.fov": 90, "view": "albedo",
               "stamp.size": 0.2})
STAMP = "key", "b", "mousemove", 381, 181, "click", 1
STORAGE = "buffers", "bufferViews", "images"


def darkest(file: bytes) -> int:
    return int(np.asarray(Image.open(io.BytesIO(file)).convert("RGB")).max(2).min())


def without(members: dict, *keys: str) -> dict:
    return {key: value for key, value in members.items() if key not in keys}


class StampedModels(WindowTest):
    def save(self, desktop: Desktop, name: str = "saved.glb") -> Scene:
        self.assertEqual(desktop.ask(f"save {name}"), f"saved {name}")
        return Scene(self.folder / name)

    def colour_at_mark(self, file: Any) -> tuple[int, ...]:
        hit = self.sward("pick", file, *CAMERA, "--size=640x480", "--pixel=381,181", "--json")
        return tuple(json.loads(hit.stdout)["rgba"][:3])

    def copies(self) -> list[Path]:
        return list(self.state.glob("recovery/*.glb"))

    def test_only_the_images_differ(self) -> None:
        coat = image_file(np.full((2, 2, 3), 7), "JPEG")
        self.put("coat.jpg", coat)
        g = full_model(coat="coat.jpg")
        self.put("data/full.bin", g.binary)
        before = Scene(self.put("full.gltf", g.text("data/full.bin")))
        desktop = self.open("full.gltf", *CAMERA)
        desktop.do(*STAMP)
        after = self.save(desktop)
        self.assertEqual(without(after.json, *STORAGE), without(before.json, *STORAGE))
        for index in range(len(before.json["accessors"])):
            np.testing.assert_array_equal(after.accessor(index), before.accessor(index))
        images = [after.image({"index": index}) for index in range(3)]
        self.assertEqual((images[0], images[2]), (coat, before.image({"index": 2})))
        self.assertLess(darkest(images[1]), 40)
        self.assertNotIn(before.image({"index": 1}), after.binary)
        self.assertNotIn("left out", desktop.errors())

    def test_marks_under_a_texgen_take_their_uvs_along(self) -> None:
        before = Scene(self.put("full.glb", full_model().glb()))
        desktop = self.open("full.glb", *CAMERA)
        for mode in "object", "projector", "triplanar", "cylindrical", "spherical":
            with self.subTest(mode):
                desktop.tell(f"set texgen {mode}")
                desktop.tell("set texgen.axis z")
                self.assertEqual(desktop.get("texgen"), mode)  # or the click may come first
                desktop.do(*STAMP)
                seen = desktop.ask("pick").split("#")[1][:6]
                desktop.tell("set texgen mesh")
                after = self.save(desktop, f"{mode}.glb")
                desktop.do("key", "ctrl+z")
                self.assertLess(max(bytes.fromhex(seen)), 60)
                self.assertEqual(bytes(self.colour_at_mark(f"{mode}.glb")).hex(), seen)
                self.check_all_but_uvs(before, after)

    def check_all_but_uvs(self, before: Scene, after: Scene) -> None:
        for key in "nodes", "scenes", "animations", "skins", "cameras", "extras", "asset":
            self.assertEqual(after.json[key], before.json[key])
        self.assertEqual(after.json["meshes"][1], before.json["meshes"][1])
        face = after.parts[0].primitive
        places = after.accessor(face["attributes"]["POSITION"])
        np.testing.assert_allclose(after.accessor(face["targets"][0]["POSITION"]), places / 2)
        for corner, place in enumerate(SQUARE):
            twins = (places == place).all(1)
            self.assertEqual({*after.accessor(face["attributes"]["_HEAT"])[twins, 0]}, {corner + 1})
            self.assertTrue((after.accessor(face["attributes"]["JOINTS_0"])[twins]
                             == JOINTS[corner]).all())

    def test_marks_stay_on_compressed_webp_and_glossy_models(self) -> None:
        if not has_part("webp"):
            self.skipTest("sward was built without libwebp")
        g = Gltf(extensionsRequired=["EXT_texture_webp"])
        paint = g.texture(image_file(np.full((60, 60, 3), BLUE), "WEBP"))
        g.node(mesh=g.mesh(g.square(material=g.material(paint))))
        g.json["textures"] = [{"extensions": g.extension("EXT_texture_webp", source=0)}]
        files = {"meshopt.glb": with_meshopt(self, "-cc"), "draco.glb": with_draco(self).glb(),
                 "gold.gltf": (DATA / "models/gold-specgloss.gltf").read_bytes(),
                 "webp.glb": g.glb()}
        for name, content in files.items():
            self.put(name, content)
            desktop = self.open(name, *CAMERA)
            desktop.do(*STAMP[2:5])
            for mode in "mesh", "cylindrical":
                with self.subTest(name=name, mode=mode):
                    desktop.tell(f"set texgen {mode}")
                    clean = desktop.ask("pick")
                    desktop.do(*STAMP)
                    seen = desktop.ask("pick").split("#")[1][:6]
                    self.assertNotIn(seen, clean)
                    desktop.ask(f"save {mode}.glb")
                    desktop.do("key", "ctrl+z")
                    self.assertEqual(bytes(self.colour_at_mark(f"{mode}.glb")).hex(), seen)
            desktop.tell("quit")

    def test_instances_under_a_projector_get_meshes_of_their_own(self) -> None:
        g = Gltf(scenes=[{"nodes": [0, 1]}])
        mesh = g.mesh(g.square(material=g.material(g.texture(np.full((60, 60, 3), BLUE)))))
        g.node(mesh=mesh, translation=[-3, 0, 0])
        g.node(mesh=mesh)
        desktop = self.open(self.put("two.glb", g.glb()), *CAMERA, "--set=texgen=projector")
        desktop.do(*STAMP)
        self.assertEqual([node["mesh"] for node in self.save(desktop).json["nodes"]], [0, 1])
        self.assertLess(max(self.colour_at_mark("saved.glb")), 60)

    def test_a_texture_from_the_command_line_is_worn_and_the_rest_stays(self) -> None:
        g = full_model()
        g.json["meshes"][1]["primitives"][0].pop("material")
        self.put("red.png", np.full((32, 32, 3), (250, 0, 0)))
        desktop = self.open(self.put("full.glb", g.glb()), *CAMERA, "--texture=red.png")
        desktop.do(*STAMP)
        after = self.save(desktop)
        self.assertEqual((after.json["animations"], after.json["materials"][0]["extensions"]),
                         (g.json["animations"], g.json["materials"][0]["extensions"]))
        for part in after.parts:
            worn = after.image(after.material(part)["pbrMetallicRoughness"]["baseColorTexture"])
            self.assertEqual((Image.open(io.BytesIO(worn)).size, darkest(worn) < 40),
                             ((32, 32), True))

    def test_stamps_outlast_every_other_shape(self) -> None:
        desktop = self.open("--scene=model", "--set=model.shape=plane", *CAMERA[:-2],
                            "--set=camera.eye=0,1,1", "--set=stamp.size=0.5")
        desktop.do("key", "i", "mousemove", 320, 240)
        clean = desktop.ask("pick")
        desktop.do("key", "b", "click", 1)
        marked = desktop.ask("pick")
        self.assertNotEqual(marked, clean)
        for _ in range(7):
            desktop.do("key", "n")
        self.assertEqual((desktop.get("model.shape"), desktop.ask("pick")), ("plane", marked))
        desktop.do("key", "n", "key", "ctrl+z")
        desktop.tell("set model.shape plane")
        desktop.do("key", "b")
        self.assertEqual((desktop.ask("pick"), list(self.folder.glob("*.glb"))), (clean, []))

    def test_a_kill_loses_no_mark(self) -> None:
        g = full_model()
        desktop = self.open(self.put("full.gltf", g.text()), *CAMERA)
        desktop.do("key", "b", "mousemove", 260, 300, "click", 1, "sleep", 1, *STAMP)
        self.save(desktop, "seen.glb")
        desktop.do("key", "ctrl+z", "sleep", 0.5, *STAMP)
        seen = desktop.ask("pick").split("#")[1][:6]
        time.sleep(5)
        desktop.close()
        [copy] = self.copies()
        self.assertEqual((bytes(self.colour_at_mark(copy)).hex(), Scene(copy).json["animations"]),
                         (seen, g.json["animations"]))
        self.console(["recover", "save seen.glb"])
        self.assertEqual((bytes(self.colour_at_mark("seen.glb")).hex(), self.copies()), (seen, []))

    def test_an_image_from_elsewhere_stays_private_through_a_crash_and_a_quit(self) -> None:
        top, self.folder = self.folder, self.folder / "downloads" / "pack"
        self.put("full.gltf", full_model("../../private/photo.png").text())
        self.put("../../private/photo.png", np.full((60, 60, 3), BLUE))
        desktop = self.open("full.gltf", *CAMERA)
        desktop.do(*STAMP)
        desktop.tell("save out.glb")
        wait_for("a refusal", lambda: "nothing was written" in desktop.errors())
        wait_for("a copy", self.copies)
        desktop.close()
        said = self.console(["recover", "save out.glb"]).stderr
        self.assertIn("private/photo.png: nothing was written", said)
        self.assertEqual(list(top.rglob("*.glb")), [])
        [kept] = self.state.glob("unsaved/*")
        self.assertIn(f"Your unsaved work is in {kept}", said)
        self.sward("convert", kept, "out.glb", status=1)
        self.sward("convert", kept, "out.glb", "--allow", top / "private")
        self.assertLess(max(self.colour_at_mark("out.glb")), 40)
