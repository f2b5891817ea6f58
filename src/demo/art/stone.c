/* Tiles of cracked stone, from the cells round scattered points (S. Worley, 1996). */
#include <math.h>

#include "demo/art/pictures.h"

static const ramp sandstone_shades = {{0x4E3540, 0x8F6454, 0xC49A72, 0xEBD3A4}};
static const ramp basalt_shades = {{0x1C1D29, 0x37384A, 0x595766, 0x84808A}};

typedef struct masonry {
    ramp shades;
    int32_t across, down; /* cells */
    float jitter, warp;   /* shares of a cell */
    float crack, bevel;   /* widths, as shares of a cell */
    float variety, banding;
    uint32_t seed;
} masonry;

typedef struct cell {
    float offset[2]; /* of the texel from the cell's point */
    float to_edge;
    float edge_normal[2];
    uint32_t hash;
} cell;

static cell find_cell(float u, float v, int32_t across, int32_t down, float jitter, uint32_t seed) {
    cell near[25];
    int32_t best = 0;
    for (int32_t i = 0; i < 25; i++) {
        const int32_t x = (int32_t)floorf(u) + i % 5 - 2;
        const int32_t y = (int32_t)floorf(v) + i / 5 - 2;
        const uint32_t hash = sward_hash(
            seed * 4099 + (uint32_t)((y + 4 * down) % down * across + (x + 4 * across) % across));
        near[i] = (cell){{u - (float)x - 0.5F - jitter * byte_of(hash, 0),
                          v - (float)y - 0.5F - jitter * byte_of(hash, 1)},
                         HUGE_VALF,
                         {0, 0},
                         sward_hash(hash)};
        if (hypotf(near[i].offset[0], near[i].offset[1]) <
            hypotf(near[best].offset[0], near[best].offset[1]))
            best = i;
    }
    cell found = near[best];
    for (int32_t i = 0; i < 25; i++) {
        const float apart[2] = {found.offset[0] - near[i].offset[0],
                                found.offset[1] - near[i].offset[1]};
        const float length = hypotf(apart[0], apart[1]);
        if (i == best)
            continue;
        const float to_edge =
            length / 2 - (found.offset[0] * apart[0] + found.offset[1] * apart[1]) / length;
        if (to_edge < found.to_edge)
            found = (cell){{found.offset[0], found.offset[1]},
                           to_edge,
                           {apart[0] / length, apart[1] / length},
                           found.hash};
    }
    return found;
}

/* Planes that meet in sharp edges, which is what makes a normal map look like stone. */
static float chiselled_height(const masonry *m, const cell *block, const cell *facet, float open) {
    const float slant =
        byte_of(block->hash, 1) * block->offset[0] + byte_of(block->hash, 2) * block->offset[1];
    const float chip = byte_of(facet->hash, 1) * facet->to_edge;
    const float face = 0.64F + 0.2F * byte_of(block->hash, 3) + 0.7F * slant + 0.6F * chip;
    const float depth = sward_clampf(6 * m->crack + 0.45F * (open - 0.7F), 0, 0.4F);
    const float flank = 0.64F - depth + 0.2F * block->to_edge / m->bevel;
    return sward_clampf(face, 0.2F, sward_clampf(flank, 0.2F, 0.97F));
}

static void lay_texel(canvas *c, const masonry *m, int32_t x, int32_t y) {
    const float at[2] = {(float)x, (float)y};
    const float u = at[0] / (float)c->width * (float)m->across +
                    m->warp * canvas_noise(c, at[0], at[1], 5, 5, 3, m->seed);
    const float v = at[1] / (float)c->height * (float)m->down +
                    m->warp * canvas_noise(c, at[0], at[1], 5, 5, 3, m->seed + 1);
    const cell block = find_cell(u, v, m->across, m->down, m->jitter, m->seed);
    const cell facet = find_cell(3 * u, 2 * v, 3 * m->across, 2 * m->down, 1, m->seed + 2);

    const float open = sward_ease(-0.7F, 0.3F, canvas_noise(c, at[0], at[1], 4, 4, 2, m->seed + 3));
    const float crack =
        sward_ease(m->crack * (0.4F + open), 0, block.to_edge) * (0.35F + 0.65F * open);
    const float rim = sward_ease(m->bevel, 0.6F * m->bevel, block.to_edge);
    const float tilt = byte_of(block.hash, 1) * block.offset[0] +
                       (byte_of(block.hash, 2) - 0.3F) * block.offset[1];
    const float tone =
        0.62F + m->variety * (byte_of(block.hash, 0) + 0.45F * byte_of(facet.hash, 0) + tilt) -
        0.13F * rim * (0.4F * block.edge_normal[0] + block.edge_normal[1]) * (0.3F + open) +
        m->banding * canvas_noise(c, at[0], at[1], 1, 9, 3, m->seed + 4) +
        0.035F * canvas_noise(c, at[0], at[1], 40, 40, 3, m->seed + 5) - 0.45F * crack;
    const float height = chiselled_height(m, &block, &facet, open) - 0.12F * crack +
                         0.02F * canvas_noise(c, at[0], at[1], 24, 32, 3, m->seed + 6);
    canvas_dab(c, x, y, ramp_at(&m->shades, tone), 1, height);
}

static void lay(canvas *c, const masonry *m) {
    for (int32_t y = 0; y < c->height; y++)
        for (int32_t x = 0; x < c->width; x++)
            lay_texel(c, m, x, y);
}

void paint_rock(canvas *c) {
    lay(c, &(masonry){rock_shades, 4, 6, 1, 0.13F, 0.035F, 0.12F, 0.2F, 0.04F, 91});
}

void paint_sandstone(canvas *c) {
    lay(c, &(masonry){sandstone_shades, 3, 8, 0.8F, 0.1F, 0.035F, 0.14F, 0.15F, 0.15F, 101});
}

void paint_sandstone_top(canvas *c) {
    lay(c, &(masonry){sandstone_shades, 4, 4, 0.9F, 0.14F, 0.025F, 0.1F, 0.13F, 0, 151});
}

/* The ends of the columns. */
void paint_basalt_top(canvas *c) {
    lay(c, &(masonry){basalt_shades, 8, 8, 0.6F, 0.05F, 0.05F, 0.16F, 0.2F, 0, 161});
}

void paint_basalt(canvas *c) {
    lay(c, &(masonry){basalt_shades, 8, 3, 0.8F, 0.08F, 0.05F, 0.16F, 0.2F, 0.02F, 111});
}

void paint_clay(canvas *c) {
    lay(c, &(masonry){{{0x45262A, 0x8A4F38, 0xB87750, 0xDDA777}},
                      7,
                      7,
                      0.9F,
                      0.16F,
                      0.05F,
                      0.12F,
                      0.08F,
                      0,
                      121});
}

void paint_cobbles(canvas *c) {
    lay(c, &(masonry){{{0x2E2A30, 0x66605F, 0x9A9184, 0xD0C4AA}},
                      9,
                      9,
                      0.55F,
                      0.1F,
                      0.11F,
                      0.26F,
                      0.24F,
                      0,
                      131});
}

void paint_ice(canvas *c) {
    lay(c, &(masonry){{{0xFFFFFF, 0xC9E8F5, 0x8CC4E3, 0x5E9CCF}},
                      3,
                      3,
                      1,
                      0.06F,
                      0.018F,
                      0.1F,
                      0.22F,
                      0,
                      141});
}
