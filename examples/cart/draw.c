#include "cart.h"

#include <dirent.h>

enum { MOST_IMAGES = 64, MOST_IN_VIEW = 1024 };

static sward_art *art;
static GLuint programs[SHADERS], textures[MOST_IMAGES];

static bool read_file(void *user, const char *file, sward_reply *reply) {
    (void)user;
    size_t size = 0;
    void *bytes = SDL_LoadFile(file, &size);
    const bool is_read = bytes && sward_reply_bytes(reply, bytes, size);
    SDL_free(bytes);
    return is_read;
}

static bool list_folder(void *user, const char *name, sward_reply *reply) {
    (void)user;
    DIR *folder = opendir(name);
    for (const struct dirent *each; folder && (each = readdir(folder));)
        sward_reply_name(reply, each->d_name);
    return folder && closedir(folder) == 0;
}

/* ES2 repeats and mipmaps only powers of two, which is what the library's mips have. */
static void upload(const sward_art_image *image) {
    sward_mip_options options = sward_mip_defaults();
    options.wrap = image->wrap;
    options.is_blended = true;
    sward_mips mips;
    sward_error error;
    game_require(sward_mips_build(&image->image, &options, &mips, &error), "mips", error.cause);
    for (int i = 0; i < mips.count; i++)
        glTexImage2D(GL_TEXTURE_2D, i, GL_RGBA, mips.levels[i].width, mips.levels[i].height, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, mips.levels[i].pixels);
    sward_mips_destroy(&mips);
    const GLint wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT};
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[image->wrap.repeats_u]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[image->wrap.repeats_v]);
}

const sward_art *draw_start(const char *theme) {
    sward_art_options options = sward_art_defaults();
    options.reader = (sward_reader){read_file, list_folder, NULL};
    options.width = 52;
    options.tile = 520;
    options.depth = 300;
    sward_error error;
    art = sward_art_read_theme(theme, SWARD_DATA "/assets", &options, &error);
    game_require(art != NULL, theme, error.cause);
    size_t count = 0;
    const sward_art_image *images = sward_art_images(art, &count);
    game_require(count <= MOST_IMAGES, theme, "too many images");
    glGenTextures(MOST_IMAGES, textures);
    for (size_t i = 0; i < count; i++) {
        glBindTexture(GL_TEXTURE_2D, textures[i]);
        upload(&images[i]);
    }
    static const char *const files[SHADERS] = {"terrain/sky.glsl", "backdrop.glsl", "ground.glsl",
                                               "wagon.glsl",       "wheel.glsl",    "flag.glsl",
                                               "digit.glsl",       "lump.glsl",     "puff.glsl"};
    static const char *const attributes[] = {"a_position", "a_uv", "a_normal", "a_data", NULL};
    static const char *const themed[] = {"u_sky_top",    "u_sky_middle", "u_sky_low",
                                         "u_sun_glow",   "u_warm_light", "u_cool_shade",
                                         "u_depth_shade"};
    for (int i = 0; i < SHADERS; i++) {
        glUseProgram(programs[i] = game_shader(files[i], attributes));
        for (size_t u = 0; u < SDL_arraysize(themed); u++) {
            float value[4];
            const bool is_color = sward_art_uniform(art, themed[u], value) > 1;
            (is_color ? glUniform3fv : glUniform1fv)(glGetUniformLocation(programs[i], themed[u]),
                                                     1, value);
        }
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return art;
}

void draw_stop(void) {
    for (int i = 0; i < SHADERS; i++)
        glDeleteProgram(programs[i]);
    glDeleteTextures(MOST_IMAGES, textures);
    sward_art_destroy(art);
}

static GLint uniform(int shader, const char *name) {
    glUseProgram(programs[shader]);
    return glGetUniformLocation(programs[shader], name);
}

static void sprite(int shader, cpVect at, double angle, float radius, const float value[4]) {
    static const float square[] = {-1, -1, 1, -1, -1, 1, 1, 1};
    glUniform3f(uniform(shader, "u_place"), (float)at.x, (float)at.y, (float)angle);
    glUniform1f(uniform(shader, "u_radius"), radius);
    glUniform4fv(uniform(shader, "u_value"), 1, value);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, square);
    glEnableVertexAttribArray(0);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

/* A null box draws all of it. */
static void draw_land(const land *l, const sward_box *box) {
    const sward_terrain_chunk *chunks[MOST_IN_VIEW];
    const size_t count = sward_terrain_visible(l->terrain, box, chunks, MOST_IN_VIEW);
    const cpVect at = cpBodyLocalToWorld(l->body, cpvzero);
    glUniform3f(uniform(GROUND, "u_place"), (float)at.x, (float)at.y,
                (float)cpBodyGetAngle(l->body));
    glUniform4fv(uniform(GROUND, "u_craters"), CRATERS, l->craters[0]);
    for (size_t i = 0; i < count && i < MOST_IN_VIEW; i++) {
        const sward_terrain_chunk *c = chunks[i];
        const sward_art_part *part =
            &sward_art_styles(art, &(size_t){0})[c->layer.style].parts[c->part];
        glUniform3f(uniform(GROUND, "u_part"), (float)part->role, c->outset, part->sway);
        glUniform2f(uniform(GROUND, "u_origin"), (float)c->origin.x, (float)c->origin.y);
        glBindTexture(GL_TEXTURE_2D, textures[part->image]);
        glBindBuffer(GL_ARRAY_BUFFER, l->buffers[c->id][0]);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, l->buffers[c->id][1]);
        for (GLuint a = 0; a < 4; a++) {
            glEnableVertexAttribArray(a);
            const void *offset = (void *)(a * sizeof(float[2])); /* NOLINT(*-int-to-ptr): for GL */
            glVertexAttribPointer(a, 2, GL_FLOAT, GL_FALSE, sizeof *c->vertices, offset);
        }
        glDrawElements(GL_TRIANGLES, (GLsizei)c->index_count, GL_UNSIGNED_SHORT, NULL);
    }
    for (GLuint a = 0; a < 4; a++)
        glDisableVertexAttribArray(a);
}

