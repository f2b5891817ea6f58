"""Run by Blender: exports a skinned, morphed and animated GLB, and prints its first frame's
vertices as JSON, with y up."""
import json
import sys

import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.frame_start, scene.frame_end = 1, 5

bpy.ops.object.armature_add(location=(1, 2, 3), rotation=(0.3, 0, 0.5), enter_editmode=True)
rig = bpy.context.object
lower = rig.data.edit_bones[0]
upper = rig.data.edit_bones.new("upper")
upper.head, upper.tail, upper.parent = lower.tail, (0, 0.2, 2), lower
bpy.ops.object.mode_set(mode="OBJECT")

bpy.ops.mesh.primitive_uv_sphere_add(segments=12, ring_count=8)
body = bpy.context.object
body.parent = rig
body.modifiers.new("skin", "ARMATURE").object = rig
groups = [body.vertex_groups.new(name=bone.name) for bone in rig.data.bones]
body.shape_key_add(name="rest")
bulge = body.shape_key_add(name="bulge")
for vertex in body.data.vertices:
    share = (vertex.co.z + 1) / 2
    groups[0].add([vertex.index], 1 - share, "REPLACE")
    groups[1].add([vertex.index], share, "REPLACE")
    bulge.data[vertex.index].co.x *= 2
bulge.value = 0.6

for frame, amount in (1, 1), (5, -1):
    for bone, turn in zip(rig.pose.bones, [(1, 0.2 * amount, 0, 0.1), (1, 0, 0.3, 0.6 * amount)]):
        bone.rotation_quaternion = turn
        bone.rotation_quaternion.normalize()
        bone.location = 0.4 * amount, 0, 0
        bone.keyframe_insert("rotation_quaternion", frame=frame)
        bone.keyframe_insert("location", frame=frame)

scene.frame_set(3)
bpy.ops.export_scene.gltf(filepath=sys.argv[-1])
scene.frame_set(1)
posed = body.evaluated_get(bpy.context.evaluated_depsgraph_get())
points = [posed.matrix_world @ vertex.co for vertex in posed.data.vertices]
print("found", json.dumps([[point.x, point.z, -point.y] for point in points]))
