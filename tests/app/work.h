/* Small documents for each scene, and ways to see that none of the user's work has gone. */
#ifndef TESTS_APP_WORK_H
#define TESTS_APP_WORK_H

#include "rig.h"

/* A triangle over the middle of the window, whose texture is a side file. */
void put_model(const char *file, const char *texture);

/* Writes a file for each scene, with ground or a texture in the middle of the window, and swaps the
 * stock images for tiny ones, which take no time to load. */
void put_small_work(void);
extern const char *const small_work[SCENE_COUNT];

/* Gives levels few cells, each of which takes many allocations. */
void coarsen_terrain(rig *r);

/* Changes the current scene's document, through its editor. */
void edit_work(rig *r);

/* A hash of what saving the scene would write, and of a file; 0 if there is none. */
uint64_t work_hash(rig *r, size_t id);
uint64_t file_hash(const char *file);

bool work_is_unsaved(rig *r, size_t id);

/* Removes the working directory's files of rescued work. True if one had this hash. */
bool take_rescues(uint64_t hash);

#endif
