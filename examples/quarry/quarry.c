/* Quarry: dig up three gems, and build your way to the beacon in the sky with what you have dug. */
#include <math.h>
#include <stdio.h>
#include <sward/texture.h>
#include <sward/voxel.h>

#include "../common/game.h"

enum { GEMS = 3, BEACON = GEMS, GOALS, FULL_BAG = 40, DAB_STEPS = 10 };
enum { SPARKS = 96, TILE = 256, MOST_CHUNKS = 8192 };
enum { /* a bit for each material that leaves bare earth when it is dug */
       TURF = 1 << SWARD_MATERIAL_GRASS | 1 << SWARD_MATERIAL_MEADOW | 1 << SWARD_MATERIAL_STRAW |
              1 << SWARD_MATERIAL_MOSS
};

/* Lengths are in voxels, and times in seconds. The sea is at y = 0. */
static const double START[2] = {186, -132};
static const double PLACES[GOALS][2] = {{152, -134}, {160, -92}, {136, -62}, {122, -104}};
static const float SUN[3] = {0.1F, 0.44F, 0.892F};
static const float SPEED = 15, JUMP = 20, REACH = 15, BRUSH = 2.6F, ZOOM = 1.5F, RANGE = 900;
static const float GEM_DEPTH = 10, BEACON_HEIGHT = 34, SWIMMING_EYE = 1.2F;

typedef struct quarry {
    sward_world *world;
    sward_world_view *view;
    sward_world_frame frame;
    sward_world_walker player;
    sward_world_hit aim; /* zeroed if nothing is in reach */
    float yaw, pitch;
    float eye[4], brush[4]; /* for shaders: the brush's w is its radius, or 0 */
    float axes[3][3];       /* the eye's right, up and forward */
    float goals[GOALS][4];  /* a position, and 1 until it has been reached */
    float burst[4];         /* where the latest dab was, and when */
    int bag, gems, cooldown;
    float time, found, score; /* now, at the latest gem, and at the beacon; or 0 */
    GLuint ground, sky, glow, sparks, hud;
    GLuint buffers[MOST_CHUNKS][2]; /* vertices and indices, by a chunk's id */
    sward_error error;
} quarry;

static void check(const quarry *q, bool succeeded) {
    game_require(succeeded, "quarry", q->error.cause);
}

