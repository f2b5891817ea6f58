#include "lib/terrain/capsule.h"

/* Rounded to floats, on which every C library agrees. Without the volatile, GCC 12 makes a vector
 * of the two and drops the rounding. */
static sward_point corner_of(uint32_t index, uint32_t sides) {
    const uint32_t quarter = sides / 4;
    const double angle = 2 * SWARD_PI * (index % quarter + 0.5) / sides;
    const volatile float rounded[] = {(float)cos(angle), (float)cos(SWARD_PI / 2 - angle)};
    sward_point way = {rounded[0], rounded[1]};
    for (uint32_t turns = index / quarter % 4; turns; turns--)
        way = sward_left(way);
    return way;
}

uint32_t sward_capsule_ring(sward_capsule capsule, uint32_t sides, sward_point *points) {
    const sward_point way = sward_sub(capsule.b, capsule.a);
    sward_point corner = corner_of(0, sides);
    bool was_ahead = sward_dot(sward_add(corner_of(sides - 1, sides), corner), way) > 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < sides; i++) {
        const sward_point next = corner_of(i + 1, sides);
        const bool is_ahead = sward_dot(sward_add(corner, next), way) > 0;
        if (is_ahead != was_ahead && count < i + 2)
            points[count++] =
                sward_along(was_ahead ? capsule.b : capsule.a, corner, capsule.radius);
        points[count++] = sward_along(is_ahead ? capsule.b : capsule.a, corner, capsule.radius);
        was_ahead = is_ahead;
        corner = next;
    }
    return count;
}
