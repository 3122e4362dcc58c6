#include "client/session/track.hpp"

#include <algorithm>
#include <tuple>

#include "shared/protocol/slice.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::session {
namespace {

constexpr Ticks fade_length{14};

// What only the listed tiers carry fades out once it is no longer sent: late enough that one lost update does not show.
constexpr Ticks unsent_lifetime = 2 * protocol::spacing_of(protocol::Tier::sparse) + fade_length;

constexpr Ticks longest_correction{60};

// A client that draws nothing for a while keeps no more than this.
constexpr std::size_t max_keyframes = 24;

// Negative before `tick`. It is clamped to four seconds either way, which keeps the products with it from overflowing.
Fixed ticks_since(Tick tick, TickMoment moment) {
    constexpr int limit = 4 * sim::ticks_per_second - 1;
    return Fixed::from_int(std::clamp((moment.tick - tick).count(), -limit, limit)) + moment.fraction;
}

Vec3 flown_on(const sight::Contact& contact, Tick tick, TickMoment moment) {
    const Fixed seconds = ticks_since(tick, moment) / sim::ticks_per_second;
    return clamped(contact.pose.position + contact.velocity * seconds, sim::world_box);
}

}  // namespace

bool Track::continues(const Keyframe& before, const Keyframe& after) {
    const auto identity = [](const sight::Contact& c) { return std::tie(c.kind, c.type, c.team, c.life); };
    return !before.gone && !after.gone && identity(before.contact) == identity(after.contact);
}

void Track::add(const protocol::WireContact& contact, Tick tick, protocol::Tier tier, const Arrival& arrival) {
    if (keyframes_.empty() && contact.gone) return;
    const Keyframe added{contact.gone ? sight::Contact{} : protocol::expand(contact), tick, tier, contact.gone};
    const bool same_life = !keyframes_.empty() && continues(keyframes_.back(), added);
    Ticks gap{};
    if (!keyframes_.empty()) {
        const Keyframe& newest = keyframes_.back();
        gap = tick - newest.tick;
        const Ticks finer_is_due = arrival.packet_interval * static_cast<int>(protocol::period_of(newest.tier));
        if (gap <= Ticks::zero() || (same_life && tier > newest.tier && gap <= finer_is_due)) return;
    }

    const bool was_flying_on =
        same_life && keyframes_.size() == 1 && arrival.drawn && arrival.drawn->tick >= keyframes_[0].tick;
    const Pose drawn = was_flying_on ? corrected(*arrival.drawn).pose : Pose{};
    if (keyframes_.size() == max_keyframes) keyframes_.erase(keyframes_.begin());
    keyframes_.push_back(added);
    if (was_flying_on) {
        if (arrival.drawn->tick >= tick) keyframes_.erase(keyframes_.begin());
        correction_ = {drawn.position - estimate(*arrival.drawn).pose.position, drawn.orientation, *arrival.drawn,
                       std::clamp(gap * 2 / 3, protocol::snapshot_interval, longest_correction)};
    }
    if (added.gone) return;

    const Tick shown = arrival.drawn ? std::max(tick, arrival.drawn->tick) : tick;
    if (!same_life) fades_in_from_ = tier >= protocol::Tier::sparse ? std::optional(shown) : std::nullopt;
    faded_out_at_.reset();
    if (!protocol::is_seen_from_afar(added.contact.kind)) faded_out_at_ = tick + unsent_lifetime;
}

void Track::end_life(Tick tick) {
    const auto later = std::ranges::upper_bound(keyframes_, tick, {}, &Keyframe::tick);
    if (later == keyframes_.begin() || keyframes_.size() == max_keyframes) return;
    keyframes_.insert(later, {.tick = tick, .gone = true});
}

void Track::note_absent(Tick tick, const Arrival& arrival) {
    if (keyframes_.empty() || faded_out_at_ || keyframes_.back().tick > tick) return;
    faded_out_at_ = (arrival.drawn ? std::max(tick, arrival.drawn->tick) : tick) + fade_length;
}

void Track::clear() {
    keyframes_.clear();
    has_begun_ = false;
    correction_ = {};
    fades_in_from_.reset();
    faded_out_at_.reset();
}

// From the first keyframe, which is not gone, and toward the second if there is one of the same life.
sight::Contact Track::estimate(TickMoment moment) const {
    const Keyframe& older = keyframes_.front();
    sight::Contact contact = older.contact;
    contact.pose.position = flown_on(older.contact, older.tick, moment);
    if (keyframes_.size() == 1 || !continues(older, keyframes_[1])) return contact;

    const Keyframe& newer = keyframes_[1];
    const Fixed blend = std::clamp(ticks_since(older.tick, moment) / (newer.tick - older.tick).count(), 0_fx, 1_fx);
    contact.pose.position = lerp(contact.pose.position, flown_on(newer.contact, newer.tick, moment), blend);
    contact.pose.orientation = nlerp(contact.pose.orientation, newer.contact.pose.orientation, blend);
    contact.velocity = lerp(contact.velocity, newer.contact.velocity, blend);
    return contact;
}

sight::Contact Track::corrected(TickMoment moment) const {
    sight::Contact contact = estimate(moment);
    if (correction_.length == Ticks::zero()) return contact;
    const Fixed elapsed = ticks_since(correction_.began.tick, moment) - correction_.began.fraction;
    const Fixed done = std::max(elapsed / correction_.length.count(), 0_fx);
    if (done >= 1_fx) return contact;

    // Half at a time, since the offset may be as long as the world.
    const Vec3 half_offset = correction_.offset * (1_fx - done) / 2;
    const Vec3 halfway = clamped(contact.pose.position + half_offset, sim::world_box);
    contact.pose.position = clamped(halfway + half_offset, sim::world_box);
    contact.pose.orientation = nlerp(correction_.orientation, contact.pose.orientation, done);
    return contact;
}

std::optional<sight::Contact> Track::contact_at(TickMoment moment) {
    while (keyframes_.size() > 1 && keyframes_[1].tick <= moment.tick) {
        if (!continues(keyframes_[0], keyframes_[1])) correction_ = {};
        keyframes_.erase(keyframes_.begin());
    }
    if (keyframes_.empty()) return std::nullopt;
    has_begun_ |= moment.tick >= keyframes_.front().tick;
    if (!has_begun_ || keyframes_.front().gone) return std::nullopt;

    Fixed ticks_from_invisible = Fixed::from_int(fade_length.count());
    if (faded_out_at_) ticks_from_invisible = std::min(ticks_from_invisible, -ticks_since(*faded_out_at_, moment));
    if (ticks_from_invisible <= 0_fx) {
        keyframes_.assign(1, {.tick = keyframes_.back().tick, .gone = true});
        return std::nullopt;
    }
    if (fades_in_from_) ticks_from_invisible = std::min(ticks_from_invisible, ticks_since(*fades_in_from_, moment));

    sight::Contact contact = corrected(moment);
    contact.presence = std::max(ticks_from_invisible / fade_length.count(), 0_fx);
    return contact;
}

}  // namespace farplane::session
