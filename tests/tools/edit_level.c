/* edit_level LEVEL LOOSE_SIZE reads edits from stdin, a line each: "carve" or "add", and the points
 * of a polygon. It prints a line for each piece that breaks loose, and then the level as a .sward.
 */
#include <string.h>

#include "sward/terrain.h"

#include "require.h"

enum { MOST_POINTS = 64, MOST_BYTES = 1 << 22 };

static void edit(sward_terrain *terrain, char *line) {
    sward_point points[MOST_POINTS];
    size_t count = 0;
    for (char *at = strchr(line, ' '); at && *at == ' ' && count < MOST_POINTS; count++) {
        points[count].x = strtod(at, &at);
        points[count].y = strtod(at, &at);
    }
    const sward_terrain_brush brush = sward_terrain_polygon(points, count);
    sward_terrain_changes changes;
    REQUIRE((line[0] == 'a' ? sward_terrain_add : sward_terrain_carve)(terrain, &brush, NULL));
    REQUIRE(sward_terrain_update(terrain, &changes, NULL));
    for (size_t i = 0; i < changes.fragment_count; i++)
        printf("%.17g %.17g %.17g\n", changes.fragments[i].area, changes.fragments[i].centroid.x,
               changes.fragments[i].centroid.y);
}

int main(int argc, char **argv) {
    static char text[MOST_BYTES];
    FILE *file = argc == 3 ? fopen(argv[1], "rb") : NULL;
    REQUIRE(file);
    const size_t size = fread(text, 1, sizeof text, file);
    sward_terrain_options options = sward_terrain_defaults();
    options.loose_size = strtod(argv[2], NULL);
    sward_terrain *terrain = sward_terrain_load(text, size, &options, NULL);
    REQUIRE(terrain && !fclose(file));
    while (fgets(text, sizeof text, stdin))
        edit(terrain, text);
    sward_bytes saved;
    REQUIRE(sward_terrain_save(terrain, &saved, NULL) && fwrite(saved.data, saved.size, 1, stdout));
    sward_bytes_destroy(&saved);
    sward_terrain_destroy(terrain);
    return EXIT_SUCCESS;
}
