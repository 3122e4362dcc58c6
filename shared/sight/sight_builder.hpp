#pragma once

#include <cstdint>
#include <vector>

#include "shared/sight/sight.hpp"
#include "shared/sim/physics/point_set.hpp"
#include "shared/sim/world.hpp"

namespace farplane::sight {

// Every live entity, by ascending id.
void list_contacts(const sim::World& world, std::vector<Contact>& out);

// The largest gatherings of each team's ships, at most max_clusters.
[[nodiscard]] std::vector<Cluster> find_clusters(const sim::World& world);

// Lists the contacts of a World once after each step, and builds from them the Sight of each AI pilot on the server.
class SightBuilder {
public:
    // Call it after each step. The world and the rules are borrowed until the next call.
    void update(const sim::World& world, const sim::Rules& rules);

    // As list_contacts gives them.
    [[nodiscard]] const std::vector<Contact>& contacts() const { return contacts_; }

    // Renewed twice a second.
    [[nodiscard]] const std::vector<Cluster>& battle() const { return sight_.battle; }

    // For a ship that is present; valid until the next call. It holds no more than the `surroundings`, and
    // has no roster and no events.
    [[nodiscard]] const Sight& sight_of(ShipId id, Scope scope);

private:
    void choose(EntityId id);
    void choose_nearest_ships(Vec3 position);
    void choose_stationary(Vec3 position);

    const sim::World* world_ = nullptr;
    std::vector<Contact> contacts_;
    std::vector<std::uint16_t> places_;  // by EntityId: where in contacts_, if it is there at all

    sim::PointSet ships_;                    // those at the front of contacts_
    std::vector<std::uint16_t> stationary_;  // places of the objectives, turrets and pickups
    std::vector<std::uint16_t> chosen_;
    Tick battle_found_;
    Sight sight_;
};

}  // namespace farplane::sight
