#include "server/match/contact_history.hpp"

namespace farplane {

void ContactHistory::Frame::store(const WireContact& contact) {
    std::vector<WireContact>& list = ship_of(contact.id) ? ships : objects;
    list.resize(index_of(contact.id) % max_ships, {.gone = true});
    list.push_back(contact);
}

const WireContact* ContactHistory::Frame::find(EntityId id) const {
    const std::vector<WireContact>& list = ship_of(id) ? ships : objects;
    const std::size_t index = index_of(id) % max_ships;
    return index < list.size() && !list[index].gone ? &list[index] : nullptr;
}

void ContactHistory::record(Tick tick, std::span<const Contact> contacts) {
    std::swap(previous_, newest_);
    newest_.clear();
    Frame& stored = frames_[++serial_ % frame_count];
    stored.ships.clear();
    stored.objects.clear();

    auto old = previous_.begin();
    const auto mark_gone_below = [&](EntityId id) {
        for (; old != previous_.end() && old->id < id; ++old) {
            Tick& since = gone_since_[index_of(old->id)];
            if (!old->gone) since = tick;
            if (tick - since < linger) newest_.emplace_back(*old).gone = true;
        }
    };
    for (const Contact& contact : contacts) {
        mark_gone_below(contact.id);
        if (old != previous_.end() && old->id == contact.id) ++old;
        stored.store(newest_.emplace_back(quantise(contact)));
    }
    mark_gone_below(EntityId::none);
}

void ContactHistory::clear() {
    frames_ = {};
    newest_.clear();
}

ContactHistory::Delta ContactHistory::delta(Place place, Ticks age) {
    const WireContact& contact = newest_[place];
    std::vector<Cached>& of_this_age = cache_[static_cast<std::size_t>(age / snapshot_interval)];
    if (of_this_age.size() <= place) of_this_age.resize(newest_.size());
    Cached& cached = of_this_age[place];

    if (cached.serial != serial_) {
        const Baseline baseline{age == Ticks::zero() ? nullptr : frame(age).find(contact.id), age};
        cached.serial = serial_;
        cached.has_baseline = baseline.contact != nullptr;
        if (cached.has_baseline || age == Ticks::zero()) cached.coded = CodedDelta::of(contact, baseline);
    }
    if (cached.has_baseline || age == Ticks::zero()) return {&cached.coded, age};
    return contact.gone ? Delta{} : delta(place, Ticks::zero());
}

}  // namespace farplane
