#include "shared/sight/sight_builder.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "shared/sight/objectives.hpp"
#include "shared/sight/ship_contact.hpp"
#include "shared/sim/entities.hpp"
#include "shared/sim/wings/mate_spawn.hpp"

namespace farplane::sight {
namespace {

// A pilot looks around only two or three times a second, so in a large battle the index may be this old.
constexpr Ticks large_index_period{8};
constexpr std::size_t contacts_in_large_battle = 256;

Contact contact_of(EntityId id, const sim::WorldObject& object) {
    return {.id = id,
            .kind = object.kind,
            .type = object.type,
            .team = object.team,
            .life = static_cast<std::uint8_t>(object.life % contact_lives),
            .pose = object.pose,
            .velocity = object.velocity,
            .hull = to_fixed(object.hull),
            .flags = {.firing = object.firing,
                      .invulnerable = object.invulnerable,
                      .carrying = sim::traits_of(object.kind).carriable && object.owner != EntityId::none,
                      .displaced = object.displaced}};
}

// The ships' slots and then the objects', counted as one list.
std::size_t slot_count(const sim::World& world) { return world.ships.size() + world.objects.size(); }

bool is_alive(const sim::World& world, std::size_t slot) {
    const std::size_t ships = world.ships.size();
    return slot < ships ? world.ships[slot].status.alive : world.objects[slot - ships].alive;
}

Contact contact_in(const sim::World& world, std::size_t slot) {
    const std::size_t ships = world.ships.size();
    if (slot >= ships) return contact_of(sim::object_id(slot - ships), world.objects[slot - ships]);
    const sim::Ship& ship = world.ships[slot];
    return ship_contact(static_cast<ShipId>(slot), ship.flight, ship.status, ship.input, world.tick < ship.burst_ends);
}

}  // namespace

// Each range's living are counted first, so that it knows where its contacts go.
void list_contacts(const sim::World& world, std::vector<Contact>& out, const sim::TaskRunner& tasks) {
    std::vector<std::size_t> starts = tasks.collect_by_range<std::size_t>(
        slot_count(world), [&](std::size_t slot, std::size_t& count) { count += is_alive(world, slot) ? 1U : 0U; });
    out.resize(std::reduce(starts.begin(), starts.end()));
    std::size_t total = 0;
    for (std::size_t& start : starts) total += std::exchange(start, total);

    tasks.for_each_range(slot_count(world), [&](sim::TaskRunner::Range range) {
        std::size_t place = starts[range.number];
        for (std::size_t slot = range.begin; slot < range.end; ++slot) {
            if (is_alive(world, slot)) out[place++] = contact_in(world, slot);
        }
    });
    if (!world.round.is_paused()) return;

    // Watchers would carry them on along their velocities.
    for (Contact& contact : out) contact.velocity = {};
}

void describe_wing(const sim::World& world, WingId id, WingStatus& status) {
    const sim::Wing& wing = world[id];
    status.id = id;
    status.led_by_person = wing.led_by_person;
    status.overruled = wing.is_overruled();
    status.members.clear();
    for (const ShipId member : wing.members) {
        const sim::Ship& ship = world[member];
        WingMember known{.id = member};
        if (ship.status.alive) {
            known = {member,
                     true,
                     sim::is_out_of_combat(world, ship),
                     ship.status.hull,
                     ship.status.shield,
                     std::min(ship.input.target, EntityId::none)};
        }
        status.members.insert(member == wing.leader ? status.members.begin() : status.members.end(), known);
    }
}

void SightBuilder::update(const sim::World& world, const sim::Rules& rules, const sim::TaskRunner& tasks) {
    world_ = &world;
    rules_ = &rules;
    list_contacts(world, contacts_, tasks);
    places_.resize(sim::max_entities + 1);
    tasks.for_each_range(contacts_.size(), [&](sim::TaskRunner::Range range) {
        for (std::size_t place = range.begin; place < range.end; ++place)
            places_[index_of(contacts_[place].id)] = static_cast<std::uint16_t>(place);
    });

    const bool is_recent = indexed_ && std::chrono::abs(world.tick - *indexed_) < large_index_period;
    if (is_recent && contacts_.size() >= contacts_in_large_battle) return;
    surroundings_.assign(contacts_);
    indexed_ = world.tick;
}

const Sight& SightBuilder::sight_of(ShipId id, Scope scope, Sight& sight) const {
    const sim::Ship& ship = (*world_)[id];
    sight.rules = rules_;
    sight.tick = world_->tick;
    sight.round = world_->round;
    sight.own = OwnShip{id, ship.flight, ship.status, ship.input, ship.flight.pose};
    sight.objectives = world_->mode.objectives;
    sight.contacts.clear();
    sight.wing = {};
    sight.calls = {};

    const auto add_contacts = [&](auto& ids) {
        std::ranges::sort(ids);
        for (const EntityId seen : ids) add_contact(seen, sight);
    };
    std::array focus{ship.input.target, ship.status.attacker, ship.status.incoming_missile};
    if (scope == Scope::focus || !ship.status.alive) {
        add_contacts(focus);
        return sight;
    }
    constexpr std::size_t usual_most = 128;
    std::vector<EntityId> ids;
    ids.reserve(usual_most);
    ids.assign(focus.begin(), focus.end());
    surroundings_.append_ids(ship.flight.pose.position, ids);
    for (const sim::Objective& objective : sight.objectives) {
        if (is_own(sight, objective)) ids.push_back(objective.entity);
    }
    // A wing of AI alone makes no calls, and is held together by its order.
    if (ship.wing != WingId::none && (*world_)[ship.wing].led_by_person) {
        describe_wing(*world_, ship.wing, sight.wing);
        sight.calls = (*world_)[ship.wing].calls;
        ids.push_back(entity_of((*world_)[ship.wing].leader));
        for (const sim::Call& call : sight.calls) ids.push_back(call.subject);
    }
    add_contacts(ids);
    return sight;
}

// Unless it is dead, is the own ship, or was the last to be added.
void SightBuilder::add_contact(EntityId id, Sight& sight) const {
    if (id >= EntityId::none || id == entity_of(sight.own->id)) return;
    if (!sight.contacts.empty() && sight.contacts.back().id == id) return;
    const std::uint16_t place = places_[index_of(id)];
    if (place < contacts_.size() && contacts_[place].id == id) sight.contacts.push_back(contacts_[place]);
}

}  // namespace farplane::sight
