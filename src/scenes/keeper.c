#include "scenes/keeper.h"

#include "io/names.h"
#include "io/state.h"
#include "lib/base/scalar.h"
#include "scenes/output.h"

uint64_t keeper_key(const sward_buffer *content) {
    uint64_t key = 0;
    for (size_t i = 0; content && i < content->count; i++)
        key = sward_mix_key(key, (uint8_t)content->items[i]);
    return key;
}

bool snapshot_write(snapshot copy, const char *file, sward_buffer *out, problem *why) {
    sward_error error;
    const bool written = copy.write(copy.data, out, &error);
    copy.destroy(copy.data);
    return written || PROBLEM_IN_FILE(why, file, &error);
}

keeper keeper_of(const char *file, const sward_buffer *content, bool is_native, bool is_demo) {
    return (keeper){path_of(file), true, is_demo, is_native, .content_key = keeper_key(content)};
}

uint64_t keeper_state(const keeper *k, uint64_t revision, uint64_t look_key) {
    const bool is_plain_demo = k->is_demo && !k->is_recovered && !revision;
    return is_plain_demo ? 0 : sward_mix_key(sward_mix_key(0, revision), look_key);
}

look_opening keeper_opening(const keeper *old, const keeper *fresh) {
    if (fresh->is_demo)
        return LOOK_OF_DEMO;
    return fresh->is_native && !file_is_same(old->file.text, fresh->file.text) ? LOOK_OF_SAVE
                                                                               : LOOK_OF_IMPORT;
}

path keeper_stem(const keeper *k, const keeping *now) {
    return k->is_demo ? path_of(now->demo_stem) : path_stem(k->file.text);
}

bool keeper_has_seen(const keeper *k, const sward_buffer *content) {
    return k->is_open && keeper_key(content) == k->content_key;
}

/* Another program may have changed the file in a way that could not be read. */
static bool keep_outside_edit(const keeper *k, const keeping *now, stage *s, problem *why) {
    sward_buffer content;
    if (!file_read(k->file.text, &content, why))
        return false;
    const path stem = keeper_stem(k, now);
    const path copy = rescue_name(stem.text, now->extension, 0);
    const bool is_changed = !keeper_has_seen(k, &content);
    const bool kept = !is_changed || file_write(copy.text, &content, why);
    if (is_changed && kept)
        stage_tell(s, false, "%s had been changed elsewhere. That version is in %s", k->file.text,
                   copy.text);
    sward_buffer_destroy(&content);
    return kept;
}

bool keeper_save(keeper *k, const keeping *now, stage *s, path *file, problem *why) {
    if (!k->is_open)
        return PROBLEM(why, "sward: there is nothing to save");
    const path stem = keeper_stem(k, now);
    if (!file->text[0])
        *file = k->is_native ? k->file : file_free_name(stem.text, now->extension);
    const bool is_own = k->is_native && file_is_same(file->text, k->file.text);
    if (!is_own && !path_has_extension(file->text, now->extension))
        return PROBLEM(why, "%s: this scene's work is saved as %s", file->text, now->extension);
    if ((!is_own && !output_check(s, file->text, why)) ||
        (now->may_save && !now->may_save(now->document, s, why)))
        return false;
    sward_buffer content = {0};
    const bool saved = (!is_own || keep_outside_edit(k, now, s, why)) &&
                       now->write(now->document, s, file->text, &content, why) &&
                       output_save(s, file->text, &content, is_own, why);
    if (saved) {
        *k = keeper_of(file->text, &content, true, false);
        k->saved_state = now->state;
    }
    sward_buffer_destroy(&content);
    return saved;
}

/* Work that holds an image from elsewhere must not lie among files that may be passed on. */
static path rescue_stem(const keeper *k, const keeping *now, stage *s) {
    const path stem = keeper_stem(k, now);
    const path withheld = s->withheld;
    problem ignored;
    path folder;
    const bool is_private = now->may_save && !now->may_save(now->document, s, &ignored) &&
                            state_folder("unsaved", &folder, &ignored);
    s->withheld = withheld;
    return is_private ? path_join(folder.text, path_name(stem.text)) : stem;
}

bool keeper_rescue(keeper *k, const keeping *now, stage *s, problem *why) {
    const bool is_only_copy = k->is_native && now->was_edited && !file_exists(k->file.text);
    if (!(keeper_is_unsaved(k, now->state) || is_only_copy) ||
        (k->was_rescued && k->rescued_state == now->state))
        return true;
    const path stem = rescue_stem(k, now, s);
    problem cause = {0}; /* of the first try, which is where the user would look */
    for (int32_t place = 0; place < RESCUE_PLACES; place++) {
        path file = rescue_name(stem.text, now->extension, place);
        sward_buffer content = {0};
        const bool saved = now->write(now->document, s, file.text, &content, why) &&
                           (rescue_find(stem.text, now->extension, place, &content, &file) ||
                            file_write(file.text, &content, why));
        sward_buffer_destroy(&content);
        if (saved) {
            k->was_rescued = true;
            k->rescued_state = now->state;
            stage_tell(s, false, "Your unsaved work is in %s", file.text);
            return true;
        }
        problem_blame(why, file.text);
        if (place == 0)
            cause = *why;
    }
    return PROBLEM(why, "%s, so the unsaved work could not be put aside", cause.text);
}
