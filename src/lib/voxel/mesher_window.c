#include "lib/voxel/mesher_window.h"

#include <string.h>

#include "lib/base/scalar.h"

#define NO_ROWS ((sward_span){SWARD_CORNERS, 0})
#define SOLID_ROW ((UINT64_C(1) << (SWARD_CORNERS + 1)) - 1)

/* Lets a uniform chunk be read like any other: it has one row, and a step of 0 to the next. */
typedef struct source {
    const uint8_t *density, *material;
    size_t step;
    uint8_t uniform_density[SWARD_CHUNK], uniform_material[SWARD_CHUNK];
} source;

/* By z, y and x, with the window's chunk in the middle. */
typedef struct neighbours {
    source at[3][3][3];
} neighbours;

static void open_source(source *s, const sward_chunk *chunk) {
    s->density = chunk->voxels ? chunk->voxels->density : s->uniform_density;
    s->material = chunk->voxels ? chunk->voxels->material : s->uniform_material;
    s->step = chunk->voxels ? SWARD_CHUNK : 0;
    memset(s->uniform_density, chunk->density, SWARD_CHUNK);
    memset(s->uniform_material, chunk->material, SWARD_CHUNK);
}

static void open_neighbours(neighbours *around, const sward_volume *volume, sward_cell chunk) {
    for (int32_t z = 0; z < 3; z++) {
        for (int32_t y = 0; y < 3; y++) {
            for (int32_t x = 0; x < 3; x++) {
                const sward_cell at = {chunk.x + x - 1, chunk.y + y - 1, chunk.z + z - 1};
                open_source(&around->at[z][y][x], sward_volume_chunk(volume, at));
            }
        }
    }
}

/* The three chunks that a row of the window runs through, and which of their rows it is. */
static inline const source *find_row(const neighbours *around, int32_t y, int32_t z, size_t *row) {
    const uint32_t from_y = (uint32_t)(y + SWARD_CHUNK);
    const uint32_t from_z = (uint32_t)(z + SWARD_CHUNK);
    *row = from_z % SWARD_CHUNK * SWARD_CHUNK + from_y % SWARD_CHUNK;
    return around->at[from_z / SWARD_CHUNK][from_y / SWARD_CHUNK];
}

static inline void sign_rows(const neighbours *around, int32_t y, int32_t z, size_t count,
                             sward_sign_packer *pack, uint64_t *solid) {
    size_t row;
    const source *from = find_row(around, y, z, &row);
    pack((sward_rows){from[1].density + row * from[1].step, from[1].step},
         (sward_rows){from[2].density + row * from[2].step, from[2].step}, count, solid + y);
}

/* The rows between those that are all like the lowest and those that are all like the highest. */
static sward_span find_surface(const uint64_t *near, const uint64_t *far) {
    const uint64_t bottom = near[0] ? SOLID_ROW : 0;
    const uint64_t top = near[SWARD_CHUNK] ? SOLID_ROW : 0;
    int32_t first = 0;
    while (first < SWARD_CORNERS && near[first] == bottom && far[first] == bottom)
        first++;
    if (first == SWARD_CORNERS)
        return NO_ROWS;
    int32_t end = SWARD_CORNERS;
    while (end > first && near[end - 1] == top && far[end - 1] == top)
        end--;
    return (sward_span){first ? first - 1 : 0, end};
}

/* The rows are all in one chunk's height. */
static inline void copy_rows(sward_window *window, const neighbours *around, sward_span rows,
                             int32_t z) {
    size_t row;
    const source *from = find_row(around, rows.first, z, &row);
    const source before = from[0];
    const source own = from[1];
    const source after = from[2];
    for (int32_t y = rows.first; y < rows.end; y++, row++) {
        uint8_t *density = window->density + sward_window_index(0, y, z);
        uint8_t *material = window->material + sward_window_index(0, y, z);
        density[-1] = before.density[row * before.step + SWARD_CHUNK - 1];
        memcpy(density, own.density + row * own.step, SWARD_CHUNK);
        memcpy(density + SWARD_CHUNK, after.density + row * after.step, 2);
        memcpy(material, own.material + row * own.step, SWARD_CHUNK);
        material[SWARD_CHUNK] = after.material[row * after.step];
    }
}

/* An edge and the gradients at its ends reach from one row before its start to two after. */
static void copy_layer(sward_window *window, const neighbours *around, int32_t z) {
    sward_span rows = NO_ROWS;
    for (int32_t start = z - 2; start <= z + 1; start++) {
        const sward_span surface = window->surface[sward_clampi(start, 0, SWARD_CHUNK)];
        rows.first = surface.first < rows.first ? surface.first : rows.first;
        rows.end = surface.end > rows.end ? surface.end : rows.end;
    }
    if (!rows.end)
        return;
    const int32_t end = sward_clampi(rows.end + 2, 0, SWARD_CORNERS + 1);
    for (int32_t y = rows.first - 1, next; y < end; y = next) {
        const int32_t next_chunk = (y + SWARD_CHUNK) / SWARD_CHUNK * SWARD_CHUNK;
        next = next_chunk < end ? next_chunk : end;
        copy_rows(window, around, (sward_span){y, next}, z);
    }
}

void sward_window_load(sward_window *window, const sward_volume *volume, sward_cell chunk,
                       sward_block cells, sward_sign_packer *pack) {
    neighbours around;
    window->cells = cells;
    open_neighbours(&around, volume, chunk);
    for (int32_t z = cells.low[2]; z <= cells.end[2] + 1 && z < SWARD_CORNERS; z++) {
        sign_rows(&around, 0, z, SWARD_CHUNK, pack, window->solid[z]);
        sign_rows(&around, SWARD_CHUNK, z, 1, pack, window->solid[z]);
        window->solid[z][SWARD_CORNERS] = window->solid[z][SWARD_CHUNK];
    }
    if (cells.end[2] == SWARD_CHUNK)
        memcpy(window->solid[SWARD_CORNERS], window->solid[SWARD_CHUNK], sizeof window->solid[0]);
    for (int32_t z = 0; z < SWARD_CORNERS; z++) {
        const bool is_wanted = z >= cells.low[2] && z <= cells.end[2];
        const sward_span all =
            is_wanted ? find_surface(window->solid[z], window->solid[z + 1]) : NO_ROWS;
        const sward_span wanted = {all.first > cells.low[1] ? all.first : cells.low[1],
                                   all.end <= cells.end[1] ? all.end : cells.end[1] + 1};
        window->surface[z] = wanted.first < wanted.end ? wanted : NO_ROWS;
    }
    for (int32_t z = cells.low[2] - 1; z <= cells.end[2] + 2 && z <= SWARD_CORNERS; z++)
        copy_layer(window, &around, z);
}
