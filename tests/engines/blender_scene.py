"""Run inside Blender, in a folder that has paint.png: builds one scene, exports it there as
scene.glb, .dae, .fbx and .obj, and writes Blender's own figures, with y up, to scene.json. An
animated scene goes to moving.dae, and to moving.fbx with z up and its picture embedded."""
import json
import math
from pathlib import Path
from typing import Any, Optional

import bpy
import numpy
from mathutils import Vector
from mathutils.interpolate import poly_3d_calc

numpy.bool = bool  # Blender 3.4's glTF add-on uses this name, which NumPy 1.24 lacks

FOLDER = Path.cwd()
WIDTH, HEIGHT = 480, 270
RAY_STEP = 15
LAST_FRAME = 5
# The exporters cut the floor along different diagonals, so its colours change evenly.
TINTS = (0.5, 0.1, 0.1, 1), (0.1, 0.4, 0.1, 1), (0.6, 0.2, 0.6, 1), (0.2, 0.5, 0.6, 1)


def material(name: str, image: Optional[str] = None, **inputs: Any) -> bpy.types.Material:
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    shader = made.node_tree.nodes["Principled BSDF"]
    for key, value in inputs.items():
        shader.inputs[key.replace("_", " ").title()].default_value = value
    if image:
        texture = made.node_tree.nodes.new("ShaderNodeTexImage")
        texture.image = bpy.data.images.load(str(FOLDER / image))
        made.node_tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    return made


def newest(name: str, *materials: bpy.types.Material) -> bpy.types.Object:
    made = bpy.context.object
    made.name, made.data.name = name, f"{name}Data"
    for each in materials:
        made.data.materials.append(each)
    return made


def add_crates() -> None:
    bpy.ops.mesh.primitive_cube_add(location=(-1.5, 0.5, 1), rotation=(0.2, 0.1, 0.5))
    crate = newest("Crate", material("Paint", "paint.png"),
                   material("Clay", base_color=(0.6, 0.2, 0.05, 1), roughness=0.7))
    crate.scale = 1, 0.6, 0.8
    crate.data.polygons[5].material_index = 1
    twin = bpy.data.objects.new("Twin", crate.data)
    bpy.context.collection.objects.link(twin)
    twin.parent = crate
    twin.location, twin.rotation_euler, twin.scale = (2.4, 0, 0.5), (0, 0, 0.7), (0.5, 0.9, 0.7)


def add_beacon() -> None:
    bpy.ops.mesh.primitive_uv_sphere_add(segments=16, ring_count=8, radius=0.6,
                                         location=(2.4, -0.6, 0.7))
    bpy.ops.object.shade_smooth()
    newest("Beacon", material("Glow", base_color=(0.05, 0.1, 0.3, 1), emission=(0.1, 0.5, 0.2, 1)))


def tint_floor(domain: str) -> None:
    mesh = bpy.data.meshes["FloorData"]
    for old in list(mesh.color_attributes):
        mesh.color_attributes.remove(old)
    colours = mesh.color_attributes.new("Tint", "BYTE_COLOR", domain)
    for loop in mesh.loops:
        at = loop.index if domain == "CORNER" else loop.vertex_index
        colours.data[at].color = TINTS[loop.vertex_index]
    mesh.color_attributes.active_color_index = mesh.color_attributes.render_color_index = 0
    mesh.update()


def add_floor() -> None:
    bpy.ops.mesh.primitive_plane_add(size=7, location=(0, 0, -0.2))
    tinted = material("Tinted", base_color=(1, 1, 1, 1))
    newest("Floor", tinted)
    tint_floor("CORNER")
    tree = tinted.node_tree
    tree.links.new(tree.nodes.new("ShaderNodeVertexColor").outputs["Color"],
                   tree.nodes["Principled BSDF"].inputs["Base Color"])


def add_camera_and_lights() -> None:
    scene = bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
    bpy.ops.object.camera_add(location=(4, -8, 4.5), rotation=(math.radians(67), 0, 0.45))
    scene.camera = newest("Eye")
    scene.camera.data.lens = 40
    bpy.ops.object.light_add(type="SUN", rotation=(0.8, 0.2, 0.6))
    newest("Sun").data.energy = 3
    bpy.ops.object.light_add(type="POINT", location=(-3, -3, 3))
    lamp = newest("Lamp").data
    lamp.energy, lamp.color = 300, (1, 0.5, 0.25)
    bpy.ops.object.light_add(type="SPOT", location=(2, -2, 4), rotation=(0.2, 0.1, 0))
    spot = newest("Spot").data
    spot.energy, spot.spot_size, spot.spot_blend = 500, math.radians(50), 0.2


