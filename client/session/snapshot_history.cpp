#include "client/session/snapshot_history.hpp"

#include <algorithm>
#include <utility>

#include "client/session/interpolation.hpp"
#include "shared/protocol/prefetch.hpp"
#include "shared/sim/contact_kind.hpp"

namespace farplane::session {
namespace {

// An entity that is no longer sent fades out. The fade starts late enough that one lost distant update does not show,
// and ends before the last sample is overwritten.
constexpr Ticks fade_length{14};
constexpr Ticks faded_out = protocol::max_baseline_age - protocol::snapshot_interval;
static_assert(faded_out - fade_length >=
              2 * protocol::snapshot_interval * static_cast<int>(protocol::period_of(protocol::Tier::distant)) -
                  protocol::snapshot_interval);

constexpr std::size_t max_stationary = 256;

// Whether two samples are of one life of one entity.
bool continues(const protocol::WireContact& before, const protocol::WireContact& after) {
    return !before.gone && !after.gone && before.identity == after.identity;
}

}  // namespace

inline SnapshotHistory::FoundSample SnapshotHistory::follow(Link link, EntityId id) const {
    if (link.frame == no_frame) return {};
    const Frame& frame = frames_[link.frame];
    if (link.index >= frame.samples.size() || frame.samples[link.index].contact.id != id) return {};
    return {&frame.samples[link.index], link, frame.tick, frame.serial};
}

inline SnapshotHistory::FoundSample SnapshotHistory::newest(EntityId id) const {
    return follow(newest_[index_of(id)], id);
}

inline SnapshotHistory::FoundSample SnapshotHistory::before(const FoundSample& later) const {
    const FoundSample earlier = follow(later.sample->previous, later.sample->contact.id);
    return earlier.serial < later.serial ? earlier : FoundSample{};
}

inline SnapshotHistory::FoundSample SnapshotHistory::at_or_before(EntityId id, Tick tick) const {
    FoundSample found = newest(id);
    while (found.sample != nullptr && found.tick > tick) found = before(found);
    return found;
}

// The same walk as at_or_before's, without the copies: it runs for every update of every snapshot.
const protocol::WireContact* SnapshotHistory::baseline(EntityId id, Tick tick) const {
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

// On a good link, a tier's baselines are in the frame from one period of that tier ago. Within a frame the full-rate
// tier comes first, the reduced one in the middle, and the distant one last.
void SnapshotHistory::prefetch_baselines() const {
    const auto samples_of = [&](std::size_t age) {
        const std::size_t next_frame = newest_frame_ + 1U;
        return std::span(frames_[(next_frame + frame_count - age) % frame_count].samples);
    };
    constexpr std::size_t usual_full_count = 36;
    constexpr std::size_t usual_distant_count = 22;
    protocol::prefetch(std::span(frames_));
    protocol::prefetch(std::span(newest_).first(ships_end_));
    protocol::prefetch(std::span(newest_).first(objects_end_).subspan(sim::max_ships));
    for (std::size_t age = 1; age <= 2; ++age) {
        protocol::prefetch(samples_of(age).first(std::min(usual_full_count, samples_of(age).size())));
    }
    const auto reduced = samples_of(protocol::period_of(protocol::Tier::reduced));
    protocol::prefetch(reduced.subspan(reduced.size() / 3, reduced.size() / 2));
    const auto distant = samples_of(protocol::period_of(protocol::Tier::distant));
    protocol::prefetch(distant.last(std::min(usual_distant_count, distant.size())));
    protocol::prefetch(std::span(stationary_));
}

void SnapshotHistory::add(Tick tick, std::span<const protocol::Update> updates) {
    newest_frame_ = static_cast<std::uint16_t>((newest_frame_ + 1U) % frame_count);
    Frame& frame = frames_[newest_frame_];
    frame.tick = tick;
    frame.serial = ++serial_;

    // Spare capacity is given back. Otherwise every frame would grow to the size of the largest snapshot ever.
    constexpr std::size_t most_spare = 24;
    if (frame.samples.capacity() > updates.size() + most_spare) frame.samples = std::vector<Sample>();
    frame.samples.clear();
    frame.samples.reserve(updates.size());

    for (const protocol::Update& update : updates) {
        const EntityId id = update.contact.id;
        const Link link{static_cast<std::uint16_t>(newest_frame_ & frame_mask),
                        static_cast<std::uint16_t>(frame.samples.size() & index_mask)};
        Sample& sample = frame.samples.emplace_back();
        sample.contact = update.contact;
        sample.previous = std::exchange(newest_[index_of(id)], link);
        sample.tier = update.tier;
        std::size_t& end = ship_of(id) ? ships_end_ : objects_end_;
        end = std::max(end, index_of(id) + 1);
        if (!sim::traits_of(protocol::kind_of(update.contact)).flies) record_stationary(id);
    }
}

void SnapshotHistory::record_stationary(EntityId id) {
    const auto known = std::ranges::find(stationary_, id, &StationaryEntity::id);
    if (known != stationary_.end()) {
        known->serial = serial_;
        return;
    }
    std::erase_if(stationary_, [&](const StationaryEntity& entity) { return serial_ - entity.serial > frame_count; });
    if (stationary_.size() < max_stationary) stationary_.push_back({id, serial_});
}

void SnapshotHistory::end_lifetime(EntityId id, Tick tick) {
    const FoundSample last = at_or_before(id, tick);
    if (last.sample == nullptr) return;
    const Ticks lifetime = std::clamp(tick - last.tick, {}, faded_out);
    frames_[last.link.frame].samples[last.link.index].lifetime = static_cast<std::uint8_t>(lifetime.count());
}

void SnapshotHistory::clear() {
    for (Frame& frame : frames_) frame.samples.clear();
    stationary_.clear();
    newest_.fill({});
}

void SnapshotHistory::list_all(std::vector<EntityId>& ids) const {
    for (std::size_t id = 0; id < sim::max_entities; ++id) {
        if (newest_[id].frame != no_frame) ids.push_back(static_cast<EntityId>(id));
    }
}

void SnapshotHistory::list_surroundings(std::vector<EntityId>& ids) const {
    for (const Sample& sample : frames_[newest_frame_].samples) {
        if (sample.tier != protocol::Tier::full) break;
        ids.push_back(sample.contact.id);
    }
    for (const StationaryEntity& entity : stationary_) {
        if (serial_ - entity.serial > frame_count) continue;
        ids.push_back(entity.id);
        const Link link = newest_[index_of(entity.id)];
        if (link.frame != no_frame && link.index < frames_[link.frame].samples.size())
            protocol::prefetch(&frames_[link.frame].samples[link.index]);
    }
}

// A blend toward a sample starts no earlier than `lookahead` before its tick, when it is sure to have arrived. So an
// entity whose updates are far apart does not jump when one comes.
std::optional<sight::Contact> SnapshotHistory::contact_at(EntityId id, TickMoment moment, Ticks lookahead) const {
    // Walks back to the newest sample whose blend has started.
    FoundSample newer = newest(id);
    FoundSample older;
    Tick blend_start;
    bool blends = false;
    for (; newer.sample != nullptr; newer = older) {
        older = before(newer);
        blends = older.sample != nullptr && continues(older.sample->contact, newer.sample->contact);
        blend_start = blends ? std::max(older.tick, newer.tick - lookahead) : newer.tick;
        if (moment.tick >= blend_start) break;
    }
    if (newer.sample == nullptr || newer.sample->contact.gone) return std::nullopt;

    const FoundSample& current = moment.tick < newer.tick ? older : newer;
    const bool has_died = ticks_since(current.tick, moment) >= Fixed::from_int(current.sample->lifetime);
    const Fixed age = ticks_since(newer.tick, moment);
    const Fixed time_left = Fixed::from_int(faded_out.count()) - age;
    if (has_died || time_left <= 0_fx) return std::nullopt;

    const Keyframe to{newer.sample->contact, newer.tick};
    sight::Contact contact =
        blends ? interpolate({older.sample->contact, older.tick}, to, blend_start, moment) : extrapolate(to, moment);

    const bool is_fading_in = !blends && newer.sample->tier == protocol::Tier::distant;
    const Fixed ticks_from_invisible = is_fading_in ? std::min(age, time_left) : time_left;
    contact.presence = std::clamp(ticks_from_invisible / fade_length.count(), 0_fx, 1_fx);
    return contact;
}

}  // namespace farplane::session
