#include "server/match/snapshots/distant_tier.hpp"

#include <algorithm>
#include <cmath>

namespace farplane::match {
namespace {

constexpr double usual_period = protocol::period_of(protocol::Tier::distant);

// Up to 1,024 ships, each has a turn in every period. Past that the tier's traffic grows only slowly, to half of a
// datagram among 10,000, and each ship waits longer. The longest wait is under the 3 s that a respawn takes, so a ship
// is not drawn in its old life once its new one has begun.
double slices_per_snapshot(std::size_t slices) {
    constexpr double most_at_usual_period = 1024.0 / protocol::ids_per_slice;
    constexpr double most_slices = double{sim::max_ships} / protocol::ids_per_slice;
    constexpr double rate_with_most = 3.6;
    const auto count = static_cast<double>(slices);
    if (count <= most_at_usual_period) return count / usual_period;
    const double share_of_excess = (count - most_at_usual_period) / (most_slices - most_at_usual_period);
    return std::lerp(most_at_usual_period / usual_period, rate_with_most, share_of_excess);
}

bool is_in_distant_tier(const protocol::WireContact& contact) {
    return !contact.gone && protocol::is_seen_from_afar(protocol::kind_of(contact));
}

void make_edition(SliceCarousel::Slice& slice, protocol::Tier tier, const ContactHistory& history) {
    protocol::Edition& edition = slice.editions[++slice.edition % slice.editions.size()];
    edition.tick = history.tick();
    edition.tier = tier;
    edition.contacts.clear();
    const std::size_t first_id = index_of(protocol::first_id_of(slice.id));
    for (std::size_t id = first_id; id < first_id + protocol::ids_per_slice; ++id) {
        const protocol::WireContact& contact = history.newest()[static_cast<EntityId>(id)];
        if (is_in_distant_tier(contact)) edition.contacts.push_back(coarsened(contact, tier));
    }
}

}  // namespace

void SliceCarousel::include(protocol::SliceId id) {
    if (std::ranges::find(slices_, id, &Slice::id) == slices_.end()) slices_.push_back({id});
}

void SliceCarousel::advance(double slices, protocol::Tier tier, const ContactHistory& history) {
    made_before_advance_ = made_;
    for (credit_ += slices; credit_ >= 1; --credit_) {
        next_ %= slices_.size();
        make_edition(slices_[next_++], tier, history);
        ++made_;
    }
}

const SliceCarousel::Slice* SliceCarousel::due_at(Cursor& cursor) const {
    // Whole laps are skipped, since their editions have been replaced.
    if (made_ - cursor > slices_.size()) cursor = made_ - ((made_ - cursor - 1) % slices_.size() + 1);
    for (; cursor != made_; ++cursor) {
        const std::size_t behind = made_ - cursor;
        const Slice& slice = slices_[behind <= next_ ? next_ - behind : next_ + slices_.size() - behind];
        if (slice.edition > 0) return &slice;
    }
    return nullptr;
}

void DistantTier::advance(const ContactHistory& history, double share) {
    const ContactHistory::Frame& frame = history.newest();
    while (ships_.size() * protocol::ids_per_slice < frame.ships.size()) {
        ships_.include(static_cast<protocol::SliceId>(ships_.size()));
    }
    for (const protocol::WireContact& object : frame.objects) {
        if (is_in_distant_tier(object)) objectives_.include(protocol::slice_of(object.id));
    }
    objectives_.advance(share * slices_per_snapshot(objectives_.size()), protocol::Tier::distant, history);

    const double rate = slices_per_snapshot(ships_.size());
    const auto waits_over = [&](double period) { return static_cast<double>(ships_.size()) > period * rate; };
    const bool is_remote = waits_over(protocol::period_of(protocol::Tier::remote));
    ships_.advance(share * rate, is_remote ? protocol::Tier::remote : protocol::Tier::distant, history);
    constexpr double longest_period = 1.2 * usual_period;
    is_slow_ = waits_over(longest_period);
}

}  // namespace farplane::match
