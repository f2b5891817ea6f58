/* The subject as it is drawn and picked: with its normals, tangents and generated UVs. No GL. */
#ifndef SCENES_MODEL_EXHIBIT_H
#define SCENES_MODEL_EXHIBIT_H

#include "lib/model/pick.h"
#include "scenes/model/framing.h"
#include "scenes/model/lens.h"
#include "scenes/model/subject.h"

/* Zeroed is none. It must not move. */
typedef struct exhibit {
    subject subject;
    sward_model shown; /* derived from the subject's */
    bool is_ready;
    uint64_t mapping;          /* the key of the UVs that it has */
    uint32_t opening, edition; /* how many times the subject was made, and `shown` */
    framing framed;
    sward_image mask;
    sward_picker picker;
    sward_picks picks; /* the last that were asked for */
} exhibit;

/* As subject_open(). */
bool exhibit_open(exhibit *e, stage *s, const char *file, const sward_buffer *content,
                  problem *why);

/* As scene_type's update. */
bool exhibit_update(exhibit *e, stage *s, bool reframes);

/* Fills in e->picks. The second takes pixels from the top left corner. */
bool exhibit_pick(exhibit *e, const stage *s, const sward_ray *ray, bool wants_all, problem *why);
bool exhibit_pick_at(exhibit *e, const stage *s, float x, float y, bool wants_all, problem *why);

void exhibit_destroy(exhibit *e);

#endif
