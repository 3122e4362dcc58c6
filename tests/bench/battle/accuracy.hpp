#pragma once

#include <array>
#include <optional>
#include <vector>

#include "shared/sight/sight.hpp"
#include "shared/sim/world.hpp"

namespace farplane {

// How far from the truth a client draws the ships nearest to it.
class Accuracy {
public:
    static constexpr std::size_t nearest = 24;
    static constexpr std::size_t promised = 256;

    // Call it after each tick.
    void remember(const sim::World& world);

    // A ship that is not drawn at all counts as infinitely wrong.
    void judge(const sight::Sight& sight);

    std::vector<double> units;
    std::vector<double> degrees;
    std::size_t present = 0;  // of the promised ones
    std::size_t absent = 0;

private:
    [[nodiscard]] std::optional<Pose> true_pose(std::size_t ship, const sight::Sight& sight) const;

    std::array<std::vector<std::optional<Pose>>, 64> past_;
};

}  // namespace farplane
