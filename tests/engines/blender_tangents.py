"""Run by Blender: exports meshes to tangents.glb, with MikkTSpace's tangents."""
import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)
shapes = bpy.ops.mesh
for name, add, is_smooth in (("cube", shapes.primitive_cube_add, False),
                             ("sphere", shapes.primitive_uv_sphere_add, True),
                             ("torus", shapes.primitive_torus_add, True),
                             ("monkey", shapes.primitive_monkey_add, True),
                             ("mirrored", shapes.primitive_monkey_add, True)):
    add()
    shape = bpy.context.object
    shape.name = name
    # On a quad, MikkTSpace picks its own diagonal, which the file does not record.
    shape.modifiers.new("triangles", "TRIANGULATE")
    mesh = shape.data
    for face in mesh.polygons:
        face.use_smooth = is_smooth
    if name == "mirrored":
        for loop, corner in zip(mesh.loops, mesh.uv_layers[0].data):
            x, y, z = mesh.vertices[loop.vertex_index].co
            corner.uv = abs(x) + 0.1 * y, z + 0.2 * y
bpy.ops.export_scene.gltf(filepath="tangents.glb", export_tangents=True, export_apply=True)
