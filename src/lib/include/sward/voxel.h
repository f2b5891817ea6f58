/* Smooth voxel ground: marching cubes over your own array, and a world to dig, draw and walk on.
 *
 * y is up, and a unit is a voxel. A voxel is a point with whole coordinates, and has a density and
 * a material. Triangles are anticlockwise as seen from the air. */
#ifndef SWARD_VOXEL_H
#define SWARD_VOXEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "sward/bytes.h"
#include "sward/error.h"
#include "sward/tasks.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Ground can be changed this far from zero along each axis, in voxels. A point that is given may be
 * twice as far out. */
#define SWARD_VOXEL_LIMIT 8388576

/* The most that a brush's radius, or half of a side of its box, may be, in voxels. */
#define SWARD_VOXEL_BRUSH_LIMIT 64

/* Meshing your own array */

/* From `low` up to, but not including, `end`. Zeroed is empty. */
typedef struct sward_voxel_box {
    int32_t low[3], end[3];
} sward_voxel_box;

/* What the values of a grid are. */
typedef enum sward_voxel_format {
    /* uint8_t: 128 and above is ground. A world's rise by 32 for each voxel of depth. */
    SWARD_VOXEL_BYTES,
    SWARD_VOXEL_DISTANCES, /* float: below `level` is ground, as in a signed distance field */
    SWARD_VOXEL_DENSITIES  /* float: above `level` is ground */
} sward_voxel_format;

/* Describes arrays of yours. Zero it, and set at least `values` and `size`. */
typedef struct sward_voxel_grid {
    const void *values;
    sward_voxel_format format;
    int32_t size[3];          /* voxels along x, y and z */
    const uint8_t *materials; /* null if all are 0. Only those of ground matter. */
    int32_t origin[3];        /* the coordinates of the first voxel */
    float level;              /* of the surface, for floats */
    /* Bytes from a voxel to the next along x, y and z, which may be negative. With all three 0 they
     * are packed, and x runs fastest, then y. */
    ptrdiff_t strides[3], material_strides[3];
} sward_voxel_grid;

/* 24 bytes, as four attributes: three floats, and then three groups of four bytes. */
typedef struct sward_voxel_vertex {
    float position[3];
    uint8_t weight;   /* of its own material: under 255 where that should give way at a border */
    uint8_t noise;    /* a random number, or 0, by which a shader can fray that border */
    uint8_t sun, sky; /* how much of each it sees, out of 255 */
    int8_t normal[4]; /* about 127 long; the fourth is padding */
    /* The materials of its triangle, which are the same at all three corners: rising, with the last
     * repeated if there are fewer. Its own is materials[slot]. */
    uint8_t materials[3], slot;
} sward_voxel_vertex;

/* Triangles, which share their vertices except where materials meet. */
typedef struct sward_voxel_mesh {
    const sward_voxel_vertex *vertices;
    const uint32_t *indices;       /* three a triangle */
    const uint16_t *short_indices; /* the same for ES2; null if there are over 65535 vertices */
    size_t vertex_count, index_count;
} sward_voxel_mesh;

/* Tables and scratch space, for one thread at a time. Keep it: it takes longer to make than a small
 * grid takes to mesh. */
typedef struct sward_voxel_mesher sward_voxel_mesher;

/* The caller owns `*mesher`, which is null on failure. */
bool sward_voxel_mesher_create(sward_voxel_mesher **mesher, sward_error *error);

/* Frees it, with its last mesh. Safe on null. */
void sward_voxel_mesher_destroy(sward_voxel_mesher *mesher);

/* Meshes the cells between the grid's voxels: all of them if `cells` is null, or else those of them
 * whose lowest corner is in that box. The box and the positions are in the coordinates of `origin`.
 * The surface is left open where it leaves the cells. Neighbouring calls make the same positions
 * along their border, and the same normals if each grid goes a voxel beyond its cells.
 * `mesh` points into the mesher, until that is next used, and is zeroed on failure. A value that
 * is not a number is an error. Every vertex has the full weight, sun and sky. */
bool sward_voxel_mesher_run(sward_voxel_mesher *mesher, const sward_voxel_grid *grid,
                            const sward_voxel_box *cells, sward_voxel_mesh *mesh,
                            sward_error *error);

/* Worlds */

/* Ground of any size, which takes memory only for what has been changed. Any threads may call the
 * functions that take it as const at once, while none changes it. */
typedef struct sward_world sward_world;

