"""What converting a model keeps, what it names as left out, and what it must not take along."""
import os
import re
from typing import Any

import numpy as np

from support.full_model import LONG, full_model
from support.gltf import Gltf, image_file
from support.gltf_oracle import Scene
from support.program import DATA, ProgramTest

PHOTO = image_file(np.random.default_rng(1).integers(0, 256, (8, 8, 3)))
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n"


class Kept(ProgramTest):
    def left_out(self, source: Any, output: str) -> set[str]:
        said = self.sward("convert", source, output).stderr
        return {thing for line in re.findall(f"^{output}: left out: (.*)", said, re.M)
                for thing in line.split(", ")}

    def test_cameras_and_the_ranges_of_lights(self) -> None:
        self.assertEqual(self.left_out(DATA / "models" / "camera.gltf", "x.glb"), set())
        found = Scene(self.folder / "x.glb").json
        self.assertEqual([camera[camera["type"]] for camera in found["cameras"]],
                         [{"xmag": 4, "ymag": 1, "znear": 0.1, "zfar": 10},
                          {"yfov": 0.6, "aspectRatio": 2, "znear": 0.1}])
        self.assertEqual(found["extensions"]["KHR_lights_punctual"]["lights"][0]["range"], 2)

    def test_an_animation_and_a_second_scene_are_named(self) -> None:
        self.assertEqual(self.left_out(DATA / "models" / "animated.gltf", "x.glb"),
                         {"animations", "other scenes", "nodes outside the scene"})
        found = Scene(self.folder / "x.glb").json
        self.assertEqual((found["asset"]["copyright"], found["nodes"][0]["extras"]),
                         ("CC-BY Ann", {"hp": 3}))

    def test_extras_stay_where_they_were(self) -> None:
        g = full_model()
        self.sward("convert", self.put("full.gltf", g.text()), "x.glb")
        found = Scene(self.folder / "x.glb").json
        for path in ["", "asset", "scenes 0", "nodes 0", "meshes 0", "meshes 0 primitives 0",
                     "materials 0", "cameras 0", "extensions KHR_lights_punctual lights 0",
                     "extensions KHR_lights_punctual lights 0 spot"]:
            before, after = g.json, found
            for key in (int(word) if word.isdigit() else word for word in path.split()):
                before, after = before[key], after[key]
            self.assertEqual(after.get("extras"), before["extras"], path)
        self.assertEqual((found["samplers"][0]["extras"], found["samplers"][0]["minFilter"]),
                         ([1], 9985))

    def test_each_format_names_what_it_lacks(self) -> None:
        self.put("full.glb", full_model().glb())
        unread = {"animations", "skins", "morph targets", "other scenes", "nodes outside the scene",
                  "the attribute _HEAT", "unused images", "the extension KHR_materials_clearcoat"}
        self.assertEqual(self.left_out("full.glb", "x.glb"), unread)
        self.assertEqual(self.left_out("full.glb", "x.obj") - unread,
                         {"cameras", "lights", "extras", "the node tree"})
        self.assertEqual(self.left_out("full.glb", "x.pod") - unread,
                         {"the copyright", "extras", "the aspect ratios of cameras",
                          "the ranges of lights"})

    def test_what_an_obj_has_besides_is_named(self) -> None:
        self.put("m.mtl", "newmtl m\nmap_Ks shine.png\n")
        self.put("m.obj", f"# Copyright: Ann\nmtllib m.mtl\n{TRIANGLE}l 1 2\n")
        self.assertEqual(self.left_out("m.obj", "x.glb"), {"map_Ks maps", "points and lines"})
        self.assertEqual(Scene(self.folder / "x.glb").json["asset"]["copyright"], "Ann")

    def test_long_names_stay_whole_through_every_format(self) -> None:
        self.put("full.glb", full_model().glb())
        for kind, name in ("glb", LONG), ("pod", LONG), ("obj", LONG.replace(" ", "_")):
            self.sward("convert", "full.glb", f"x.{kind}")
            self.sward("convert", f"x.{kind}", "back.glb")
            found = Scene(self.folder / "back.glb").json
            for things in "nodes", "meshes", "materials":
                self.assertIn(name, [thing["name"] for thing in found[things]], (kind, things))


class FilesFromElsewhere(ProgramTest):
    """The model is in downloads/pack, and the program runs in work."""

    def setUp(self) -> None:
        super().setUp()
        self.put("private/photo.png", PHOTO)
        self.top, self.folder = self.folder, self.folder / "work"
        self.folder.mkdir()

    def model(self, image: str, buffer: str = "m.bin") -> str:
        g = Gltf()
        g.node(mesh=g.mesh(g.square(material=g.material(g.texture(image)))))
        self.put("../downloads/pack/m.gltf", g.text(buffer))
        self.put(f"../downloads/pack/{buffer}", g.binary)
        return "../downloads/pack/m.gltf"

    def check_stops(self, *words: Any, naming: str = "private/photo.png") -> None:
        self.assertIn(str(self.top.resolve() / naming), self.sward(*words, status=1).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_buffer_is_read_only_from_the_model_s_folder(self) -> None:
        for buffer in "../../private/notes.txt", "../notes.txt":
            said = self.sward("convert", self.model("a.png", buffer), "x.glb", status=1).stderr
            self.assertRegex(said, f"m.gltf.*'{buffer}' .* outside the model's folder")
        os.symlink("../../private/notes.txt", self.top / "downloads/pack/link.bin")
        self.sward("info", self.model("a.png", "link.bin"), status=1)
        self.sward("info", self.model("a.png", "data/m.bin"))

    def test_an_image_stops_every_export_until_it_is_named(self) -> None:
        model = self.model("../../private/photo.png")
        for output in "x.glb", "x.obj", "x.pod":
            self.check_stops("convert", model, output)
        self.check_stops("layout", model, "--set=layout.texture=true", "-o", "x.png")
        self.assertIn('"missing":false',
                      self.sward("info", model, "--json").stdout.replace(" ", ""))
        self.sward("convert", model, "x.glb", "--allow", "../private")
        self.assertIn(PHOTO, (self.folder / "x.glb").read_bytes())

    def test_a_link_is_followed_and_the_parent_s_folders_are_the_model_s_own(self) -> None:
        model = self.model("link.png")
        os.symlink("../../private/photo.png", self.top / "downloads/pack/link.png")
        self.check_stops("convert", model, "x.glb")
        self.put("../downloads/art/own.png", PHOTO)
        self.sward("convert", self.model("../art/own.png"), "x.glb")

    def test_an_image_that_is_merged_into_another_counts_too(self) -> None:
        model = self.put("../downloads/pack/m.obj", "mtllib m.mtl\n" + TRIANGLE)
        self.put("../downloads/pack/own.png", np.full((8, 8, 3), 9))
        for keyword in "map_d", "map_Pr", "bump":
            self.put("../downloads/pack/m.mtl",
                     f"newmtl m\nmap_Kd own.png\n{keyword} ../../private/photo.png\n")
            self.check_stops("convert", model, "x.glb")
