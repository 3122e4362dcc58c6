#include <gtest/gtest.h>

#include <set>

#include "shared/math/random.hpp"
#include "shared/sim/physics/grid.hpp"
#include "shared/sim/physics/point_set.hpp"
#include "shared/sim/ship.hpp"

namespace farplane::sim {
namespace {

// At even coordinates, where a grid's rounding changes nothing.
Vec3 even_point(Random& random, Fixed reach) {
    const auto even = [&] { return Fixed::from_int(2 * random.between(-reach.floor() / 2, reach.floor() / 2)); };
    return {even(), even(), even()};
}

Box even_box(Random& random, Fixed reach, Fixed size) {
    const Vec3 corner = even_point(random, reach);
    return spanning(corner, corner + even_point(random, size));
}

// A grid of few boxes repeats every few cells, so these are also wider than its period.
TEST(Grid, FindsEachOverlappingBoxAndEachPairExactlyOnce) {
    Random random(8);
    Grid grid;
    for (const int count : {2500, 0, 1, 30}) {
        const Fixed reach = count > 100 ? world_limit : 2000_fx;
        std::vector<Box> boxes;
        std::vector<GridBox> listed;
        while (std::ssize(boxes) < count) {
            const auto number = static_cast<std::uint16_t>(boxes.size());
            listed.emplace_back(boxes.emplace_back(even_box(random, reach, 1500_fx)), number);
        }
        grid.build(listed);
        for (int query = 0; query < 30; ++query) {
            const Box box = even_box(random, reach, 7000_fx);
            std::vector<int> visits(boxes.size());
            grid.for_each(box, [&](std::uint16_t item) { ++visits[item]; });
            for (std::size_t i = 0; i < boxes.size(); ++i) ASSERT_EQ(visits[i], overlap(boxes[i], box) ? 1 : 0);
        }

        std::multiset<std::pair<std::size_t, std::size_t>> expected;
        for (std::size_t later = 0; later < boxes.size(); ++later) {
            for (std::size_t earlier = 0; earlier < later; ++earlier) {
                if (overlap(boxes[earlier], boxes[later])) expected.emplace(earlier, later);
            }
        }
        std::multiset<std::pair<std::size_t, std::size_t>> found;
        for (std::size_t slab = 0; slab < grid.slab_count(); ++slab)
            grid.for_each_pair(slab,
                               [&](std::uint16_t earlier, std::uint16_t later) { found.emplace(earlier, later); });
        EXPECT_EQ(found, expected) << count << " boxes";
        EXPECT_EQ(expected.empty(), count < 2);
    }
}

TEST(Grid, RoundsABoxOutward) {
    Grid grid;
    const Vec3 corner{-0.5_fx, 0.5_fx, 255.9_fx};
    grid.build(std::array{GridBox(spanning(corner, corner - Vec3{9_fx, 9_fx, 9_fx}), 7)});
    std::vector<int> found;
    grid.for_each(spanning(corner, corner + Vec3{9_fx, 9_fx, 9_fx}),
                  [&](std::uint16_t item) { found.push_back(item); });
    EXPECT_EQ(found, std::vector{7});
}

// Most of the points are in one knot, some of them on top of each other, and the rest all over the world.
TEST(PointSet, FindsWhatMeasuringEveryPointDoes) {
    Random random(9);
    for (const int count : {1, 17, 25, 33, 49, 300, 5000}) {
        std::vector<PointSet::Point> points;
        while (std::ssize(points) < count) {
            const std::size_t i = points.size();
            points.emplace_back(even_point(random, i % 4 == 0 ? world_limit : 20_fx), static_cast<EntityId>(i));
        }
        PointSet set;
        set.assign(points);
        for (int query = 0; query < 40; ++query) {
            const Vec3 from = even_point(random, query % 2 == 0 ? world_limit : 30_fx);
            const auto distance = [&](const PointSet::Point& point) {
                return length_squared_raw(point.position() - from);
            };
            std::ranges::sort(points, {},
                              [&](const PointSet::Point& point) { return std::pair(distance(point), point.id); });
            ASSERT_EQ(distance(set.points()[set.nearest(from).place]), distance(points.front()));

            std::multiset<EntityId> expected;
            for (int i = 0; i < std::min(count, 24); ++i) expected.insert(points[static_cast<std::size_t>(i)].id);
            std::vector<EntityId> found;
            set.append_nearest(from, 24, found);
            ASSERT_EQ(std::multiset(found.begin(), found.end()), expected) << count << " points";
        }
    }
}

}  // namespace
}  // namespace farplane::sim
