/* .swvox: a voxel world, whole and compressed. docs/worlds.md gives the format byte by byte. */
#ifndef SWARD_FORMATS_SWVOX_H
#define SWARD_FORMATS_SWVOX_H

#include "lib/base/buffer.h"
#include "lib/base/limits.h"
#include "lib/voxel/volume.h"

#define SWARD_SWVOX_EXTENSION ".swvox"
#define SWARD_SWVOX_SIGNATURE "\x89SWVOX\r\n"

enum { SWARD_SWVOX_VERSION = 1 };

typedef struct sward_world {
    sward_volume volume;
    bool has_sea;
} sward_world;

/* Appends the file to `out`. A world past the limits is refused, since it would not open. */
bool sward_swvox_write(const sward_world *world, sward_buffer *out, sward_error *error);

/* The caller owns the world's volume. The world is zeroed on failure. */
bool sward_swvox_read(const void *data, size_t size, sward_world *world, sward_error *error);

#endif
