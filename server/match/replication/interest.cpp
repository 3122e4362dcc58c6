#include "server/match/replication/interest.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "shared/sight/distance_histogram.hpp"

namespace farplane::match {
namespace {

// Its bins are 3% of a squared distance wide.
using Histogram = sight::DistanceHistogram<5, 8>;

// Positions are in steps of 2 units, so that they fit 16 bits. Every distance here is squared, in those steps.
constexpr int step_shift = Fixed::fraction_bits + 1;
constexpr std::int32_t never = Histogram::unlimited;

// The radii are measured afresh this often, and whenever the watcher has jumped.
constexpr Fixed jump_distance = 200_fx;
constexpr std::uint32_t snapshots_between_measurements = 6;
constexpr std::uint32_t attacker_memory = 90;  // snapshots

// Near the crosshair is within 7 degrees and 4,000 units.
constexpr std::int32_t aim_inverse_sine_squared = 64;
constexpr std::int32_t aim_range_squared = 2000 * 2000;

using Point = std::array<std::int16_t, 3>;

Point in_steps(Vec3 v) {
    const auto steps = [](Fixed c) { return static_cast<std::int16_t>(c.raw >> step_shift); };
    return {steps(v.x), steps(v.y), steps(v.z)};
}

// Kept to 16 bits, so that products are of the kind that every SIMD unit has.
std::int16_t gap(std::int16_t a, std::int16_t b) { return static_cast<std::int16_t>(a - b); }
std::int32_t squared_gap(std::int16_t a, std::int16_t b) { return gap(a, b) * gap(a, b); }

void measure(const ContactLayout& layout, Point eye, std::span<std::int32_t> distances) {
    const std::int16_t* x = layout.coordinates[0].data();
    const std::int16_t* y = layout.coordinates[1].data();
    const std::int16_t* z = layout.coordinates[2].data();
    for (std::size_t i = 0; i < distances.size(); ++i) {
        distances[i] = squared_gap(x[i], eye[0]) + squared_gap(y[i], eye[1]) + squared_gap(z[i], eye[2]);
    }
}

// For each quota, a squared distance that just more than that many of the living are nearer than.
std::array<std::int32_t, 3> radii_holding(const Interest::Quotas& quotas, std::span<const std::int32_t> distances,
                                          std::span<const std::uint8_t> alive) {
    if (std::ssize(distances) <= quotas.front()) return {never, never, never};
    Histogram histogram;
    for (std::size_t i = 0; i < distances.size(); ++i) histogram.add(distances[i], alive[i]);
    return histogram.radii_exceeding(quotas);
}

// From no detail to all of it, each step about a third dearer than the last. Going down, contacts first move to slower
// tiers, where they can still be seen, and only then are the farthest left out.
constexpr std::array<Interest::Quotas, 8> ship_quota_steps{{{1, 3, 12},
                                                            {2, 6, 24},
                                                            {4, 10, 48},
                                                            {6, 16, 96},
                                                            {10, 24, 160},
                                                            {14, 36, 256},
                                                            {20, 48, 312},
                                                            Interest::full_ship_quotas}};
constexpr std::array<Interest::Quotas, 3> object_quota_steps{{{0, 1, 8}, {1, 4, 24}, Interest::full_object_quotas}};

Interest::Quotas quotas_at(std::span<const Interest::Quotas> steps, double detail) {
    const double position = detail * static_cast<double>(steps.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(position), steps.size() - 2);
    Interest::Quotas quotas{};
    for (std::size_t tier = 0; tier < quotas.size(); ++tier) {
        const double between =
            std::lerp(steps[below][tier], steps[below + 1][tier], position - static_cast<double>(below));
        quotas[tier] = static_cast<int>(std::lround(between));
    }
    return quotas;
}

// A contact's turn comes in the same snapshot for every watcher. So their baselines are of the same age, and one coded
// delta serves them all. The period is a power of two.
bool is_due(std::uint32_t snapshot_number, EntityId id, std::uint32_t period) {
    return ((snapshot_number + index_of(id)) & (period - 1)) == 0;
}

// Appends without a branch, since which contacts pass cannot be predicted. The storage has room for one more.
struct Appender {
    ContactIndex* begin;
    ContactIndex* end = begin;

