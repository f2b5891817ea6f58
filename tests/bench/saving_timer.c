/* saving_timer HEIGHTMAP saves it as a world, and then sculpts and saves it again and again. It
 * prints the seconds that the first save took, and the median of the later ones. */
#include <stdio.h>
#include <stdlib.h>

#include "../tools/program.h"
#include "core/saving.h"
#include "platform/clock.h"
#include "scenes/list.h"
#include "scenes/voxel/document.h"

enum { SAVES = 15, DABS = 10 };

/* Round the same places on any map. */
static bool sculpt(world *w, int32_t round) {
    bool is_done = true;
    for (int32_t i = 0; is_done && i < DABS; i++) {
        const sward_world_brush ball = {
            SWARD_BRUSH_ADD, {39 + 40 * i, 34, 39 + 28 * round}, .radius = 12};
        is_done = sward_journal_edit(&w->journal, w->content, &ball, NULL);
    }
    return is_done;
}

static bool time_save(document *d, workspace *ws, double *seconds, problem *why) {
    const double start = clock_seconds();
    scene_job *j = save_begin(d, ws, &(path){""}, why);
    if (!j)
        return false;
    const bool is_saved = job_finish(&j->job) || (*why = j->job.why, false);
    save_end(j, d, ws);
    job_release(&j->job);
    *seconds = clock_seconds() - start;
    return is_saved;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool time_saves(document *d, workspace *ws, problem *why) {
    step_result result = STEP_AGAIN;
    while (result == STEP_AGAIN)
        result = document_complete(d, ws, why);
    double first = 0;
    double later[SAVES];
    bool is_done = result == STEP_DONE && time_save(d, ws, &first, why);
    for (int32_t i = 0; is_done && i < SAVES; i++)
        is_done =
            (sculpt((world *)d, i) || PROBLEM_MEMORY(why)) && time_save(d, ws, &later[i], why);
    if (!is_done)
        return false;
    qsort(later, SAVES, sizeof *later, compare);
    return printf("%f %f\n", first, later[SAVES / 2]) > 0;
}

static bool run(workspace *ws, const options *o, const char *const files[2], problem *why) {
    (void)o;
    sward_buffer content = {0};
    size_t id = 0;
    document *d = scene_named("voxel", &id, why) && workspace_read(ws, files[0], &content, why)
                      ? command_open(ws, id, files[0], &content, why)
                      : NULL;
    sward_buffer_destroy(&content);
    const bool is_done = d && time_saves(d, ws, why);
    command_close(ws, d);
    return is_done;
}

int main(int argc, char **argv) {
    return run_as_command(argc, argv, true, run);
}
