#include "server/match/contact_history.hpp"

#include <algorithm>

namespace farplane {

void ContactHistory::record(Tick tick, std::span<const Contact> contacts) {
    const std::vector<WireContact>& before = frame(tick - Ticks(1));
    std::vector<WireContact>& now = frames_[tick.raw % frame_count];
    now.clear();
    tick_ = tick;
    ++serial_;

    auto old = before.begin();
    const auto mark_gone_below = [&](EntityId id) {
        for (; old != before.end() && old->id < id; ++old) {
            Tick& since = gone_since_[index_of(old->id)];
            if (!old->gone) since = tick;
            if (tick - since < linger) now.emplace_back(*old).gone = true;
        }
    };
    for (const Contact& contact : contacts) {
        mark_gone_below(contact.id);
        if (old != before.end() && old->id == contact.id) ++old;
        now.push_back(quantise(contact));
    }
    mark_gone_below(EntityId::none);
}

void ContactHistory::clear() {
    for (std::vector<WireContact>& contacts : frames_) contacts.clear();
}

ContactHistory::Delta ContactHistory::delta(Place place, Ticks age) {
    const WireContact& contact = newest()[place];
    std::vector<Cached>& of_this_age = cache_[static_cast<std::size_t>(age / snapshot_interval)];
    if (of_this_age.size() <= place) of_this_age.resize(newest().size());
    Cached& cached = of_this_age[place];

    if (cached.serial != serial_) {
        Baseline baseline;
        if (age != Ticks::zero()) {
            const std::vector<WireContact>& then = frame(tick_ - age);
            const auto found = std::ranges::lower_bound(then, contact.id, {}, &WireContact::id);
            if (found != then.end() && found->id == contact.id && !found->gone) baseline = {&*found, age};
        }
        cached.serial = serial_;
        cached.has_baseline = baseline.contact != nullptr;
        if (cached.has_baseline || age == Ticks::zero()) cached.coded = CodedDelta::of(contact, baseline);
    }
    if (cached.has_baseline || age == Ticks::zero()) return {&cached.coded, age};
    return contact.gone ? Delta{} : delta(place, Ticks::zero());
}

}  // namespace farplane
