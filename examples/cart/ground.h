/* Ground that can be blown apart: each sward terrain, with its Chipmunk body and its GL buffers. */
#ifndef GROUND_H
#define GROUND_H

#include <chipmunk/chipmunk.h>
#include <sward/terrain.h>

#include "../common/game.h"

enum { MOST_IDS = 4096, CRATERS = 8 };

/* The course, or a piece that has broken off. The terrain's coordinates are the body's own. */
typedef struct land {
    sward_terrain *terrain;
    cpBody *body;
    cpShape *shapes[MOST_IDS];   /* by collider: a list, linked through the shapes' user data */
    GLuint buffers[MOST_IDS][2]; /* by chunk: its vertices and its indices */
    float craters[CRATERS][4];   /* the latest, as ground.glsl takes them */
    struct land *next;
} land;

typedef struct ground {
    cpSpace *space;
    sward_terrain_options options;
    land *lands; /* the course is first */
    unsigned crater_count;
} ground;

static inline sward_point to_sward(cpVect v) {
    return (sward_point){v.x, v.y};
}

static inline cpVect to_chipmunk(sward_point p) {
    return cpv(p.x, p.y);
}

/* Adds the course to the space. */
void ground_load(ground *g, const char *file);
void ground_destroy(ground *g);

/* Cuts a circle out of every land, and adds `push` to the speed of the loose ones nearby. */
void ground_blast(ground *g, cpVect at, float radius, cpVect push, float time);

/* Whether the line from `from` to `*to` meets any land. If so, `*to` is moved back to there. */
bool ground_cast(const ground *g, cpVect from, cpVect *to);

#endif
