/* Seeing inside a frame: the time scrubber, the pixel probe and the split view. */
#ifndef APP_WINDOW_INSPECTOR_H
#define APP_WINDOW_INSPECTOR_H

#include "gfx/target.h"
#include "ui/canvas.h"

struct viewer;

typedef enum inspector_aid { AID_SCRUBBER, AID_PROBE, AID_SPLIT, AIDS } inspector_aid;

typedef enum inspector_part {
    PART_NONE,
    PART_REWIND,
    PART_PLAY,
    PART_TRACK,
    PART_CLOSE_SCRUBBER,
    PART_CLOSE_PROBE,
    PART_SCRUBBER, /* these two are whole cards */
    PART_PROBE,
    PART_DIVIDER,
    PARTS_OF_INSPECTOR,
} inspector_part;

/* Zeroed has all off. */
typedef struct inspector {
    gfx_target picture;     /* that the probe reads */
    gfx_window_copy before; /* while the split view shows */
    double span;            /* the seconds that the scrubber's track stands for */
    float shift;            /* of the divider from the scene's middle, as a share of its width */
    float room;             /* that width, in points */
    int32_t place[2];       /* of the probe, in pixels from the bottom left */
    uint8_t rgba[4];

    ui_rect boxes[PARTS_OF_INSPECTOR]; /* as they were last drawn */
    inspector_part held;
    float grip; /* from the pointer to the middle of that */
    bool is_on[AIDS];
    bool has_pixel, is_split; /* in this frame */
} inspector;

void viewer_toggle_aid(struct viewer *v, inspector_aid aid);

/* The console's commands. */
void viewer_obey_time(struct viewer *v, const char *argument);
void viewer_obey_probe(struct viewer *v, const char *argument);
void viewer_obey_split(struct viewer *v, const char *argument);

/* Draws the scene for each aid that needs it. The frame's own drawing must follow, so that it is
 * what a feedback buffer goes on from. */
void viewer_inspect_frame(struct viewer *v);

/* The first goes under all other controls, in the part of the window that they leave free. The
 * second is among the cards. */
void viewer_draw_inspector_marks(struct viewer *v, ui_rect clear);
void viewer_draw_inspector_cards(struct viewer *v, float room, float *y);

/* The pointer, where the panel has it. The press is false unless it is the inspector's. */
inspector_part viewer_inspector_part(const struct viewer *v);
bool viewer_press_inspector(struct viewer *v, bool is_on_scene);
void viewer_drag_inspector(struct viewer *v);

/* Deletes its GL objects, which the next frame makes again. */
void inspector_release(inspector *i);

#endif
