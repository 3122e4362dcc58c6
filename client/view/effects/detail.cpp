#include "client/view/effects/detail.hpp"

#include "shared/sight/distance_histogram.hpp"

namespace farplane::view {
namespace {

using namespace std::chrono_literals;

constexpr struct DetailBudgetStyle {
    // With more things in flight than this within the crowd range, every entity's effects are toned down.
    int flying_at_full_level = 24;
    Fixed crowd_range = 3000_fx;

    int trails = 80;
    int meshes = 300;
    int shooters = 36;

    std::chrono::milliseconds half_life = 400ms;
    std::chrono::milliseconds paused_frame = 16ms;  // what a frame counts as while only the camera moves
    Fixed cut_distance = 1000_fx;                   // the camera has cut if it moved this far in a frame
} detail_budget_style;

// Squared distances are counted in steps of two units, at which the world's diagonal fits.
constexpr int units_per_step = 2;
constexpr int squared_step_bits = 2 * (Fixed::fraction_bits + 1);
using RangeHistogram = sight::DistanceHistogram<3, 8>;

Fixed range_holding(const RangeHistogram& histogram, int count) {
    const auto [squared_steps] = histogram.radii_exceeding(std::array{count});
    const auto units = static_cast<int>(square_root(static_cast<std::uint64_t>(squared_steps))) * units_per_step;
    return Fixed::from_int(std::min(units, any_range.floor()));
}

Detail detail_around(const sight::Sight& sight, Vec3 eye) {
    const DetailBudgetStyle& style = detail_budget_style;
    RangeHistogram flying;
    RangeHistogram shooters;
    int crowd = 0;
    for (const sight::Contact& contact : sight.contacts) {
        const std::uint64_t squared = length_squared_raw(contact.pose.position - eye);
        const auto squared_steps = static_cast<std::int32_t>(squared >> squared_step_bits);
        if (contact.flags.firing) shooters.add(squared_steps, 1);
        if (!sim::traits_of(contact.kind).flies) continue;
        flying.add(squared_steps, 1);
        if (squared <= squared_raw(style.crowd_range)) ++crowd;
    }
    return {.level = sqrt(Fixed::ratio(style.flying_at_full_level, std::max(crowd, style.flying_at_full_level))),
            .mesh_range = range_holding(flying, style.meshes),
            .trail_range = range_holding(flying, style.trails),
            .gunfire_range = range_holding(shooters, style.shooters)};
}

}  // namespace

void DetailBudget::update(const sight::Sight& sight, Vec3 eye, ViewTime elapsed) {
    const DetailBudgetStyle& style = detail_budget_style;
    const bool has_cut = !eye_ || !within(eye, *eye_, style.cut_distance);
    if (elapsed == 0s && eye != eye_) elapsed = style.paused_frame;
    eye_ = eye;

    const Detail goal = detail_around(sight, eye);
    const Fixed share = has_cut ? 1_fx : damping(elapsed, style.half_life);
    detail_ = {.level = lerp(detail_.level, goal.level, share),
               .mesh_range = lerp(detail_.mesh_range, goal.mesh_range, share),
               .trail_range = lerp(detail_.trail_range, goal.trail_range, share),
               .gunfire_range = lerp(detail_.gunfire_range, goal.gunfire_range, share)};
}

}  // namespace farplane::view
