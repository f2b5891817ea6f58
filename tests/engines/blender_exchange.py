"""Run inside Blender, in a folder that has paint.png: exports small scenes that try one thing each,
and writes their bounds, with y up, to bounds.json."""
import json
import sys
from pathlib import Path

import bpy

sys.path.append(str(Path(__file__).parent))
from blender_scene import FOLDER, bounds, material, newest  # noqa: E402

BOUNDS = {}


def finish(name: str) -> None:
    bpy.context.scene.frame_set(1)
    BOUNDS[name] = bounds()
    bpy.ops.export_scene.fbx(filepath=str(FOLDER / f"{name}.fbx"))
    bpy.ops.wm.collada_export(filepath=str(FOLDER / f"{name}.dae"))
    bpy.ops.wm.read_factory_settings(use_empty=True)


def lens_and_wrap() -> None:
    for name, extension in ("Clamped", "CLIP"), ("Repeated", "REPEAT"):
        bpy.ops.mesh.primitive_plane_add()
        paint = material(name, "paint.png")
        paint.node_tree.nodes["Image Texture"].extension = extension
        newest(name, paint)
    bpy.context.scene.render.resolution_x, bpy.context.scene.render.resolution_y = 400, 200
    bpy.ops.object.camera_add(location=(0, 0, 5))
    lens = newest("Flat").data
    lens.type, lens.ortho_scale = "ORTHO", 6
    bpy.ops.object.camera_add()
    newest("Deep")
    finish("lens")


def shape_keys(name: str, is_animated: bool) -> None:
    """Two meshes have keys of one name."""
    for way, values in (1, (0.25,)), (-1, (0.5, 0, 0.75)):
        bpy.ops.mesh.primitive_cube_add(location=(3 * way, 0, 0))
        cube = bpy.context.object
        cube.shape_key_add()
        for axis, value in enumerate(values):
            key = cube.shape_key_add(name=f"Key {axis}", from_mix=False)
            for point in key.data:
                point.co[axis] += 4 * way
            for frame, key.value in (5, 1), (1, value):
                if is_animated:
                    key.keyframe_insert("value", frame=frame)
    finish(name)


def skin(name: str, is_child: bool, is_animated: bool) -> None:
    bpy.ops.object.armature_add(location=(3, -2, 1), rotation=(0.2, 0.4, 0.7))
    rig = newest("Rig")
    rig.scale = 1.5, 1.5, 1.5
    bpy.ops.mesh.primitive_cylinder_add(vertices=6, radius=0.3, depth=4, location=(0.2, 0, 2))
    arm = newest("Arm")
    arm.modifiers.new("Skin", "ARMATURE").object = rig
    arm.parent = rig if is_child else None
    arm.vertex_groups.new(name="Bone").add(range(len(arm.data.vertices)), 1, "REPLACE")
    bone = rig.pose.bones[0]
    bone.rotation_mode = "XYZ"
    for frame, bone.rotation_euler.x in ((1, -0.6), (5, 1.2)) if is_animated else ():
        bone.keyframe_insert("rotation_euler", frame=frame)
    finish(name)


def spawn() -> None:
    bpy.ops.mesh.primitive_cube_add()
    cube = bpy.context.object
    for frame, size in (1, 0), (5, 1):
        cube.scale = [size] * 3
        cube.keyframe_insert("scale", frame=frame)
    bpy.context.scene.frame_set(5)
    BOUNDS["spawn"] = bounds()
    bpy.ops.export_scene.fbx(filepath=str(FOLDER / "spawn.fbx"))


bpy.ops.wm.read_factory_settings(use_empty=True)
lens_and_wrap()
shape_keys("keys", False)
shape_keys("moving-keys", True)
skin("skin", True, False)
skin("moving-skin", True, True)
skin("loose-skin", False, True)
spawn()
(FOLDER / "bounds.json").write_text(json.dumps(BOUNDS))
