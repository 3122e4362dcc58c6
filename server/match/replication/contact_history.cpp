#include "server/match/replication/contact_history.hpp"

#include <algorithm>

#include "shared/protocol/prefetch.hpp"

namespace farplane {

void ContactHistory::Frame::store(const WireContact& contact) {
    std::vector<WireContact>& list = ship_of(contact.id) ? ships : objects;
    list.resize(index_of(contact.id) % max_ships, {.gone = true});
    list.push_back(contact);
}

const WireContact* ContactHistory::Frame::find(EntityId id) const {
    const std::vector<WireContact>& list = ship_of(id) ? ships : objects;
    const std::size_t index = index_of(id) % max_ships;
    return index < list.size() ? &list[index] : nullptr;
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

    for (const std::size_t index : coded_) cache_[index] = {};
    coded_.clear();
    words_.clear();
    cache_.resize(std::max(cache_.size(), cache_index(0, max_baseline_age + snapshot_interval)));
}

void ContactHistory::clear() {
    frames_ = {};
    newest_.clear();
}

void ContactHistory::prefetch_for(ContactIndex place, Ticks age) const {
    if (cache_[cache_index(place, age)].first_word != 0) return;
    if (const WireContact* baseline = frame(age).find(newest_[place].id)) prefetch(baseline);
}

ContactHistory::Coded ContactHistory::code(ContactIndex place, Ticks age) {
    coded_.push_back(cache_index(place, age));
    const WireContact& contact = newest_[place];
    const WireContact* old = age == Ticks::zero() ? nullptr : frame(age).find(contact.id);
    const bool has_baseline = old != nullptr && !old->gone;
    const auto first_word = static_cast<std::uint32_t>(words_.size() + 1);
    if (contact.gone && age != Ticks::zero() && !has_baseline) return {first_word};

    const CodedDelta coded = code_delta(contact, has_baseline ? Baseline{old, age} : Baseline{}, words_);
    return {first_word, static_cast<std::uint16_t>(coded.bit_count), has_baseline};
}

}  // namespace farplane
