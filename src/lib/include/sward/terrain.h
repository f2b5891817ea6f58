/* A live level: 2D ground that is carved and added to while a game runs, and gives the meshes and
 * the collision shapes that have changed. Units are the caller's own, and y points down.
 *
 * Each frame, make any edits, and then call sward_terrain_update(). An edit costs in proportion to
 * what it touches, however large the level. A function that fails leaves the level as it was. Those
 * that take a const terrain may run on several threads at once. */
#ifndef SWARD_TERRAIN_H
#define SWARD_TERRAIN_H

#include <stdbool.h>

#include "sward/art.h"
#include "sward/bytes.h"
#include "sward/error.h"
#include "sward/reader.h"
#include "sward/shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A live level. */
typedef struct sward_terrain sward_terrain;

/* Which shapes the colliders have. */
typedef enum sward_terrain_collision {
    SWARD_TERRAIN_NO_COLLISION,
    SWARD_TERRAIN_CHAINS, /* lines along the outline */
    SWARD_TERRAIN_CONVEX  /* solid pieces; platforms still have chains */
} sward_terrain_collision;

/* Start from sward_terrain_defaults(), since later versions may add fields at the end. */
typedef struct sward_terrain_options {
    /* It must outlast the terrain, and many may share it. With none there are no chunks, as on a
     * server. */
    const sward_art *art;
    sward_terrain_collision collision;
    /* Ground that a carve cuts off breaks loose if it is no wider or taller than this. What is
     * larger stays where it is, and so does the largest piece of an island that was this small
     * already. */
    double loose_size;
    /* The most cells in the grid that shades a layer's fill. A level that needs more gets larger
     * cells, and so a softer shade. */
    uint32_t shade_cells;
    /* For loading: how to read the tilesets and templates that a Tiled map names, and the map's
     * folder, which may be null. */
    sward_reader reader;
    const char *folder;
} sward_terrain_options;

/* No art, chains, nothing that breaks loose, and 262,144 cells. */
sward_terrain_options sward_terrain_defaults(void);

/* The ground is the union of the shapes, in style 0. There may be none. Null `options` are the
 * defaults. Null on failure. */
sward_terrain *sward_terrain_create(const sward_shape *shapes, size_t shape_count,
                                    const sward_terrain_options *options, sward_error *error);

/* Reads a level file, as sward_level_read() does, with its styles, platforms and decorations. Get
 * the art that it names from sward_art_read_level(). Null on failure. */
sward_terrain *sward_terrain_load(const void *data, size_t size,
                                  const sward_terrain_options *options, sward_error *error);

/* Gives a .sward file of the ground as it is now, which the caller frees with
 * sward_bytes_destroy(). Its styles and settings are as they were loaded, and so is each curve that
 * was not cut. */
bool sward_terrain_save(const sward_terrain *terrain, sward_bytes *file, sward_error *error);

/* Frees it, with all that it has given out. Safe on null. */
void sward_terrain_destroy(sward_terrain *terrain);

/* Editing */

/* Names the ground of one style and one order, which merges and has one border. Layers are drawn by
 * their order, and then by their style. Zeroed is the usual one. */
typedef struct sward_terrain_layer {
    uint32_t style; /* of the art, under 64 */
    int32_t order;  /* -7 to 7 */
} sward_terrain_layer;

/* The shape of an edit. Start from one of the three functions below. */
typedef struct sward_terrain_brush {
    sward_point from, to; /* the centres of a capsule's ends */
    double radius;
    uint32_t sides;            /* of a whole circle: 4 to 1024, and rounded up to fours */
    const sward_point *points; /* of a polygon, which is the brush if there are any */
    size_t point_count;
    sward_terrain_layer layer; /* to which it adds */
    uint64_t spared;           /* a bit for each style that it does not carve, such as bedrock */
} sward_terrain_brush;

/* A circle of 28 sides. */
sward_terrain_brush sward_terrain_circle(sward_point centre, double radius);

/* What that circle sweeps out between two points. */
sward_terrain_brush sward_terrain_capsule(sward_point from, sward_point to, double radius);

