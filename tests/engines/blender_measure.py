"""Run by Blender: imports a GLB or an OBJ, welds it, and prints what it found as JSON."""
import json
import sys

import bmesh
import bpy

file = sys.argv[-1]
bpy.ops.wm.read_factory_settings(use_empty=True)
if file.endswith(".glb"):
    bpy.ops.import_scene.gltf(filepath=file, import_shading="SMOOTH")
else:
    bpy.ops.wm.obj_import(filepath=file)
whole = bmesh.new()
for part in bpy.context.scene.objects:
    if part.type == "MESH":
        part.data.transform(part.matrix_world)
        whole.from_mesh(part.data)
bmesh.ops.remove_doubles(whole, verts=whole.verts, dist=1e-4)
print("found", json.dumps({"open_edges": sum(not edge.is_manifold for edge in whole.edges),
                           "volume": whole.calc_volume(signed=True),
                           "top": max(vertex.co.z for vertex in whole.verts)}))
