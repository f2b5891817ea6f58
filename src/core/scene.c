#include "core/scene.h"

#include "core/samplers.h"

bool scene_create(scene *s, const scene_type *type, document *d) {
    *s = (scene){type, d, .view = sward_alloc(1, type->view->size)};
    return s->view != NULL;
}

bool scene_update(scene *s, context *c) {
    const editor_type *editor = s->type->editor;
    c->is_animating = false;
    do {
        c->needs_update = c->is_building = c->is_refining = false;
        document_suggest(s->document, c->settings);
        if (s->editor && s->is_drawable && editor->update)
            editor->update(s, c);
        s->is_drawable = s->type->view->update(s, c);
        s->is_framed |= s->is_drawable;
    } while (c->needs_update);
    return s->is_drawable;
}

bool scene_touch(scene *s, context *c, edit_touch touch, bool is_shifted) {
    return s->is_drawable && s->type->editor->touch &&
           s->type->editor->touch(s, c, touch, is_shifted);
}

void scene_invalidate(scene *s) {
    for (resource *r = s->document ? s->document->resources : NULL; r; r = r->next)
        if (r != &s->document->source)
            resource_invalidate(r);
}

void scene_cancel(scene *s) {
    for (resource *r = s->document ? s->document->resources : NULL; r; r = r->next)
        resource_cancel(r);
}

void scene_release(scene *s) {
    scene_cancel(s);
    scene_invalidate(s);
    if (s->view && s->type->view->release)
        s->type->view->release(s->view);
    samplers_release(s->samplers);
    s->is_drawable = false;
}

void scene_close(scene *s) {
    scene_release(s);
    document_destroy(s->document);
    samplers_destroy(s->samplers);
    sward_free(s->view);
    *s = (scene){s->type, .editor = s->editor};
}

bool scene_check_export(const scene_type *type, const char *file, problem *why) {
    const char *const *extensions = type->exports->extensions;
    if (path_has_any_extension(file, extensions))
        return true;
    problem_set(why, "%s: %s is written as ", file, type->exports->noun);
    scene_list_exports(type, why);
    return false;
}

void scene_list_exports(const scene_type *type, problem *sentence) {
    const char *const *extensions = type->exports->extensions;
    size_t count = 0;
    while (extensions[count])
        count++;
    for (size_t i = 0; i < count; i++)
        problem_append(sentence, "%s%s", list_joint(i, count, " or "), extensions[i]);
}
