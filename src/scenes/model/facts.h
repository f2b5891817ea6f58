/* What `sward info` says of a model. */
#ifndef SCENES_MODEL_FACTS_H
#define SCENES_MODEL_FACTS_H

#include "core/facts.h"
#include "lib/model/model.h"

bool model_facts(const sward_model *model, facts *f, problem *why);

#endif