static float dot(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void set_vec4(float to[4], const double xyz[3], float w) {
    SDL_memcpy(to, (float[]){(float)xyz[0], (float)xyz[1], (float)xyz[2], w}, sizeof(float[4]));
}

/* The world */

static void dab(quarry *q, sward_world_tool tool, const double at[3], float radius, int material) {
    sward_world_brush brush = sward_world_brush_defaults();
    brush.tool = tool;
    brush.radius = radius;
    brush.material = (uint8_t)material;
    SDL_memcpy(brush.centre, at, sizeof brush.centre);
    check(q, sward_world_edit(q->world, &brush, &q->error));
}

static double height_at(const quarry *q, const double place[2]) {
    sward_world_hit hit;
    sward_world_raycast(q->world, (double[]){place[0], 1000, place[1]}, (float[]){0, -1, 0},
                        INFINITY, &hit);
    return hit.point[1];
}

/* A stack of discs that narrow downwards, with grass on the top one. */
static void make_sky_rock(quarry *q, double x, double top, double z) {
    sward_world_brush brush = sward_world_brush_defaults();
    brush.tool = SWARD_BRUSH_ADD;
    for (int i = 0; i < 60; i++) {
        const int layer = i / 10;
        const double out = (6 - layer) * (0.8 + 0.25 * sin(i * 7.3));
        brush.material = layer ? SWARD_MATERIAL_ROCK : SWARD_MATERIAL_MEADOW;
        brush.radius = layer ? 2.4F : 1.2F;
        brush.half_size[0] = brush.half_size[2] = layer ? 0.6F : 2.4F;
        brush.centre[0] = x + out * cos(i * 2.4);
        brush.centre[1] = top - brush.radius - 1.9 * layer;
        brush.centre[2] = z + out * sin(i * 2.4);
        check(q, sward_world_edit(q->world, &brush, &q->error));
    }
}

static void make_world(quarry *q) {
    sward_world_land land = sward_world_land_defaults();
    land.seed = 4;
    check(q, sward_world_from_land(&land, &q->world, &q->error));
    for (int i = 0; i < GOALS; i++) {
        const double rise = i == BEACON ? BEACON_HEIGHT : -GEM_DEPTH;
        const double at[3] = {PLACES[i][0], height_at(q, PLACES[i]) + rise, PLACES[i][1]};
        if (i == BEACON)
            make_sky_rock(q, at[0], at[1] - 3, at[2]);
        else
            dab(q, SWARD_BRUSH_DIG, at, 3, 0);
        set_vec4(q->goals[i], at, 1);
    }
    q->player = sward_world_walker_defaults();
    q->player.eye[0] = START[0];
    q->player.eye[1] = height_at(q, START) + q->player.height;
    q->player.eye[2] = START[1];
    sward_world_view_options options = sward_world_view_defaults();
    SDL_memcpy(options.sun, SUN, sizeof options.sun);
    check(q, sward_world_view_create(&options, &q->view, &q->error));
}

/* Meshes what the eye needs most, and uploads the chunks that have changed. */
static void update_chunks(quarry *q, size_t most_jobs) {
    sward_world_camera camera = sward_world_camera_defaults();
    SDL_memcpy(camera.eye, q->player.eye, sizeof camera.eye);
    camera.range = RANGE;
    camera.defers_light = q->cooldown > 0;
    check(q, sward_world_view_update(q->view, q->world, &camera, most_jobs, &q->frame, &q->error));
    game_require(q->frame.id_count <= MOST_CHUNKS, "quarry", "too many chunks");
    for (size_t i = 0; i < q->frame.chunk_count; i++) {
        const sward_world_chunk *chunk = &q->frame.chunks[i];
        if (!chunk->has_changed)
            continue;
        glBindBuffer(GL_ARRAY_BUFFER, q->buffers[chunk->id][0]);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, q->buffers[chunk->id][1]);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(chunk->vertex_count * sizeof *chunk->vertices),
                     chunk->vertices, GL_STATIC_DRAW);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER,
                     (GLsizeiptr)(chunk->index_count * sizeof *chunk->indices), chunk->indices,
                     GL_STATIC_DRAW);
    }
}

/* Playing */

static void look(quarry *q, const float motion[2]) {
    q->yaw += 0.0025F * motion[0];
    q->pitch = SDL_clamp(q->pitch - 0.0025F * motion[1], -1.57F, 1.57F);
    const float s = sinf(q->yaw), c = cosf(q->yaw), up = sinf(q->pitch), flat = cosf(q->pitch);
    const float axes[3][3] = {{c, 0, s}, {-s * up, flat, c * up}, {s * flat, up, -c * flat}};
    SDL_memcpy(q->axes, axes, sizeof axes);
}

static void walk(quarry *q, const bool *held) {
    sward_world_walker *player = &q->player;
    const float ahead = held[SDL_SCANCODE_W] - held[SDL_SCANCODE_S];
    const float aside = held[SDL_SCANCODE_D] - held[SDL_SCANCODE_A];
    const float stride = SPEED / GAME_RATE / fmaxf(hypotf(ahead, aside), 1);
    const float *right = q->axes[0];
    if (held[SDL_SCANCODE_SPACE] && player->is_standing)
        player->vertical_speed = JUMP;
    check(q, sward_world_walk(q->world, player, stride * (aside * right[0] + ahead * right[2]),
                              stride * (aside * right[2] - ahead * right[0]), 1.0F / GAME_RATE,
                              &q->error));
    if (player->eye[1] < SWIMMING_EYE) { /* the sea holds you up */
        player->eye[1] = SWIMMING_EYE;
        player->vertical_speed = 0;
        player->is_standing = true;
    }
    set_vec4(q->eye, player->eye, 1);
}