/* One ring, which may cross itself and run either way round. The brush points at the array. */
sward_terrain_brush sward_terrain_polygon(const sward_point *points, size_t count);

/* Takes the brush's shape out of every layer that it does not spare. Platforms are left alone. */
bool sward_terrain_carve(sward_terrain *terrain, const sward_terrain_brush *brush,
                         sward_error *error);

/* Adds the brush's shape to its layer. */
bool sward_terrain_add(sward_terrain *terrain, const sward_terrain_brush *brush,
                       sward_error *error);

/* What an edge wears, whatever its slope. */
typedef enum sward_terrain_strip {
    SWARD_TERRAIN_BARE,
    SWARD_TERRAIN_ROOTS,
    SWARD_TERRAIN_ROCK,
    SWARD_TERRAIN_GRASS,
    SWARD_TERRAIN_PLATFORM
} sward_terrain_strip;

/* Gives a strip to the edges that lie along a line. */
typedef struct sward_terrain_edge {
    sward_point from, to;
    sward_terrain_strip strip;
} sward_terrain_edge;

/* All that is in a layer. Zeroed is nothing. */
typedef struct sward_terrain_content {
    const sward_shape *shapes;
    size_t shape_count;
    sward_rings paths; /* platforms: open lines, each from left to right */
    const sward_terrain_edge *edges;
    size_t edge_count;
    /* The outline of a sward_fill of the shapes, if you have built one, to stand for them; or null.
     */
    const sward_rings *outline;
} sward_terrain_content;

/* Replaces what is in a layer, as an editor does. It reads the whole of that, but only what differs
 * is meshed again. */
bool sward_terrain_set(sward_terrain *terrain, sward_terrain_layer layer,
                       const sward_terrain_content *content, sward_error *error);

/* A decoration that is placed by hand, or the mark of a scattered one that is removed. */
typedef struct sward_terrain_placement {
    char name[64];  /* "tree-2" for the image decor-tree-2 */
    sward_point at; /* it stands on the nearest ground that has such a decoration, and has room */
    double scale;   /* 1/16 to 16 */
    bool is_flipped, is_removal;
} sward_terrain_placement;

/* Replaces all the placements with a copy of these. */
bool sward_terrain_place(sward_terrain *terrain, const sward_terrain_placement *placements,
                         size_t count, sward_error *error);

/* What has changed */

/* shaders/terrain draws these, and the manual has a shader of a few lines that does. */
typedef struct sward_terrain_vertex {
    float position[2]; /* from the chunk's origin */
    /* Of the fill, its UV. Of the rest, u and a depth: v is `outset` + depth / thickness. */
    float uv[2];
    float normal[2]; /* the unit direction out of the ground; zero in the fill */
    /* Of the fill, its shade, from 0 at the outline to 1. Of the rest, q and the thickness. */
    float data[2];
} sward_terrain_vertex;

/* Triangles that have one image. They are anticlockwise as seen with y down. */
typedef struct sward_terrain_chunk {
    uint32_t id; /* small, to index an array of buffers by; it is used again once it is removed */
    sward_terrain_layer layer;
    uint32_t part; /* of its style in the art, which names its image; 0 is the fill */
    const sward_terrain_vertex *vertices;
    const uint16_t *indices;
    size_t vertex_count, index_count;
    sward_point origin;
    sward_box bounds;
    float outset;       /* v on the outline */
    sward_point repeat; /* the size of its image, in the level's units */
} sward_terrain_chunk;

/* The collision shapes of one square of one layer. */
typedef struct sward_terrain_collider {
    uint32_t id; /* as a chunk's, but counted apart */
    sward_terrain_layer layer;
    bool is_platform;
    /* Open lines, with the ground on their right as seen with y down. The first and last point of
     * each are only its neighbours, which Box2D calls ghosts. Every edge of the outline is in
     * exactly one. */
    sward_rings chains;
    /* Convex rings of at most eight points, clockwise as seen with y down. */
    sward_rings pieces;
} sward_terrain_collider;

/* Ground that has broken loose, and so has left the level. To draw it and to make a body of it,
 * create a terrain of its shape. */
