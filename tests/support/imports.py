"""For tests of Collada, OBJ and FBX, which a build may leave out."""
import io
import json
from typing import Any

import numpy as np
from PIL import Image

from support.models import Glb
from support.program import BUILD, ProgramTest


def has_part(name: str) -> bool:
    """Of the optional libraries other than assimp."""
    return f"{name}=" not in (BUILD / "optional-parts").read_text().split()


def has_assimp() -> bool:
    return not (BUILD / "optional-parts").read_text().startswith("assimp= ")


class Converted(Glb):
    """A model as sward read it, by way of the GLB that it then wrote."""

    def named(self, kind: str, name: str) -> dict:
        return next(each for each in self.json[kind] if each.get("name") == name)

    def primitives(self, node: str) -> list[dict]:
        return self.json["meshes"][self.named("nodes", node)["mesh"]]["primitives"]

    def at_corners(self, primitive: dict, attribute: str) -> np.ndarray:
        corners = self.accessor(primitive["indices"]).ravel()
        return self.accessor(primitive["attributes"][attribute])[corners]

    def look(self, name: str) -> dict:
        """A material's members on one level, with glTF's defaults."""
        material = self.named("materials", name)
        return {"baseColorFactor": [1, 1, 1, 1], "emissiveFactor": [0, 0, 0], "metallicFactor": 1,
                "roughnessFactor": 1, "alphaMode": "OPAQUE", "doubleSided": False,
                **material, **material.get("pbrMetallicRoughness", {})}

    def pixels(self, reference: dict) -> np.ndarray:
        image = self.json["images"][self.json["textures"][reference["index"]]["source"]]
        with Image.open(io.BytesIO(self.view(image["bufferView"]))) as file:
            return np.asarray(file.convert("RGBA")).astype(int)


class ImportTest(ProgramTest):
    def setUp(self) -> None:
        if not has_assimp():
            self.skipTest("sward was built without assimp")
        super().setUp()

    def info(self, file: Any) -> dict:
        return json.loads(self.sward("info", file, "--json").stdout)

    def pick(self, file: Any, ray: Any) -> dict:
        words = "--ray", ",".join(map(str, ray)), "--json"
        return json.loads(self.sward("pick", file, *words).stdout)

    def converted(self, file: Any) -> Converted:
        self.sward("convert", file, "converted.glb")
        return Converted(self.folder / "converted.glb")
