#include "scenes/model/subject.h"

#include "import/model_file.h"
#include "lib/formats/sniff.h"
#include "lib/formats/texture_file.h"
#include "lib/model/shapes.h"
#include "scenes/model/garden.h"
#include "scenes/model/mapping.h"
#include "scenes/model/outfit.h"
#include "scenes/model/saving.h"

#define SOLID_ROUGHNESS 0.5F
#define SOLID_GREY 0.3F /* with no colour map, so that bumps show */

static void note_file(void *user, const char *name) {
    watcher_add(&((stage *)user)->watcher, name, stage_tag(PART_MODEL));
}

/* Takes PART_MODEL off every file, and lists those that had it. */
static bool stop_watching(stage *s, path_list *watched) {
    if (!SWARD_RESERVE(*watched, s->watcher.files.count))
        return false;
    for (size_t i = 0; i < s->watcher.files.count; i++)
        if (s->watcher.files.items[i].tags & stage_tag(PART_MODEL))
            watched->items[watched->count++] = s->watcher.files.items[i].name;
    watcher_remove(&s->watcher, NULL, stage_tag(PART_MODEL));
    return true;
}

static void warn(void *user, const char *text) {
    stage_tell(user, false, "%s", text);
}

static bool build_solid(subject *j, stage *s, problem *why) {
    const setting_text name = setting_choice(&s->settings.items[SET_MODEL_SHAPE], j->shape);
    const sward_solid solid = (sward_solid)(j->shape - SUBJECT_SOLIDS);
    sward_model_material material = sward_model_material_defaults();
    material.name = sward_model_string(&j->model, name.text);
    material.metal = j->is_cube ? 1 : 0;
    material.roughness = j->is_cube ? 0 : SOLID_ROUGHNESS;
    for (size_t c = 0; c < 3 && !j->is_cube; c++)
        material.colour[c] = SOLID_GREY;
    material.is_double_sided = solid == SWARD_PLANE;
    sward_primitive p;
    if (!sward_solid_build(solid, &p))
        return PROBLEM_MEMORY(why);
    p.material = 0;
    const sward_model_node node = {material.name, SWARD_NONE,
                                   sward_model_add_mesh(&j->model, name.text, &p),
                                   .local = SWARD_IDENTITY};
    return (node.mesh != SWARD_NONE && SWARD_PUSH(j->model.materials, material) &&
            SWARD_PUSH(j->model.nodes, node) && sward_model_finish(&j->model, NULL)) ||
           PROBLEM_MEMORY(why);
}

static bool build_in(subject *j, stage *s, problem *why) {
    const char *texture = j->texture.text[0] && !j->is_cube ? j->texture.text : s->inputs.texture;
    const int32_t usual = j->is_cube                  ? SUBJECT_SOLIDS + SWARD_SPHERE
                          : texture || s->inputs.bump ? SUBJECT_SOLIDS + SWARD_CUBE
                                                      : SUBJECT_GARDEN;
    settings_suggest(&s->settings, SET_MODEL_SHAPE, (setting_value){{usual}});
    j->is_built_in = true;
    j->shape = settings_index(&s->settings, SET_MODEL_SHAPE);
    const bool is_bare = j->shape != SUBJECT_GARDEN && !j->is_cube && !texture && !s->inputs.bump;
    return (j->shape == SUBJECT_GARDEN ? garden_build(s, &j->model, why)
                                       : build_solid(j, s, why)) &&
           outfit_put_on(&j->model, s, texture, s->inputs.bump, why) &&
           (!is_bare || outfit_give_grid(&j->model, s, &j->model, why));
}

static bool has_six_faces(const sward_buffer *content) {
    sward_texture texture;
    const bool read = sward_texture_read(content->items, content->count, false, &texture, NULL);
    const bool is_cube = read && texture.face_count == SWARD_CUBE_FACES;
    sward_texture_destroy(&texture);
    return is_cube;
}

typedef enum purpose {
    TO_EXPORT,
    TO_EDIT,
    TO_EDIT_AGAIN, /* a file that was saved here, which already wears the user's textures */
} purpose;

static bool read_subject(subject *j, stage *s, const char *file, const sward_buffer *content,
                         purpose aim, problem *why) {
    const bool is_own = aim == TO_EDIT_AGAIN;
    *j = (subject){.keeper = keeper_of(file, content, is_own, !file)};
    if (!file)
        return build_in(j, s, why);
    const sward_content_kind kind = sward_sniff(content->items, content->count).kind;
    if (kind != SWARD_CONTENT_TEXTURE && kind != SWARD_CONTENT_IMAGE)
        return model_file_read(file, content,
                               &(model_reading){note_file, warn, s, stage_flips(s),
                                                aim == TO_EXPORT ? NULL : &j->original},
                               &j->model, why) &&
               (is_own || outfit_put_on(&j->model, s, s->inputs.texture, s->inputs.bump, why));
    j->texture = path_of(file);
    j->is_cube = has_six_faces(content);
    return build_in(j, s, why);
}

bool subject_open(subject *j, stage *s, const char *file, const sward_buffer *content,
                  problem *why) {
    const keeping now = saving_keeping(j);
    const bool is_own = file && j->keeper.is_native && file_is_same(file, j->keeper.file.text);
    path_list watched = {0};
    if (!stop_watching(s, &watched))
        return PROBLEM_MEMORY(why);
    subject fresh;
    const bool opened =
        read_subject(&fresh, s, file, content, is_own ? TO_EDIT_AGAIN : TO_EDIT, why) &&
        keeper_rescue(&j->keeper, &now, s, why);
    subject_destroy(opened ? j : &fresh);
    if (opened)
        *j = fresh;
    for (size_t i = 0; !opened && i < watched.count; i++)
        note_file(s, watched.items[i].text);
    sward_free(watched.items);
    return opened;
}

bool subject_reshape(subject *j, stage *s, problem *why) {
    subject fresh = {.keeper = j->keeper, .texture = j->texture, .is_cube = j->is_cube};
    if (!build_in(&fresh, s, why) ||
        !(stamps_move(&j->stamps, &j->model, &fresh.model) || PROBLEM_MEMORY(why))) {
        subject_destroy(&fresh);
        return false;
    }
    fresh.stamps = j->stamps;
    j->stamps = (stamps){0};
    subject_destroy(j);
    *j = fresh;
    return true;
}

void subject_follow_save(subject *j, stage *s) {
    if (!j->keeper.is_native || j->was_saved)
        return;
    j->was_saved = true;
    j->is_built_in = false;
    path_list watched = {0};
    stop_watching(s, &watched);
    for (size_t i = 0; i < watched.count; i++)
        watcher_add(&s->watcher, watched.items[i].text, TAG_INPUT);
    sward_free(watched.items);
}

void subject_destroy(subject *j) {
    stamps_destroy(&j->stamps);
    saving_hand_over(j);
    sward_gltf_original_destroy(j->original);
    sward_model_destroy(&j->model);
    *j = (subject){0};
}

bool subject_bake_file(stage *s, const char *file, const sward_buffer *content, sward_model *model,
                       problem *why) {
    subject j;
    const bool baked =
        read_subject(&j, s, file, content, TO_EXPORT, why) && mapping_bake(s, &j.model, why);
    if (!baked)
        subject_destroy(&j);
    *model = j.model;
    return baked;
}
