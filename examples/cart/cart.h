/* The state of the game, which cart.c plays and draw.c draws. y points down. */
#ifndef CART_H
#define CART_H

#include "ground.h"

#define RELOAD 0.45 /* seconds */

enum { VIEW_HEIGHT = 860, WHEEL_RADIUS = 24, GRAVITY = 1000, FLAG_X = 5400 };
enum { JOINTS = 7, PARTICLES = 400 };
enum { SKY, BACKDROP, GROUND, WAGON, WHEEL, FLAG, DIGIT, LUMP, PUFF, SHADERS };

typedef struct particle {
    cpVect at, velocity;
    float radius, color[4]; /* alpha is its life, which falls to 0 */
    int shader;             /* a LUMP falls, and a PUFF rises */
} particle;

typedef struct race {
    ground ground;
    cpBody *wagon;
    cpShape *parts[3];            /* two wheels, and the wagon */
    cpConstraint *joints[JOINTS]; /* the first two are the motors */
    double aim, reload;           /* the cannon's angle, and the seconds until it can fire */
    particle shells[8], particles[PARTICLES];
    unsigned shot_count, particle_count, round;
    cpVect camera, flag;
    double time, clock; /* the clock runs from the first move to the flag */
    bool has_won;
} race;

/* Where a shell will be, `time` seconds after it is fired now. */
cpVect race_shell_at(const race *r, double time);

/* Loads the shaders and a theme's art, which lasts until draw_stop(). */
const sward_art *draw_start(const char *theme);
void draw_race(void *state, float aspect);
void draw_stop(void);

#endif
