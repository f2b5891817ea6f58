# Loaded beside the scene under test. It takes the pictures and drops the balls that job.json lists.
extends Node

const STEPS = 480


func _ready():
    var file = File.new()
    file.open("res://job.json", File.READ)
    var job = parse_json(file.get_as_text())
    var scene = get_tree().current_scene
    var is_flat = scene is Node2D
    get_viewport().transparent_bg = true
    for shot in job.shots:
        if shot.has("centre"):
            scene.get_node("Camera").position = vector(shot.centre)
            scene.get_node("Camera").zoom = Vector2.ONE / shot.zoom
        elif shot.has("eye"):
            aim(scene.get_node("Camera"), shot)
        if not is_flat and not shot.get("lit", false):
            light_evenly(scene)
        VisualServer.force_draw()
        yield(get_tree(), "idle_frame")
        VisualServer.force_draw()
        var picture = get_viewport().get_texture().get_data()
        picture.flip_y()
        picture.save_png("res://" + shot.file)

    var bodies = []
    for ball in job.balls:
        bodies.append(add_ball(scene, ball, is_flat))
    for _step in range(STEPS if bodies else 0):
        yield(get_tree(), "physics_frame")
    var found = []
    for body in bodies:
        var at = body.transform.origin
        found.append({"at": [at.x, at.y] if is_flat else [at.x, at.y, at.z],
                      "speed": body.linear_velocity.length()})
    print("found ", to_json(found))
    get_tree().quit()


func vector(v):
    return Vector2(v[0], v[1]) if v.size() == 2 else Vector3(v[0], v[1], v[2])


func aim(camera, shot):
    camera.look_at_from_position(vector(shot.eye), vector(shot.target), Vector3.UP)
    camera.fov = shot.fov


func light_evenly(scene):
    scene.get_node("Sun").visible = false
    var white = Environment.new()
    white.ambient_light_color = Color.white
    scene.get_node("Camera").environment = white


# It cannot roll, so it stays where it lands.
func add_ball(scene, ball, is_flat):
    var body = RigidBody2D.new() if is_flat else RigidBody.new()
    var collider = CollisionShape2D.new() if is_flat else CollisionShape.new()
    collider.shape = CircleShape2D.new() if is_flat else SphereShape.new()
    collider.shape.radius = ball.radius
    body.add_child(collider)
    body.mode = body.MODE_CHARACTER
    body.transform.origin = vector(ball.at)
    if ball.has("velocity"):
        body.linear_velocity = vector(ball.velocity)
    scene.add_child(body)
    return body
