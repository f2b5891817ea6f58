/* Reads a ring from stdin, as a count and then its points. Then for each centre that follows, it
 * prints the milliseconds that Clipper takes to cut a crater there, and the points that are left. */
#include <clipper.hpp>
#include <cmath>
#include <cstdint>
#include <iostream>

#include "processor_time.h"

namespace {

const double STEPS = 1024; /* in a unit, since Clipper has only integers */
const double RADIUS = 32;
const int32_t SIDES = 28;

ClipperLib::IntPoint point_at(double x, double y) {
    return {std::llround(x * STEPS), std::llround(y * STEPS)};
}

} // namespace

int main() {
    ClipperLib::Path ground;
    size_t count = 0;
    double x = 0;
    double y = 0;
    for (std::cin >> count; ground.size() < count && std::cin >> x >> y;)
        ground.push_back(point_at(x, y));
    while (std::cin >> x >> y) {
        ClipperLib::Path crater;
        for (int32_t i = 0; i < SIDES; i++)
            crater.push_back(point_at(x + RADIUS * std::cos(2 * M_PI * i / SIDES),
                                      y + RADIUS * std::sin(2 * M_PI * i / SIDES)));
        const double start = processor_milliseconds();
        ClipperLib::Clipper clipper;
        ClipperLib::Paths left;
        clipper.AddPath(ground, ClipperLib::ptSubject, true);
        clipper.AddPath(crater, ClipperLib::ptClip, true);
        clipper.Execute(ClipperLib::ctDifference, left);
        const double time = processor_milliseconds() - start;
        size_t points = 0;
        for (const ClipperLib::Path &ring : left)
            points += ring.size();
        std::cout << time << ' ' << points << '\n' << std::flush;
    }
}
