#include "scenes/model/exhibit.h"

#include "lib/model/tangents.h"
#include "scenes/model/mapping.h"
#include "scenes/model/outfit.h"

/* Where the camera looks from. */
#define GARDEN_FROM ((sward_vec3){-0.3F, 0.35F, 1})
#define USUAL_FROM ((sward_vec3){-0.5F, 0.48F, 1})

static void take_down(exhibit *e) {
    sward_picker_destroy(&e->picker);
    sward_model_destroy(&e->shown);
    e->picks.count = 0;
    e->is_ready = false;
}

static void begin_anew(exhibit *e, stage *s) {
    take_down(e);
    e->opening++;
    s->stale |= stage_tag(PART_DRESS);
}

static bool reshape(exhibit *e, stage *s, problem *why) {
    if (!subject_reshape(&e->subject, s, why))
        return false;
    begin_anew(e, s);
    return true;
}

bool exhibit_open(exhibit *e, stage *s, const char *file, const sward_buffer *content,
                  problem *why) {
    const bool was_cube = e->subject.is_cube;
    if (!subject_open(&e->subject, s, file, content, why))
        return false;
    begin_anew(e, s);
    stage_take_stale(s, PART_MODEL);
    stage_settle(s, PART_MODEL, true, NULL);
    s->stale |= was_cube || e->subject.is_cube ? stage_tag(PART_SKY) : 0;
    if (!e->subject.model.triangle_count)
        stage_tell(s, false, "%s: this model has no triangles to show", file);
    return true;
}

/* The file is watched for this part until it opens, so that mending it tries again. */
static bool reopen(exhibit *e, stage *s, problem *why) {
    const path file = e->subject.keeper.file;
    if (!file.text[0])
        return exhibit_open(e, s, NULL, NULL, why);
    sward_buffer content;
    const bool opened = stage_read(s, PART_MODEL, file.text, &content, why) &&
                        exhibit_open(e, s, file.text, &content, why);
    sward_buffer_destroy(&content);
    return opened;
}

static bool give_directions(sward_model *model) {
    for (size_t i = 0; i < model->primitives.count; i++) {
        sward_primitive *p = &model->primitives.items[i];
        const sward_map *bumps = &model->materials.items[p->material].maps[SWARD_NORMAL_MAP];
        if (!sward_primitive_give_normals(p) ||
            (sward_map_applies(bumps, p) && !p->attributes[SWARD_TANGENT] &&
             !sward_primitive_make_tangents(p, bumps->uv_set)))
            return false;
    }
    return true;
}

static bool put_up(exhibit *e, stage *s, problem *why) {
    take_down(e);
    e->picker.model = &e->shown;
    e->mapping = mapping_key(s);
    e->edition++;
    e->is_ready =
        (sward_model_derive(&e->subject.model, &e->shown, NULL) || PROBLEM_MEMORY(why)) &&
        (!mapping_generates(s) || outfit_give_grid(&e->shown, s, &e->subject.model, why)) &&
        (mapping_is_live(s) || mapping_bake(s, &e->shown, why)) &&
        (give_directions(&e->shown) || PROBLEM_MEMORY(why));
    return e->is_ready;
}

static bool read_mask(exhibit *e, stage *s, problem *why) {
    sward_image mask;
    if (!stage_read_image(s, PART_MASK, s->inputs.mask, &mask, why))
        return false;
    sward_image_destroy(&e->mask);
    e->mask = mask;
    return true;
}

static bool check_camera(const exhibit *e, const stage *s, problem *why) {
    const int32_t wanted = settings_index(&s->settings, SET_MODEL_CAMERA);
    return !wanted || lens_file_camera(s, &e->shown) ||
           PROBLEM(why, "sward: model.camera is %d, but this model's cameras number %zu",
                   (int)wanted, e->shown.cameras.count);
}

bool exhibit_update(exhibit *e, stage *s, bool reframes) {
    subject *j = &e->subject;
    problem why;
    subject_follow_save(j, s);
    const int32_t shape = settings_index(&s->settings, SET_MODEL_SHAPE);
    const bool is_reshaped = j->is_built_in && j->shape != shape;
    j->shape = shape;
    if (stage_take_stale(s, PART_MODEL))
        stage_settle(s, PART_MODEL, reopen(e, s, &why), &why);
    else if (is_reshaped)
        stage_settle(s, PART_MODEL, reshape(e, s, &why), &why);
    if (stage_take_stale(s, PART_MASK) && s->inputs.mask)
        stage_settle(s, PART_MASK, read_mask(e, s, &why), &why);
    if (j->keeper.is_open && (stage_take_stale(s, PART_DRESS) || e->mapping != mapping_key(s)))
        stage_settle(s, PART_DRESS, put_up(e, s, &why), &why);
    if (!e->is_ready)
        return false;
    const bool has_camera = check_camera(e, s, &why);
    if (has_camera || !s->problems[PART_LENS].text[0])
        stage_settle(s, PART_LENS, has_camera, &why);
    if (reframes || is_reshaped)
        framing_measure(&e->framed, &e->shown,
                        j->is_built_in && j->shape == SUBJECT_GARDEN ? GARDEN_FROM : USUAL_FROM);
    framing_suggest(&e->framed, s);
    mapping_suggest(s, lens_subject(&e->shown));
    return true;
}

bool exhibit_pick(exhibit *e, const stage *s, const sward_ray *ray, bool wants_all, problem *why) {
    e->picks.count = 0;
    if (!e->is_ready)
        return true;
    const lens view = lens_of(s, &e->shown);
    const sward_texgen texgen = mapping_texgen(s, &view);
    return sward_pick_cast(&e->picker, ray, mapping_is_live(s) ? &texgen : NULL, wants_all,
                           &e->picks) ||
           PROBLEM_MEMORY(why);
}

bool exhibit_pick_at(exhibit *e, const stage *s, float x, float y, bool wants_all, problem *why) {
    const lens view = lens_of(s, &e->shown);
    const sward_ray ray = lens_ray(&view, x, y);
    return exhibit_pick(e, s, &ray, wants_all, why);
}

void exhibit_destroy(exhibit *e) {
    take_down(e);
    subject_destroy(&e->subject);
    sward_image_destroy(&e->mask);
    sward_free(e->picks.items);
    *e = (exhibit){0};
}
