/* What the importers share in choosing layers, and in telling what they chose. */
#ifndef SWARD_FORMATS_LEVEL_LAYERS_H
#define SWARD_FORMATS_LEVEL_LAYERS_H

#include "lib/base/fail.h"
#include "lib/level/document.h"
#include "sward/level.h"

/* "Ground", "terrain_02" and "Collisions" do. "Background" and "Ground shadow" do not. */
bool sward_names_ground(const char *name);

/* "Background", "bg 2" and "Decorations" do. "Sky island" does not. */
bool sward_names_scenery(const char *name);

/* "Coins", "mainPlayer" and "me.Trigger" do. "Objects" and "enemy wall" do not. */
bool sward_names_other_thing(const char *name);

/* What the name of a Tiled layer says of it. Those of ground come first, the likeliest first. */
typedef enum sward_layer_role {
    SWARD_ROLE_NONE,
    SWARD_ROLE_COLLISION,      /* "Collisions 2" */
    SWARD_ROLE_LIKE_COLLISION, /* "collision shapes" */
    SWARD_ROLE_GROUND,         /* "Walls", "SolidTiles" */
    SWARD_ROLE_PLATFORM,
    SWARD_ROLE_SCENERY, /* "back wall", "Ground shadow" */
    SWARD_ROLE_OTHER_THING,
} sward_layer_role;

/* Shapes are seldom scenery, so for them it takes the whole name to say so. */
sward_layer_role sward_role_of(const char *name, bool has_tiles);
/* Of a property: "collides" and "isSolid" do. "noCollision" does not. */
bool sward_names_solidity(const char *name);

/* A long name is cut short. False when memory runs out. */
bool sward_layer_add(sward_document *document, const char *name, bool is_taken, uint32_t depth);

/* Quoted names for a message, as many as fit. Zeroed is empty. */
typedef struct sward_name_list {
    char text[300];
} sward_name_list;

void sward_name_list_add(sward_name_list *list, const char *name);
const char *sward_name_list_text(const sward_name_list *list);

void sward_notify(const sward_level_options *options, const char *format, ...) SWARD_PRINTF(2);

/* Says "what: count", unless the count is 0. */
void sward_notify_count(const sward_level_options *options, const char *what, size_t count);

#endif
