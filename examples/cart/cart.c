/* Drive to the flag, and blast through whatever is in the way. */
#include "cart.h"

#define STEP (1.0 / GAME_RATE)

enum { BLAST_RADIUS = 92, SHELL_SPEED = 1150, RECOIL = 1800, ENGINE_TORQUE = 75000, SHOVE = 2600 };

static double between(double low, double high) {
    static uint32_t seed = 1;
    seed = seed * 1664525 + 1013904223;
    return low + (high - low) * seed / UINT32_MAX;
}

/* Throws copies of a particle in all directions, and in various sizes. */
static void scatter(race *r, particle like, int count, double speed) {
    while (count--) {
        particle *p = &r->particles[r->particle_count++ % PARTICLES];
        const cpVect kick = cpvmult(cpvforangle(between(0, 2 * CP_PI)), between(0.2, 1) * speed);
        *p = like;
        p->at = cpvadd(like.at, cpvmult(kick, 0.08));
        p->velocity = cpvadd(like.velocity, kick);
        p->radius *= (float)between(0.5, 1);
    }
}

/* A wagon on two sprung wheels, with one more spring that keeps it from staying on its back. */
static void build_cart(race *r, cpSpace *space) {
    cpBody *world = cpSpaceGetStaticBody(space);
    r->wagon = cpBodyNew(3, 6000);
    cpBodySetCenterOfGravity(r->wagon, cpv(0, 30));
    cpBodySetPosition(r->wagon, cpv(0, -56));
    /* It reaches down between the wheels, so that no spike catches there. */
    r->parts[2] = cpBoxShapeNew2(r->wagon, cpBBNew(-34, -4, 34, 28), 12);
    for (int i = 0; i < 2; i++) {
        const double x = i ? 42 : -42;
        cpBody *wheel = cpBodyNew(0.6, 200);
        cpBodySetPosition(wheel, cpv(x, -28));
        r->parts[i] = cpCircleShapeNew(wheel, WHEEL_RADIUS, cpvzero);
        cpShapeSetFriction(r->parts[i], 2);
        r->joints[i] = cpSimpleMotorNew(wheel, world, 0);
        r->joints[2 + i] = cpGrooveJointNew(r->wagon, wheel, cpv(x, 12), cpv(x, 34), cpvzero);
        r->joints[4 + i] = cpDampedSpringNew(r->wagon, wheel, cpv(x, 0), cpvzero, 36, 170, 14);
    }
    r->joints[6] = cpDampedRotarySpringNew(r->wagon, world, 0, 80000, 20000);
    for (int i = 0; i < 3; i++) {
        cpSpaceAddBody(space, cpShapeGetBody(r->parts[i]));
        cpShapeSetFilter(r->parts[i], cpShapeFilterNew(1, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
        cpSpaceAddShape(space, r->parts[i]);
    }
    for (int i = 0; i < JOINTS; i++)
        cpSpaceAddConstraint(space, r->joints[i]);
}

static void start(void *state) {
    static const char *const themes[] = {"meadow", "desert", "snow", "cave"};
    race *r = state;
    *r = (race){.ground = {cpSpaceNew(), sward_terrain_defaults(), NULL},
                .camera = {200, -180},
                .flag = {FLAG_X, 0},
                .round = r->round + r->has_won};
    r->ground.options.art = draw_start(themes[r->round % SDL_arraysize(themes)]);
    r->ground.options.collision = SWARD_TERRAIN_CONVEX;
    r->ground.options.loose_size = 700;
    cpSpaceSetGravity(r->ground.space, cpv(0, GRAVITY));
    ground_load(&r->ground, "course.svg");
    build_cart(r, r->ground.space);
}

static void stop(void *state) {
    race *r = state;
    ground_destroy(&r->ground);
    cpSpaceFree(r->ground.space);
    for (int i = 0; i < 3; i++) {
        cpBodyFree(cpShapeGetBody(r->parts[i]));
        cpShapeFree(r->parts[i]);
    }
    for (int i = 0; i < JOINTS; i++)
        cpConstraintFree(r->joints[i]);
    draw_stop();
}

static cpVect pivot(const race *r) {
    return cpBodyLocalToWorld(r->wagon, cpv(0, -34));
}

cpVect race_shell_at(const race *r, double time) {
    const cpVect flown = cpvmult(cpvforangle(r->aim), SHELL_SPEED * time);
    return cpvadd(cpvadd(pivot(r), flown), cpv(0, 0.5 * GRAVITY * time * time));
}

static void fire(race *r) {
    const cpVect ahead = cpvforangle(r->aim);
    r->shells[r->shot_count++ % SDL_arraysize(r->shells)] =
        (particle){pivot(r), cpvmult(ahead, SHELL_SPEED), 11, {0.2F, 0.2F, 0.25F, 1}, LUMP};
    /* Straight down is a jump, but never quite enough to fly. */
    const cpVect recoil = cpv(-0.4 * RECOIL * ahead.x, -RECOIL * ahead.y);
    cpBodyApplyImpulseAtWorldPoint(r->wagon, recoil, cpBodyLocalToWorld(r->wagon, cpv(0, 10)));
    scatter(r, (particle){race_shell_at(r, 0.07), cpvmult(ahead, 200), 24, {[3] = 1}, PUFF}, 5, 90);
    r->reload = RELOAD;
}

/* The clods have the colours of what was there. */
static void explode(race *r, cpVect at, cpVect velocity) {
    for (int i = 0; i < 120; i++) {
        const cpVect offset = cpvmult(cpvforangle(i), between(10, BLAST_RADIUS));
        particle clod = {cpvadd(at, offset), cpv(4 * offset.x, -380), 9, {[3] = 1}, LUMP};
        sward_terrain_texel texel;
        if (!sward_terrain_texel_at(r->ground.lands->terrain, to_sward(clod.at), &texel))
            continue;
        for (int c = 0; c < 3; c++)
            clod.color[c] = (float)texel.colour[c] / 255;
        scatter(r, clod, 1, 380);
    }
    scatter(r, (particle){at, cpv(0, -40), 70, {[3] = 1}, PUFF}, 12, 420);
    const cpVect push = cpvadd(cpvmult(velocity, 0.2), cpv(0, -260));
    ground_blast(&r->ground, at, BLAST_RADIUS, push, (float)r->time);
    r->camera = cpvadd(r->camera, cpvmult(cpvforangle(between(0, 2 * CP_PI)), 14));
}

static void fly(race *r) {
    for (particle *s = r->shells; s < r->shells + SDL_arraysize(r->shells); s++) {
        if (s->color[3] <= 0)
            continue;
        const cpVect from = s->at;
        s->velocity.y += GRAVITY * STEP;
        s->at = cpvadd(from, cpvmult(s->velocity, STEP));
        scatter(r, (particle){from, cpvzero, 13, {[3] = 0.6F}, PUFF}, 1, 30);
        if (ground_cast(&r->ground, from, &s->at)) {
            s->color[3] = 0;
            explode(r, s->at, s->velocity);
        }
    }
    for (particle *p = r->particles; p < r->particles + PARTICLES; p++) {
        p->velocity = p->shader == PUFF ? cpvlerp(p->velocity, cpv(0, -50), 0.12)
                                        : cpvadd(p->velocity, cpv(0, GRAVITY * STEP));
        if (p->color[3] > 0 && p->velocity.y > 0 && p->shader == LUMP &&
            sward_terrain_contains(r->ground.lands->terrain, to_sward(p->at), NULL))
            p->velocity = cpv(0.4 * p->velocity.x, -0.3 * p->velocity.y);
        p->at = cpvadd(p->at, cpvmult(p->velocity, STEP));
        p->color[3] -= p->shader == PUFF ? 0.02F : 0.012F;
    }
}

static void step(void *state, const game_input *input) {
    race *r = state;
    const bool *held = input->held;
    if (input->pressed[SDL_SCANCODE_R] || cpBodyGetPosition(r->wagon).y > 2000) {
        stop(r);
        start(r);
    }
    const int throttle = (held[SDL_SCANCODE_D] || held[SDL_SCANCODE_RIGHT]) -
                         (held[SDL_SCANCODE_A] || held[SDL_SCANCODE_LEFT]);
    for (int i = 0; i < 2; i++) {
        cpSimpleMotorSetRate(r->joints[i], 20 * throttle);
        cpConstraintSetMaxForce(r->joints[i], throttle ? ENGINE_TORQUE : ENGINE_TORQUE / 4);
    }
    const cpVect pointer = cpvmult(cpv(input->pointer[0], input->pointer[1]), VIEW_HEIGHT);
    r->aim = cpvtoangle(cpvsub(cpvadd(r->camera, pointer), pivot(r)));
    r->reload = SDL_max(r->reload - STEP, 0);
    if (r->reload == 0 &&
        (held[GAME_MOUSE_LEFT] || input->pressed[GAME_MOUSE_LEFT] || held[SDL_SCANCODE_SPACE]))
        fire(r);
    fly(r);
    for (int i = 0; i < 3; i++) {
        /* While it is slow, a shove helps it out of craters. */
        const double slowness = cpfclamp01(1.5 - throttle * cpBodyGetVelocity(r->wagon).x / 250);
        cpBodySetForce(r->wagon, cpvmult(cpBodyGetRotation(r->wagon), SHOVE * throttle * slowness));
        cpSpaceStep(r->ground.space, STEP / 3);
    }

    const cpVect at = cpBodyGetPosition(r->wagon);
    r->camera = cpvlerp(r->camera, cpvadd(at, cpv(260, -130)), 0.08);
    r->time += STEP;
    r->flag = cpv(FLAG_X, 2000);
    ground_cast(&r->ground, cpv(FLAG_X, -400), &r->flag);
    r->has_won |= at.x > FLAG_X - 100;
    if (r->has_won) {
        particle confetti = {cpvadd(r->flag, cpv(0, -184)), cpv(0, -520), 8, {1, 1, 1, 1}, LUMP};
        confetti.color[r->particle_count % 3] = 0.2F;
        scatter(r, confetti, 1, 320);
    } else if (throttle || r->shot_count || r->clock > 0) {
        r->clock += STEP;
    }
}

static void print(void *state) {
    const race *r = state;
    const cpVect at = cpBodyGetPosition(r->wagon);
    const float *crater = r->ground.lands->craters[(r->ground.crater_count - 1) % CRATERS];
    printf("x=%.0f y=%.0f camera_x=%g camera_y=%g flag_y=%g clock=%g won=%d", at.x, at.y,
           r->camera.x, r->camera.y, r->flag.y, r->clock, r->has_won);
    printf(" shots=%u craters=%u crater_x=%g crater_y=%g", r->shot_count, r->ground.crater_count,
           crater[0], crater[1]);
    int count = 0;
    for (const land *l = r->ground.lands->next; l; l = l->next) {
        const cpVect middle = cpBodyLocalToWorld(l->body, cpBodyGetCenterOfGravity(l->body));
        count++;
        printf(" piece%d_x=%g piece%d_y=%g", count, middle.x, count, middle.y);
    }
    printf(" pieces=%d\n", count);
}

int main(int argc, char **argv) {
    static race state;
    const char *title = "Cart: A and D drive, the mouse aims and fires, R starts again";
    const game_definition cart = {title, false, &state, start, step, draw_race, print, stop};
    return game_run(&cart, argc, argv);
}