/* Digging fills the bag, and building empties it. */
static void use_brush(quarry *q, const game_input *input) {
    const bool digs = input->held[GAME_MOUSE_LEFT] || input->pressed[GAME_MOUSE_LEFT];
    const bool builds = input->held[GAME_MOUSE_RIGHT] || input->pressed[GAME_MOUSE_RIGHT];
    const bool hits = sward_world_raycast(q->world, q->player.eye, q->axes[2], REACH, &q->aim);
    set_vec4(q->brush, q->aim.point, hits ? BRUSH : 0);
    q->cooldown -= q->cooldown > 0;
    if (!hits || q->cooldown || !(digs || (builds && q->bag)))
        return;
    dab(q, digs ? SWARD_BRUSH_DIG : SWARD_BRUSH_ADD, q->aim.point, BRUSH, SWARD_MATERIAL_COBBLES);
    sward_world_hit bared;
    sward_world_raycast(q->world, q->aim.point, q->axes[2], BRUSH + 1, &bared);
    if (digs && (TURF >> q->aim.material & 1 || (bared.distance > 0 && TURF >> bared.material & 1)))
        dab(q, SWARD_BRUSH_PAINT, q->aim.point, BRUSH + 1.2F, SWARD_MATERIAL_DIRT);
    set_vec4(q->burst, q->aim.point, q->time);
    q->bag = digs ? SDL_min(q->bag + 2, FULL_BAG) : q->bag - 1;
    q->cooldown = DAB_STEPS;
}

static void say_goal(const quarry *q) {
    SDL_SetWindowTitle(SDL_GL_GetCurrentWindow(),
                       q->score > 0 ? "Quarry: the beacon is lit!"
                       : q->gems == GEMS
                           ? "Quarry: build up to the beacon (right button)"
                           : "Quarry: dig under the beams (WASD, Space, left button)");
}

static void reach_goals(quarry *q) {
    for (int i = 0; i < GEMS + (q->gems == GEMS); i++) {
        float *goal = q->goals[i];
        const float away[3] = {goal[0] - q->eye[0], goal[1] - q->eye[1], goal[2] - q->eye[2]};
        if (goal[3] == 0 || dot(away, away) > 4 * 4)
            continue;
        goal[3] = 0;
        q->gems += i != BEACON;
        *(i == BEACON ? &q->score : &q->found) = q->time;
        say_goal(q);
    }
}

static void step(void *state, const game_input *input) {
    quarry *q = state;
    q->time += 1.0F / GAME_RATE;
    look(q, input->motion);
    walk(q, input->held);
    use_brush(q, input);
    reach_goals(q);
    update_chunks(q, q->cooldown == DAB_STEPS ? 8 : 1); /* a dab touches 8 chunks at the most */
}

/* Drawing */

static GLint uniform(const char *name) {
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return glGetUniformLocation((GLuint)program, name);
}

/* Sets the uniforms of scene.glsl. */
static void use(const quarry *q, GLuint program, float aspect) {
    glUseProgram(program);
    glUniform3fv(uniform("u_eye"), 1, q->eye);
    glUniformMatrix3fv(uniform("u_axes"), 1, GL_FALSE, q->axes[0]);
    glUniform2f(uniform("u_zoom"), ZOOM / aspect, ZOOM);
    glUniform3fv(uniform("u_sun"), 1, SUN);
    glUniform4f(uniform("u_state"), q->time, q->score, q->found, (float)q->bag / FULL_BAG);
    glUniform4fv(uniform("u_goals"), GOALS, q->goals[0]);
    glUniform1i(uniform("u_clouds"), 2);
}

static bool is_in_sight(const quarry *q, const sward_world_chunk *chunk, float aspect) {
    float middle[3], half[3];
    for (int k = 0; k < 3; k++) {
        half[k] = (chunk->bounds[1][k] - chunk->bounds[0][k]) / 2;
        middle[k] = (float)chunk->origin[k] + chunk->bounds[0][k] + half[k] - q->eye[k];
    }
    const float outside = fabsf(dot(middle, q->axes[0])) * ZOOM - dot(middle, q->axes[2]) * aspect;
    return outside < sqrtf(dot(half, half)) * hypotf(ZOOM, aspect);
}

