/* What the window asks the user. A question stands until it is answered, and stops nothing else. */
#include <stdio.h>

#include "app/viewer/parts.h"
#include "scenes/output.h"

enum { YES, OTHER, NO, ANSWERS };

static bool asks_of_image(const viewer *v) {
    return v->refused.retry != NULL;
}

static bool is_asking(const viewer *v) {
    return asks_of_image(v) || v->recovery.offer.file.text[0];
}

void viewer_ask_of_image(viewer *v, void (*retry)(viewer *, const char *), const char *file) {
    stage *s = &v->bench->stage;
    v->refused = (refused_output){s->withheld.text[0] ? retry : NULL, s->withheld, path_of(file)};
    s->withheld = path_of(NULL);
    if (asks_of_image(v))
        v->message = (problem){0};
}

void viewer_allow(viewer *v, const char *name) {
    problem why;
    if (!(file_exists(name) || PROBLEM(&why, "%s: there is no such file or folder", name)) ||
        !(output_allow(&v->bench->stage, name) || PROBLEM_MEMORY(&why)))
        viewer_complain(v, &why);
}

static bool has_offer(viewer *v) {
    problem why;
    if (!v->recovery.offer.file.text[0] && !PROBLEM(&why, "sward: no unsaved work is on offer"))
        viewer_complain(v, &why);
    return v->recovery.offer.file.text[0];
}

void viewer_recover(viewer *v, const char *nothing) {
    const path name = path_of(recovery_offer_name(&v->recovery));
    problem why;
    (void)nothing;
    viewer_edit_touch(v, EDIT_RELEASE);
    if (!has_offer(v))
        return;
    if (!recovery_accept(&v->recovery, v->bench, &why)) {
        viewer_complain(v, &why);
        return;
    }
    workbench_reset_camera(v->bench);
    viewer_update_scene(v);
    viewer_show_scene(v, workbench_scene(v->bench)->name);
    viewer_say(v, "Recovered the work on %s. It is not saved yet.", path_name(name.text));
    answer("recovered %s", name.text);
    fflush(stdout);
}

void viewer_discard(viewer *v, const char *nothing) {
    const path name = path_of(recovery_offer_name(&v->recovery));
    (void)nothing;
    if (!has_offer(v))
        return;
    recovery_discard(&v->recovery, v->bench);
    answer("discarded the work on %s", name.text);
    fflush(stdout);
}

void viewer_answer(viewer *v, size_t button) {
    const refused_output refused = v->refused;
    const path folder = path_folder(refused.image.text);
    if (button >= ANSWERS)
        return;
    v->refused.retry = NULL;
    if (refused.retry && button != NO) {
        viewer_allow(v, button == YES ? refused.image.text : folder.text);
        refused.retry(v, refused.file.text[0] ? refused.file.text : NULL);
    } else if (!refused.retry && button == NO) {
        recovery_postpone(&v->recovery);
    } else if (!refused.retry) {
        (button == YES ? viewer_recover : viewer_discard)(v, NULL);
    }
}

/* No key deletes work. */
bool viewer_answer_key(viewer *v, const SDL_KeyboardEvent *event) {
    const SDL_Keycode key = event->keysym.sym;
    const bool has_control = event->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    const bool is_yes =
        asks_of_image(v) ? key == SDLK_y && !has_control : key == SDLK_r && has_control;
    const bool is_no = key == SDLK_ESCAPE || (asks_of_image(v) && key == SDLK_n && !has_control);
    if (!is_asking(v) || event->repeat || !(is_yes || is_no))
        return false;
    viewer_answer(v, is_yes ? YES : NO);
    return true;
}

void viewer_draw_question(viewer *v, float room, float *y) {
    static const ui_button of_image[2][ANSWERS] = {
        {{"Yes (Y)", .is_lit = true}, {.label = "Its whole folder"}, {.label = "No (N)"}},
        {{"Yes", .is_lit = true}, {.label = "Its whole folder"}, {.label = "No"}}};
    static const ui_button of_work[2][ANSWERS] = {
        {{"Recover (Ctrl+R)", .is_lit = true}, {.label = "Discard"}, {.label = "Later (Esc)"}},
        {{"Recover", .is_lit = true}, {.label = "Discard"}, {.label = "Later"}}};
    problem question;
    v->answers = (ui_toolbar){0};
    if (!is_asking(v))
        return;
    if (asks_of_image(v))
        problem_set(&question,
                    "%s lies outside this document's folders. Put it in the file that you are "
                    "writing?",
                    v->refused.image.text);
    else
        problem_set(&question, "sward stopped with unsaved work on %s.",
                    recovery_offer_name(&v->recovery));
    ui_question_card(&v->canvas, room, y, question.text,
                     (asks_of_image(v) ? of_image : of_work)[v->canvas.is_for_fingers], ANSWERS,
                     &v->answers);
}
