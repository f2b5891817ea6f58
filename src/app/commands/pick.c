#include "app/commands/commands.h"

bool command_pick(workbench *w, const options *o, const char *const files[2], problem *why) {
    (void)w;
    (void)o;
    (void)files;
    return PROBLEM(why, "sward: not written yet");
}
