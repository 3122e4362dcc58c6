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

// Half of the time until the next update, if that is as far off as the last one was. In the full tier it must be quick,
// since a pilot aims there. But it never moves a ship faster than a cruise drive would.
Ticks correction_length(Vec3 offset, Ticks since_last_update, protocol::Tier tier) {
    constexpr Fixed most_per_tick = 25_fx;
    constexpr Ticks longest{60};
    const Ticks usual = std::min(since_last_update / 2, tier == protocol::Tier::full ? Ticks(8) : longest);
    const Ticks at_most_speed{(length(offset) / most_per_tick).floor() + 1};
    return std::clamp(std::max(usual, at_most_speed), protocol::snapshot_interval, longest);
}

// A client that draws nothing for a while keeps no more than this.
constexpr std::size_t max_keyframes = 24;

// Negative before `tick`. It is clamped to four seconds either way, which keeps the products with it from overflowing.
Fixed ticks_since(Tick tick, TickMoment moment) {
    constexpr int limit = 4 * sim::ticks_per_second - 1;
    return Fixed::from_int(std::clamp((moment.tick - tick).count(), -limit, limit)) + moment.fraction;
}

// A ship that was turning goes on for a while, but seldom as hard. This share of it was fitted to AI battles.
Vec3 bend_after(Vec3 old_velocity, Vec3 velocity, Ticks between) {
    constexpr Fixed share = 0.25_fx;
    constexpr Ticks shortest{16};  // or the rounding of the velocities would outweigh their change
    if (between < shortest || between > Ticks(sim::ticks_per_second)) return {};
    return (velocity - old_velocity) * (share * sim::ticks_per_second / between.count());
}

}  // namespace

Vec3 Track::flown_on(const Keyframe& keyframe, TickMoment moment) {
    const Fixed seconds = ticks_since(keyframe.tick, moment) / sim::ticks_per_second;
    const Vec3 straight = clamped(keyframe.contact.pose.position + keyframe.contact.velocity * seconds, sim::world_box);
    if (keyframe.bend == Vec3{}) return straight;
    const Fixed bent_for = std::clamp(seconds, 0_fx, 1_fx);
    return clamped(straight + keyframe.bend * (bent_for * bent_for), sim::world_box);
}

bool Track::continues(const Keyframe& before, const Keyframe& after) {
    const auto identity = [](const sight::Contact& c) { return std::tie(c.kind, c.type, c.team, c.life); };
    return !before.gone && !after.gone && identity(before.contact) == identity(after.contact);
}

void Track::add(const protocol::WireContact& contact, Tick tick, protocol::Tier tier, const Arrival& arrival) {
    if (keyframes_.empty() && contact.gone) return;
    Keyframe added{contact.gone ? sight::Contact{} : protocol::expand(contact), tick, tier, contact.gone};
    const bool same_life = !keyframes_.empty() && continues(keyframes_.back(), added);
    Ticks gap{};
    if (!keyframes_.empty()) {
        const Keyframe& newest = keyframes_.back();
        gap = tick - newest.tick;
        const Ticks finer_is_due = arrival.packet_interval * static_cast<int>(protocol::period_of(newest.tier));
        if (gap <= Ticks::zero() || (same_life && tier > newest.tier && gap <= finer_is_due)) return;
        if (same_life) added.bend = bend_after(newest.contact.velocity, added.contact.velocity, gap);
    }

    const bool was_flying_on =
        same_life && keyframes_.size() == 1 && arrival.drawn && arrival.drawn->tick >= keyframes_[0].tick;
    const Pose drawn = was_flying_on ? corrected(*arrival.drawn).pose : Pose{};
    if (keyframes_.size() == max_keyframes) keyframes_.erase(keyframes_.begin());
    keyframes_.push_back(added);
    if (was_flying_on) {
        if (arrival.drawn->tick >= tick) keyframes_.erase(keyframes_.begin());
        const Vec3 offset = drawn.position - estimate(*arrival.drawn).pose.position;
        correction_ = {offset, drawn.orientation, *arrival.drawn, correction_length(offset, gap, tier)};
    }
    if (!arrival.drawn) correction_ = {};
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
    contact.pose.position = flown_on(older, moment);
    if (keyframes_.size() == 1 || !continues(older, keyframes_[1])) return contact;

    const Keyframe& newer = keyframes_[1];
    const Fixed blend = std::clamp(ticks_since(older.tick, moment) / (newer.tick - older.tick).count(), 0_fx, 1_fx);
    contact.pose.position = lerp(contact.pose.position, flown_on(newer, moment), blend);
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