/* The materials that heights and generated land are made of. Brushes and grids may use all 256. */
typedef enum sward_world_material {
    SWARD_MATERIAL_GRASS,
    SWARD_MATERIAL_DIRT,
    SWARD_MATERIAL_ROCK,
    SWARD_MATERIAL_SAND,
    SWARD_MATERIAL_SNOW,
    SWARD_MATERIAL_MEADOW,
    SWARD_MATERIAL_STRAW,
    SWARD_MATERIAL_MOSS,
    SWARD_MATERIAL_GRAVEL,
    SWARD_MATERIAL_SANDSTONE,
    SWARD_MATERIAL_BASALT,
    SWARD_MATERIAL_CLAY,
    SWARD_MATERIAL_COBBLES,
    SWARD_MATERIAL_MUD,
    SWARD_MATERIAL_ICE,
    SWARD_MATERIAL_HEATHER
} sward_world_material;

/* A column of ground for each height, from x = 0 and z = 0, with walls down to y = -4.5. Start from
 * sward_world_heights_defaults(). */
typedef struct sward_world_heights {
    /* From 0 to 1024 voxels, with x running fastest. They are kept in 16 bits. */
    const float *heights;
    int32_t width, depth; /* along x and z: 1 to 16385 */
    /* One for each column; or null to choose them by slope and height, with dirt beneath. */
    const uint8_t *materials;
    /* How many you can draw, 1 to 256. The most similar stands in for a chosen one that is beyond
     * them. */
    int32_t material_count;
    float rock_slope;                         /* degrees, past which it is rock */
    float sand_below, rock_above, snow_above; /* shares of the greatest height */
} sward_world_heights;

/* The kinds of generated land. */
typedef enum sward_world_land_kind {
    SWARD_LAND_ISLANDS,
    SWARD_LAND_MOUNTAINS,
    SWARD_LAND_CANYONS
} sward_world_land_kind;

/* Land with no edge, whose shores are at y = 0. The same settings give the same land in every
 * version. Start from sward_world_land_defaults(). */
typedef struct sward_world_land {
    sward_world_land_kind kind;
    uint32_t seed;
    float height, width;    /* 0.25 to 4: they scale its relief, and its features on the map */
    float roughness;        /* 0 to 1 */
    int32_t material_count; /* as for heights */
} sward_world_land;

/* No heights, and the workbench's rules for 16 materials. */
sward_world_heights sward_world_heights_defaults(void);

/* Islands of seed 1 at their usual size, in 16 materials. */
sward_world_land sward_world_land_defaults(void);

/* Makes a world that is all air. Here and below, the caller owns the new world, which is null on
 * failure and keeps no pointer to what it was made from. */
bool sward_world_create(sward_world **world, sward_error *error);

/* Makes a world from a heightmap. */
bool sward_world_from_heights(const sward_world_heights *heights, sward_world **world,
                              sward_error *error);

/* Makes a world of generated land. Null `land` is the defaults. */
bool sward_world_from_land(const sward_world_land *land, sward_world **world, sward_error *error);

/* Makes a copy in constant time, since the two share all that neither has changed. Keep one to
 * undo, or give one to another thread to save. */
bool sward_world_copy(const sward_world *world, sward_world **copy, sward_error *error);

/* Frees it. Its copies and views go on working. Safe on null. */
void sward_world_destroy(sward_world *world);

/* `data` is a whole .swvox file of `size` bytes. The workbench's settings in it are passed over.
 * This and saving are there only if the library was built with its file formats. */
bool sward_world_load(const void *data, size_t size, sward_world **world, sward_error *error);

/* Makes a .swvox file, with the tiles and settings of the one that was loaded. The caller owns
 * `file`, which is zeroed on failure. */
bool sward_world_save(const sward_world *world, sward_bytes *file, sward_error *error);

/* Gives a box round all the voxels that are ground. False if the world has no edge, and then only
 * the box's y is set. */
bool sward_world_bounds(const sward_world *world, sward_voxel_box *bounds);

/* Copies out a byte of density, as in SWARD_VOXEL_BYTES, and one of material for each voxel of the
 * box, with x running fastest and then y. Either array may be null. */
bool sward_world_read(const sward_world *world, const sward_voxel_box *box, uint8_t *densities,
                      uint8_t *materials, sward_error *error);

/* Replaces the voxels that the grid covers. Floats less `level` are taken to be in voxels, and are
 * kept to 1/32 of one, as far as 4 from the surface. A failure leaves the world as it was. */
bool sward_world_write(sward_world *world, const sward_voxel_grid *grid, sward_error *error);

/* Brushes */

/* What a brush does. The first two are exact; the rest up to the stamp are soft, and fade out
 * towards their radius. */
