/* What the window asks the user. A question stands until it is answered, and stops nothing else. */
#include <stdio.h>

#include "app/window/internal.h"
#include "core/output.h"

enum { YES, OTHER, NO, ANSWERS };

static bool asks_of_image(const viewer *v) {
    return v->refused.image.text[0] != '\0';
}

static bool is_asking(const viewer *v) {
    return asks_of_image(v) || v->recovery.offer.file.text[0];
}

void viewer_allow(viewer *v, const char *name) {
    problem why;
    if (!(file_exists(name) || PROBLEM(&why, "%s: there is no such file or folder", name)) ||
        !(output_allow(v->bench->workspace, name) || PROBLEM_MEMORY(&why)))
        viewer_complain(v, &why);
}

static bool has_offer(viewer *v) {
    problem why;
    if (!v->recovery.offer.file.text[0] && !PROBLEM(&why, "sward: no unsaved work is on offer"))
        viewer_complain(v, &why);
    return v->recovery.offer.file.text[0];
}

void viewer_recover(viewer *v, const char *nothing) {
    (void)nothing;
    if (has_offer(v))
        viewer_request(v, (request){.kind = REQUEST_RECOVER});
}

void viewer_discard(viewer *v, const char *nothing) {
    const path name = path_of(recovery_name(&v->recovery.offer));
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
    v->refused.image = path_of(NULL);
    if (refused.image.text[0] && button != NO) {
        viewer_allow(v, button == YES ? refused.image.text : folder.text);
        viewer_request(v, refused.request);
    } else if (!refused.image.text[0] && button == NO) {
        recovery_postpone(&v->recovery);
    } else if (!refused.image.text[0]) {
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
    problem asked;
    v->answers = (ui_toolbar){0};
    if (!is_asking(v))
        return;
    if (asks_of_image(v))
        problem_set(&asked,
                    "%s lies outside this document's folders. Put it in the file that you are "
                    "writing?",
                    v->refused.image.text);
    else
        problem_set(&asked, "sward stopped with unsaved work on %s.",
                    recovery_name(&v->recovery.offer));
    ui_question_card(&v->canvas, room, y, asked.text,
                     (asks_of_image(v) ? of_image : of_work)[v->canvas.is_for_fingers], ANSWERS,
                     &v->answers);
}
