/* The viewer's life in a browser. */
#include "app/web/page.h"

#include <string.h>

#include "app/setup.h"
#include "app/window/internal.h"
#include "platform/clock.h"

enum { MOST_WORDS = 256 };

static bool parse(char *words, options *o, problem *why) {
    char *argv[MOST_WORDS + 1] = {0};
    int count = 0;
    for (char *end; count < MOST_WORDS && (end = strchr(words, '\n')); words = end + 1) {
        *end = '\0';
        argv[count++] = words;
    }
    return options_parse(count, argv, o, why);
}

/* WebGL has these formats under names of its own, and even WebGL 2 need not have ETC. */
static void find_compressed_formats(gfx_caps *caps) {
    caps->has_etc1 = SDL_GL_ExtensionSupported(caps->es >= 3 ? "GL_WEBGL_compressed_texture_etc"
                                                             : "GL_WEBGL_compressed_texture_etc1");
    caps->has_etc2 = caps->es >= 3 && caps->has_etc1;
    caps->has_astc = caps->es >= 3 && SDL_GL_ExtensionSupported("GL_WEBGL_compressed_texture_astc");
    caps->has_swizzle = false;
    caps->has_pvrtc = SDL_GL_ExtensionSupported("GL_WEBGL_compressed_texture_pvrtc");
}

static bool start(web_page *p, char *words, bool is_for_fingers, problem *why) {
    /* By default SDL would take the keys of the page's text boxes too. */
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
    if (!parse(words, &p->options, why) ||
        setup_workspace(&p->workspace, &p->options, true, why) != EXIT_DONE)
        return false;
    p->workspace.is_web_page = true;
    if (!workbench_create(&p->bench, &p->workspace, &p->options, why) ||
        !workbench_open_device(&p->bench, &p->options, false, why))
        return false;
    p->bench.jobs.has_no_threads = true;
    p->bench.link_files = side_files_link;
    find_compressed_formats(&p->bench.gfx.caps);
    web_suggest_touch(p, is_for_fingers);
    SDL_EventState(SDL_APP_TERMINATING, SDL_IGNORE); /* the page keeps unsaved work itself */
    viewer_create(&p->viewer, &p->bench, &p->options);
    picker_install(p);
    remembered_load(&p->viewer.remembered, "/remembered");
    viewer_start(&p->viewer, NULL, NULL, 0);
    p->viewer.never_quits = p->viewer.holds_exports = true;
    p->viewer.console.has_ended = true; /* reading stdin would open a dialog */
    return true;
}

web_page *web_start(char *words, bool is_for_fingers) {
    web_page *p = sward_alloc(1, sizeof *p);
    problem why = {0};
    if (p ? start(p, words, is_for_fingers, &why) : PROBLEM_MEMORY(&why))
        return p;
    problem_print(&why);
    return NULL; /* the page stops here, and its memory goes with it */
}

void web_step(web_page *p) {
    viewer_step(&p->viewer);
    side_files_follow_toy(p);
}

void web_run_jobs(web_page *p, int32_t milliseconds) {
    const double deadline = clock_seconds() + milliseconds / 1000.0;
    while (!p->viewer.is_context_lost && viewer_is_busy(&p->viewer) && clock_seconds() < deadline &&
           jobs_run(&p->bench.jobs, deadline))
        viewer_serve(&p->viewer);
}

bool web_is_busy(const web_page *p) {
    return viewer_is_busy(&p->viewer);
}

void web_obey(web_page *p, char *line) {
    viewer_obey(&p->viewer, line);
    viewer_serve(&p->viewer);
}

void web_set_hidden(web_page *p, bool is_hidden) {
    SDL_PushEvent(
        &(SDL_Event){.type = is_hidden ? SDL_APP_WILLENTERBACKGROUND : SDL_APP_DIDENTERFOREGROUND});
    web_step(p); /* a hidden page gets no frames in which to take it */
}

void web_set_context_lost(web_page *p, bool is_lost) {
    (is_lost ? viewer_lose_context : viewer_regain_context)(&p->viewer);
}

void web_suggest_touch(web_page *p, bool is_for_fingers) {
    settings_suggest(&p->workspace.settings, &SET_UI_TOUCH, (setting_value){{is_for_fingers}});
    p->viewer.wants_frame = true;
}

void web_say(web_page *p, const char *text) {
    viewer_say(&p->viewer, "%s", text);
    answer("%s", text);
}

void web_complain(web_page *p, const char *text) {
    problem why;
    problem_set(&why, "%s", text);
    viewer_complain(&p->viewer, &why);
}

size_t web_scene(const web_page *p) {
    return p->bench.current;
}

const char *web_problem(web_page *p, size_t n) {
    const problem *why = workbench_problem(&p->bench, n);
    if (why)
        problem_set(&p->text, "%s%s%s", why->text, why->quote[0] ? "\n    " : "", why->quote);
    return why ? p->text.text : "";
}