typedef enum sward_world_tool {
    SWARD_BRUSH_DIG,     /* removes a ball or a box */
    SWARD_BRUSH_ADD,     /* fills one with `material`, where it is not yet ground */
    SWARD_BRUSH_RAISE,   /* grows the surface outwards, in the material that is there */
    SWARD_BRUSH_LOWER,   /* wears it away */
    SWARD_BRUSH_SMOOTH,  /* evens it out */
    SWARD_BRUSH_FLATTEN, /* moves it towards the plane of `start` and `normal` */
    SWARD_BRUSH_PAINT,   /* gives it `material`, with a ragged edge if it is weak */
    SWARD_BRUSH_ROUGHEN, /* makes bumps along `normal` */
    SWARD_BRUSH_STAMP,   /* lifts it by the heights of `stamp`: twice the radius at the most */
    SWARD_BRUSH_RAMP     /* cuts and banks an even slope of `material` from `start` to `centre` */
} sward_world_tool;

/* One dab of a brush. Start from sward_world_brush_defaults(). */
typedef struct sward_world_brush {
    sward_world_tool tool;
    double centre[3];
    float radius;   /* over 0, unless it has a box */
    float strength; /* 0 to 1, of a soft brush or a stamp. At 1 the surface moves by radius / 4. */
    uint8_t material;
    /* For digging and adding: half the sides of a box, which the radius grows and rounds. */
    float half_size[3];
    double start[3];       /* where the stroke began; a ramp is at most 65536 long */
    float normal[3];       /* of the ground there; any length but 0 */
    const uint16_t *stamp; /* rows of heights along x, of which 65535 is the full one */
    int32_t stamp_size[2]; /* along x and z; the longer spans the brush */
} sward_world_brush;

/* Digs a ball of radius 4 at the origin. Its strength is 1, and its normal points up. */
sward_world_brush sward_world_brush_defaults(void);

/* Applies one dab. The world grows as it must. A failure leaves it as it was. */
bool sward_world_edit(sward_world *world, const sward_world_brush *brush, sward_error *error);

/* Rays and walking */

/* A point, and the ground there. */
typedef struct sward_world_hit {
    double point[3];
    float distance;   /* along a ray; for a sample, above the surface: roughly, from -4 to 4 */
    float normal[3];  /* a unit vector, out of the ground; straight up where nothing is near */
    uint8_t material; /* of the nearest ground within a voxel; or 0 */
} sward_world_hit;

/* Whether a ray enters the ground within `reach` voxels, which may be infinite. `direction` has any
 * length. Ground that it starts in is passed over. It misses, and zeroes `hit`, if it has no
 * direction, if any of it is not a number, or if memory runs out. `hit` may be null. */
bool sward_world_raycast(const sward_world *world, const double from[3], const float direction[3],
                         float reach, sward_world_hit *hit);

/* Describes a point, which is in the ground if the distance is negative. */
bool sward_world_sample(const sward_world *world, const double point[3], sward_world_hit *sample,
                        sward_error *error);

/* Someone on foot. Start from sward_world_walker_defaults(). */
typedef struct sward_world_walker {
    double eye[3];
    float height;         /* of the eye above the feet: 0.5 to 64 voxels */
    float gravity;        /* voxels a second, each second */
    float vertical_speed; /* voxels a second, upwards. To jump, set it while it is standing. */
    bool is_standing;
    bool stops_at_edge; /* it goes nowhere that has no ground at all beneath it */
} sward_world_walker;

/* At the origin and 4 voxels tall, with a gravity of 48. It stops at the edge. */
sward_world_walker sward_world_walker_defaults(void);

/* Stands it at once on the ground beneath it, or on that above it if it is buried. If there is
 * neither, it stays where it is and is not standing, which is no error. */
bool sward_world_stand(const sward_world *world, sward_world_walker *walker, sward_error *error);

/* Moves it by `x` and `z` voxels, 64 at the most: up slopes of 53 degrees and steps of a third of
 * its height, and along walls. Then it rises or falls for `seconds`, which may be 0, and is lifted
 * out of any ground that has buried it. A failure leaves it as it was. */
bool sward_world_walk(const sward_world *world, sward_world_walker *walker, float x, float z,
                      float seconds, sward_error *error);

/* Drawing a world */

/* The meshes of a world as a camera needs them: fine near the eye and coarse far off, with no gaps
 * between. It finds out for itself what has changed in the world. For one thread at a time. */
typedef struct sward_world_view sward_world_view;

