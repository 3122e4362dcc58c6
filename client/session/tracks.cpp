#include "client/session/tracks.hpp"

#include <algorithm>
#include <utility>

#include "shared/protocol/prefetch.hpp"
#include "shared/sim/flight.hpp"

namespace farplane {
namespace {

// An entity that is no longer sent outlasts one lost distant update, and has faded before it is forgotten.
constexpr Ticks fade_length{14};
constexpr Ticks faded_out = max_baseline_age - snapshot_interval;
static_assert(faded_out - fade_length >=
              2 * snapshot_interval * static_cast<int>(period_of(Tier::distant)) - snapshot_interval);

// In ticks. Far enough for any use here, and near enough not to overflow.
Fixed since(Tick tick, Moment moment) {
    return Fixed::from_int(std::clamp((moment.tick - tick).count(), -120, 120)) + moment.fraction;
}

Vec3 coasted(const WireContact& contact, Fixed ticks) {
    return clamped(position_of(contact) + velocity_of(contact) * (ticks / ticks_per_second), world_box);
}

bool continues(const WireContact& before, const WireContact& after) {
    return !before.gone && !after.gone && before.identity == after.identity;
}

}  // namespace

const WireContact* Tracks::baseline(EntityId id, Tick tick, Tier tier) {
    std::uint16_t& searched = last_searched_[index_of(tier)];
    if (ticks_[searched] != tick || frames_[searched].samples.empty()) {
        const auto found = std::ranges::find(ticks_, tick);
        if (found == ticks_.end()) return nullptr;
        searched = static_cast<std::uint16_t>(found - ticks_.begin());
    }
    const std::vector<Sample>& samples = frames_[searched].samples;
    std::uint16_t& cursor = frames_[searched].cursors[index_of(tier)];
    for (std::size_t left = samples.size(); left > 0; --left, ++cursor) {
        if (cursor >= samples.size()) cursor = 0;
        if (samples[cursor].contact.id == id) return &samples[cursor++].contact;
    }
    return nullptr;
}

// On a steady link, each tier's baselines are in the frame after the one that held them last time.
void Tracks::prefetch_for_next() const {
    for (std::size_t tier = 0; tier < all_tiers.size(); ++tier) {
        const auto& [samples, cursors] = frames_[(last_searched_[tier] + 1U) % frame_count];
        const std::size_t end = tier + 1 < all_tiers.size() ? cursors[tier + 1] : samples.size();
        if (cursors[tier] < end && end <= samples.size())
            prefetch(std::span(samples).first(end).subspan(cursors[tier]));
    }
    prefetch(std::span(frames_[(newest_frame_ + 1U) % frame_count].samples));
}

void Tracks::add(Tick tick, std::span<const Update> updates) {
    newest_frame_ = static_cast<std::uint16_t>((newest_frame_ + 1U) % frame_count);
    std::vector<Sample>& samples = frames_[newest_frame_].samples;
    for (const Sample& forgotten : samples) {
        Link& link = newest_[index_of(forgotten.contact.id)];
        if (link.frame == newest_frame_) link = {};
    }
    // So that a frame which was never filled cannot pass for this one.
    std::ranges::replace(ticks_, tick, tick - Ticks(1));
    ticks_[newest_frame_] = tick;
    for (const Tier tier : all_tiers) {
        const auto start = std::ranges::lower_bound(updates, tier, {}, &Update::tier) - updates.begin();
        frames_[newest_frame_].cursors[index_of(tier)] = static_cast<std::uint16_t>(start);
    }
    samples.clear();
    samples.reserve(updates.size());

    for (const Update& update : updates) {
        const std::size_t id = index_of(update.contact.id);
        const Link link{static_cast<std::uint16_t>(newest_frame_ & 63U),
                        static_cast<std::uint16_t>(samples.size() & 1023U)};
        samples.push_back(
            {.contact = update.contact, .previous = std::exchange(newest_[id], link), .tier = update.tier});
        if (kind_of(update.contact) >= ContactKind::pickup) note_fixture(update.contact.id);
    }
}

void Tracks::note_fixture(EntityId id) {
    const auto place = std::ranges::lower_bound(fixtures_, id);
    if (place == fixtures_.end() || *place != id) fixtures_.insert(place, id);
}

Tracks::Dated Tracks::follow(Link link) const {
    if (link.frame == no_frame || link.index >= frames_[link.frame].samples.size()) return {};
    return {&frames_[link.frame].samples[link.index], link, ticks_[link.frame]};
}

Tracks::Dated Tracks::newest(EntityId id) const { return follow(newest_[index_of(id)]); }

Tracks::Dated Tracks::before(const Dated& later) const {
    const Dated earlier = follow(later.sample->previous);
    const auto age_of = [&](Link link) { return (newest_frame_ + frame_count - link.frame) % frame_count; };
    const bool is_stale = earlier.sample == nullptr || age_of(earlier.link) <= age_of(later.link);
    return is_stale ? Dated{} : earlier;
}

void Tracks::bury(EntityId id, Tick tick) {
    Dated last = newest(id);
    while (last.sample != nullptr && last.tick > tick) last = before(last);
    if (last.sample == nullptr) return;
    frames_[last.link.frame].samples[last.link.index].lifetime =
        static_cast<std::uint8_t>(std::clamp(tick - last.tick, {}, faded_out).count() + 1);
}

void Tracks::clear() {
    for (Frame& frame : frames_) frame.samples.clear();
    fixtures_.clear();
    newest_.fill({});
}

void Tracks::list_all(std::vector<EntityId>& ids) const {
    for (std::size_t id = 0; id < max_entities; ++id) {
        if (newest_[id].frame != no_frame) ids.push_back(static_cast<EntityId>(id));
    }
}

void Tracks::list_surroundings(std::vector<EntityId>& ids) const {
    for (const Sample& sample : frames_[newest_frame_].samples) {
        if (ship_of(sample.contact.id)) ids.push_back(sample.contact.id);
    }
    ids.insert(ids.end(), fixtures_.begin(), fixtures_.end());
}

// Between two samples, the entity glides from where the older would have coasted to where the newer would have. If they
// are further apart than the lookahead, the glide starts only once the newer has come, and so ends past it: there is
// never a jump when an update arrives.
std::optional<Contact> Tracks::contact_at(EntityId id, Moment moment, Ticks lookahead) const {
    Dated newer = newest(id);
    Dated older;
    Tick start;
    for (; newer.sample != nullptr; newer = older) {
        older = before(newer);
        const bool glides = older.sample != nullptr && continues(older.sample->contact, newer.sample->contact);
        start = glides ? std::max(older.tick, newer.tick - lookahead) : newer.tick;
        if (moment.tick < start) continue;
        if (!glides) older = newer;
        break;
    }
    if (newer.sample == nullptr || newer.sample->contact.gone) return std::nullopt;

    const bool before_newer = moment.tick < newer.tick;
    const Dated& current = before_newer ? older : newer;
    const Fixed age = since(newer.tick, moment);
    const Fixed time_left = Fixed::from_int(faded_out.count()) - age;
    if (time_left <= 0_fx || since(current.tick, moment) >= Fixed::from_int(current.sample->lifetime))
        return std::nullopt;

    const WireContact& from = older.sample->contact;
    const WireContact& to = newer.sample->contact;
    Contact contact = expand(current.sample->contact);
    contact.pose.position = coasted(to, age);
    const bool appearing = older.sample == newer.sample && newer.sample->tier == Tier::distant;
    contact.presence = std::clamp((appearing ? std::min(age, time_left) : time_left) / fade_length.count(), 0_fx, 1_fx);
    if (older.sample == newer.sample) return contact;

    const Fixed along = std::clamp(since(start, moment) / (newer.tick - older.tick).count(), 0_fx, 1_fx);
    const Quat other = expand((before_newer ? to : from).orientation);
    contact.pose.position = lerp(coasted(from, since(older.tick, moment)), contact.pose.position, along);
    contact.pose.orientation = nlerp(contact.pose.orientation, other, before_newer ? along : 1_fx - along);
    contact.velocity = lerp(velocity_of(from), velocity_of(to), along);
    return contact;
}

}  // namespace farplane
