#include "client/view/hud/radar_zoom.hpp"

#include <algorithm>
#include <array>

#include "client/view/style.hpp"

namespace farplane::view {
namespace {

using namespace std::chrono_literals;

constexpr struct RadarZoomStyle {
    std::array<Fixed, 5> ranges{750_fx, 1500_fx, 3000_fx, 6000_fx, 12000_fx};
    Fixed range_with_no_foes = 6000_fx;

    // It holds this many foes, unless that takes more than a step beyond the range that holds the nearest.
    int foes_held = 5;
    std::size_t most_steps_past_nearest = 1;

    std::chrono::milliseconds review_interval = 250ms;
    std::chrono::milliseconds wait_to_close_in = 1500ms;
    Fixed glide_time = 0.5_fx;
} radar_zoom_style;

Fixed range_needed(const sight::Sight& sight) {
    const RadarZoomStyle& style = radar_zoom_style;
    const sight::OwnShip& own = *sight.own;
    std::array<int, radar_zoom_style.ranges.size()> foes_within{};
    bool has_foes = false;
    for (const sight::Contact& contact : sight.contacts) {
        const bool is_other_ship = contact.kind == sim::ContactKind::ship && contact.id != entity_of(own.id);
        if (!is_other_ship || are_allies(contact.team, own.status.team)) continue;
        has_foes = true;
        for (std::size_t step = 0; step < style.ranges.size(); ++step) {
            if (within(contact.pose.position, own.pose.position, style.ranges[step])) ++foes_within[step];
        }
    }
    if (!has_foes) return style.range_with_no_foes;

    const auto first_step_with = [&](int foes) {
        return static_cast<std::size_t>(std::ranges::lower_bound(foes_within, foes) - foes_within.begin());
    };
    const std::size_t step = std::min({first_step_with(style.foes_held),
                                       first_step_with(1) + style.most_steps_past_nearest, style.ranges.size() - 1});
    return style.ranges[step];
}

}  // namespace

void RadarZoom::update(const sight::Sight& sight, ViewTime now) {
    const RadarZoomStyle& style = radar_zoom_style;
    const ViewTime review = now - now % style.review_interval;
    if (reviewed_ == review) return;

    // After a gap, such as the wait to respawn, there is nothing to glide from.
    const bool is_fresh = !reviewed_ || review - *reviewed_ > style.wait_to_close_in;
    reviewed_ = review;
    const Fixed needed = range_needed(sight);
    if (needed >= chosen_) last_needed_ = review;
    const bool must_wait = needed < chosen_ && review - last_needed_ < style.wait_to_close_in;
    if (!is_fresh && (needed == chosen_ || must_wait)) return;

    from_ = is_fresh ? needed : range(review);
    chosen_ = needed;
    changed_ = last_needed_ = review;
}

Fixed RadarZoom::range(ViewTime now) const {
    return lerp(from_, chosen_, smoothstep(inverse_lerp(seconds(now - changed_), 0_fx, radar_zoom_style.glide_time)));
}

}  // namespace farplane::view
