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

constexpr std::size_t max_fixtures = 256;

// In ticks. Far enough for any use here, and near enough not to overflow.
Fixed since(Tick tick, TickMoment moment) {
    return Fixed::from_int(std::clamp((moment.tick - tick).count(), -120, 120)) + moment.fraction;
}

Vec3 coasted(const WireContact& contact, Fixed ticks) {
    return clamped(position_of(contact) + velocity_of(contact) * (ticks / ticks_per_second), world_box);
}

bool continues(const WireContact& before, const WireContact& after) {
    return !before.gone && !after.gone && before.identity == after.identity;
}

}  // namespace

inline Tracks::Dated Tracks::follow(Link link, EntityId id) const {
    if (link.frame == no_frame) return {};
    const Frame& frame = frames_[link.frame];
    if (link.index >= frame.samples.size() || frame.samples[link.index].contact.id != id) return {};
    return {&frame.samples[link.index], link, frame.tick, frame.serial};
}

inline Tracks::Dated Tracks::newest(EntityId id) const { return follow(newest_[index_of(id)], id); }

inline Tracks::Dated Tracks::before(const Dated& later) const {
    const Dated earlier = follow(later.sample->previous, later.sample->contact.id);
    return earlier.serial < later.serial ? earlier : Dated{};
}

inline Tracks::Dated Tracks::at_or_before(EntityId id, Tick tick) const {
    Dated found = newest(id);
    while (found.sample != nullptr && found.tick > tick) found = before(found);
    return found;
}

// The same walk as at_or_before's, without the copies: it runs for every update of every snapshot.
const WireContact* Tracks::baseline(EntityId id, Tick tick) const {
    std::uint32_t later = serial_ + 1;
    for (Link link = newest_[index_of(id)]; link.frame != no_frame;) {
        const Frame& frame = frames_[link.frame];
        if (frame.serial >= later || link.index >= frame.samples.size()) break;
        const Sample& sample = frame.samples[link.index];
        if (sample.contact.id != id) break;
        if (frame.tick == tick) return &sample.contact;
        later = frame.serial;
        link = sample.previous;
    }
    return nullptr;
}

// On a good link the baselines are in the last few frames, but for the distant tier's, which end the frame a period
// ago.
void Tracks::prefetch_for_next() const {
    const auto samples_of = [&](std::size_t age) {
        return std::span(frames_[(newest_frame_ + 1 + frame_count - age) % frame_count].samples);
    };
    constexpr std::size_t usual_full_count = 36;
    constexpr std::size_t usual_distant_count = 22;
    prefetch(std::span(frames_));
    prefetch(std::span(newest_).first(ships_end_));
    prefetch(std::span(newest_).first(objects_end_).subspan(max_ships));
    for (std::size_t age = 1; age <= 2; ++age) {
        prefetch(samples_of(age).first(std::min(usual_full_count, samples_of(age).size())));
    }
    const auto reduced = samples_of(period_of(Tier::reduced));
    prefetch(reduced.subspan(reduced.size() / 3, reduced.size() / 2));
    const auto distant = samples_of(period_of(Tier::distant));
    prefetch(distant.last(std::min(usual_distant_count, distant.size())));
    prefetch(std::span(fixtures_));
}

void Tracks::add(Tick tick, std::span<const Update> updates) {
    newest_frame_ = static_cast<std::uint16_t>((newest_frame_ + 1U) % frame_count);
    Frame& frame = frames_[newest_frame_];
    frame.tick = tick;
    frame.serial = ++serial_;
    // Or each frame would come to hold as much as the largest snapshot that there ever was.
    constexpr std::size_t most_spare = 24;
    if (frame.samples.capacity() > updates.size() + most_spare) frame.samples = std::vector<Sample>();
    frame.samples.clear();
    frame.samples.reserve(updates.size());

    for (const Update& update : updates) {
        const EntityId id = update.contact.id;
        const Link link{static_cast<std::uint16_t>(newest_frame_ & 63U),
                        static_cast<std::uint16_t>(frame.samples.size() & 1023U)};
        Sample& sample = frame.samples.emplace_back();
        sample.contact = update.contact;
        sample.previous = std::exchange(newest_[index_of(id)], link);
        sample.tier = update.tier;
        std::size_t& end = ship_of(id) ? ships_end_ : objects_end_;
        end = std::max(end, index_of(id) + 1);
        if (kind_of(update.contact) >= ContactKind::pickup) note_fixture(id);
    }
}

void Tracks::note_fixture(EntityId id) {
    const auto known = std::ranges::find(fixtures_, id, &Fixture::id);
    if (known != fixtures_.end()) {
        known->serial = serial_;
        return;
    }
    std::erase_if(fixtures_, [&](const Fixture& fixture) { return serial_ - fixture.serial > frame_count; });
    if (fixtures_.size() < max_fixtures) fixtures_.push_back({id, serial_});
}

void Tracks::bury(EntityId id, Tick tick) {
    const Dated last = at_or_before(id, tick);
    if (last.sample == nullptr) return;
    frames_[last.link.frame].samples[last.link.index].lifetime =
        static_cast<std::uint8_t>(std::clamp(tick - last.tick, {}, faded_out).count());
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
        if (sample.tier != Tier::full) break;
        ids.push_back(sample.contact.id);
    }
    for (const Fixture& fixture : fixtures_) {
        if (serial_ - fixture.serial > frame_count) continue;
        ids.push_back(fixture.id);
        const Link link = newest_[index_of(fixture.id)];
        if (link.frame != no_frame && link.index < frames_[link.frame].samples.size())
            prefetch(&frames_[link.frame].samples[link.index]);
    }
}

// Between two samples, the entity glides from where the older would have coasted to where the newer would have. If they
// are further apart than the lookahead, the glide starts only once the newer has come, and so ends past it: there is
// never a jump when an update arrives.
std::optional<Contact> Tracks::contact_at(EntityId id, TickMoment moment, Ticks lookahead) const {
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
