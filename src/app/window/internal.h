/* What the window's files share. Each calls only those above it. */
#ifndef APP_WINDOW_INTERNAL_H
#define APP_WINDOW_INTERNAL_H

#include "app/window/viewer.h"
#include "ui/cards.h"

/* messages.c */
void viewer_say(viewer *v, const char *format, ...) SWARD_PRINTF(2);
void viewer_complain(viewer *v, const problem *why);
void viewer_report_saved(viewer *v, const char *file, bool saved, const problem *why);

/* Brings the title up to date, and shows the workspace's news. */
void viewer_show_news(viewer *v);

static inline scene *viewer_scene(const viewer *v) {
    return workbench_scene(v->bench);
}

static inline bool viewer_has_gl(const viewer *v) {
    return !v->is_context_lost && !v->is_suspended;
}

static inline bool viewer_is_unsaved(const viewer *v) {
    return document_is_unsaved(viewer_scene(v)->document, v->bench->workspace);
}

/* requests.c. Each shows its own outcome. Where a file is null, the usual one is meant. */
void viewer_request(viewer *v, request wanted);
void viewer_show_scene(viewer *v, size_t id);
void viewer_open(viewer *v, const char *file);
void viewer_close(viewer *v, const char *nothing);
void viewer_save_work(viewer *v, const char *file);
void viewer_export(viewer *v, const char *file);
void viewer_screenshot(viewer *v, const char *file);
void viewer_quit(viewer *v);
void viewer_ask_to_quit(viewer *v);

/* The last export of the document on show, or else a free name beside it. */
path viewer_usual_export(const viewer *v);

/* Takes the requests and the scene as far as they can go without running a job. */
void viewer_serve(viewer *v);

static inline bool viewer_is_busy(const viewer *v) {
    return v->requests.count || v->bench->context.is_building;
}

/* Whether it has been busy for long enough to show that. */
bool viewer_is_waiting(const viewer *v);

/* Whether edits would be lost, or would have nothing to work on. */
bool viewer_is_locked(const viewer *v);

/* Stops the first request, or else the scene's rebuilding. False if there is nothing to stop. */
bool viewer_cancel(viewer *v);

/* The first finishes a save that is under way. The second, for when there will be no more steps,
 * also drops the other requests. */
void viewer_finish_save(viewer *v);
void viewer_finish_saving(viewer *v);

/* As that, and then writes all unsaved work to new files, here and now. Work that cannot be put
 * aside keeps its recovery copy. */
bool viewer_put_work_aside(viewer *v, problem *why);

/* What the user is waiting for; empty for nothing. */
ui_progress viewer_progress(const viewer *v);

/* recorder.c. With no file it starts or stops; with "stop" it only stops. */
void viewer_record(viewer *v, const char *file);
void viewer_stop_recording(viewer *v);

static inline bool viewer_is_recording(const viewer *v) {
    return v->recording.name.text[0] != '\0';
}

/* For each frame: how far the scene's clock goes on; and then, before it is drawn, adding it to the
 * clip if it is due. */
double viewer_time_step(viewer *v, double elapsed);
void viewer_capture(viewer *v);
void viewer_draw_recording(viewer *v, float room, float *y);

/* editing.c. The first three are false if the editor has no use for it. */
bool viewer_edit_text(viewer *v, const char *text);
bool viewer_edit_key(viewer *v, const SDL_KeyboardEvent *event);
bool viewer_edit_touch(viewer *v, edit_touch touch);

/* Opens it, unless the editor has a use for it. */
void viewer_take_file(viewer *v, const char *file);
void viewer_press_toolbar(viewer *v, size_t button);
void viewer_draw_editing(viewer *v, float room);
void viewer_draw_scene_bar(viewer *v);
void viewer_press_scene_bar(viewer *v, size_t button);

void viewer_save_settings(viewer *v, const char *file);
void viewer_load_settings(viewer *v, const char *file);