static void draw_particles(const particle *p, size_t count) {
    for (; count--; p++)
        if (p->color[3] > 0)
            sprite(p->shader, p->at, 0.02 * p->at.x, p->radius, p->color);
}

void draw_race(void *state, float aspect) {
    static const float none[4];
    const race *r = state;
    const cpVect half = cpv(VIEW_HEIGHT * aspect / 2, VIEW_HEIGHT / 2.0);
    for (int i = 0; i < SHADERS; i++) {
        glUniform4f(uniform(i, "u_camera"), (float)r->camera.x, (float)r->camera.y, (float)half.x,
                    (float)half.y);
        glUniform1f(uniform(i, "u_time"), (float)r->time);
    }
    glUniform2f(uniform(SKY, "u_resolution"), aspect, 1);
    sprite(SKY, cpvzero, 0, 1, none);
    size_t count = 0;
    for (const sward_art_backdrop *b = sward_art_backdrops(art, &count); count--; b++) {
        glBindTexture(GL_TEXTURE_2D, textures[b->image]);
        sprite(BACKDROP, cpv(b->drift * r->time, 0), 0, 1,
               (float[]){b->top, b->height, b->width, b->parallax});
    }
    const sward_box view = {to_sward(cpvsub(r->camera, half)), to_sward(cpvadd(r->camera, half))};
    for (const land *l = r->ground.lands; l; l = l->next)
        draw_land(l, l == r->ground.lands ? &view : NULL);
    sprite(FLAG, r->flag, 0, 200, none);

    cpVect dot = race_shell_at(r, 0.06);
    for (int i = 2; i < 14; i++) {
        const cpVect from = dot;
        dot = race_shell_at(r, 0.045 * i);
        if (ground_cast(&r->ground, from, &dot))
            break;
        sprite(LUMP, dot, CP_PI / 4, 6, (float[]){0.9F, 0.25F, 0.15F, 1.1F - 0.07F * (float)i});
    }
    draw_particles(r->shells, SDL_arraysize(r->shells));
    const double tilt = cpBodyGetAngle(r->wagon);
    sprite(WAGON, cpBodyGetPosition(r->wagon), tilt, 100,
           (float[4]){(float)(r->aim - tilt), (float)(r->reload / RELOAD)});
    for (int i = 0; i < 2; i++) {
        const cpBody *wheel = cpShapeGetBody(r->parts[i]);
        sprite(WHEEL, cpBodyGetPosition(wheel), cpBodyGetAngle(wheel), WHEEL_RADIUS + 3, none);
    }
    draw_particles(r->particles, PARTICLES);

    char clock[16];
    const int length = SDL_snprintf(clock, sizeof clock, "%.1f", r->clock);
    for (int i = 0; i < length; i++)
        sprite(DIGIT, cpvadd(r->camera, cpv(half.x - 20 - 34 * (length - i), 56 - half.y)), 0, 28,
               (float[4]){clock[i] == '.' ? 10.0F : (float)(clock[i] - '0'), r->has_won});
}
