/* What the name of a file in a texture set says about it. */
#ifndef SCENES_VOXEL_TILE_NAME_H
#define SCENES_VOXEL_TILE_NAME_H

#include "io/path.h"

typedef enum tile_face { FACE_TOP, FACE_SIDE, FACE_ANY } tile_face;

/* The first TILE_MAPS of these are drawn with. */
typedef enum tile_map {
    MAP_COLOUR,
    MAP_HEIGHT,
    MAP_NORMAL,
    MAP_OTHER,
    MAP_PREVIEW,
} tile_map;

enum { TILE_FACES = FACE_ANY, TILE_MAPS = MAP_OTHER };

typedef struct tile_name {
    path stem; /* without the suffixes, and perhaps empty */
    tile_face face;
    tile_map map;
    bool is_directx;  /* a normal map whose green points down */
    bool is_bare;     /* no suffix names the map: a colour, or the preview of a whole set */
    bool is_doubtful; /* the suffix may be part of a material's name, as in rusty_metal.png */
} tile_name;

/* "Rock030_2K-JPG_NormalDX.jpg" is a DirectX normal map for any face of "Rock030". */
tile_name tile_name_parse(const char *file);

/* The same, on the understanding that no suffix names a map. */
tile_name tile_name_parse_bare(const char *file);

/* Whether these two files may be maps of one material, by their names alone. */
bool tile_names_share_stem(const char *file, const char *other);

/* A stem as people would say it: "grass" for "00-grass". Cut between characters to fit. */
void tile_name_label(const char *stem, char *label, size_t size);

#endif
