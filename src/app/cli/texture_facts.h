/* What `sward info` says of an image, a PVR or a KTX. */
#ifndef APP_CLI_TEXTURE_FACTS_H
#define APP_CLI_TEXTURE_FACTS_H

#include "core/facts.h"

bool texture_facts(const char *file, const sward_buffer *content, bool flips, facts *f,
                   problem *why);

#endif
