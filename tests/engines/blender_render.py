"""Run inside Blender, with the arguments: -- IN.glb OUT.png WIDTH HEIGHT X Y ZOOM"""
import math
import sys

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's importer uses this name, which NumPy 1.24 lacks

model, picture, *numbers = sys.argv[sys.argv.index("--") + 1:]
width, height, x, y, zoom = map(float, numbers)
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=model)

# Blender has z up, so glTF's +z becomes its -y.
bpy.ops.object.camera_add(location=(x, -500, -y), rotation=(math.pi / 2, 0, 0))
scene = bpy.context.scene
scene.camera = bpy.context.object
scene.camera.data.type = "ORTHO"
scene.camera.data.ortho_scale = width / zoom

scene.render.engine = "CYCLES"
scene.cycles.samples = 16
scene.cycles.use_denoising = False
scene.view_settings.view_transform = "Standard"
scene.render.dither_intensity = 0
scene.render.film_transparent = True
scene.render.resolution_x, scene.render.resolution_y = int(width), int(height)
scene.render.filepath = picture
bpy.ops.render.render(write_still=True)