/* art.c. A slot is named by its setting or its option. The first takes any value, or null to clear
 * it; the second a file or folder; and the third asks for one. */
void viewer_set_slot(viewer *v, const char *name, const char *value);
void viewer_fill_slot(viewer *v, const char *name, const char *file);
void viewer_pick_art(viewer *v, const char *name);

/* Asks what an image or a folder is for. */
void viewer_ask_use(viewer *v, const char *file);

/* To the slot under the pointer, or the editor. Otherwise art is asked about, and the rest opened.
 */
void viewer_drop_file(viewer *v, const char *file);

/* panel.c */
label_text viewer_label(const viewer *v, const setting *s);
void viewer_recall_panel(viewer *v);
void viewer_draw_panel(viewer *v);
void viewer_release_panel(viewer *v);

/* False unless it is a key or text that the panel takes. */
bool viewer_give_panel(viewer *v, const SDL_Event *event);

/* questions.c */
void viewer_draw_question(viewer *v, float room, float *y);
void viewer_answer(viewer *v, size_t button);

/* False if it is no answer. */
bool viewer_answer_key(viewer *v, const SDL_KeyboardEvent *event);
void viewer_allow(viewer *v, const char *name);
void viewer_recover(viewer *v, const char *nothing);
void viewer_discard(viewer *v, const char *nothing);

/* pointer.c: the mouse, or a finger in its place. It is in pixels, and the buttons are SDL's. */
void viewer_move_pointer(viewer *v, float x, float y);
void viewer_press(viewer *v, Uint8 button, bool is_second);
void viewer_release(viewer *v, Uint8 button);
void viewer_take_mouse(viewer *v, const SDL_Event *event);
void viewer_find_mouse(viewer *v);
bool viewer_is_over_card(const viewer *v);
bool viewer_is_over_controls(const viewer *v);
float viewer_points_per_pixel(const viewer *v);

/* fingers.c */
void viewer_look_for_touch_screen(viewer *v);
void viewer_take_finger(viewer *v, const SDL_TouchFingerEvent *event);
void viewer_follow_fingers(viewer *v, double now);

/* export_dialog.c */
void viewer_show_export(viewer *v);

/* menu.c. Runs the viewer's `command`, if it has one. */
void viewer_run_command(viewer *v);

/* input.c */
void viewer_take_event(viewer *v, const SDL_Event *event);
void viewer_take_held_keys(viewer *v, double seconds);
void viewer_reload(viewer *v, const char *nothing);

/* Call on each step. It takes the screen again when the user returns from another terminal. */
void viewer_follow_bare_console(viewer *v);

/* An SDL_EventFilter, whose data is the viewer. */
int viewer_watch_lifecycle(void *data, SDL_Event *event);

/* Call the first when the GL context is lost, and before there is a new one; and the second once
 * there is. Nothing is drawn in between. */
void viewer_lose_context(viewer *v);
void viewer_regain_context(viewer *v);

enum { MOST_KEYS = 32 };
size_t viewer_keys(const viewer *v, ui_key keys[MOST_KEYS]);

/* welcome.c: the first start's hint of what to try. It takes no input. */
void viewer_offer_welcome(viewer *v);
void viewer_follow_welcome(viewer *v, double seconds);
void viewer_draw_welcome(viewer *v, float room, float *y);

/* overlay.c. The first tells the viewport what the controls will cover, and the second lays them
 * out and lists them with no need of a frame. Both are false without the memory for it. */
bool viewer_measure_overlay(viewer *v);
bool viewer_lay_out_overlay(viewer *v);
void viewer_draw_overlay(viewer *v);

typedef struct readout {
    char text[96];
} readout;

readout viewer_readout(const viewer *v);

/* The GPU's time for each pass, as of the last frame that was timed, with this between them. */
problem viewer_pass_times(const viewer *v, const char *joint);

/* console_commands.c */
void viewer_obey(viewer *v, char *line);

#endif
