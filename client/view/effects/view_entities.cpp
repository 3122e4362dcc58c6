#include "client/view/effects/view_entities.hpp"

#include <algorithm>

namespace farplane::view {
namespace {

using namespace std::chrono_literals;

constexpr auto kept_after_gone = 2s;

// An interpolated loss of health is spread over several frames, and counts once.
constexpr auto shortest_time_between_hits = 90ms;

// Adds a point for each multiple of trail_interval since the entity was last seen, between its pose then and now.
void extend_trail(ViewEntity& entity, const Pose& pose, ViewTime now) {
    const ViewTime oldest = std::max(entity.last_seen, now - trail_interval * static_cast<int>(trail_points));
    const ViewTime first_due = (oldest / trail_interval + 1) * trail_interval;
    for (ViewTime due = first_due; due <= now; due += trail_interval) {
        const Fixed share = Fixed::ratio((due - oldest).count(), (now - oldest).count());
        const Pose& before = entity.contact.pose;
        std::shift_right(entity.trail.begin(), entity.trail.end(), 1);
        entity.trail[0] = {lerp(before.position, pose.position, share),
                           nlerp(before.orientation, pose.orientation, share)};
        entity.trail_length = std::min(entity.trail_length + 1, trail_points);
    }
}

void update_entity(ViewEntity& entity, const sight::Contact& contact, const Sphere& trailing, ViewTime now) {
    if (sim::traits_of(contact.kind).flies && within(contact.pose.position, trailing.centre, trailing.radius)) {
        extend_trail(entity, contact.pose, now);
    } else {
        entity.trail_length = 0;
    }
    const bool lost_health = contact.hull < entity.contact.hull || contact.shield < entity.contact.shield;
    if (lost_health && now - entity.last_hit >= shortest_time_between_hits) entity.last_hit = now;
    entity.contact = contact;
    entity.last_seen = now;
}

}  // namespace

void ViewEntities::update(const sight::Sight& sight, const Sphere& trailing, ViewTime now) {
    for (const sight::Contact& contact : sight.contacts) {
        std::vector<ViewEntity>& list = lists_[list_of(contact.id)];
        if (place_of(contact.id) >= list.size()) list.resize(place_of(contact.id) + 1);
        ViewEntity& entity = list[place_of(contact.id)];
        const bool was_in_sight = entity.contact.id == contact.id && entity.last_seen == updated_;
        if (was_in_sight && entity.contact.life == contact.life) {
            update_entity(entity, contact, trailing, now);
        } else {
            entity = {.contact = contact, .first_seen = now, .last_seen = now};
        }
    }
    vanished_ships_.clear();
    for (const ViewEntity& ship : lists_.front()) {
        const bool has_vanished = ship.last_seen == updated_ && ship.last_seen != now;
        if (has_vanished && ship.contact.id != EntityId::none) vanished_ships_.push_back(ship.contact.id);
    }
    updated_ = now;
}

const ViewEntity* ViewEntities::find(EntityId id) const {
    if (place_of(id) >= lists_[list_of(id)].size()) return nullptr;
    const ViewEntity& entity = (*this)[id];
    return entity.contact.id == id && updated_ - entity.last_seen <= kept_after_gone ? &entity : nullptr;
}

}  // namespace farplane::view
