#include "lib/model/losses.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { PHRASE_SIZE = 256 };

void sward_losses_add(sward_losses *losses, const char *format, ...) {
    char phrase[PHRASE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase, sizeof phrase, format, arguments);
    va_end(arguments);
    sward_losses_add_if(losses, true, phrase);
}

void sward_losses_add_if(sward_losses *losses, bool is_lost, const char *phrase) {
    if (!is_lost)
        return;
    uint32_t *is_known = sward_lookup_add(&losses->known, phrase, strlen(phrase));
    losses->phrases.failed |= !is_known;
    if (is_known && *is_known == SWARD_NONE) {
        *is_known = true;
        sward_buffer_add(&losses->phrases, phrase, strlen(phrase) + 1);
    }
}

void sward_losses_add_all(sward_losses *losses, const sward_losses *more) {
    losses->phrases.failed |= more->phrases.failed;
    for (const char *phrase = NULL; (phrase = sward_losses_next(more, phrase));)
        sward_losses_add_if(losses, true, phrase);
}

const char *sward_losses_next(const sward_losses *losses, const char *phrase) {
    const sward_buffer *all = &losses->phrases;
    const size_t at = phrase ? (size_t)(phrase - all->items) + strlen(phrase) + 1 : 0;
    return at < all->count ? all->items + at : NULL;
}

void sward_losses_destroy(sward_losses *losses) {
    sward_buffer_destroy(&losses->phrases);
    sward_lookup_destroy(&losses->known);
}
