/* The most that a file or a setting may ask for. Each is a row of docs/limits.md, and
 * a test goes past every row. SWARD_COORDINATE_LIMIT is public, in sward/shape.h.
 * A reader checks a count before it allocates for it. */
#ifndef SWARD_BASE_LIMITS_H
#define SWARD_BASE_LIMITS_H

/* Any file. */
enum {
    SWARD_MAX_FILE_BYTES = 1 << 30,
    SWARD_MAX_DEVICE_BYTES = 16 << 20,    /* such as a terminal, or one that never ends */
    SWARD_MAX_UNPACKED_BYTES = 256 << 20, /* from gzip data */
    SWARD_MAX_NESTING = 200,              /* of JSON values, and of a level's groups */
    SWARD_MAX_JSON_VALUES = 32000000,
    SWARD_MAX_XML_DEPTH = 1000, /* and of a Collada or FBX file's nodes */
    SWARD_MAX_XML_ELEMENTS = 4000000,
    SWARD_MAX_XML_DECLARATIONS = 4096,  /* of entities and attributes, in a DOCTYPE */
    SWARD_MAX_ENTITY_BYTES = 64 << 20,  /* that they add */
    SWARD_MAX_COPIED_BYTES = 256 << 20, /* where many parts of a file refer to one */
};

/* Levels. */
enum {
    SWARD_MAX_POINTS = 8000000, /* with the curves flattened */
    SWARD_MAX_CROSSINGS = 8000000,
    SWARD_MAX_CLIPPED_POINTS = 16000000, /* a clip's count again for each shape that it cuts */
    SWARD_MAX_STYLES = 64,
    SWARD_MAX_ORDER = 7,             /* of a shape, either way from zero */
    SWARD_MAX_PLACED = 100000,       /* decorations that are placed or removed by hand */
    SWARD_MAX_CSS_BYTES = 256 << 20, /* of CSS, counted for each element that tries it */
};

/* Themes. */
enum {
    SWARD_MAX_THEME_FILES = 1024,
    SWARD_MAX_THEME_STRIPS = 28,
    SWARD_MAX_STRIP_LAYERS = 4,
    SWARD_MAX_VARIANTS = 8,     /* of a strip or a decoration */
    SWARD_MAX_DECORATIONS = 64, /* with their variants */
    SWARD_MAX_BACKDROPS = 12,
};

/* Tiled's maps. */
enum {
    SWARD_MAX_CELLS = 1 << 26,     /* over all tile layers, full or empty */
    SWARD_MAX_CELL_RUNS = 1 << 24, /* of one tile along a row */
    SWARD_MAX_TILESETS = 1024,
    SWARD_MAX_TILES = 1 << 18,       /* that are described or used */
    SWARD_MAX_TILE_PIXELS = 1 << 28, /* of the images, and again of each tile that is traced */
};

/* Images and frames. */
enum {
    SWARD_IMAGE_MAX_SIDE = 32768,
    SWARD_IMAGE_MAX_PIXELS = 1 << 27,
    SWARD_FRAME_MAX_SIDE = 16384,
};

/* PVR and KTX. */
enum {
    SWARD_TEXTURE_MAX_LAYERS = 2048,
    SWARD_ARRAY_MAX_PIXELS = 1 << 28,  /* of the top level, over its layers and faces */
    SWARD_TEXTURE_MAX_BYTES = 1 << 30, /* once it is unpacked from zstd or zlib */
};

/* Voxels. */
enum {
    SWARD_HEIGHTMAP_MAX_SIDE = 16385,
    SWARD_WORLD_MAX_SIDE = 4096, /* chunks */
    SWARD_WORLD_MAX_CHUNKS = 1 << 22,
    SWARD_WORLD_MAX_DETAIL = 1 << 18, /* chunks that hold surface, or voxels that differ */
    SWARD_WORLD_MAX_ORIGIN = 1 << 23, /* either way from zero, on each axis */
};

/* The user's own plant. */
enum {
    SWARD_PLANT_MAX_TRIANGLES = 20000, /* over all instances */
    SWARD_PLANT_MAX_MATERIALS = 8,
};

/* Models. */
enum {
    SWARD_MODEL_MAX_TRIANGLES = 100000000, /* over all instances */
    SWARD_MODEL_MAX_NODES = 1000000,
    SWARD_OBJ_MAX_MATERIALS = 10000, /* assimp compares each with all the others */
};
#define SWARD_MODEL_MAX_PIXELS 2147483648ULL /* over all its textures */

/* Exports, which are made in memory. */
enum {
    SWARD_FLAT_MOST_TRIANGLES = 10000000, /* in one part of a level */
    SWARD_MAX_SPLIT_TILES = 2000000,
    SWARD_OBJ_MAX_TRIANGLES = 20000000, /* or vertices, with every instance written out */
};

/* Shaders. */
enum {
    SWARD_SHADER_MAX_BYTES = 4 << 20, /* with its includes */
    SWARD_SHADER_MAX_DEPTH = 32,
    SWARD_SHADER_MAX_INCLUDES = 1024,
    SWARD_SHADER_MAX_HINTS = 1024,
    SWARD_SHADER_MAX_GLOBALS = 16384,
    SWARD_SHADER_MAX_SAMPLERS = 256,
};

#endif
