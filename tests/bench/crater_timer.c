/* crater_timer LEVEL ASSETS reads counts from stdin, and blows that many craters in the level, in
 * the meadow's art. For each count it prints the median milliseconds of a carve and its update, the
 * last crater's centre, the bytes that the level holds, and for 0 the points of its outline. */
#include <dirent.h>
#include <string.h>

#include "lib/base/scalar.h"
#include "sward/memory.h"
#include "sward/terrain.h"

#include "../tools/require.h"
#include "processor_time.h"

#define RADIUS 32

enum { HEADER = 16, MOST_CRATERS = 10000 };

static void *count_bytes(void *held, void *block, size_t size) {
    char *start = block ? (char *)block - HEADER : NULL;
    size_t old = 0;
    if (start)
        memcpy(&old, start, sizeof old);
    *(size_t *)held += size - old;
    if (!size) {
        free(start);
        return NULL;
    }
    REQUIRE((start = realloc(start, HEADER + size)) != NULL);
    return (char *)memcpy(start, &size, sizeof size) + HEADER;
}

static sward_bytes read_whole(const char *name) {
    FILE *file = fopen(name, "rb");
    REQUIRE(file && !fseek(file, 0, SEEK_END));
    const size_t size = (size_t)ftell(file);
    void *data = malloc(size);
    REQUIRE(data && !fseek(file, 0, SEEK_SET) && fread(data, 1, size, file) == size &&
            !fclose(file));
    return (sward_bytes){data, size};
}

static bool read_file(void *user, const char *name, sward_reply *reply) {
    (void)user;
    const sward_bytes file = read_whole(name);
    const bool is_taken = sward_reply_bytes(reply, file.data, file.size);
    free(file.data);
    return is_taken;
}

static bool list_folder(void *user, const char *name, sward_reply *reply) {
    (void)user;
    DIR *folder = opendir(name);
    REQUIRE(folder);
    for (const struct dirent *entry; (entry = readdir(folder));)
        REQUIRE(entry->d_name[0] == '.' || sward_reply_name(reply, entry->d_name));
    return !closedir(folder);
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* On the surface that is now nearest to a point of the level as it was, if any is left. */
static sward_point aim(const sward_terrain *terrain, const sward_rings *first, uint32_t shot) {
    sward_terrain_hit hit;
    REQUIRE(sward_terrain_nearest(terrain, first->points[sward_hash(shot) % first->point_count],
                                  1e9, &hit));
    return hit.point;
}

int main(int argc, char **argv) {
    static size_t held;
    static double times[MOST_CRATERS];
    REQUIRE(argc == 3);
    sward_set_allocator(count_bytes, &held);
    sward_art_options look = sward_art_defaults();
    look.reader = (sward_reader){read_file, list_folder, NULL};
    look.skips_backdrop = true;
    look.width = 16;
    look.tile = 120;
    look.depth = 54;
    sward_terrain_options options = sward_terrain_defaults();
    options.art = sward_art_read_theme("meadow", argv[2], &look, NULL);
    options.loose_size = 8 * RADIUS;
    const size_t art_bytes = held;
    const sward_bytes file = read_whole(argv[1]);
    sward_terrain *terrain = sward_terrain_load(file.data, file.size, &options, NULL);
    sward_terrain_changes changes;
    sward_rings first;
    REQUIRE(options.art && terrain && sward_terrain_update(terrain, &changes, NULL) &&
            sward_terrain_outline(terrain, (sward_terrain_layer){0}, &first, NULL));
    free(file.data);
    uint32_t shots = 0;
    for (char line[32]; fgets(line, sizeof line, stdin); fflush(stdout)) {
        const size_t count = strtoul(line, NULL, 10);
        sward_point at = {0, 0};
        REQUIRE(count <= MOST_CRATERS);
        for (size_t i = 0; i < count; i++) {
            const sward_terrain_brush brush =
                sward_terrain_circle(at = aim(terrain, &first, shots++), RADIUS);
            times[i] = -processor_milliseconds();
            REQUIRE(sward_terrain_carve(terrain, &brush, NULL) &&
                    sward_terrain_update(terrain, &changes, NULL));
            times[i] += processor_milliseconds();
            REQUIRE(changes.chunk_count && changes.collider_count);
        }
        qsort(times, count, sizeof *times, compare);
        const size_t bytes = held - art_bytes;
        sward_rings now = {0};
        REQUIRE(count || sward_terrain_outline(terrain, (sward_terrain_layer){0}, &now, NULL));
        printf("%f %.17g %.17g %zu %zu\n", times[count / 2], at.x, at.y, bytes, now.point_count);
        sward_rings_destroy(&now);
    }
    return EXIT_SUCCESS;
}