    void append_if(std::size_t place, bool passes) {
        *end = static_cast<ContactIndex>(place);
        end += passes;
    }
    [[nodiscard]] std::span<const ContactIndex> places() const { return {begin, end}; }
};

// Few contacts pass, so a vectorised loop first makes a mask of those that do in each block of 32.
void append_nearer(Appender& list, std::span<const std::int32_t> distances, std::size_t begin, std::size_t end,
                   std::int32_t radius) {
    constexpr std::size_t block = 32;
    for (; begin + block <= end; begin += block) {
        std::uint32_t nearer = 0;
        static constexpr auto bit = [] {
            std::array<std::uint32_t, block> bits{};
            for (std::size_t i = 0; i < block; ++i) bits[i] = 1U << i;
            return bits;
        }();
#pragma GCC unroll 1
        for (std::size_t i = 0; i < block; ++i)
            nearer |= bit[i] & -static_cast<std::uint32_t>(distances[begin + i] < radius);
        for (; nearer != 0; nearer &= nearer - 1)
            list.append_if(begin + static_cast<std::size_t>(std::countr_zero(nearer)), true);
    }
    for (; begin < end; ++begin) list.append_if(begin, distances[begin] < radius);
}

}  // namespace

void ContactLayout::lay_out(Tick tick, std::span<const protocol::WireContact> contacts) {
    snapshot_number = tick.raw / protocol::snapshot_interval.count();
    for (std::vector<std::int16_t>& axis : coordinates) axis.resize(contacts.size());
    ids.resize(contacts.size());
    alive.resize(contacts.size());
    due_when_distant.clear();
    objectives.clear();
    beacons.clear();
    ship_count = 0;
    for (ContactIndex place = 0; const protocol::WireContact& contact : contacts) {
        const Point point = in_steps(protocol::position_of(contact));
        for (std::size_t axis = 0; axis < point.size(); ++axis) coordinates[axis][place] = point[axis];
        ids[place] = contact.id;
        places[index_of(contact.id)] = place;
        alive[place] = !contact.gone;
        ship_count += ship_of(contact.id).has_value();

        Life& life = lives[index_of(contact.id)];
        if (!contact.gone) {
            if (life.last_seen != tick - Ticks(1)) life.began = tick;
            life.last_seen = tick;
        }
        const bool is_new = life.began == tick || life.began == tick - Ticks(1);
        if (is_new || is_due(snapshot_number, contact.id, protocol::period_of(protocol::Tier::distant)))
            due_when_distant.push_back(place);
        const sim::ContactTraits& traits = sim::traits_of(protocol::kind_of(contact));
        if (traits.objective && traits.carriable) {
            beacons.push_back(place);
        } else if (traits.objective) {
            objectives.push_back(place);
        }
        ++place;
    }
}

void Interest::select(const ContactLayout& layout, const Watcher& watcher, std::uint32_t reduced_period,
                      Selection& selection) {
    const std::size_t count = layout.ids.size();
    const std::size_t ships = layout.ship_count;
    selection.distances.resize(count);
    for (std::vector<ContactIndex>& places : selection.storage) places.resize(count + 1);
    const std::span<std::int32_t> distances = selection.distances;

    const bool jumped = measured_life_ != watcher.life || !within(eye_, watcher.eye.position, jump_distance);
    eye_ = watcher.eye.position;
    measure(layout, in_steps(eye_), distances);
    if (jumped || (layout.snapshot_number + stagger_) % snapshots_between_measurements == 0) {
        measured_life_ = watcher.life;
        ship_radii_ = radii_holding(quotas_at(ship_quota_steps, detail_), distances.first(ships), layout.alive);
        object_radii_ = radii_holding(quotas_at(object_quota_steps, detail_), distances.subspan(ships),
                                      std::span(layout.alive).subspan(ships));
        find_aimed_at(layout, watcher, selection);
    }
    favour(layout, watcher, distances);

    // The full tier's list holds the reduced tier's contacts too, until they are told apart.
    Appender near{selection.storage[0].data()};
    append_nearer(near, distances, 0, ships, ship_radii_[1]);
    append_nearer(near, distances, ships, count, object_radii_[1]);
    const auto radii_for = [&](ContactIndex place) -> const Radii& {
        return place < ships ? ship_radii_ : object_radii_;
    };

    Appender full{near.begin};
    Appender reduced{selection.storage[1].data()};
    for (const ContactIndex place : near.places()) {
        const bool is_full = distances[place] < radii_for(place)[0];
        full.append_if(place, is_full);
        reduced.append_if(place, !is_full & is_due(layout.snapshot_number, layout.ids[place], reduced_period));
    }
    Appender distant{selection.storage[2].data()};
    for (const ContactIndex place : layout.due_when_distant) {
        const auto distance = distances[place];
        const auto [full_radius, reduced_radius, distant_radius] = radii_for(place);
        distant.append_if(place, (distance >= reduced_radius) & (distance < distant_radius));
    }
    selection.tiers = {full.places(), reduced.places(), distant.places()};
}

void Interest::find_aimed_at(const ContactLayout& layout, const Watcher& watcher, Selection& selection) {
    aimed_at_.fill(EntityId::none);
    if (ship_radii_[0] == never || watcher.self == EntityId::none) return;

    const std::span<const std::int32_t> distances = std::span(selection.distances).first(layout.ship_count);
    constexpr int aim_bits = 14;
    const Point eye = in_steps(watcher.eye.position);
    const Vec3 forward = forward_of(watcher.eye.orientation);
    const auto coarse = [](Fixed c) { return static_cast<std::int16_t>(c.raw >> (Fixed::fraction_bits - aim_bits)); };
    const Point aim{coarse(forward.x), coarse(forward.y), coarse(forward.z)};

    // Negative inside the cone. The loop has no branch, and is vectorised.
    std::vector<std::int32_t>& outside = selection.outside_aim;
    outside.resize(distances.size());
    const std::int16_t* x = layout.coordinates[0].data();
    const std::int16_t* y = layout.coordinates[1].data();
    const std::int16_t* z = layout.coordinates[2].data();
    for (std::size_t i = 0; i < distances.size(); ++i) {
        const std::int32_t scaled =
            gap(x[i], eye[0]) * aim[0] + gap(y[i], eye[1]) * aim[1] + gap(z[i], eye[2]) * aim[2];
        const auto along = static_cast<std::int16_t>(std::max(scaled >> aim_bits, 0));
        outside[i] = distances[i] - distances[i] / aim_inverse_sine_squared - along * along;
    }
    Appender inside{selection.storage[0].data()};
    append_nearer(inside, outside, 0, outside.size(), 0);

    std::array<std::int32_t, std::tuple_size_v<decltype(aimed_at_)>> nearest{};
    nearest.fill(aim_range_squared);
    for (const ContactIndex place : inside.places()) {
        const auto farthest = std::ranges::max_element(nearest);
        if (distances[place] < ship_radii_[0] || distances[place] >= *farthest || layout.alive[place] == 0) continue;
        *farthest = distances[place];
        aimed_at_[static_cast<std::size_t>(farthest - nearest.begin())] = layout.ids[place];
    }
}

// Some contacts matter however far away they are. This pretends that each is near enough for the tier that it should
// have, and that the watcher's own ship is too far for any.
void Interest::favour(const ContactLayout& layout, const Watcher& watcher, std::span<std::int32_t> distances) {
    for (const ContactIndex place : layout.objectives)
        distances[place] = std::min(distances[place], object_radii_[2] - 1);
    for (const ContactIndex place : layout.beacons) distances[place] = std::min(distances[place], object_radii_[1] - 1);

    const auto set = [&](EntityId id, std::int32_t distance) {
        const ContactIndex place = layout.places[index_of(id)];
        if (place < layout.ids.size() && layout.ids[place] == id) distances[place] = distance;
    };
    for (const EntityId id : watcher.followed) set(id, 0);
    for (const EntityId id : aimed_at_) set(id, 0);
    for (Attacker& attacker : attackers_) {
        if (attacker.until - layout.snapshot_number > attacker_memory) attacker = {};
        set(attacker.id, 0);
    }
    set(watcher.self, never);
}

void Interest::note_attacker(EntityId attacker, Tick tick) {
    // Newest first, so the one to go is itself or the oldest.
    const auto known = std::ranges::find(attackers_.begin(), attackers_.end() - 1, attacker, &Attacker::id);
    std::rotate(attackers_.begin(), known, known + 1);
    attackers_.front() = {attacker, tick.raw / protocol::snapshot_interval.count() + attacker_memory - 1};
}

bool Interest::sees(EntityId id, Vec3 position) const {
    const auto distance = length_squared_raw(position - eye_) >> (2 * step_shift);
    return distance < static_cast<std::uint64_t>((ship_of(id) ? ship_radii_ : object_radii_).back());
}

}  // namespace farplane::match
