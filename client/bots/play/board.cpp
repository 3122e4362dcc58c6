#include "client/bots/play/board.hpp"

#include <algorithm>

#include "shared/sight/objectives.hpp"
#include "shared/sight/ship_contact.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::bots {
namespace {

using namespace std::chrono_literals;

// A full bot looks around twice a second, and posts what it sees then.
constexpr Duration entry_lifetime = 1s;
constexpr Duration index_lifetime = 200ms;
constexpr Ticks longest_winding = 1s;

// About how long a missile flies before it is in range of its target's flares.
constexpr Duration missile_approach = 1s;
constexpr Fixed missile_gap = 100_fx;

sight::Contact missile_behind(const sight::OwnShip& own) {
    const Vec3 position = clamped(to_world(z_axis * -missile_gap, own.flight.pose), sim::world_box);
    return {.id = own.status.incoming_missile, .kind = sim::ContactKind::missile, .pose = {position}};
}

}  // namespace

void Board::post(const sight::Sight& sight, Time now) {
    if (sight.own) {
        // The own ship is predicted, and so ahead of the Sight's tick by its view lag.
        const sight::OwnShip& own = *sight.own;
        write(entity_of(own.id), {sight::ship_contact(own.id, own.flight, own.status, own.input, own.input.fire),
                                  sight.tick + own.input.view_lag, own.status.alive ? now + entry_lifetime : now});
    }
    for (const sight::Contact& contact : sight.contacts) {
        if (!sim::traits_of(contact.kind).flies) write(contact.id, {contact, sight.tick, now + entry_lifetime});
    }
}

void Board::write(EntityId id, const Entry& entry) {
    std::atomic<std::size_t>& end = ends_[ship_of(id) ? 0 : 1];
    for (std::size_t known = end; known <= index_of(id);) {
        if (end.compare_exchange_weak(known, index_of(id) + 1)) break;
    }
    const std::scoped_lock lock(locks_[index_of(id) % locks_.size()]);
    entries_[index_of(id)] = entry;
}

Board::Entry Board::read(EntityId id) const {
    const std::scoped_lock lock(locks_[index_of(id) % locks_.size()]);
    return entries_[index_of(id)];
}

std::optional<sight::Contact> Board::find(EntityId id, Tick tick, Time now) const {
    if (id >= EntityId::none) return std::nullopt;
    Entry entry = read(id);
    if (entry.contact.id != id || now >= entry.expires) return std::nullopt;
    const Ticks later = std::clamp(tick - entry.tick, -longest_winding, longest_winding);
    Vec3& position = entry.contact.pose.position;
    position = clamped(position + sim::per_tick(entry.contact.velocity) * later.count(), sim::world_box);
    return entry.contact;
}

std::vector<sight::Contact> Board::contacts(Time now) const {
    std::vector<sight::Contact> contacts;
    const auto add_range = [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            const Entry entry = read(static_cast<EntityId>(i));
            if (entry.contact.id != EntityId::none && now < entry.expires) contacts.push_back(entry.contact);
        }
    };
    add_range(0, ends_[0]);
    add_range(sim::max_ships, ends_[1]);
    return contacts;
}

const sight::Sight& BoardReader::complete(const sight::Sight& own, sight::Scope scope, Duration chasing, Time now) {
    sight_ = own;
    if (!own.own || !own.own->status.alive) return sight_;
    const sight::OwnShip& ship = *own.own;
    ids_ = {ship.input.target, ship.status.attacker, ship.status.incoming_missile};
    if (scope != sight::Scope::focus) {
        refresh_index(now);
        index_.append_ids(ship.flight.pose.position, ids_);
        for (const sim::Objective& objective : own.objectives) {
            if (sight::is_own(own, objective)) ids_.push_back(objective.entity);
        }
    }
    std::ranges::sort(ids_);
    ids_.erase(std::unique(ids_.begin(), ids_.end()), ids_.end());
    for (const EntityId id : ids_) {
        if (id == EntityId::none || id == entity_of(ship.id)) continue;
        if (id == ship.status.incoming_missile) {
            if (chasing >= missile_approach) sight_.contacts.push_back(missile_behind(ship));
        } else if (const std::optional<sight::Contact> contact = board_->find(id, own.tick, now)) {
            sight_.contacts.push_back(*contact);
        }
    }
    return sight_;
}

// A full bot is sent the nearest ships whatever their teams, so the index is not told of teams.
void BoardReader::refresh_index(Time now) {
    if (now < index_expires_) return;
    index_expires_ = now + index_lifetime;
    std::vector<sight::Contact> contacts = board_->contacts(now);
    for (sight::Contact& contact : contacts) contact.team = Team::none;
    index_.assign(contacts);
}

}  // namespace farplane::bots
