/* The panel: a scene's art, layers and settings in groups that fold, and the log of messages. It
 * takes one pointer, a mouse or a finger, which hits what the last frame drew. Lengths are points.
 */
#ifndef UI_PANEL_H
#define UI_PANEL_H

#include "settings/labels.h"
#include "settings/settings.h"
#include "ui/field.h"

#define PANEL_LAYERS "--layer" /* the name of the entry that stands for a level's layers */

typedef struct panel_slot {
    const char *meaning;
    const char *value;    /* a file, a folder or a stock choice; null for the default */
    const char *image;    /* a file that shows it, or null */
    const char *obstacle; /* why it cannot be changed now, or null */
    bool can_clear;
} panel_slot;

typedef struct panel_layer {
    const char *name;
    uint32_t depth;
    bool is_ticked, is_partial;
} panel_layer;

/* What it shows besides the settings. The functions that are given an index are false, or null,
 * past the last; and `slot` is false for a name that is no slot's. */
typedef struct panel_source {
    const setting_entry *entries; /* may be null */
    void *user;
    bool (*applies)(void *user, const char *name);
    bool (*slot)(void *user, const char *name, panel_slot *slot);
    ui_picture (*thumbnail)(void *user, const char *image, int32_t pixels);
    bool (*layer)(void *user, size_t index, panel_layer *layer);
    const char *(*message)(void *user, size_t age, bool *is_bad);
} panel_source;

typedef enum panel_action {
    PANEL_NOTHING,
    PANEL_EXPLAIN,
    PANEL_CLOSE,
    PANEL_SEARCH,
    PANEL_END_SEARCH,
    PANEL_LOG,
    PANEL_FOLD,
    PANEL_UNFOLD,
    PANEL_TOGGLE,
    PANEL_SLIDE,
    PANEL_CHOOSE,
    PANEL_SHADE, /* a colour's saturation and value */
    PANEL_HUE,
    PANEL_RESET,
    PANEL_RESET_ALL,

    /* These are the owner's to act on; but with a mouse, the panel takes the typing itself. */
    PANEL_TYPE,
    PANEL_SAVE,
    PANEL_LOAD,
    PANEL_PICK_ART,
    PANEL_CHOOSE_ART,
    PANEL_CLEAR_ART,
    PANEL_TICK_LAYER,
} panel_action;

enum { PANEL_WHOLE = -1, PANEL_MOST_TARGETS = 320 };

#define PANEL_NO_SETTING SIZE_MAX

typedef struct panel_target {
    panel_action action;
    size_t setting;   /* its index, or PANEL_NO_SETTING */
    int32_t part;     /* a choice, a component or a layer; or PANEL_WHOLE */
    const char *slot; /* the name of its slot, or the title of the group that it folds, or null */
    ui_rect box;
    ui_rect track; /* over which a drag takes it from end to end */
} panel_target;

typedef struct panel {
    /* Kept up to date by the owner: */
    settings *settings;
    uint32_t scenes; /* the bit of the one that is showing */
    float window_width, window_height, top;
    bool is_for_fingers;
    bool is_behind; /* a dialog, so that the pointer is not over it */
    double now;     /* seconds */

    /* Worth remembering: */
    bool is_open;
    char open_groups[512]; /* their titles, separated by '|' */

    bool shows_log;
    size_t unfolded, revealed; /* 1 + a setting that is opened out, or is to be scrolled to; or 0 */
    float scroll, most_scroll, content_height;
    float hsv[3]; /* of the colour that is opened out, since a grey has no hue of its own */

    enum { PANEL_UNFOCUSED, PANEL_SEARCHING, PANEL_TYPING } focus;
    ui_field search, typed;
    panel_target typed_for;
    sward_error complaint; /* of what was typed, for the owner to show and clear */

    float x, y; /* the pointer */
    enum { PANEL_IDLE, PANEL_PRESSED, PANEL_SCROLLING, PANEL_SLIDING, PANEL_SELECTING } gesture;
    panel_target pressed;
    float press_x, press_y;
    double press_time;
    double first_share, slid_value;
    bool is_explaining; /* what a finger last pressed */
    bool moves_cursor;  /* in the next frame, to the pointer */

    panel_target targets[PANEL_MOST_TARGETS];
    size_t target_count;
} panel;

#define PANEL_FIRST_GROUPS "Tool|Art|Layers|Your shaders"

static inline float panel_row_height(const panel *p) {
    return p->is_for_fingers ? UI_FINGER : 28;
}

/* panel_draw.c */
void panel_draw(panel *p, ui_canvas *c, const panel_source *source);

/* panel_input.c. What it covers: the right of a wide window, or the foot of a narrow one. Zeroed
 * while it is closed. */
ui_rect panel_frame(const panel *p);
bool panel_covers(const panel *p, float x, float y);

/* Its action is PANEL_NOTHING if there is none. */
panel_target panel_target_at(const panel *p, float x, float y);

/* True if the press is the panel's. Then so are the moves that follow, until the release. */
bool panel_press(panel *p, float x, float y);
void panel_move(panel *p, float x, float y);

/* What was clicked, if it is the owner's to act on. */
panel_target panel_release(panel *p);
void panel_scroll(panel *p, float rows);

/* The field that has the keyboard, or null; and a key for it, false if there is none. */
ui_field *panel_field(panel *p);
bool panel_key(panel *p, const SDL_Keysym *key);

/* Opens it, with the keyboard in its search. */
void panel_search(panel *p);

/* What a PANEL_TYPE target holds, and giving it what was typed. */
setting_text panel_text_of(const panel *p, panel_target target);
void panel_enter(panel *p, panel_target target, const char *text);

bool panel_group_is_open(const panel *p, const char *title);
void panel_open_group(panel *p, const char *title, bool is_open);

#endif
