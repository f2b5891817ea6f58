/* What every scene works with: the device, settings, shaders, the user's files, and the frame. */
#ifndef SCENES_STAGE_H
#define SCENES_STAGE_H

#include "gfx/target.h"
#include "lib/terrain/parts.h"
#include "tweak/shader_set.h"

/* The things that are made from files, besides shaders. Each is rebuilt alone. */
typedef enum stage_part {
    PART_LEVEL,
    PART_SKINS,
    PART_PLOTS,
    PART_SCENERY,
    PART_TERRAIN_MESH,
    PART_HEIGHTMAP,
    PART_TILES,
    PART_WORLD,
    PART_WEATHER,
    PART_VOXEL_MESH,
    PART_MODEL_FILE,
    PART_MODEL,
    PART_MASK,
    PART_DRESS,
    PART_LENS,
    PART_MODEL_GPU,
    PART_SKY,
    PART_COUNT,
} stage_part;

_Static_assert(SHADER_COUNT + PART_COUNT <= 30, "the top two bits of a tag are taken");

/* The watcher's tag for files that are only to be kept from being overwritten. */
#define TAG_INPUT (UINT32_C(1) << 31)

static inline uint32_t stage_tag(stage_part part) {
    return 1U << (SHADER_COUNT + part);
}

/* Null where the user named none. */
typedef struct stage_inputs {
    const char *shaders, *tiles, *material_map;
    const char *images[SWARD_PARTS];
    const char *texture, *bump, *skybox, *mask;
    const char *const *regions; /* NAME=COLOUR */
    size_t region_count;
    const char *format; /* one of SWARD_FORMAT_NAMES */
    const char *const *layers;
    size_t layer_count;
    const char *layered_file; /* the only file that the layers are for, if not null */
} stage_inputs;

/* The textures that have been previewed since that was last reported. */
typedef struct preview_tally {
    size_t count, plain_bytes, bytes;
    bool loses_alpha;
} preview_tally;

typedef struct stage {
    gfx_device gfx;
    settings settings;
    watcher watcher;
    shader_set shaders;
    stage_inputs inputs;
    path assets;
    struct scene_look *look; /* the one that the settings show, or null */
    bool is_adjusting;       /* a slider is held, so its changes are not yet a step of undo */
    path_list allowed;       /* the real names of images and folders that the user has named */
    bool needs_no_backups;   /* as on the page, whose files are all kept or downloaded already */
    path withheld;           /* the image that the last output was refused for */

    uint32_t stale; /* the tags of parts that must be made, or made again */
    problem problems[PART_COUNT];
    uint32_t warned; /* the tags of those whose problem still leaves a picture worth having */
    problem news;    /* for the window to show once, and clear */
    bool news_is_bad;
    preview_tally previewed;
    bool is_working;    /* the last update left work under way, which later ones will show */
    bool is_animating;  /* it wants another update soon, even if time is paused */
    bool shows_cursors; /* false in a saved picture */

    int32_t width, height; /* of the frame, in pixels */
    float scale;           /* of the picture being drawn, which may then be stretched to that */
    double time;           /* seconds */
    float pointer[2];      /* pixels from the top left */
} stage;

/* Opens no device. The stage must not move afterwards; destroy it whether or not this succeeds. */
bool stage_create(stage *s, const stage_inputs *inputs, bool watches, problem *why);
void stage_destroy(stage *s);

static inline view_mode stage_view(const stage *s) {
    return (view_mode)settings_index(&s->settings, SET_VIEW);
}

static inline bool stage_is_low(const stage *s) {
    return settings_index(&s->settings, SET_QUALITY) == QUALITY_LOW;
}

/* The longest side that a texture may have, on this GPU and at this quality. */
int32_t stage_texture_limit(const stage *s);

/* Whether a PVR or KTX that does not state its orientation is taken to be stored upside down. */
static inline bool stage_flips(const stage *s) {
    return settings_index(&s->settings, SET_TEXTURE_FLIP) != 0;
}

/* True once after the part has gone stale. */
bool stage_take_stale(stage *s, stage_part part);

/* Clears the part's problem, or prints and keeps `why`. Returns `succeeded`. */
bool stage_settle(stage *s, stage_part part, bool succeeded, const problem *why);

/* Keeps a problem that the part has got round, and prints it if it is new. */
void stage_warn(stage *s, stage_part part, const problem *why);

/* Whether there is a problem that is more than a warning. */
bool stage_has_failed(const stage *s, bool with_shaders);

/* Prints something that the user must know, and keeps it as the news. */
void stage_tell(stage *s, bool is_bad, const char *format, ...) SWARD_PRINTF(3);

/* The nth distinct problem, or null. */
const problem *stage_problem(const stage *s, size_t n, bool with_shaders);

/* Reads a file, and watches it for the part. */
bool stage_read(stage *s, stage_part part, const char *name, sward_buffer *content, problem *why);
bool stage_read_image(stage *s, stage_part part, const char *name, sward_image *image,
                      problem *why);

/* Binds the shader for the current view, with its settings and the uniforms that all share.
 * Null if it cannot be compiled, and then there is nothing to draw. */
const gfx_program *stage_use(stage *s, shader_id id, int32_t variant);

/* `usual`, as the current view changes it. */
gfx_state stage_state(const stage *s, gfx_state usual);

#endif
