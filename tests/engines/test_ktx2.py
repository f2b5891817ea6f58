"""KTX 2 files, to the reader that three.js has. No package has Khronos's validator."""
import json
from dataclasses import replace

from support.engines import HERE, EngineTest
from support.imports import has_part
from support.program import BUILD
from support.textures import block_of, ktx, noise

# Each with its name in Vulkan, and its colour model.
FORMATS = {"rgba8888": ("R8G8B8A8_SRGB", "RGBSDA"), "rg88": ("R8G8_UNORM", "RGBSDA"),
           "rgb888": ("R8G8B8_SRGB", "RGBSDA"), "rgb565": ("R5G6B5_UNORM_PACK16", "RGBSDA"),
           "etc1": ("ETC2_R8G8B8_UNORM_BLOCK", "ETC2"), "etc2": ("ETC2_R8G8B8_SRGB_BLOCK", "ETC2"),
           "etc2-alpha": ("ETC2_R8G8B8A8_SRGB_BLOCK", "ETC2"),
           "etc2-punch-through": ("ETC2_R8G8B8A1_UNORM_BLOCK", "ETC2"),
           "eac-r": ("EAC_R11_UNORM_BLOCK", "ETC2"),
           "eac-rg-signed": ("EAC_R11G11_SNORM_BLOCK", "ETC2"),
           "astc-6x6": ("ASTC_6x6_SRGB_BLOCK", "ASTC"),
           "astc-12x10": ("ASTC_12x10_UNORM_BLOCK", "ASTC")}


class Ktx2(EngineTest):
    def test_three_js_reads_what_was_written(self) -> None:
        schemes, wanted = ["none", "zlib", *["zstd"] * has_part("zstd")], []
        for i, (name, (vulkan, model)) in enumerate(FORMATS.items()):
            texture = replace(noise(name, 13, 13, 4, 1 + i % 2 * 5, False, i // 2 % 2 * 2),
                              srgb="SRGB" in vulkan)
            self.sward("convert", self.put("a.ktx", ktx(texture)), f"{i}.ktx2", "--set",
                       f"encode.supercompression={schemes[i % len(schemes)]}")
            wanted.append({"format": f"VK_FORMAT_{vulkan}", "model": f"KHR_DF_MODEL_{model}",
                           "transfer": "KHR_DF_TRANSFER_" + ("SRGB" if texture.srgb else "LINEAR"),
                           "shape": [13, 13, texture.layers, texture.faces],
                           "block": list(block_of(name)), "orientation": "rd",
                           "levels": [b"".join(level).hex() for level in texture.levels]})
        found = self.outside("node", HERE / "read_ktx2.mjs",
                             BUILD / "npm/node_modules/three/examples/jsm/libs",
                             *(f"{i}.ktx2" for i in range(len(wanted))))
        for theirs, ours in zip(json.loads(found), wanted, strict=True):
            self.assertEqual(theirs, ours)
