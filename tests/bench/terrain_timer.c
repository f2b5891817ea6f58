/* terrain_timer LEVEL reads the names of jobs from stdin, does each once, and prints its
 * milliseconds and a figure by which to check it. terrain.py runs the peers in between. */
#include <GL/glu.h>
#include <stdio.h>
#include <string.h>

#include "app/cli/commands.h"
#include "app/setup.h"
#include "app/workbench.h"
#include "lib/live/terrain.h"
#include "platform/clock.h"
#include "scenes/terrain/editor/editor.h"
#include "sward/border.h"
#include "sward/fill.h"
#include "sward/level.h"

#include "../tools/require.h"

#define WIDTH 16

typedef struct timer {
    const char *file;
    sward_level level;
    workspace workspace;
    workbench bench;
    uint32_t edits;
    double start, seconds;
} timer;

static void stop(timer *t) {
    t->seconds = clock_seconds() - t->start;
}

/* Returns the area. */
static double time_fill(timer *t, bool with_border) {
    sward_fill fill;
    sward_border border = {0};
    t->start = clock_seconds();
    REQUIRE(sward_fill_build(t->level.shapes, t->level.shape_count, &fill, NULL));
    REQUIRE(!with_border ||
            sward_border_build(&fill.outline, &(sward_border_options){WIDTH, 4 * WIDTH, 0}, &border,
                               NULL));
    stop(t);
    double area = 0;
    for (size_t i = 0; i < fill.index_count; i += 3) {
        const sward_point a = fill.points[fill.indices[i]];
        area += sward_cross(sward_sub(fill.points[fill.indices[i + 1]], a),
                            sward_sub(fill.points[fill.indices[i + 2]], a)) /
                2;
    }
    sward_border_destroy(&border);
    sward_fill_destroy(&fill);
    return area;
}

typedef struct glu_output {
    SWARD_ARRAY(sward_point) points;
    SWARD_ARRAY(size_t) indices;
} glu_output;

/* GLU hands a vertex's name back as it got it. A null one would mean none, so they count from 1. */
static void *name_of(size_t count) {
    return (void *)count; /* NOLINT(performance-no-int-to-ptr) */
}

static void take_vertex(void *name, void *user) {
    REQUIRE(SWARD_PUSH(((glu_output *)user)->indices, (size_t)name - 1));
}

static void take_crossing(const GLdouble at[3], void *around[4], const GLfloat weights[4],
                          void **name, void *user) {
    glu_output *out = user;
    (void)around;
    (void)weights;
    REQUIRE(SWARD_PUSH(out->points, (sward_point){at[0], at[1]}));
    *name = name_of(out->points.count);
}

/* Having this makes GLU give plain triangles. */
static void take_edge_flag(GLboolean flag) {
    (void)flag;
}

static double time_glu(timer *t) {
    const sward_rings *rings = &t->level.shapes[0].rings;
    glu_output out = {0};
    t->start = clock_seconds();
    GLUtesselator *glu = gluNewTess();
    gluTessCallback(glu, GLU_TESS_VERTEX_DATA, (_GLUfuncptr)take_vertex);
    gluTessCallback(glu, GLU_TESS_COMBINE_DATA, (_GLUfuncptr)take_crossing);
    gluTessCallback(glu, GLU_TESS_EDGE_FLAG, (_GLUfuncptr)take_edge_flag);
    gluTessNormal(glu, 0, 0, 1);
    gluTessBeginPolygon(glu, &out);
    for (size_t ring = 0; ring < rings->ring_count; ring++) {
        gluTessBeginContour(glu);
        for (uint32_t i = sward_ring_start(rings, ring); i < rings->ends[ring]; i++) {
            REQUIRE(SWARD_PUSH(out.points, rings->points[i]));
            gluTessVertex(glu, (GLdouble[3]){rings->points[i].x, rings->points[i].y, 0},
                          name_of(out.points.count));
        }
        gluTessEndContour(glu);
    }
    gluTessEndPolygon(glu);
    gluDeleteTess(glu);
    stop(t);
    double area = 0;
    for (size_t i = 0; i + 2 < out.indices.count; i += 3) {
        const sward_point *points = out.points.items;
        const size_t *corners = out.indices.items + i;
        area += fabs(sward_cross(sward_sub(points[corners[1]], points[corners[0]]),
                                 sward_sub(points[corners[2]], points[corners[0]]))) /
                2;
    }
    sward_free(out.points.items);
    sward_free(out.indices.items);
    return area;
}

