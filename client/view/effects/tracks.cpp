#include "client/view/effects/tracks.hpp"

#include <algorithm>

namespace farplane {
namespace {

using namespace std::chrono_literals;

constexpr auto memory = 2s;

// An interpolated loss of health is spread over several frames, and counts once.
constexpr auto between_hurts = 90ms;

void extend_wake(Track& track, const Pose& pose, Moment now) {
    const Moment oldest = std::max(track.last_seen, now - wake_interval * static_cast<int>(wake_points));
    for (Moment due = (oldest / wake_interval + 1) * wake_interval; due <= now; due += wake_interval) {
        const Fixed share = Fixed::ratio((due - oldest).count(), (now - oldest).count());
        const Pose& before = track.contact.pose;
        std::shift_right(track.wake.begin(), track.wake.end(), 1);
        track.wake[0] = {lerp(before.position, pose.position, share),
                         nlerp(before.orientation, pose.orientation, share)};
        track.wake_length = std::min(track.wake_length + 1, wake_points);
    }
}

void follow(Track& track, const Contact& contact, Moment now) {
    if (contact.kind <= ContactKind::flare) extend_wake(track, contact.pose, now);
    const bool lost_health = contact.hull < track.contact.hull || contact.shield < track.contact.shield;
    if (lost_health && now - track.hurt >= between_hurts) track.hurt = now;
    track.contact = contact;
    track.last_seen = now;
}

}  // namespace

void SeenTracks::update(const Sight& sight, Moment now) {
    for (const Contact& contact : sight.contacts) {
        const auto [place, is_new] = tracks_.try_emplace(contact.id);
        Track& track = place->second;
        if (is_new || track.last_seen != updated_ || track.contact.life != contact.life) {
            track = {.contact = contact, .first_seen = now, .last_seen = now};
        } else {
            follow(track, contact, now);
        }
    }
    if (now / memory != updated_ / memory) {
        std::erase_if(tracks_, [now](const auto& entry) { return now - entry.second.last_seen > memory; });
    }
    updated_ = now;
}

const Track* SeenTracks::find(EntityId id) const {
    const auto found = tracks_.find(id);
    return found == tracks_.end() ? nullptr : &found->second;
}

}  // namespace farplane
