/* .swvox: a voxel world, whole and compressed. docs/worlds.md gives the format byte by byte. */
#ifndef SWARD_FORMATS_WORLD_SWVOX_H
#define SWARD_FORMATS_WORLD_SWVOX_H

#include "lib/base/buffer.h"
#include "lib/base/limits.h"
#include "lib/base/look.h"
#include "lib/base/lookup.h"
#include "lib/base/progress.h"
#include "lib/voxel/world.h"

#define SWARD_SWVOX_EXTENSION ".swvox"
#define SWARD_SWVOX_SIGNATURE "\x89SWVOX\r\n"

enum { SWARD_SWVOX_VERSION = 2 };

/* The sections of the last write, so that the next packs only what has changed. Zeroed is empty. */
typedef struct sward_swvox_cache {
    uint64_t source_key; /* 0 for none; vast heights are not kept */
    sward_buffer of_source, of_chunks;
    sward_lookup places; /* in `of_chunks`, by a chunk's key */
} sward_swvox_cache;

void sward_swvox_cache_destroy(sward_swvox_cache *cache);

/* Appends the file to `out`. A world past the limits is refused, since it would not open. The look
 * and the cache may be null. */
bool sward_swvox_write(const sward_world *world, const sward_look *look, sward_swvox_cache *cache,
                       sward_buffer *out, sward_error *error);

/* The same in steps, each of which is true if there are more. Begin gives null on failure. Running
 * out of memory later sets `failed` in `out`. It may be ended early, and null is ignored. */
typedef struct sward_swvox_writer sward_swvox_writer;
sward_swvox_writer *sward_swvox_begin(const sward_world *world, const sward_look *look,
                                      sward_swvox_cache *cache, sward_buffer *out,
                                      sward_error *error);
/* For a file that already has the world's heights: gives only the live part. */
sward_swvox_writer *sward_swvox_begin_live(const sward_world *world, const sward_look *look,
                                           sward_swvox_cache *cache, sward_buffer *out,
                                           sward_error *error);
bool sward_swvox_step(sward_swvox_writer *w, sward_progress progress);
void sward_swvox_end(sward_swvox_writer *w);

/* Of a file that sward_world_load() has taken. The caller owns the look, which is zeroed on
 * failure.
 */
bool sward_swvox_read_look(const void *data, size_t size, sward_look *look, sward_error *error);

#endif