static void attribute(GLuint index, GLint count, GLenum type, GLboolean is_share, size_t offset) {
    const void *start = (const void *)offset; /* NOLINT(performance-no-int-to-ptr): GL's way */
    glVertexAttribPointer(index, count, type, is_share, sizeof(sward_voxel_vertex), start);
}

static void draw_ground(const quarry *q, float aspect) {
    use(q, q->ground, aspect);
    glUniform4fv(uniform("u_brush"), 1, q->brush);
    const GLint origin = uniform("u_origin");
    for (GLuint i = 1; i < 4; i++)
        glEnableVertexAttribArray(i);
    for (size_t i = 0; i < q->frame.chunk_count; i++) {
        const sward_world_chunk *chunk = &q->frame.chunks[i];
        if (!is_in_sight(q, chunk, aspect))
            continue;
        glUniform3f(origin, (float)chunk->origin[0], (float)chunk->origin[1],
                    (float)chunk->origin[2]);
        glBindBuffer(GL_ARRAY_BUFFER, q->buffers[chunk->id][0]);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, q->buffers[chunk->id][1]);
        attribute(0, 3, GL_FLOAT, GL_FALSE, offsetof(sward_voxel_vertex, position));
        attribute(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(sward_voxel_vertex, weight));
        attribute(2, 3, GL_BYTE, GL_TRUE, offsetof(sward_voxel_vertex, normal));
        attribute(3, 4, GL_UNSIGNED_BYTE, GL_FALSE, offsetof(sward_voxel_vertex, materials));
        glDrawElements(GL_TRIANGLES, (GLsizei)chunk->index_count, GL_UNSIGNED_SHORT, NULL);
    }
    for (GLuint i = 1; i < 4; i++)
        glDisableVertexAttribArray(i);
}

/* Each is told its number. */
static void draw_quads(const quarry *q, GLuint program, float aspect, int count) {
    static const float corners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
    use(q, program, aspect);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, corners);
    for (int i = 0; i < count; i++) {
        glUniform1f(uniform("u_number"), (float)i);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
}

static void draw_sparks(const quarry *q, float aspect) {
    float seeds[SPARKS];
    for (int i = 0; i < SPARKS; i++)
        seeds[i] = (float)i / SPARKS;
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    use(q, q->sparks, aspect);
    glUniform4fv(uniform("u_burst"), 1, q->burst);
    glUniform1f(uniform("u_height"), (float)viewport[3]);
    glVertexAttribPointer(0, 1, GL_FLOAT, GL_FALSE, 0, seeds);
    glDrawArrays(GL_POINTS, 0, SPARKS);
}

static void draw(void *state, float aspect) {
    const quarry *q = state;
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_BLEND);
    draw_ground(q, aspect);
    glDepthMask(GL_FALSE);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    draw_quads(q, q->sky, aspect, 1);
    glEnable(GL_BLEND);
    draw_quads(q, q->glow, aspect, 2 * GOALS);
    draw_sparks(q, aspect);
    draw_quads(q, q->hud, aspect, 2);
}

/* Starting */

static sward_mips read_mips(quarry *q, const char *name, sward_mip_options options) {
    size_t size = 0;
    char *file = game_read(name, &size);
    sward_image image;
    sward_mips mips = {0};
    game_require(sward_image_read(file, size, &image, &q->error) &&
                     sward_mips_build(&image, &options, &mips, &q->error),
                 name, q->error.cause);
    sward_image_destroy(&image);
    SDL_free(file);
    return mips;
}

/* Each texture keeps a unit to itself. */
static void upload(GLenum unit, const sward_image *levels, int count, GLint wrap_u, GLint wrap_v) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    for (int i = 0; i < count; i++)
        glTexImage2D(GL_TEXTURE_2D, i, GL_RGBA, levels[i].width, levels[i].height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, levels[i].pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    count > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap_u);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap_v);
}