static scene *start_editor(timer *t) {
    static const options o = {.width = 1280, .height = 720};
    problem why;
    if (!t->edits++) {
        REQUIRE(setup_workspace(&t->workspace, &o, false, &why) == EXIT_DONE &&
                workbench_create(&t->bench, &t->workspace, &o, &why));
        settings_put(&t->workspace.settings, &SET_BORDER_WIDTH, (setting_value){{WIDTH}});
        settings_put(&t->workspace.settings, &SET_FILL_TILE, (setting_value){{120}});
        settings_put(&t->workspace.settings, &SET_FILL_DEPTH, (setting_value){{54}});
        settings_put(&t->workspace.settings, &SET_EDIT_BRUSH, (setting_value){{2 * WIDTH}});
        settings_put(&t->workspace.settings, &SET_CAMERA_ZOOM, (setting_value){{1}});
        REQUIRE(command_start(&t->bench, &o, t->file, &why));
    }
    return workbench_scene(&t->bench);
}

/* One move of the pointer in a drag, from the event to new buffers on the GPU, at a new place each
 * time. Returns the share of the border that was traced again. */
static double time_edit(timer *t, editor_tool tool) {
    scene *s = start_editor(t);
    level *l = (level *)s->document;
    context *c = &t->bench.context;
    const sward_spline *spline = level_spline(l, 0);
    const sward_point at = spline->nodes.items[sward_hash(t->edits) % spline->nodes.count].at;
    settings_put(c->settings, &SET_CAMERA_CENTER, (setting_value){{at.x, at.y}});
    c->viewport.pointer[0] = (float)c->viewport.width / 2;
    c->viewport.pointer[1] = (float)c->viewport.height / 2;
    ((editor *)s->editor)->tool = tool;
    REQUIRE(scene_touch(s, c, EDIT_PRESS, false));
    workbench_update(&t->bench);
    const uint64_t revision = l->history.revision;
    const sward_live_layer *layer = l->live.terrain->layers.items[0];
    const size_t traced = layer->traced_count;
    c->viewport.pointer[0] += 7;
    c->viewport.pointer[1] += 12;
    t->start = clock_seconds();
    scene_touch(s, c, EDIT_MOVE, false);
    workbench_update(&t->bench);
    stop(t);
    REQUIRE(sward_box_size(live_with_decorations(&l->live, sward_box_empty())) > 100 * WIDTH);
    REQUIRE(l->history.revision != revision && !workbench_problem(&t->bench, 0));
    scene_touch(s, c, EDIT_RELEASE, false);
    return (double)(layer->traced_count - traced) / (double)layer->outlines->tree.leaf_count;
}

int main(int argc, char **argv) {
    static timer t;
    const sward_level_options reading = sward_level_defaults();
    sward_buffer text;
    problem why;
    REQUIRE(argc == 2 && file_read(t.file = argv[1], &text, &why) &&
            sward_level_read(text.items, text.count, &reading, &t.level, NULL));
    sward_buffer_destroy(&text);
    for (char job[16]; scanf("%15s", job) == 1; fflush(stdout)) {
        const double figure = !strcmp(job, "glu")    ? time_glu(&t)
                              : !strcmp(job, "drag") ? time_edit(&t, TOOL_EDIT)
                              : !strcmp(job, "dig")  ? time_edit(&t, TOOL_DIG)
                                                     : time_fill(&t, !strcmp(job, "border"));
        printf("%f %.17g\n", 1000 * t.seconds, figure);
    }
    return EXIT_SUCCESS;
}
