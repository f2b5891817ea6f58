/* What the files of the viewer share. */
#ifndef APP_VIEWER_PARTS_H
#define APP_VIEWER_PARTS_H

#include "app/viewer/viewer.h"
#include "ui/cards.h"

/* input.c */
void viewer_take_event(viewer *v, const SDL_Event *event);
void viewer_take_held_keys(viewer *v, double seconds);
const ui_key *viewer_keys(size_t *count);

/* prompt.c */
void viewer_obey(viewer *v, char *line);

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
void viewer_update_scene(viewer *v);
void viewer_show_scene(viewer *v, const char *name);
void viewer_open(viewer *v, const char *file);
void viewer_go_home(viewer *v);
void viewer_screenshot(viewer *v, const char *file);
void viewer_save_settings(viewer *v, const char *file);
void viewer_load_settings(viewer *v, const char *file);

#endif