def y_up(vector: Vector) -> list[float]:
    return [vector.x, vector.z, -vector.y]


def cast(origin: Vector, direction: Vector) -> Optional[dict]:
    """What the ray meets, if that is textured."""
    hit, place, _, face, thing, matrix = bpy.context.scene.ray_cast(
        bpy.context.evaluated_depsgraph_get(), origin, direction)
    if not hit or thing.data.materials[thing.data.polygons[face].material_index].name != "Paint":
        return None
    mesh, polygon = thing.data, thing.data.polygons[face]
    weights = poly_3d_calc([mesh.vertices[i].co for i in polygon.vertices],
                           matrix.inverted() @ place)
    uv = sum((mesh.uv_layers[0].data[i].uv * w for i, w in zip(polygon.loop_indices, weights)),
             Vector((0, 0)))
    return {"ray": y_up(origin) + y_up(direction), "node": thing.name, "uv": [uv.x, 1 - uv.y]}


def bounds() -> list[float]:
    posed = (thing.evaluated_get(bpy.context.evaluated_depsgraph_get())
             for thing in bpy.context.scene.objects if thing.type == "MESH")
    points = numpy.array([y_up(thing.matrix_world @ vertex.co)
                          for thing in posed for vertex in thing.data.vertices])
    return [*points.min(axis=0), *points.max(axis=0)]


def measure() -> dict:
    scene = bpy.context.scene
    bpy.context.view_layer.update()
    eye = scene.camera.matrix_world
    top_right, bottom_right, bottom_left, top_left = scene.camera.data.view_frame(scene=scene)
    rays = (top_left + (top_right - top_left) * x / WIDTH + (bottom_left - top_left) * y / HEIGHT
            for y in range(0, HEIGHT, RAY_STEP) for x in range(0, WIDTH, RAY_STEP))
    hits = (cast(eye.translation, (eye.to_3x3() @ ray).normalized()) for ray in rays)
    return {"bounds": bounds(),
            "hits": [hit for hit in hits if hit],
            "eye": y_up(eye.translation), "target": y_up(eye @ Vector((0, 0, -9))),
            "fov": math.degrees(2 * math.atan(bottom_right.y / bottom_right.z))}


def export(name: str) -> None:
    stem = str(FOLDER / name)
    bpy.ops.export_scene.fbx(filepath=f"{stem}.fbx")
    bpy.ops.wm.collada_export(filepath=f"{stem}.dae")
    tint_floor("POINT")  # the only kind that the other two exporters get right
    bpy.ops.export_scene.gltf(filepath=f"{stem}.glb", export_cameras=True, export_lights=True)
    bpy.ops.wm.obj_export(filepath=f"{stem}.obj", export_colors=True)


def build_still() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    add_crates()
    add_beacon()
    add_floor()
    add_camera_and_lights()


def build_moving() -> None:
    """Each of the three reaches out to a side of the bounds, and differently in each frame."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.frame_end = LAST_FRAME
    paint = material("Paint", "paint.png")
    for name, axis, places in ("Left", 0, (-4, -9)), ("Low", 2, (-3, -7)):
        bpy.ops.mesh.primitive_cube_add()
        mover = newest(name, paint)
        for frame, mover.location[axis] in zip((1, LAST_FRAME), places):
            mover.keyframe_insert("location", frame=frame)
    bpy.ops.object.armature_add()
    rig = newest("Rig")
    bpy.ops.mesh.primitive_cylinder_add(vertices=6, radius=0.3, depth=4, location=(0.2, 0, 2))
    arm = newest("Arm")
    arm.parent = arm.modifiers.new("Skin", "ARMATURE").object = rig
    arm.vertex_groups.new(name="Bone").add(range(len(arm.data.vertices)), 1, "REPLACE")
    bone = rig.pose.bones[0]
    bone.rotation_mode = "XYZ"
    for frame, bone.rotation_euler.x in (1, -0.6), (LAST_FRAME, 1.2):
        bone.keyframe_insert("rotation_euler", frame=frame)
    bpy.context.scene.frame_set(1)


def export_moving() -> None:
    bpy.context.scene.frame_set(LAST_FRAME - 1)
    bpy.ops.export_scene.fbx(filepath=str(FOLDER / "moving.fbx"), path_mode="COPY",
                             embed_textures=True, axis_forward="Y", axis_up="Z",
                             apply_scale_options="FBX_SCALE_ALL")
    bpy.ops.wm.collada_export(filepath=str(FOLDER / "moving.dae"))


if __name__ == "__main__":
    build_still()
    figures = measure()
    export("scene")
    build_moving()
    (FOLDER / "scene.json").write_text(json.dumps({**figures, "first_bounds": bounds()}))
    export_moving()
