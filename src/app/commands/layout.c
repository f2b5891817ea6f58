#include "app/commands/commands.h"

bool command_layout(workbench *w, const options *o, const char *const files[2], problem *why) {
    (void)w;
    (void)o;
    (void)files;
    return PROBLEM(why, "sward: not written yet");
}

bool command_layout_check_name(const char *file, problem *why) {
    (void)file;
    (void)why;
    return PROBLEM(why, "sward: not written yet");
}
