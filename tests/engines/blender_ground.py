"""Run inside Blender, with the arguments: -- [[IN.glb, SHOT], ...] as JSON. Draws base colours."""
import json
import math
import os
import sys

import bpy
import numpy
from mathutils import Vector

numpy.bool = bool  # Blender 3.4's importer uses this name, which NumPy 1.24 lacks


def with_z_up(point: list[float]) -> Vector:
    return Vector((point[0], -point[2], point[1]))


def show_base_colour(material: bpy.types.Material) -> None:
    tree = material.node_tree
    colour = tree.nodes["Principled BSDF"].inputs["Base Color"].links[0].from_socket
    tree.links.new(colour, tree.nodes["Material Output"].inputs["Surface"])
    material.cycles.use_mis = False  # or it would list every triangle as a lamp


def draw(shot: dict) -> None:
    eye, target = with_z_up(shot["eye"]), with_z_up(shot["target"])
    bpy.ops.object.camera_add(location=eye,
                              rotation=(target - eye).to_track_quat("-Z", "Y").to_euler())
    scene = bpy.context.scene
    scene.camera = bpy.context.object
    scene.camera.data.sensor_fit = "VERTICAL"
    scene.camera.data.angle_y = math.radians(shot["fov"])
    scene.camera.data.clip_end = 10 * (target - eye).length
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 4  # it has no mips
    scene.cycles.pixel_filter_type = "BOX"
    scene.cycles.use_denoising = False
    scene.view_settings.view_transform = "Standard"
    scene.render.dither_intensity = 0
    scene.render.film_transparent = True
    scene.render.resolution_x, scene.render.resolution_y = shot["size"]
    scene.render.filepath = os.path.abspath(shot["file"])
    bpy.ops.render.render(write_still=True)


for model, each in json.loads(sys.argv[-1]):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=model)
    for imported in bpy.data.materials:
        show_base_colour(imported)
    draw(each)
