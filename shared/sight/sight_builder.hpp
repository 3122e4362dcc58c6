#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shared/sight/sight.hpp"
#include "shared/sight/surroundings.hpp"
#include "shared/sim/world.hpp"

namespace farplane::sight {

// Every live entity, by ascending id.
void list_contacts(const sim::World& world, std::vector<Contact>& out, const sim::TaskRunner& tasks = {});

// Fills in what the members of a wing know of it. The id must not be none.
void describe_wing(const sim::World& world, WingId id, WingStatus& status);

// Lists the contacts of a World once after each step, and builds from them the Sight of each AI pilot on the server.
class SightBuilder {
public:
    // Call it after each step. The world and the rules are borrowed until the next call.
    void update(const sim::World& world, const sim::Rules& rules, const sim::TaskRunner& tasks = {});

    // As list_contacts gives them.
    [[nodiscard]] const std::vector<Contact>& contacts() const { return contacts_; }

    // Fills in and returns `sight`, for a ship that is present. It holds no more than the `surroundings`, and has no
    // roster and no events. Several threads may ask at once.
    const Sight& sight_of(ShipId id, Scope scope, Sight& sight) const;

private:
    void add_contact(EntityId id, Sight& sight) const;

    const sim::World* world_ = nullptr;
    const sim::Rules* rules_ = nullptr;
    std::vector<Contact> contacts_;
    std::vector<std::uint16_t> places_;  // by EntityId: where in contacts_, if it is there at all

    SurroundingsIndex surroundings_;
    std::optional<Tick> indexed_;
};

}  // namespace farplane::sight
