#include "core/snapshot.h"

step_result snapshot_step(snapshot copy, const char *file, sward_buffer *out, job *j) {
    sward_error error;
    const step_result result = copy.write(copy.data, out, &j->progress, &error);
    if (result == STEP_FAILED)
        problem_set_from(&j->why, file, &error);
    return result;
}

void snapshot_destroy(snapshot *copy) {
    if (copy->data)
        copy->destroy(copy->data);
    *copy = (snapshot){0};
}
