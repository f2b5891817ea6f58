/* What a reader or a writer leaves out of a model, as phrases for the user. */
#ifndef SWARD_MODEL_LOSSES_H
#define SWARD_MODEL_LOSSES_H

#include "lib/base/lookup.h"

/* Zeroed is none. Running out of memory sets `phrases.failed`. */
typedef struct sward_losses {
    sward_buffer phrases; /* each with its terminator */
    sward_lookup known;
} sward_losses;

/* Adds a phrase such as "animations", unless it is there already. A long one is cut. */
void sward_losses_add(sward_losses *losses, const char *format, ...) SWARD_PRINTF(2);
void sward_losses_add_if(sward_losses *losses, bool is_lost, const char *phrase);
void sward_losses_add_all(sward_losses *losses, const sward_losses *more);

/* The phrase after `phrase`, or for null the first. Null at the end. */
const char *sward_losses_next(const sward_losses *losses, const char *phrase);

void sward_losses_destroy(sward_losses *losses);

#endif
