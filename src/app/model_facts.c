#include "app/model_facts.h"

bool model_facts(const sward_model *model, facts *f, problem *why) {
    (void)model;
    (void)f;
    (void)why;
    return PROBLEM(why, "sward: not written yet");
}