/* Start from sward_world_view_defaults(). */
typedef struct sward_world_view_options {
    float sun[3];       /* towards it, of any length but 0 */
    bool bakes_light;   /* or else every vertex has the full sun and sky, which is quicker */
    size_t cache_bytes; /* for voxels that have been generated or made coarse */
    sward_tasks tasks;  /* for the jobs of an update. They allocate. */
} sward_world_view_options;

/* What a view is to show. Start from sward_world_camera_defaults(). */
typedef struct sward_world_camera {
    double eye[3];
    /* The inward normals of the frustum's four sides. What is outside them has less detail, and
     * comes later. Zeroed sees all round. */
    float sides[4][3];
    /* To which every voxel is meshed. Each coarser level goes twice as far. May be infinite. */
    float detail_range;
    /* Beyond which there are no chunks. It may be infinite if the world has an edge, and otherwise
     * is at most 8192 of the coarsest cells. */
    float range;
    int32_t coarsest;    /* level, 0 to 16: a level's cells are 2 to that power voxels wide */
    size_t memory_bytes; /* for meshes, with your copies of them. The detail gives way to it. */
    /* For one picture: nothing is made that is out of sight, and no coarse chunk stands in while
     * finer ones are made. */
    bool is_still;
    /* Leaves the shadows that edits cast on other chunks until later. Set it during a stroke. */
    bool defers_light;
} sward_world_camera;

/* One mesh, for one pair of buffers and one draw. */
typedef struct sward_world_chunk {
    /* Small, so that it can index an array of your buffers. It stays while the chunk is shown. */
    uint32_t id;
    bool has_changed; /* it is new, or its mesh differs from the last frame's: upload it */
    uint64_t hash;    /* of its mesh and its place */
    int32_t level;
    int32_t origin[3];  /* add this to its positions */
    float bounds[2][3]; /* least and greatest, round its positions */
    const sward_voxel_vertex *vertices;
    const uint16_t *indices;          /* three a triangle */
    size_t vertex_count, index_count; /* never 0 */
} sward_world_chunk;

/* What to draw. It points into the view, until that is next updated. */
typedef struct sward_world_frame {
    const sward_world_chunk *chunks; /* all of them, whether or not they have changed */
    size_t chunk_count;
    /* The ids that the last frame had and this has not. Later frames use them again. */
    const uint32_t *removed;
    size_t removed_count;
    uint32_t id_count;  /* every id so far is less than this */
    bool has_changed;   /* any chunk has, or has been removed */
    bool is_complete;   /* nothing more will change until the world or the camera does */
    size_t jobs_left;   /* that are known of so far */
    float detail_range; /* as the memory left it */
} sward_world_frame;

/* A sun halfway up the sky, baked light, a cache of 32 MB, and no threads. */
sward_world_view_options sward_world_view_defaults(void);

/* At the origin, seeing all round: every voxel to 64, and to 1024 with level 4, in 128 MB. */
sward_world_camera sward_world_camera_defaults(void);

/* Null `options` are the defaults. The caller owns `*view`, which is null on failure. */
bool sward_world_view_create(const sward_world_view_options *options, sward_world_view **view,
                             sward_error *error);

/* Frees it, with its last frame and the jobs that it gave out, of which none may be running. Safe
 * on null. */
void sward_world_view_destroy(sward_world_view *view);

/* Call once a frame. It does at most `most_jobs`, each of which meshes and lights 32 by 32 by 32
 * cells: edits first, and then what looks largest. With SIZE_MAX it does all. Until a job is done,
 * the older or coarser chunk is shown. `world` need not be the same as the last time.
 * On failure `frame` is zeroed and nothing is lost: the next follows on from the last good one. */
bool sward_world_view_update(sward_world_view *view, const sward_world *world,
                             const sward_world_camera *camera, size_t most_jobs,
                             sward_world_frame *frame, sward_error *error);

/* Work for a background thread, which a frame need not wait for. The view owns it. */
typedef struct sward_world_job sward_world_job;

/* The most urgent job that the last update left, or with `only_edits` the most urgent that shows
 * an edit. Null if there is none. Run each that you take, once. */
sward_world_job *sward_world_view_take_job(sward_world_view *view, bool only_edits);

/* For keeping a queue of jobs in order: the greatest should run first. */
float sward_world_job_urgency(const sward_world_job *job);

/* Runs it on any thread, even while the world is changed or the view updated. Do not use the job
 * after this: the next update takes its result, and fails if it ran out of memory. */
void sward_world_job_run(sward_world_job *job, sward_voxel_mesher *mesher);

#ifdef __cplusplus
}
#endif
#endif
