"""OpenGL 3.3 core in place of ES."""
import json

import numpy as np

from support.program import ProgramTest, psnr

BARE = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}
SIZE = "160x90"


class DesktopGL(ProgramTest):
    def test_each_scene_matches_es(self) -> None:
        self.put("hill.png", np.add.outer(np.arange(32), np.arange(32) ** 2 // 6))
        for words in ([], ["hill.png"], ["--scene=model"], ["--scene=toy", "--post=bloom"],
                      ["--es=2", "hill.png", "--set=quality=low", "--post=outline"]):
            with self.subTest(words):
                self.assertGreater(psnr(self.render(*words, "--api=gl", size=SIZE, env=BARE),
                                        self.render(*words, "--api=es", size=SIZE)), 40)

    def test_every_shader_compiles(self) -> None:
        self.sward("check", "--api=gl", env=BARE)

    def test_es2_keeps_its_limits(self) -> None:
        self.put("toy.frag", "void main() { gl_FragColor = vec4(7 % 4); }")
        self.sward("check", "toy.frag", "--api=gl", env=BARE)
        self.assertIn("needs ES3", self.sward("check", "toy.frag", "--api=gl", "--es=2", env=BARE,
                                              status=1).stderr)

    def test_it_is_taken_only_where_es_is_not_to_be_had(self) -> None:
        no_es = {**BARE, "MESA_GLES_VERSION_OVERRIDE": "1.0"}
        for words, env, api in ([], {}, "es"), ([], no_es, "gl"), (["--es=3"], no_es, "gl"):
            facts = json.loads(self.sward("info", "--json", *words, env=env).stdout)
            self.assertEqual((facts["api"], "Core" in facts["version"]), (api, api == "gl"))
        self.sward("info", "--api=es", env=no_es, status=1)
        self.sward("info", "--api=vulkan", status=2)
