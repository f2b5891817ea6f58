#include "ground.h"

static void remove_collider(ground *g, land *l, uint32_t id) {
    while (l->shapes[id]) {
        cpShape *shape = l->shapes[id];
        l->shapes[id] = cpShapeGetUserData(shape);
        cpSpaceRemoveShape(g->space, shape);
        cpShapeFree(shape);
    }
}

/* Chipmunk works out a loose land's mass and balance from these. */
static void add_collider(ground *g, land *l, const sward_terrain_collider *collider) {
    game_require(collider->id < MOST_IDS, "the course", "too many colliders");
    const sward_rings *pieces = &collider->pieces;
    for (uint32_t i = 0, at = 0; i < pieces->ring_count; i++) {
        cpVect corners[8];
        int count = 0;
        while (at < pieces->ends[i])
            corners[count++] = to_chipmunk(pieces->points[at++]);
        cpShape *shape = cpPolyShapeNew(l->body, count, corners, cpTransformIdentity, 1);
        cpShapeSetDensity(shape, 0.0004);
        cpShapeSetFriction(shape, 0.9);
        cpShapeSetUserData(shape, l->shapes[collider->id]);
        l->shapes[collider->id] = cpSpaceAddShape(g->space, shape);
    }
}

static void add_chunk(land *l, const sward_terrain_chunk *chunk) {
    game_require(chunk->id < MOST_IDS, "the course", "too many chunks");
    glGenBuffers(2, l->buffers[chunk->id]);
    glBindBuffer(GL_ARRAY_BUFFER, l->buffers[chunk->id][0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(chunk->vertex_count * sizeof *chunk->vertices),
                 chunk->vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, l->buffers[chunk->id][1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(chunk->index_count * sizeof *chunk->indices),
                 chunk->indices, GL_STATIC_DRAW);
}

static land *add_land(ground *g, land **link, sward_terrain *terrain, cpBody *body) {
    land *l = SDL_calloc(1, sizeof *l);
    game_require(l != NULL, "the course", "out of memory");
    l->terrain = terrain;
    l->body = cpSpaceAddBody(g->space, body);
    l->next = *link;
    return *link = l;
}

static void remove_land(ground *g, land **link) {
    land *l = *link;
    *link = l->next;
    for (uint32_t id = 0; id < MOST_IDS; id++)
        remove_collider(g, l, id);
    glDeleteBuffers(2 * MOST_IDS, l->buffers[0]);
    cpSpaceRemoveBody(g->space, l->body);
    cpBodyFree(l->body);
    sward_terrain_destroy(l->terrain);
    SDL_free(l);
}

/* Passes on what has changed to GL and Chipmunk, and makes a land of each piece that broke off. */
static void update(ground *g, land *l) {
    sward_terrain_changes changes;
    sward_error error;
    game_require(sward_terrain_update(l->terrain, &changes, &error), "meshing", error.cause);
    for (size_t i = 0; i < changes.removed_chunk_count; i++) {
        glDeleteBuffers(2, l->buffers[changes.removed_chunks[i]]);
        SDL_zeroa(l->buffers[changes.removed_chunks[i]]);
    }
    for (size_t i = 0; i < changes.chunk_count; i++)
        add_chunk(l, changes.chunks[i]);
    for (size_t i = 0; i < changes.removed_collider_count; i++)
        remove_collider(g, l, changes.removed_colliders[i]);
    for (size_t i = 0; i < changes.collider_count; i++)
        add_collider(g, l, changes.colliders[i]);
    for (const sward_terrain_fragment *f = changes.fragments; changes.fragment_count--; f++) {
        if (f->area < 1000)
            continue; /* a crumb */
        sward_terrain *terrain = sward_terrain_create(&f->shape, 1, &g->options, &error);
        game_require(terrain != NULL, "a loose piece", error.cause);
        land *piece = add_land(g, &l->next, terrain, cpBodyNew(0, 0));
        cpBodySetAngle(piece->body, cpBodyGetAngle(l->body));
        cpBodySetPosition(piece->body, cpBodyLocalToWorld(l->body, cpvzero));
        SDL_memcpy(piece->craters, l->craters, sizeof l->craters);
        cpBodySetAngularVelocity(piece->body, 0.6);
        update(g, piece);
    }
}

void ground_load(ground *g, const char *file) {
    size_t size = 0;
    char *level = game_read(file, &size);
    sward_error error;
    sward_terrain *terrain = sward_terrain_load(level, size, &g->options, &error);
    game_require(terrain != NULL, file, error.cause);
    SDL_free(level);
    update(g, add_land(g, &g->lands, terrain, cpBodyNewStatic()));
}

void ground_destroy(ground *g) {
    while (g->lands)
        remove_land(g, &g->lands);
}

void ground_blast(ground *g, cpVect at, float radius, cpVect push, float time) {
    sward_error error;
    land *course = g->lands;
    game_require(course != NULL, "the course", "not loaded");
    for (land *l = course; l; l = l->next) {
        const sward_point centre = to_sward(cpBodyWorldToLocal(l->body, at));
        const sward_terrain_brush brush = sward_terrain_circle(centre, radius);
        game_require(sward_terrain_carve(l->terrain, &brush, &error), "carving", error.cause);
        const float crater[4] = {(float)centre.x, (float)centre.y, radius, time};
        SDL_memcpy(l->craters[g->crater_count % CRATERS], crater, sizeof crater);
        update(g, l);
    }
    g->crater_count++;
    for (land **link = &course->next; *link;) {
        const land *l = *link;
        const sward_point centre = to_sward(cpBodyWorldToLocal(l->body, at));
        if (sward_terrain_nearest(l->terrain, centre, 1.5 * radius, &(sward_terrain_hit){0}))
            cpBodySetVelocity(l->body, cpvadd(cpBodyGetVelocity(l->body), push));
        if (cpBodyGetMass(l->body) < 0.1)
            remove_land(g, link);
        else
            link = &(*link)->next;
    }
}

bool ground_cast(const ground *g, cpVect from, cpVect *to) {
    bool has_hit = false;
    for (const land *l = g->lands; l; l = l->next) {
        sward_terrain_hit hit = {.point = to_sward(cpBodyWorldToLocal(l->body, from))};
        if (sward_terrain_contains(l->terrain, hit.point, NULL) ||
            sward_terrain_cast(l->terrain, hit.point, to_sward(cpBodyWorldToLocal(l->body, *to)),
                               &hit)) {
            *to = cpBodyLocalToWorld(l->body, to_chipmunk(hit.point));
            has_hit = true;
        }
    }
    return has_hit;
}
