#pragma once

#include <array>
#include <optional>
#include <vector>

#include "shared/sight/sight.hpp"
#include "shared/sim/world.hpp"

namespace farplane {

// How far from the truth a client draws the other ships.
class Accuracy {
public:
    static constexpr std::size_t nearest = 24;
    static constexpr double gun_range = 2400;

    // The ships up to a distance from the watcher, and beyond that of the band before.
    struct Band {
        double distance = 0;
        std::vector<double> degrees;  // between where each is drawn and where it is, as the watcher sees it
        std::size_t absent = 0;       // alive for a second or more, and not drawn
    };

    // Call it after each tick.
    void remember(const sim::World& world);

    void judge(const sight::Sight& sight);

    // Of the nearest. One that is not drawn at all counts as infinitely wrong.
    std::vector<double> units;
    std::vector<double> degrees_turned;

    std::array<Band, 6> bands{{{600}, {1200}, {gun_range}, {4800}, {9600}, {60'000}}};
    Band within_gun_range{gun_range};

private:
    [[nodiscard]] std::optional<Pose> true_pose(std::size_t ship, const sight::Sight& sight) const;

    std::array<std::vector<std::optional<Pose>>, 128> past_;
};

}  // namespace farplane
