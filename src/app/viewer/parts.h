/* What the files of the viewer share. */
#ifndef APP_VIEWER_PARTS_H
#define APP_VIEWER_PARTS_H

#include "app/viewer/viewer.h"
#include "ui/cards.h"

/* input.c */
void viewer_take_event(viewer *v, const SDL_Event *event);
void viewer_take_held_keys(viewer *v, double seconds);

/* Lets go of every button and finger, whose release will not be seen. */
void viewer_let_go(viewer *v);

enum { MOST_KEYS = 32 };
size_t viewer_keys(const viewer *v, ui_key keys[MOST_KEYS]);

/* pointer.c: the mouse, or a finger in its place. It is in pixels, and the buttons are SDL's. */
void viewer_move_pointer(viewer *v, float x, float y);
void viewer_press(viewer *v, Uint8 button, bool is_second);
void viewer_release(viewer *v, Uint8 button);
void viewer_take_mouse(viewer *v, const SDL_Event *event);
bool viewer_is_over_controls(const viewer *v);
float viewer_points_per_pixel(const viewer *v);

/* fingers.c */
void viewer_look_for_touch_screen(viewer *v);
void viewer_take_finger(viewer *v, const SDL_TouchFingerEvent *event);
void viewer_follow_fingers(viewer *v, double now);

/* scene_bar.c. The first returns how far down it reaches. */
float viewer_draw_scene_bar(viewer *v);
void viewer_press_scene_bar(viewer *v, size_t button);

/* editing.c. The first two are false if the editor has no use for it. */
bool viewer_edit_key(viewer *v, const SDL_KeyboardEvent *event);
bool viewer_edit_touch(viewer *v, edit_touch touch);
void viewer_press_toolbar(viewer *v, size_t button);
void viewer_draw_editing(viewer *v, float room);
bool viewer_is_unsaved(const viewer *v);
void viewer_save_work(viewer *v, const char *file);
void viewer_export(viewer *v, const char *file);
void viewer_quit(viewer *v);

/* questions.c. Call the first after a save or an export: it asks only if an image was withheld. */
void viewer_ask_of_image(viewer *v, void (*retry)(viewer *, const char *), const char *file);
void viewer_draw_question(viewer *v, float room, float *y);
void viewer_answer(viewer *v, size_t button);

/* False if it is no answer. */
bool viewer_answer_key(viewer *v, const SDL_KeyboardEvent *event);
void viewer_allow(viewer *v, const char *name);
void viewer_recover(viewer *v, const char *nothing);
void viewer_discard(viewer *v, const char *nothing);

/* scene_commands.c */
void viewer_set_style(viewer *v, const char *name);
void viewer_set_image(viewer *v, const char *argument);
void viewer_pick(viewer *v, const char *nothing);

/* prompt.c */
void viewer_obey(viewer *v, char *line);

/* As a shell would take it: less blanks and quotes round it, with ~/ for the home folder, and with
 * a backslash before a space. */
path viewer_file_name(const char *typed);

/* overlay.c */
void viewer_draw_overlay(viewer *v);

typedef struct readout {
    char text[96];
} readout;

readout viewer_readout(const viewer *v);

/* actions.c: what keys, the panel and the console can all do. Each shows its own outcome. Where a
 * file is null, the usual one is meant. */
void viewer_say(viewer *v, const char *format, ...) SWARD_PRINTF(2);
void viewer_complain(viewer *v, const problem *why);
void viewer_report_saved(viewer *v, const char *file, bool saved, const problem *why);
void viewer_update_scene(viewer *v);

/* Brings the title up to date, and shows the stage's news. */
void viewer_follow_stage(viewer *v);
void viewer_show_scene(viewer *v, const char *name);
void viewer_open(viewer *v, const char *file);
void viewer_show_opened(viewer *v, scene_id before); /* what follows workbench_open() */
void viewer_close(viewer *v, const char *nothing);

void viewer_screenshot(viewer *v, const char *file);
void viewer_save_settings(viewer *v, const char *file);
void viewer_load_settings(viewer *v, const char *file);

#endif