typedef struct sward_terrain_fragment {
    sward_shape shape; /* with its holes, where it was */
    sward_terrain_layer layer;
    double area;
    sward_point centroid;
} sward_terrain_fragment;

/* Apply the removals first. The lists and the fragments last until the next update, and a chunk or
 * a collider until the update that removes it. Neither ever changes. */
typedef struct sward_terrain_changes {
    const uint32_t *removed_chunks; /* ids */
    size_t removed_chunk_count;
    const sward_terrain_chunk *const *chunks; /* the new ones */
    size_t chunk_count;
    const uint32_t *removed_colliders;
    size_t removed_collider_count;
    const sward_terrain_collider *const *colliders;
    size_t collider_count;
    const sward_terrain_fragment *fragments;
    size_t fragment_count;
} sward_terrain_changes;

/* Meshes what the edits since the last update have touched; the first gives the whole level. On
 * failure `changes` is zeroed, and the next update gives them. */
bool sward_terrain_update(sward_terrain *terrain, sward_terrain_changes *changes,
                          sward_error *error);

/* Lists the chunks that overlap a box, in the order to draw them, and returns how many there are.
 * If that is over `room`, call again with more. A null box is everywhere. */
size_t sward_terrain_visible(const sward_terrain *terrain, const sward_box *box,
                             const sward_terrain_chunk **chunks, size_t room);

/* Questions. These see an edit at once, but for the texel, which waits for the update. */

/* A place on the outline or on a platform. */
typedef struct sward_terrain_hit {
    sward_point point;
    sward_point normal; /* the unit direction out of the ground, square on its edge */
    double distance;
    sward_terrain_layer layer;
    bool is_platform;
} sward_terrain_hit;

/* Whether the point is in the ground. `layer` may be null, and gets the frontmost that it is in. */
bool sward_terrain_contains(const sward_terrain *terrain, sward_point point,
                            sward_terrain_layer *layer);

/* The first place where the line from `from` to `to` enters a layer's ground, or comes down on a
 * platform. False if there is none. */
bool sward_terrain_cast(const sward_terrain *terrain, sward_point from, sward_point to,
                        sward_terrain_hit *hit);

/* The nearest place, from outside or inside. False if there is none `within` that distance, which
 * may be infinite. */
bool sward_terrain_nearest(const sward_terrain *terrain, sward_point point, double within,
                           sward_terrain_hit *hit);

/* A decoration where it stands. */
typedef struct sward_terrain_decoration {
    sward_terrain_placement placement; /* that would put it there */
    uint32_t index;                    /* of its placement, or UINT32_MAX if it was scattered */
    sward_point corners[4];            /* of its image, in order round it */
} sward_terrain_decoration;

/* Finds where a placement would stand, and places nothing. False if there is no room nearby, or no
 * memory. */
bool sward_terrain_seat(const sward_terrain *terrain, const sward_terrain_placement *placement,
                        sward_terrain_decoration *seated);

/* What is drawn at a point. */
typedef struct sward_terrain_texel {
    const sward_terrain_chunk *chunk;
    sward_point uv;                      /* from 0 to 1 */
    int32_t x, y;                        /* in the image */
    uint8_t colour[4];                   /* RGBA, with no light or shade */
    sward_terrain_decoration decoration; /* zeroed, unless the texel is of one */
} sward_terrain_texel;

/* The frontmost texel that is at least half opaque. False if there is none. */
bool sward_terrain_texel_at(const sward_terrain *terrain, sward_point point,
                            sward_terrain_texel *texel);

/* The frontmost decoration that is opaque at a point, even behind a strip. False if there is none.
 */
bool sward_terrain_decoration_at(const sward_terrain *terrain, sward_point point,
                                 sward_terrain_decoration *decoration);

/* The box round all the ground and platforms. With none, its min is past its max. */
sward_box sward_terrain_bounds(const sward_terrain *terrain);

/* Gives a layer's outline, as a sward_fill has it, in a time that grows with the level. Free it
 * with sward_rings_destroy(). */
bool sward_terrain_outline(const sward_terrain *terrain, sward_terrain_layer layer,
                           sward_rings *outline, sward_error *error);

#ifdef __cplusplus
}
#endif
#endif
