"""Other people's POD files, against what PowerVR's own reader makes of them."""
import csv
import json
import shutil
import unittest

import numpy as np
from numpy.testing import assert_allclose

from support import pod
from support.program import SHARED, ProgramTest

CORPUS = SHARED / "corpus"


def numbers(text: str) -> np.ndarray:
    return np.array(text.split(), float)


@unittest.skipUnless(CORPUS.is_dir(), f"there is no corpus in {SHARED}")
class PodFiles(ProgramTest):
    def check_facts(self, row: dict[str, str]) -> None:
        facts = json.loads(self.sward("info", CORPUS / "pod" / row["file"], "--json").stdout)
        for name in "meshes", "nodes", "cameras", "lights":
            self.assertEqual(facts[name], int(row[name]), name)
        self.assertEqual(facts["instances"], int(row["mesh_nodes"]))
        # The table counts a mesh once, however many nodes show it, and a texture each time it is
        # named.
        scene = pod.parse((CORPUS / "pod" / row["file"]).read_bytes())
        meshes, nodes, textures = map(scene.all, (pod.MESH, pod.NODE, pod.TEXTURE))
        shown = [meshes[node.whole(5000)] for node in nodes[:facts["instances"]]]
        for name, tag in ("vertices", 6000), ("triangles", 6001):
            self.assertEqual(sum(mesh.whole(tag) for mesh in meshes), int(row[name]))
            self.assertEqual(facts[name], sum(mesh.whole(tag) for mesh in shown))
        needs_plain = any(not 0 <= node.whole(5002) < int(row["materials"])
                          for node in nodes[:len(shown)])
        self.assertEqual(len(facts["materials"]), int(row["materials"]) + needs_plain)
        self.assertEqual(len(textures), int(row["textures"]))
        self.assertEqual({texture["name"] for texture in facts["textures"]},
                         {texture.text(4000) for texture in textures})
        assert_allclose(facts["bounds"], numbers(row["world_bbox_frame0_unskinned"]), 1e-5, 1e-5)

    def check_conversion(self, row: dict[str, str]) -> None:
        self.sward("convert", CORPUS / "pod" / row["file"], "out.pod", "--format", "rgb565")
        file = pod.Pod((self.folder / "out.pod").read_bytes())
        a, b, c = file.world_triangles().transpose(1, 0, 2)
        self.assertEqual(sum(mesh.whole(6001) for mesh in file.meshes), int(row["triangles"]))
        assert_allclose([np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2,
                         np.sum(a * np.cross(b, c)) / 6],
                        [float(row["area"]), float(row["signed_volume"])], 2e-5)
        if file.cameras:
            world = file.world(file.camera_nodes[0])
            assert_allclose([*world[:3, 3], *-world[:3, 1], *file.cameras[0].reals(8001)],
                            numbers(row["camera0"]), 1e-5, 1e-5)

    def test_every_row_of_the_table(self) -> None:
        with open(CORPUS / "models.tsv") as table:
            heads = [head.split("(")[0] for head in next(table).rstrip("\n").split("\t")]
            rows = list(csv.DictReader(table, heads, delimiter="\t"))
        self.assertTrue(rows)
        for row in rows:
            with self.subTest(row["file"]):
                self.check_facts(row)
                self.check_conversion(row)

    def test_the_fern_is_a_cut_out(self) -> None:
        shutil.copy(CORPUS / "pod/fern0.pod", self.folder)
        shutil.copy(CORPUS / "pvr/fern_256x512.pvr", self.folder / "Fern.pvr")
        material = json.loads(self.sward("info", "fern0.pod", "--json").stdout)["materials"][0]
        self.assertEqual((material["alpha_mode"], material["double_sided"]), ("mask", True))
