#include "tests/bench/battle/accuracy.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace farplane {

void Accuracy::remember(const sim::World& world) {
    std::vector<std::optional<Pose>>& poses = past_[world.tick.raw % past_.size()];
    poses.clear();
    for (const sim::Ship& ship : world.ships) {
        poses.push_back(ship.present && ship.status.alive ? std::optional(ship.flight.pose) : std::nullopt);
    }
}

std::optional<Pose> Accuracy::true_pose(std::size_t ship, const sight::Sight& sight) const {
    const auto& before = past_[sight.tick.raw % past_.size()];
    const auto& after = past_[(sight.tick.raw + 1) % past_.size()];
    if (ship >= before.size() || ship >= after.size() || !before[ship] || !after[ship]) return std::nullopt;
    return Pose{lerp(before[ship]->position, after[ship]->position, sight.tick_fraction),
                nlerp(before[ship]->orientation, after[ship]->orientation, sight.tick_fraction)};
}

void Accuracy::judge(const sight::Sight& sight) {
    const std::size_t self = index_of(sight.own->id);
    const std::optional<Pose> own = true_pose(self, sight);
    if (!own) return;

    std::vector<std::pair<std::uint64_t, std::size_t>> ships;
    for (std::size_t ship = 0; ship < sight.roster->size(); ++ship) {
        const std::optional<Pose> pose = true_pose(ship, sight);
        if (pose && ship != self) ships.emplace_back(length_squared_raw(pose->position - own->position), ship);
    }
    std::ranges::sort(ships);
    const auto& a_second_ago = past_[(sight.tick - Ticks(sim::ticks_per_second)).raw % past_.size()];
    for (const auto& [squared_range, ship] : ships) {
        const double range = std::sqrt(static_cast<double>(squared_range)) / Fixed::one_raw;
        const sight::Contact* drawn = sight::find_contact(sight, static_cast<EntityId>(ship));
        const auto add_to = [&, ship = ship](Band& band) {
            if (drawn == nullptr) {
                if (ship < a_second_ago.size() && a_second_ago[ship]) ++band.absent;
                return;
            }
            const double error = distance(drawn->pose.position, true_pose(ship, sight)->position).to_double();
            band.degrees.push_back(std::atan2(error, range) * 180 / std::numbers::pi);
        };
        add_to(*std::ranges::lower_bound(bands, range, {}, &Band::distance));
        if (range <= gun_range) add_to(within_gun_range);
    }
    ships.resize(std::min(nearest, ships.size()));
    for (const auto& [range, ship] : ships) {
        const Pose truth = *true_pose(ship, sight);
        const sight::Contact* drawn = sight::find_contact(sight, static_cast<EntityId>(ship));
        units.push_back(drawn ? distance(drawn->pose.position, truth.position).to_double() : HUGE_VAL);
        degrees_turned.push_back(drawn ? angle_between(drawn->pose.orientation, truth.orientation).degrees().to_double()
                                       : HUGE_VAL);
    }
}

}  // namespace farplane
