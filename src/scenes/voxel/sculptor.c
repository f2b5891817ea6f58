#include "scenes/voxel/sculptor.h"

#include "io/clock.h"
#include "scenes/voxel/scene.h"

#define SPACING 0.35F  /* radii between the dabs of a moving brush */
#define FIRST_REST 0.3 /* seconds before a still brush acts again, so that a click is one dab */
#define REST 0.08

enum { MOST_DABS = 24 }; /* for one move of the pointer */

/* From a view's anchor to voxel 0. Both are whole, so this is exact. */
static void find_origin(const voxel_scene *v, const space_view *view, vec3 origin) {
    const sward_cell cell = v->world.content.volume.origin;
    glm_vec3_sub((vec3){(float)cell.x, (float)cell.y, (float)cell.z},
                 (vec3){view->anchor[0], view->anchor[1], view->anchor[2]}, origin);
}

static void aim(voxel_scene *v, const stage *s, const float pointer[2]) {
    sculptor *c = &v->sculptor;
    space_view view;
    vec3 from;
    vec3 direction;
    voxel_scene_view(v, s, &view);
    find_origin(v, &view, from);
    glm_vec3_sub(view.eye, from, from);
    glm_vec3_copy(view.forward, direction);
    glm_vec3_muladds(view.right, (2 * pointer[0] + 1) / (float)s->width - 1, direction);
    glm_vec3_muladds(view.up, 1 - (2 * pointer[1] + 1) / (float)s->height, direction);
    glm_vec3_normalize(direction);
    c->is_on_ground = sward_volume_cast(&v->world.content.volume, from, direction, &c->hit);
    if (!c->is_on_ground)
        return;
    const float pixel =
        2 * glm_vec3_norm(view.up) * glm_vec3_distance(from, c->hit.point) / (float)s->height;
    c->spacing = glm_max(SPACING * (float)settings_number(&s->settings, SET_BRUSH_RADIUS) /
                             glm_max(pixel, 1e-6F),
                         1);
}

static void dab_at(voxel_scene *v, stage *s, const float pointer[2]) {
    sculptor *c = &v->sculptor;
    aim(v, s, pointer);
    memmove(c->last_pointer, pointer, sizeof c->last_pointer);
    if (!c->is_on_ground)
        return;
    sward_dab dab = {
        .brush = c->brush,
        .radius = (float)settings_number(&s->settings, SET_BRUSH_RADIUS),
        .strength = (float)settings_number(&s->settings, SET_BRUSH_STRENGTH),
        .material = (uint8_t)(settings_index(&s->settings, SET_BRUSH_MATERIAL) % v->tiles.count)};
    glm_vec3_copy(c->hit.point, dab.centre);
    glm_vec3_copy(c->first.point, dab.level);
    glm_vec3_copy(c->first.normal, dab.normal);
    sward_block changed = {0};
    sward_error error;
    surface_hold(&v->surface);
    const bool applied =
        sward_dab_apply(&v->world.content.volume, &dab, &v->world.journal, &changed, &error);
    surface_release(&v->surface, changed);
    if (!applied)
        stage_tell(s, true, "sward: %s", error.cause);
}

static void follow_pointer(voxel_scene *v, stage *s) {
    sculptor *c = &v->sculptor;
    for (int32_t left = MOST_DABS; left > 0; left--) {
        const float distance = glm_vec2_distance(c->last_pointer, s->pointer);
        if (distance < c->spacing)
            break;
        vec2 next;
        glm_vec2_lerp(c->last_pointer, s->pointer, glm_max(c->spacing / distance, 1 / (float)left),
                      next);
        dab_at(v, s, next);
        c->next_dab = clock_seconds() + FIRST_REST;
    }
}

bool sculptor_touch(voxel_scene *v, stage *s, edit_touch touch, bool is_shifted) {
    sculptor *c = &v->sculptor;
    if (touch == EDIT_MOVE && c->is_held)
        follow_pointer(v, s);
    if (touch == EDIT_MOVE || touch == EDIT_RIGHT_CLICK)
        return c->is_held;
    c->is_held = false;
    sward_journal_end_stroke(&v->world.journal);
    if (touch == EDIT_RELEASE || !c->has_brush || is_shifted)
        return false;
    aim(v, s, s->pointer);
    c->is_held = c->is_on_ground;
    c->first = c->hit;
    dab_at(v, s, s->pointer);
    c->next_dab = clock_seconds() + FIRST_REST;
    return c->is_held;
}

void sculptor_tick(voxel_scene *v, stage *s) {
    sculptor *c = &v->sculptor;
    if (c->is_held && clock_seconds() > c->next_dab) {
        dab_at(v, s, s->pointer);
        c->next_dab = clock_seconds() + REST;
    }
    c->is_on_ground = false;
    if (c->has_brush)
        aim(v, s, s->pointer);
    const float radius = (float)settings_number(&s->settings, SET_BRUSH_RADIUS);
    if (c->is_on_ground)
        surface_expect(&v->surface, sward_block_round(c->hit.point, radius));
}

void sculptor_cursor(const voxel_scene *v, const stage *s, const space_view *view, vec4 sphere) {
    const sculptor *c = &v->sculptor;
    find_origin(v, view, sphere);
    for (size_t i = 0; i < 3; i++)
        sphere[i] += c->hit.point[i];
    const bool is_shown = c->is_on_ground && s->shows_cursors;
    sphere[3] = is_shown ? (float)settings_number(&s->settings, SET_BRUSH_RADIUS) : 0;
}

void sculptor_bind(const voxel_scene *v, const stage *s, const space_view *view,
                   const gfx_program *program) {
    static const float colours[][3] = {[SWARD_RAISE] = {0.8F, 1, 0.5F},
                                       [SWARD_DIG] = {1, 0.55F, 0.4F},
                                       [SWARD_SMOOTH] = {0.5F, 0.85F, 1},
                                       [SWARD_FLATTEN] = {1, 0.85F, 0.3F},
                                       [SWARD_PAINT] = {1, 1, 1}};
    vec4 sphere;
    sculptor_cursor(v, s, view, sphere);
    gfx_set_floats(program, "u_brush", sphere, 4);
    gfx_set_floats(program, "u_brush_color", colours[v->sculptor.brush], 3);
}
