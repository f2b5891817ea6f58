/* What `sward info` says of a model. */
#ifndef APP_MODEL_FACTS_H
#define APP_MODEL_FACTS_H

#include "app/facts.h"
#include "lib/model/model.h"

bool model_facts(const sward_model *model, facts *f, problem *why);

#endif
