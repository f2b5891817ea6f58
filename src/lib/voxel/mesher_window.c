#include "lib/voxel/mesher_window.h"

#include <string.h>

#include "lib/base/scalar.h"
#include "lib/voxel/grid.h"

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

static void find_surfaces(sward_window *window) {
    const sward_block cells = window->cells;
    for (int32_t z = 0; z < SWARD_CORNERS; z++) {
        const bool is_wanted = z >= cells.low[2] && z <= cells.end[2];
        const sward_span all =
            is_wanted ? find_surface(window->solid[z], window->solid[z + 1]) : NO_ROWS;
        const sward_span wanted = {all.first > cells.low[1] ? all.first : cells.low[1],
                                   all.end <= cells.end[1] ? all.end : cells.end[1] + 1};
        window->surface[z] = wanted.first < wanted.end ? wanted : NO_ROWS;
    }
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
static inline sward_span rows_needed(const sward_window *window, int32_t z) {
    sward_span rows = NO_ROWS;
    for (int32_t start = z - 2; start <= z + 1; start++) {
        const sward_span surface = window->surface[sward_clampi(start, 0, SWARD_CHUNK)];
        rows.first = surface.first < rows.first ? surface.first : rows.first;
        rows.end = surface.end > rows.end ? surface.end : rows.end;
    }
    return rows.end ? (sward_span){rows.first - 1, sward_clampi(rows.end + 2, 0, SWARD_CORNERS + 1)}
                    : NO_ROWS;
}

static void copy_layer(sward_window *window, const neighbours *around, int32_t z) {
    const sward_span rows = rows_needed(window, z);
    for (int32_t y = rows.first, next; y < rows.end; y = next) {
        const int32_t next_chunk = (y + SWARD_CHUNK) / SWARD_CHUNK * SWARD_CHUNK;
        next = next_chunk < rows.end ? next_chunk : rows.end;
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
    find_surfaces(window);
    for (int32_t z = cells.low[2] - 1; z <= cells.end[2] + 2 && z <= SWARD_CORNERS; z++)
        copy_layer(window, &around, z);
}

/* Grids */

/* With a fixed count and stride, compilers vectorise it. Returns whether any is not a number. */
static inline bool sign_floats(const uint8_t *restrict from, ptrdiff_t stride, int32_t count,
                               const sward_voxel_grid *grid, uint8_t *restrict to) {
    const float sign = grid->format == SWARD_VOXEL_DISTANCES ? -1 : 1;
    const float level = sign * grid->level;
    int32_t has_nan = 0;
    for (int32_t i = 0; i < count; i++) {
        float value;
        memcpy(&value, from + i * stride, sizeof value);
        has_nan |= value != value;
        to[i] = sign * value > level ? UINT8_MAX : 0;
    }
    return has_nan;
}

/* Copies a row's corners into the window, with the last repeated. */
static bool load_corners(const sward_voxel_grid *grid, const uint8_t *from, int32_t last,
                         uint8_t *to) {
    const ptrdiff_t stride = grid->strides[0];
    bool has_nan = false;
    if (grid->format == SWARD_VOXEL_BYTES) {
        sward_copy_bytes(from, stride, last + 1, to);
    } else if (stride == sizeof(float) && last >= SWARD_CHUNK - 1) {
        has_nan = sign_floats(from, sizeof(float), SWARD_CHUNK, grid, to);
        has_nan |= sign_floats(from + last * stride, stride, 1, grid, to + last);
    } else {
        has_nan = sign_floats(from, stride, last + 1, grid, to);
    }
    for (int32_t x = last + 1; x < SWARD_CORNERS; x++)
        to[x] = to[last];
    return !has_nan;
}

/* Packed bytes are read where they are, so that those far from the surface are never copied. */
static bool sign_layer(sward_window *window, const sward_voxel_grid *grid, sward_cell low,
                       int32_t z, sward_sign_packer *pack) {
    const int32_t *last = window->cells.end;
    const uint8_t *from = sward_grid_at(grid->values, grid->strides, low.x, low.y, low.z + z);
    sward_rows rows = {from, (size_t)grid->strides[1]};
    if (grid->format != SWARD_VOXEL_BYTES || grid->strides[0] != 1 || grid->strides[1] < 0 ||
        last[0] < SWARD_CHUNK - 1) {
        rows = (sward_rows){window->density + sward_window_index(0, 0, z), SWARD_WINDOW_ROW};
        for (int32_t y = 0; y <= last[1]; y++)
            if (!load_corners(grid, from + y * grid->strides[1], last[0],
                              window->density + sward_window_index(0, y, z)))
                return false;
    }
    pack(rows, (sward_rows){rows.density + last[0], rows.step}, (size_t)last[1] + 1,
         window->solid[z]);
    for (int32_t y = last[1] + 1; y <= SWARD_CORNERS; y++)
        window->solid[z][y] = window->solid[z][last[1]];
    return true;
}

static uint8_t extrapolate(uint8_t edge, uint8_t inner) {
    return (uint8_t)sward_clampi(2 * edge - inner, 0, UINT8_MAX);
}

/* Copies bytes from one before `at` to one after the last corner. Beyond the grid its slope goes
 * on, so that the normals at its faces are true. */
static void load_bytes(const sward_voxel_grid *grid, sward_cell at, int32_t last, uint8_t *to) {
    const sward_cell edge = {at.x, sward_clampi(at.y, 0, grid->size[1] - 1),
                             sward_clampi(at.z, 0, grid->size[2] - 1)};
    const ptrdiff_t stride = grid->strides[0];
    const uint8_t *from = sward_grid_at(grid->values, grid->strides, at.x, edge.y, edge.z);
    if (stride == 1 && last >= SWARD_CHUNK - 1)
        memcpy(to, from, SWARD_CHUNK);
    else
        sward_copy_bytes(from, stride, last, to);
    to[last] = from[last * stride];
    to[-1] = at.x ? from[-stride] : extrapolate(to[0], to[1]);
    to[last + 1] = at.x + last + 1 < grid->size[0] ? from[(last + 1) * stride]
                                                   : extrapolate(to[last], to[last - 1]);
    if (sward_cell_same(at, edge))
        return;
    from = sward_grid_at(grid->values, grid->strides, at.x, 2 * edge.y - at.y, 2 * edge.z - at.z);
    for (int32_t x = 0; x <= last; x++)
        to[x] = extrapolate(to[x], from[x * stride]);
}

static void load_layer(sward_window *window, const sward_voxel_grid *grid, sward_cell low,
                       int32_t z) {
    const int32_t *last = window->cells.end;
    const sward_span rows = rows_needed(window, z);
    for (int32_t y = rows.first; y < rows.end && y <= last[1] + 1; y++) {
        const sward_cell at = {low.x, low.y + y, low.z + z};
        const int32_t index = sward_window_index(0, y, z);
        if (grid->format == SWARD_VOXEL_BYTES)
            load_bytes(grid, at, last[0], window->density + index);
        if (y >= 0 && y <= last[1] && z >= 0 && z <= last[2])
            sward_grid_read_materials(grid, at, last[0] + 1, window->material + index);
    }
}

bool sward_window_load_grid(sward_window *window, const sward_voxel_grid *grid, sward_block cells,
                            sward_sign_packer *pack) {
    const sward_cell low = {cells.low[0], cells.low[1], cells.low[2]};
    window->cells = sward_block_move(cells, (sward_cell){-low.x, -low.y, -low.z});
    const int32_t last = window->cells.end[2];
    for (int32_t z = 0; z <= last; z++)
        if (!sign_layer(window, grid, low, z, pack))
            return false;
    memcpy(window->solid[last + 1], window->solid[last], sizeof window->solid[0]);
    find_surfaces(window);
    for (int32_t z = -1; z <= last + 1; z++)
        load_layer(window, grid, low, z);
    return true;
}
