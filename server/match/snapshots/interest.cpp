#include "server/match/snapshots/interest.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>
#include <utility>

#include "shared/protocol/prefetch.hpp"
#include "shared/sight/distance_histogram.hpp"

namespace farplane::match {
namespace {

using Found = NeighbourGrid::Found;

// Its bins are 3% of a squared distance wide.
using Histogram = sight::DistanceHistogram<5, 8>;

// A search is made this often, and whenever the watcher has jumped.
constexpr std::uint32_t turns_between_searches = 7;
constexpr std::int32_t jump_steps = 100;

constexpr Ticks attacker_memory{3 * sim::ticks_per_second};

// How many of the nearest are in each tier or a better one.
struct Quotas {
    int full = 0;
    int reduced = 0;
    int sparse = 0;
};

// From no detail to all of it, each step about a third dearer than the last.
constexpr std::array<Quotas, 8> ship_quota_steps{
    {{1, 3, 0}, {2, 6, 0}, {4, 10, 0}, {6, 16, 48}, {10, 24, 96}, {14, 36, 160}, {20, 48, 256}, {28, 56, 312}}};
constexpr std::array<Quotas, 3> object_quota_steps{{{0, 1, 8}, {1, 4, 24}, {2, 8, 32}}};

Quotas quotas_at(std::span<const Quotas> steps, double detail) {
    const double position = detail * static_cast<double>(steps.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(position), steps.size() - 2);
    const auto between = [&](int Quotas::* tier) {
        const double share = position - static_cast<double>(below);
        return steps[below].*tier + static_cast<int>(share * (steps[below + 1].*tier - steps[below].*tier));
    };
    return {between(&Quotas::full), between(&Quotas::reduced), between(&Quotas::sparse)};
}

int root_of(std::int32_t squared) { return static_cast<int>(std::sqrt(static_cast<double>(squared))); }

// For each quota, a squared radius that just more than so many of the living are within. Marks the ids within the last.
// The search begins a little beyond `last_radius`, where it ended before, and widens until it has found enough.
template <std::size_t Count>
std::array<std::int32_t, Count> mark_nearest(const NeighbourGrid& grid, CoarsePoint eye,
                                             const std::array<int, Count>& quotas, std::int32_t last_radius,
                                             SearchScratch& scratch) {
    constexpr int least_reach = 64;
    const auto is_alive = [](const Found& contact) { return contact.tag.alive(); };
    std::span<const Found> found;
    for (int reach = root_of(last_radius) * 9 / 8 + least_reach;; reach += reach / 2) {
        reach = std::min(reach, CoarsePoint::across_the_world);
        found = grid.gather(eye, reach, scratch.found);
        const bool has_all = found.size() == grid.size() || reach == CoarsePoint::across_the_world;
        if (has_all || std::ranges::count_if(found, is_alive) > quotas.back()) break;
    }

    Histogram histogram;
    for (const Found& contact : found) histogram.add(contact.squared_distance, contact.tag.alive() ? 1 : 0);
    const std::array<std::int32_t, Count> radii = histogram.radii_exceeding(quotas);
    for (const Found& contact : found) {
        const std::uint64_t is_within = contact.squared_distance < radii.back() ? 1 : 0;
        scratch.marks[index_of(contact.tag.id()) / 64] |= is_within << (index_of(contact.tag.id()) % 64);
    }
    return radii;
}

// Lists the marked ids in order, and clears the marks.
void take_marked(const ContactHistory::Frame& frame, SearchScratch& scratch, std::vector<EntityId>& ids) {
    ids.clear();
    const auto take = [&](std::size_t first_id, std::size_t count) {
        for (std::size_t word = first_id / 64; word * 64 < first_id + count; ++word) {
            for (std::uint64_t marks = std::exchange(scratch.marks[word], 0); marks != 0; marks &= marks - 1) {
                ids.push_back(static_cast<EntityId>(word * 64 + static_cast<std::size_t>(std::countr_zero(marks))));
            }
        }
    };
    take(0, frame.ships.size());
    take(sim::max_ships, frame.objects.size());
}

// Every id is written, and the end moves on only past those that pass: which do cannot be predicted. The storage has
// room for one more than there are, and may be where they are.
std::span<const EntityId> keep_if(std::span<const EntityId> ids, std::vector<EntityId>& storage, const auto& passes) {
    EntityId* end = storage.data();
    for (const EntityId id : ids) {
        *end = id;
        end += passes(id);
    }
    return {storage.data(), end};
}

// Ships are the first group, and other objects the second.
std::size_t group_of(EntityId id) { return index_of(id) < sim::max_ships ? 0 : 1; }

// A contact's turn comes in the same snapshot for every watcher.
bool has_its_turn(EntityId id, protocol::Tier tier, std::uint32_t turn) {
    return protocol::phase_of(tier, index_of(id)) == protocol::phase_of(tier, turn);
}

}  // namespace

void Interest::prefetch() const {
    protocol::prefetch(std::span(candidates_));
    protocol::prefetch(std::span(inner_candidates_));
    protocol::prefetch(std::span(sparse_members_));
}

void Interest::select(const SnapshotSource& source, const Watcher& watcher, double detail, SearchScratch& scratch,
                      Lists& lists) {
    const ContactLayout& layout = source.layout();
    const std::uint32_t turn = source.turn();
    const CoarsePoint eye = CoarsePoint::of(watcher.eye.position);
    const bool jumped = life_ != watcher.life || squared_distance(eye, eye_) > jump_steps * jump_steps;
    life_ = watcher.life;
    eye_ = eye;

    if (jumped || (turn + stagger_) % turns_between_searches == 0) {
        find_candidates(source, detail, scratch);
        std::erase(candidates_, watcher.self);
        find_inner_candidates(layout, scratch);
        find_aimed_at(layout, watcher, scratch);
    } else {
        add_newborn(layout, watcher.self);
    }
    if (jumped || protocol::phase_of(protocol::Tier::sparse, turn + stagger_) == 0) {
        find_sparse_members(source, detail, scratch);
        std::erase(sparse_members_, watcher.self);
    }
    last_selection_ = source.history().tick();

    fill_lists(source, scratch, lists);
    add_favourites(source, watcher, lists);
}

[[gnu::flatten]] void Interest::fill_lists(const SnapshotSource& source, SearchScratch& scratch, Lists& lists) const {
    const ContactLayout& layout = source.layout();
    const CoarsePoint eye = eye_;
    const std::array radii = radii_;
    const auto is_between = [&](EntityId id, std::int32_t Radii::* inner, std::int32_t Radii::* outer) {
        const std::int32_t distance = squared_distance(layout.point_of(id), eye);
        const Radii& own = radii[group_of(id)];
        return (inner == nullptr || distance >= own.*inner) & (outer == nullptr || distance < own.*outer);
    };
    const auto due_of = [&, turn = source.turn()](std::span<const EntityId> ids, protocol::Tier tier) {
        return keep_if(ids, scratch.passed, [&](EntityId id) { return has_its_turn(id, tier, turn); });
    };
    const auto fill = [&](protocol::Tier tier, std::span<const EntityId> ids, const auto& passes) {
        lists[index_of(tier)].assign(keep_if(ids, scratch.passed, passes));
    };

    using enum protocol::Tier;
    scratch.passed.resize(std::max({scratch.passed.size(), candidates_.size() + 1, sparse_members_.size() + 1}));
    fill(full, inner_candidates_, [&](EntityId id) { return is_between(id, nullptr, &Radii::full); });
    fill(reduced, due_of(candidates_, reduced),
         [&](EntityId id) { return is_between(id, &Radii::full, &Radii::reduced); });
    fill(sparse, due_of(sparse_members_, sparse),
         [&](EntityId id) { return is_between(id, &Radii::reduced, nullptr); });
}

// Those that could be in the full tier before the next search, if they and the watcher flew straight at each other.
void Interest::find_inner_candidates(const ContactLayout& layout, SearchScratch& scratch) {
    constexpr int steps_between_searches = 100;
    const auto widened = [](std::int32_t squared) {
        const std::int64_t radius = root_of(squared) + steps_between_searches;
        return saturate(radius * radius);
    };
    const std::array radii{widened(radii_[0].full), widened(radii_[1].full)};
    scratch.passed.resize(std::max(scratch.passed.size(), candidates_.size() + 1));
    const std::span<const EntityId> inner = keep_if(candidates_, scratch.passed, [&, eye = eye_](EntityId id) {
        return squared_distance(layout.point_of(id), eye) < radii[group_of(id)];
    });
    inner_candidates_.assign(inner.begin(), inner.end());
}

void Interest::find_candidates(const SnapshotSource& source, double detail, SearchScratch& scratch) {
    const auto search = [&](const NeighbourGrid& grid, Quotas quotas, Radii& radii) {
        // The margin is for those who will fly in before the next search.
        const int candidates = quotas.reduced + quotas.reduced / 4 + 2;
        const auto found =
            mark_nearest(grid, eye_, std::array{quotas.full, quotas.reduced, candidates}, radii.candidates, scratch);
        radii = {found[0], found[1], found[2], radii.sparse};
    };
    const Quotas ship_quotas = quotas_at(ship_quota_steps, detail);
    search(source.layout().ships(), ship_quotas, radii_[0]);
    search(source.layout().objects(), quotas_at(object_quota_steps, detail), radii_[1]);
    take_marked(source.history().newest(), scratch, candidates_);

    // All of a battle that the sparse tier would hold, or else a sphere with about three times the candidates in it.
    const bool is_small = std::cmp_less_equal(source.layout().ships().size(), ship_quotas.sparse);
    witness_radius_ = is_small ? Histogram::unlimited : saturate(std::int64_t{radii_[0].candidates} * 2);
}

// Ships are in this tier only where the distant one is too slow for them.
void Interest::find_sparse_members(const SnapshotSource& source, double detail, SearchScratch& scratch) {
    sparse_members_.clear();
    if (source.shedding() != protocol::Shedding::none) return;
    const auto search = [&](const NeighbourGrid& grid, Quotas quotas, Radii& radii) {
        radii.sparse = mark_nearest(grid, eye_, std::array{quotas.sparse}, radii.sparse, scratch).front();
    };
    if (source.distant().is_slow()) search(source.layout().ships(), quotas_at(ship_quota_steps, detail), radii_[0]);
    search(source.layout().objects(), quotas_at(object_quota_steps, detail), radii_[1]);
    take_marked(source.history().newest(), scratch, sparse_members_);
}

// The nearest few ships that are near the crosshair, and too far away for the full tier. Near the crosshair is within 7
// degrees and 4,000 units. In a crowd they are found much nearer than that, and the next search is kept as short.
void Interest::find_aimed_at(const ContactLayout& layout, const Watcher& watcher, SearchScratch& scratch) {
    constexpr std::int32_t inverse_sine_squared = 64;
    constexpr int longest_reach = 2000;
    constexpr int least_reach = 250;
    aimed_at_.fill(EntityId::none);
    if (radii_[0].full == Histogram::unlimited || watcher.self == EntityId::none) return;

    const int reach = aim_reach_ == 0 ? longest_reach : aim_reach_;
    const Vec3 forward = forward_of(watcher.eye.orientation);
    const auto ahead = [&](std::int16_t from, Fixed direction) {
        return static_cast<std::int16_t>(from + (direction * (reach / 2)).round());
    };
    const CoarsePoint middle{ahead(eye_.x, forward.x), ahead(eye_.y, forward.y), ahead(eye_.z, forward.z)};

    std::array<std::int32_t, std::tuple_size_v<decltype(aimed_at_)>> nearest{};
    nearest.fill(reach * reach);
    for (const Found& ship : layout.ships().gather(middle, reach / 2 + reach / 32, scratch.found)) {
        const CoarsePoint point = layout.point_of(ship.tag.id());
        const std::int32_t distance = squared_distance(point, eye_);
        const Fixed along =
            forward.x * (point.x - eye_.x) + forward.y * (point.y - eye_.y) + forward.z * (point.z - eye_.z);
        const int steps_along = std::max(along.floor(), 0);
        if (distance - distance / inverse_sine_squared >= steps_along * steps_along) continue;

        const auto farthest = std::ranges::max_element(nearest);
        if (distance < radii_[0].full || distance >= *farthest || !ship.tag.alive()) continue;
        *farthest = distance;
        aimed_at_[static_cast<std::size_t>(farthest - nearest.begin())] = ship.tag.id();
    }
    aim_reach_ = std::clamp(root_of(std::ranges::max(nearest)) * 3 / 2, least_reach, longest_reach);
}

void Interest::add_newborn(const ContactLayout& layout, EntityId self) {
    for (const ContactLayout::Birth& birth : layout.births() | std::views::reverse) {
        if (birth.tick <= last_selection_) return;
        const bool is_near = squared_distance(birth.point, eye_) < radii_[group_of(birth.id)].candidates;
        if (!is_near || birth.id == self) continue;
        for (std::vector<EntityId>* ids : {&candidates_, &inner_candidates_}) {
            const auto place = std::ranges::lower_bound(*ids, birth.id);
            if (place == ids->end() || *place != birth.id) ids->insert(place, birth.id);
        }
    }
}

// Some contacts matter however far away they are.
void Interest::add_favourites(const SnapshotSource& source, const Watcher& watcher, Lists& lists) {
    protocol::IdList& full = lists[index_of(protocol::Tier::full)];
    protocol::IdList& reduced = lists[index_of(protocol::Tier::reduced)];
    const auto favour = [&](EntityId id) {
        if (id != EntityId::none && id != watcher.self) full.insert(id);
    };
    for (const EntityId id : watcher.followed) favour(id);
    for (const EntityId id : aimed_at_) favour(id);
    for (Attacker& attacker : attackers_) {
        if (attacker.id != EntityId::none && source.history().tick() >= attacker.until) attacker = {};
        favour(attacker.id);
    }
    for (const EntityId id : source.layout().beacons()) {
        if (has_its_turn(id, protocol::Tier::reduced, source.turn())) reduced.insert(id);
    }
}

void Interest::note_attacker(EntityId attacker, Tick tick) {
    // Newest first, so the one to go is itself or the oldest.
    const auto known = std::ranges::find(attackers_.begin(), attackers_.end() - 1, attacker, &Attacker::id);
    std::rotate(attackers_.begin(), known, known + 1);
    attackers_.front() = {attacker, tick + attacker_memory};
}

}  // namespace farplane::match
