/* Finding what belongs together in a mesh. These give null when memory runs out, and the caller
 * frees what they give. */
#ifndef SWARD_MODEL_WELD_H
#define SWARD_MODEL_WELD_H

#include <stddef.h>
#include <stdint.h>

/* For each of `count` keys of `width` numbers, the index of the first that equals it. */
uint32_t *sward_weld(const float *keys, size_t width, size_t count);

/* Disjoint sets, with each member in one of its own. A set is known by its least member. */
uint32_t *sward_sets_create(size_t count);
uint32_t sward_sets_find(uint32_t *sets, uint32_t member);
void sward_sets_join(uint32_t *sets, uint32_t a, uint32_t b);

#endif
