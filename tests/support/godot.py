"""Running an exported scene in Godot 3 on GLES2, in a project that its editor has never seen."""
import json
import re
import shutil
from typing import Sequence

from support.engines import HERE, EngineTest

PROJECT = """config_version=4
[autoload]
Driver="*res://godot_driver.gd"
[rendering]
quality/driver/driver_name="GLES2"
"""


def run_in_godot(test: EngineTest, scene: str, size: str, shots: Sequence[dict] = (),
                 balls: Sequence[dict] = ()) -> list[dict]:
    """Saves the shots in the test's folder, and gives where each ball ends up, and its speed."""
    test.put("project.godot", PROJECT)
    test.put("job.json", {"shots": shots, "balls": balls})
    shutil.copy(HERE / "godot_driver.gd", test.folder)
    said = test.outside("xvfb-run", "--auto-servernum", "sh", "-c", '"$@" 2>&1', "-", "godot3",
                        "--path", ".", "--audio-driver", "Dummy", "--resolution", size,
                        "--fixed-fps", 60, "--disable-render-loop", scene, LANG="en")
    test.assertIn("OpenGL ES 2.0", said)
    test.assertNotRegex(said, "ERROR")
    return json.loads(re.findall("^found (.*)", said, re.M)[0])
