#include "client/session/tracks.hpp"

#include <algorithm>

#include "shared/sim/flight.hpp"

namespace farplane {
namespace {

constexpr Ticks distant_period = snapshot_interval * static_cast<int>(period_of(Tier::distant));

// An entity that is no longer sent outlasts one lost update, and then fades.
constexpr Ticks fade_start = 2 * distant_period + Ticks(8);
constexpr Ticks fade_length{20};

// In ticks. Far enough for any use here, and near enough not to overflow.
Fixed since(Tick tick, Moment moment) {
    return Fixed::from_int(std::clamp((moment.tick - tick).count(), -255, 255)) + moment.fraction;
}

Vec3 coasted(const WireContact& contact, Fixed ticks) {
    const Fixed seconds = std::clamp(ticks / ticks_per_second, -2_fx, 2_fx);
    return clamped(position_of(contact) + velocity_of(contact) * seconds, world_box);
}

bool continues(const WireContact& before, const WireContact& after) {
    return !before.gone && !after.gone && before.identity == after.identity;
}

}  // namespace

const Tracks::Track* Tracks::find(EntityId id) const {
    return id == EntityId::none || places_[index_of(id)] == no_place ? nullptr : &tracks_[places_[index_of(id)]];
}

Tracks::Track& Tracks::find_or_add(EntityId id) {
    std::uint16_t& place = places_[index_of(id)];
    if (place == no_place) {
        place = static_cast<std::uint16_t>(tracks_.size());
        tracks_.emplace_back();
        ids_.insert(std::ranges::lower_bound(ids_, id), id);
    }
    return tracks_[place];
}

const WireContact* Tracks::baseline(EntityId id, Tick tick) const {
    const Track* track = find(id);
    if (track == nullptr) return nullptr;
    const auto found = std::ranges::find(track->samples, tick, &Sample::tick);
    return found == track->samples.end() ? nullptr : &found->contact;
}

void Tracks::add(const Update& update, Tick tick, Tick drawn) {
    Track& track = find_or_add(update.contact.id);
    std::vector<Sample>& samples = track.samples;
    if (!samples.empty() && samples.back().tick == tick) return;
    if (samples.empty() || tick - samples.back().tick > fade_start + fade_length) {
        track.fades_in_from = update.tier == Tier::distant ? std::optional(tick) : std::nullopt;
        track.buried.reset();
    }

    // The server never goes back to an older baseline, and drawing needs the two samples before `drawn`.
    const Tick oldest_baseline = tick - (update.baseline_age == Ticks::zero() ? max_baseline_age : update.baseline_age);
    const auto is_spent = [&](std::size_t i) {
        return tick - samples[i].tick > max_baseline_age ||
               (samples[i].tick < oldest_baseline && i + 2 < samples.size() && samples[i + 2].tick <= drawn);
    };
    std::size_t spent = 0;
    while (spent < samples.size() && is_spent(spent)) ++spent;
    samples.erase(samples.begin(), samples.begin() + static_cast<std::ptrdiff_t>(spent));
    samples.push_back({tick, update.contact});
}

void Tracks::bury(EntityId id, Tick tick) {
    if (find(id) != nullptr) find_or_add(id).buried = tick;
}

void Tracks::sweep(Tick newest) {
    std::erase_if(ids_, [&](EntityId id) {
        const std::uint16_t place = places_[index_of(id)];
        if (newest - tracks_[place].samples.back().tick <= max_baseline_age) return false;
        std::swap(tracks_[place], tracks_.back());
        places_[index_of(tracks_[place].samples.back().contact.id)] = place;
        places_[index_of(id)] = no_place;
        tracks_.pop_back();
        return true;
    });
}

void Tracks::clear() {
    for (const EntityId id : ids_) places_[index_of(id)] = no_place;
    tracks_.clear();
    ids_.clear();
}

// Between two samples, the entity glides from where the older would have coasted to where the newer would have. If they
// are further apart than the lookahead, the glide starts only once the newer has come, and so ends past it: there is
// never a jump when an update arrives.
std::optional<Contact> Tracks::contact_at(EntityId id, Moment moment, Ticks lookahead) const {
    const Track* track = find(id);
    if (track == nullptr) return std::nullopt;
    const std::vector<Sample>& samples = track->samples;
    const auto glides = [&](std::size_t i) { return i > 0 && continues(samples[i - 1].contact, samples[i].contact); };
    const auto start_of = [&](std::size_t i) {
        return glides(i) ? std::max(samples[i - 1].tick, samples[i].tick - lookahead) : samples[i].tick;
    };
    std::size_t index = samples.size() - 1;
    while (index > 0 && moment.tick < start_of(index)) --index;

    const Sample& newer = samples[index];
    const Sample& older = samples[index - glides(index)];
    const Sample& current = moment.tick < newer.tick ? older : newer;
    const Fixed age = since(newer.tick, moment);
    const Fixed fading = (Fixed::from_int((fade_start + fade_length).count()) - age) / fade_length.count();
    const bool buried = track->buried && current.tick <= *track->buried && moment.tick > *track->buried;
    if (newer.contact.gone || moment.tick < start_of(index) || fading <= 0_fx || buried) return std::nullopt;

    Contact contact = expand(current.contact);
    contact.pose.position = coasted(newer.contact, age);
    if (&older != &newer) {
        const Fixed along = std::min(since(start_of(index), moment) / (newer.tick - older.tick).count(), 1_fx);
        const Quat other = expand((&current == &older ? newer : older).contact.orientation);
        contact.pose.position = lerp(coasted(older.contact, since(older.tick, moment)), contact.pose.position, along);
        contact.pose.orientation = nlerp(contact.pose.orientation, other, &current == &older ? along : 1_fx - along);
        contact.velocity = lerp(velocity_of(older.contact), velocity_of(newer.contact), along);
    }
    const Fixed appearing = track->fades_in_from ? since(*track->fades_in_from, moment) / fade_length.count() : 1_fx;
    contact.presence = std::clamp(std::min(appearing, fading), 0_fx, 1_fx);
    return contact;
}

}  // namespace farplane
