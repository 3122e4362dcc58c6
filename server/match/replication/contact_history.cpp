#include "server/match/replication/contact_history.hpp"

#include <algorithm>

#include "shared/protocol/prefetch.hpp"

namespace farplane::match {

void ContactHistory::Frame::store(const protocol::WireContact& contact) {
    std::vector<protocol::WireContact>& list = ship_of(contact.id) ? ships : objects;
    list.resize(index_of(contact.id) - (ship_of(contact.id) ? 0 : sim::max_ships), {.gone = true});
    list.push_back(contact);
}

const protocol::WireContact* ContactHistory::Frame::find(EntityId id) const {
    const std::vector<protocol::WireContact>& list = ship_of(id) ? ships : objects;
    const std::size_t index = index_of(id) - (ship_of(id) ? 0 : sim::max_ships);
    return index < list.size() ? &list[index] : nullptr;
}

void ContactHistory::record(Tick tick, std::span<const sight::Contact> contacts) {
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
    for (const sight::Contact& contact : contacts) {
        mark_gone_below(contact.id);
        if (old != previous_.end() && old->id == contact.id) ++old;
        stored.store(newest_.emplace_back(protocol::quantise(contact)));
    }
    mark_gone_below(EntityId::none);

    for (const std::size_t index : coded_) cache_[index] = {};
    coded_.clear();
    words_.clear();
    cache_.resize(std::max(cache_.size(), cache_index(0, protocol::max_baseline_age + protocol::snapshot_interval)));
}

void ContactHistory::clear() {
    frames_ = {};
    newest_.clear();
}

void ContactHistory::prefetch_for(ContactIndex place, Ticks age) const {
    if (cache_[cache_index(place, age)].first_word != 0) return;
    if (const protocol::WireContact* baseline = frame(age).find(newest_[place].id)) protocol::prefetch(baseline);
}

ContactHistory::Coded ContactHistory::code(ContactIndex place, Ticks age) {
    coded_.push_back(cache_index(place, age));
    const protocol::WireContact& contact = newest_[place];
    const protocol::WireContact* old = age == Ticks::zero() ? nullptr : frame(age).find(contact.id);
    const bool has_baseline = old != nullptr && !old->gone;
    const auto first_word = static_cast<std::uint32_t>(words_.size() + 1);
    if (contact.gone && age != Ticks::zero() && !has_baseline) return {first_word};

    const protocol::CodedDelta coded =
        protocol::code_delta(contact, has_baseline ? protocol::Baseline{old, age} : protocol::Baseline{}, words_);
    return {first_word, static_cast<std::uint16_t>(coded.bit_count), has_baseline};
}

}  // namespace farplane::match