static void load_textures(quarry *q) {
    static const char *const materials[] = {
        "grass",  "dirt",      "rock",   "sand", "snow",    "meadow", "straw", "moss",
        "gravel", "sandstone", "basalt", "clay", "cobbles", "mud",    "ice",   "heather"};
    sward_atlas atlas;
    check(q, sward_atlas_create(SDL_arraysize(materials), TILE, 2048, &atlas, &q->error));
    sward_mip_options options = sward_mip_defaults();
    options.width = options.height = TILE;
    for (int i = 0; i < atlas.tile_count; i++) {
        char name[64];
        snprintf(name, sizeof name, "assets/tiles/%02d-%s.png", i, materials[i]);
        sward_mips mips = read_mips(q, name, options);
        check(q, sward_atlas_set_tile(&atlas, i, &mips, &q->error));
        sward_mips_destroy(&mips);
    }
    upload(0, &atlas.image, 1, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE);
    upload(1, atlas.probe.levels, atlas.probe.count, GL_REPEAT, GL_REPEAT);
    glUseProgram(q->ground);
    glUniform1i(uniform("u_atlas_probe"), 1);
    glUniform3fv(uniform("u_atlas_cells"), 1, atlas.uniforms.cells);
    glUniform2fv(uniform("u_atlas_texel"), 1, atlas.uniforms.texel);
    glUniform3fv(uniform("u_atlas_tile"), 1, atlas.uniforms.tile);
    sward_atlas_destroy(&atlas);

    options = sward_mip_defaults();
    options.is_blended = true;
    sward_mips clouds = read_mips(q, "assets/clouds.png", options);
    upload(2, clouds.levels, 1, GL_REPEAT, GL_CLAMP_TO_EDGE);
    sward_mips_destroy(&clouds);
}

static void start(void *state) {
    static const char *const attributes[] = {"a_position", "a_light", "a_normal", "a_tiles", NULL};
    quarry *q = state;
    q->ground = game_shader("ground.glsl", attributes);
    q->sky = game_shader("sky.glsl", attributes);
    q->glow = game_shader("glow.glsl", attributes);
    q->sparks = game_shader("sparks.glsl", attributes);
    q->hud = game_shader("hud.glsl", attributes);
    glGenBuffers(2 * MOST_CHUNKS, (GLuint *)q->buffers);
    load_textures(q);
    glEnableVertexAttribArray(0);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDepthFunc(GL_LEQUAL);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    make_world(q);
    update_chunks(q, SIZE_MAX);
    step(q, &(game_input){0});
    say_goal(q);
}

static void print(void *state) {
    const quarry *q = state;
    const float *goal = q->goals[BEACON];
    for (int i = GEMS - 1; i >= 0; i--)
        goal = q->goals[i][3] > 0 ? q->goals[i] : goal;
    int coarsest = 0;
    for (size_t i = 0; i < q->frame.chunk_count; i++)
        coarsest = SDL_max(coarsest, q->frame.chunks[i].level);
    printf("x=%g y=%g z=%g yaw=%g pitch=%g standing=%d aim=%g bag=%d gems=%d score=%g goal_x=%g "
           "goal_y=%g goal_z=%g coarsest=%d\n",
           q->player.eye[0], q->player.eye[1], q->player.eye[2], q->yaw, q->pitch,
           q->player.is_standing, q->aim.distance, q->bag, q->gems, q->score, goal[0], goal[1],
           goal[2], coarsest);
}

static void stop(void *state) {
    quarry *q = state;
    sward_world_view_destroy(q->view);
    sward_world_destroy(q->world);
}

int main(int argc, char **argv) {
    static quarry q = {.yaw = -1.95F, .pitch = -0.15F};
    return game_run(&(game_definition){"Quarry", true, &q, start, step, draw, print, stop}, argc,
                    argv);
}
