#include "client/view/effects/glitter.hpp"

#include "client/view/style.hpp"

namespace farplane::view {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

// How a point looks at the start of a sparkle. It goes back to normal over the sparkle's length.
struct SparkleStyle {
    milliseconds length;
    Fixed brightness;
    Fixed size;  // multiplies its radius
};

constexpr struct GlitterStyle {
    SparkleStyle hit{.length = 110ms, .brightness = 1.8_fx, .size = 1.5_fx};
    SparkleStyle shot{.length = 110ms, .brightness = 1.7_fx, .size = 1.35_fx};
    SparkleStyle glint{.length = 240ms, .brightness = 1.8_fx, .size = 1.35_fx};

    // Each point sparkles for only a small part of the time, or the thick of a battle would be one white patch.
    milliseconds fight_period = 900ms;
    milliseconds glint_period = 3700ms;
} glitter_style;

constexpr struct DistantDeathStyle {
    Fixed nearest = 4500_fx;
    std::size_t most = 32;
    milliseconds length = 900ms;
    Fixed radius = 50_fx;
    Interval min_pixels_scale_by_heat{0.6_fx, 2.4_fx};
    Fixed brightness = 2_fx;
} distant_death_style;

// The time since the start of a cycle that each entity runs at a phase of its own.
ViewTime time_in_cycle(const EntityInView& seen, milliseconds period) {
    const std::uint32_t phase = Random(index_of(seen.contact.id)).below(static_cast<std::uint32_t>(period.count()));
    return (seen.now + milliseconds(phase)) % period;
}

render::Glow sparkling(const EntityInView& seen, render::Glow point, const SparkleStyle& style, ViewTime age,
                       mesh::Ramp ramp) {
    constexpr Fixed recolours_above = 0.3_fx;
    const Fixed farness = 1_fx - std::min(seen.solidity, seen.nearness());
    const Fixed strength = (1_fx - Fixed::ratio(age.count(), ViewTime(style.length).count())) * farness;
    const Fixed growth = lerp(1_fx, style.size, strength);
    point.brightness = lerp(point.brightness, style.brightness * seen.contact.presence, strength);
    point.min_pixels = point.min_pixels * growth;
    if (strength > recolours_above) point.ramp = ramp;
    return point;
}

}  // namespace

render::Glow glittering(const EntityInView& seen, render::Glow point) {
    const GlitterStyle& style = glitter_style;
    const bool is_under_fire = seen.now - seen.entity.last_hit < style.fight_period;
    if (is_under_fire || seen.contact.flags.firing) {
        const ViewTime age = time_in_cycle(seen, style.fight_period);
        const SparkleStyle& sparkle = is_under_fire ? style.hit : style.shot;
        if (age >= sparkle.length) return point;
        return sparkling(seen, point, sparkle, age, is_under_fire ? mesh::Ramp::yellow : point.ramp);
    }
    if (seen.contact.velocity == Vec3{}) return point;
    const ViewTime age = time_in_cycle(seen, style.glint_period);
    return age < style.glint.length ? sparkling(seen, point, style.glint, age, mesh::Ramp::grey) : point;
}

void DistantDeaths::update(const ViewEntities& entities, Vec3 eye, ViewTime now) {
    const DistantDeathStyle& style = distant_death_style;
    std::erase_if(flashes_, [now](const Flash& flash) { return now - flash.begins >= distant_death_style.length; });
    for (const EntityId id : entities.vanished_ships()) {
        const sight::Contact& ship = entities[id].contact;
        const bool was_in_a_fight = ship.hull < 1_fx || ship.shield < 1_fx;
        if (!was_in_a_fight || within(ship.pose.position, eye, style.nearest)) continue;
        if (flashes_.size() < style.most) flashes_.push_back({ship.pose.position, now});
    }
}

void DistantDeaths::add_to(SceneBuilder& builder, ViewTime now) const {
    const DistantDeathStyle& style = distant_death_style;
    for (const Flash& flash : flashes_) {
        const Fixed heat = inverse_lerp(seconds(now - flash.begins), seconds(style.length), 0_fx);
        builder.scene().glows.push_back(
            {.position = flash.position,
             .radius = style.radius * heat,
             .ramp = mesh::Ramp::fire,
             .brightness = style.brightness * heat,
             .min_pixels = builder.min_glow_pixels() * style.min_pixels_scale_by_heat.at(heat)});
    }
}

}  // namespace farplane::view
