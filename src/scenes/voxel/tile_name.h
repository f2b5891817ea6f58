/* What the name of a file in a texture set may say about it. */
#ifndef SCENES_VOXEL_TILE_NAME_H
#define SCENES_VOXEL_TILE_NAME_H

#include "platform/path.h"

typedef enum tile_face { FACE_TOP, FACE_SIDE, FACE_ANY } tile_face;

/* The first TILE_MAPS of these are drawn with. */
typedef enum tile_map {
    MAP_COLOUR,
    MAP_HEIGHT,
    MAP_NORMAL,
    MAP_OTHER,
    MAP_PREVIEW,
} tile_map;

enum { TILE_FACES = FACE_ANY, TILE_MAPS = MAP_OTHER, MOST_READINGS = 6 };

/* What must hold for a reading to be believed. All but the first need a file that shares it. */
typedef enum tile_proof {
    BY_NAME,    /* rock_normal.png */
    BY_COMPANY, /* rock_mask.png */
    BY_PIXELS,  /* rock_n.png, rock1norm.png, rusty_metal.png */
    BY_SET,     /* rock_b.png as a bump map, rock_cube.png: the rest is plainly a texture set */
} tile_proof;

typedef struct tile_name {
    path material; /* the folder and the stem, which all the material's files share */
    tile_face face;
    tile_map map;
    tile_map in_alpha; /* of a packed map; otherwise MAP_COLOUR */
    tile_proof proof;
    bool is_inverted; /* a normal map whose green points down, or a depth map */
    bool is_bare;     /* no suffix names the map: a colour, or the preview of a whole set */
} tile_name;

/* "Rock030_2K-JPG_NormalDX.jpg" is a DirectX normal map for any face of "Rock030". The first
 * reading is the one BY_NAME. Returns their count. */
size_t tile_name_read(const char *file, tile_name readings[MOST_READINGS]);

/* Whether these two files may be maps of one material, by their names alone. */
bool tile_names_share_stem(const char *file, const char *other);

/* Of two materials that differ only in a last word of the first's, or of both: the length that they
 * share. Otherwise 0, as when that word is a number. */
size_t tile_name_shared_length(const path *material, const path *other);

/* A stem as people would say it: "grass" for "00-grass". Cut between characters to fit. */
void tile_name_label(const char *stem, char *label, size_t size);

#endif
