#include "gfx/timers.h"

#include <glad/gles2.h>
#include <stdio.h>

#include "platform/clock.h"

void gfx_timers_start(gfx_timers *t, bool is_software) {
    gfx_timers_collect(t);
    t->is_software = is_software;
    if (!t->queries[0])
        glGenQueriesEXT(GFX_MOST_TIMERS, t->queries);
    t->is_timing = t->is_timing || !t->pending_count;
}

/* A GPU that draws in tiles would otherwise count a pass's work where it gets round to it. */
static void end_query(gfx_timers *t) {
    if (t->pending_count)
        glEndQueryEXT(GL_TIME_ELAPSED_EXT);
    (t->is_software ? glFinish : glFlush)();
    const double now = clock_seconds();
    if (t->pending_count)
        t->pending[t->pending_count - 1].seconds = now - t->last_mark;
    t->last_mark = now;
}

void gfx_timers_mark(gfx_timers *t, const char *name) {
    if (!t->is_timing || t->pending_count == GFX_MOST_TIMERS)
        return;
    end_query(t);
    snprintf(t->pending[t->pending_count].name, sizeof t->pending->name, "%s", name);
    glBeginQueryEXT(GL_TIME_ELAPSED_EXT, t->queries[t->pending_count++]);
}

void gfx_timers_stop(gfx_timers *t) {
    if (t->is_timing)
        end_query(t);
    t->is_timing = false;
}

bool gfx_timers_collect(gfx_timers *t) {
    if (!t->pending_count || t->is_timing)
        return false;
    GLuint is_ready = GL_FALSE;
    GLint is_disturbed = GL_FALSE;
    glGetQueryObjectuivEXT(t->queries[t->pending_count - 1], GL_QUERY_RESULT_AVAILABLE_EXT,
                           &is_ready);
    if (!is_ready)
        return false;
    if (GLAD_GL_EXT_disjoint_timer_query)
        glGetIntegerv(GL_GPU_DISJOINT_EXT, &is_disturbed);
    for (size_t i = 0; !is_disturbed && i < t->pending_count; i++) {
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64vEXT(t->queries[i], GL_QUERY_RESULT_EXT, &nanoseconds);
        t->latest[i] = t->pending[i];
        if (!t->is_software)
            t->latest[i].seconds = (double)nanoseconds * 1e-9;
        t->latest_count = i + 1;
    }
    t->pending_count = 0;
    return !is_disturbed;
}

void gfx_timers_destroy(gfx_timers *t) {
    if (t->queries[0]) {
        glDeleteQueriesEXT(GFX_MOST_TIMERS, t->queries);
    }
    *t = (gfx_timers){0};
}
