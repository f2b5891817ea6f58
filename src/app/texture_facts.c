#include "app/texture_facts.h"

bool texture_facts(const char *file, const sward_buffer *content, bool flips, facts *f,
                   problem *why) {
    (void)file;
    (void)content;
    (void)flips;
    (void)f;
    (void)why;
    return PROBLEM(why, "sward: not written yet");
}
