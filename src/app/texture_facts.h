/* What `sward info` says of an image or a texture. */
#ifndef APP_TEXTURE_FACTS_H
#define APP_TEXTURE_FACTS_H

#include "app/facts.h"

bool texture_facts(const char *file, const sward_buffer *content, bool flips, facts *f,
                   problem *why);

#endif
