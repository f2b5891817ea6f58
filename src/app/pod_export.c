#include "app/pod_export.h"

bool pod_export(workbench *w, const sward_model *model, const char *file, problem *why) {
    (void)w;
    (void)model;
    (void)file;
    (void)why;
    return PROBLEM(why, "sward: not written yet");
}
