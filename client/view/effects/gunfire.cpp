#include "client/view/effects/gunfire.hpp"

#include "client/view/colours.hpp"
#include "client/view/effects/impact.hpp"
#include "client/view/effects/shooter.hpp"
#include "client/view/style.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane::view {
namespace {

using namespace std::chrono_literals;

// Near the camera a bolt is a kite with a white core, and farther away it is a line. Its weapon gives its length and
// its width, and a field named for widths is a multiple of that width.
constexpr struct BoltStyle {
    Fixed visible_range = 9000_fx;
    Fixed near_miss = 120_fx;  // a shooter whose line of fire passes this close is aiming at the pilot
    Fixed kite_range_widths = 220_fx;
    Fixed widest_at = 0.8_fx;  // of the way from the tail to the head
    int shade = 10;
    Fraction tail_shade{1, 3};
    Fixed core_from = 0.25_fx;
    Fixed core_widths = 0.4_fx;
    int core_shade = 13;
    Fixed line_widths = 0.8_fx;
    int line_tail_shade = 7;

    Fixed detail_range = 2200_fx;  // beyond it there is no glow, light or muzzle flash
    Fixed glow_widths = 2_fx;
    Fade glow_by_widths_away{.none = 30_fx, .full = 120_fx};  // close to the camera, it would hide the target
    Fixed glow_min_pixels_scale = 1.3_fx;
    Fixed light = 0.8_fx;
    Fixed lit_reach = 250_fx;  // from farther outside the view, neither its light nor its muzzle's flash shows
    Linear light_half_distance_by_width{.base = 45_fx, .gain = 6_fx};

    Fixed stopped_within = 350_fx;  // of a contact that has just lost health
} bolt_style;

constexpr struct MuzzleFlashStyle {
    std::chrono::milliseconds duration = 70ms;
    Linear radius_by_bolt_width{.base = 2_fx, .gain = 0.8_fx};
    Fixed brightness = 1.5_fx;
    Fade brightness_by_distance{.none = 30_fx, .full = 90_fx};
} muzzle_flash_style;

// The count of own shots wraps, so a correction that sets it back looks like a leap forward.
constexpr int most_own_shots_in_a_frame = 8;

// After a frame longer than this, the shots that others fired during it are skipped.
constexpr auto longest_catch_up = 250ms;

// Pointed at both ends, and widest near the head.
render::Polygon kite(Vec3 tail, Vec3 head, Vec3 half_width, mesh::Ramp ramp, int shade) {
    const Vec3 widest = lerp(tail, head, bolt_style.widest_at);
    return {.corners = {tail, widest + half_width, head, widest - half_width},
            .corner_count = 4,
            .ramp = ramp,
            .shades = {bolt_style.tail_shade.of(shade), shade, shade, shade},
            .blend = render::Blend::add};
}

void add_muzzle_flash(render::Scene& scene, Vec3 muzzle, Fixed bolt_width, mesh::Ramp ramp, Fixed age) {
    const MuzzleFlashStyle& style = muzzle_flash_style;
    const Fixed left = inverse_lerp(age, seconds(style.duration), 0_fx);
    const Fixed visibility = style.brightness_by_distance.at(distance(muzzle, scene.camera.position));
    scene.glows.push_back({.position = muzzle,
                           .radius = style.radius_by_bolt_width.at(bolt_width),
                           .ramp = ramp,
                           .brightness = left * visibility * style.brightness});
}

// A pilot is always shown the fire of their target, of their attacker, and of whoever is aiming at them. A turret's
// beam shows across the world.
bool shows_fire(const sight::Sight& sight, const sight::Contact& shooter, const Sphere& shown) {
    const Vec3 position = shooter.pose.position;
    const sim::Content& content = *sight.rules->content;
    const bool is_turret = shooter.kind == sim::ContactKind::turret;
    if (is_turret && content[weapon_of(content, shooter)].kind == sim::WeaponKind::beam) return true;
    if (!within(position, shown.centre, bolt_style.visible_range)) return false;
    if (within(position, shown.centre, shown.radius)) return true;
    if (!sight.own) return false;
    if (shooter.id == sight.own->input.target || shooter.id == sight.own->status.attacker) return true;

    if (are_allies(shooter.team, sight.own->status.team)) return false;
    if (!within(position, sight.own->pose.position, content[weapon_of(content, shooter)].range)) return false;
    const Vec3 own = to_local(sight.own->pose.position, shooter.pose);
    return own.z > 0_fx && within({own.x, own.y, {}}, {}, bolt_style.near_miss);
}

}  // namespace

void Gunfire::update(const sight::Sight& sight, ViewEntities& entities, const Sphere& shown, ViewTime now,
                     std::vector<SoundEvent>& sounds) {
    fire_own(sight, now, sounds);
    for (const sight::Contact& contact : sight.contacts) {
        const bool is_firing = sim::traits_of(contact.kind).has_guns && contact.flags.firing;
        const bool is_own = sight.own && contact.id == entity_of(sight.own->id);
        if (is_firing && !is_own && shows_fire(sight, contact, shown)) {
            fire_due_shots(sight, entities[contact.id], now, sounds);
        }
    }
    beams_.update(sight, now);
    for (const Tracer& tracer : tracers_) {
        if (tracer.hits_terrain && tracer.ends > updated_ && tracer.ends <= now) {
            sounds.push_back({audio::Sound::impact, tracer.head(now)});
        }
    }
    std::erase_if(tracers_, [now](const Tracer& tracer) {
        return now >= tracer.ends + (tracer.hits_terrain ? impact_time : 0ms);
    });
    updated_ = now;
}

void Gunfire::fire_own(const sight::Sight& sight, ViewTime now, std::vector<SoundEvent>& sounds) {
    const sight::Contact* const own = sight.own ? sight::find_contact(sight, entity_of(sight.own->id)) : nullptr;
    if (!own) {
        own_life_.reset();
        return;
    }
    const std::uint8_t count = sight.own->flight.shots_fired;
    const int new_shots = static_cast<std::uint8_t>(count - own_shots_);
    if (own_life_ == sight.own->status.life && new_shots <= most_own_shots_in_a_frame) {
        for (int shot = 1; shot <= new_shots; ++shot) {
            fire(sight, *own, static_cast<std::uint8_t>(own_shots_ + shot), now, sounds);
        }
    }
    own_life_ = sight.own->status.life;
    own_shots_ = count;
}

void Gunfire::fire_due_shots(const sight::Sight& sight, ViewEntity& entity, ViewTime now,
                             std::vector<SoundEvent>& sounds) {
    const sim::Content& content = *sight.rules->content;
    const Ticks reload = std::max(Ticks(1), content[weapon_of(content, entity.contact)].reload);
    const bool is_new_burst = entity.next_shot <= std::max(updated_, now - longest_catch_up);
    if (is_new_burst) entity.next_shot = now;
    for (; entity.next_shot <= now; entity.next_shot += std::chrono::duration_cast<ViewTime>(reload)) {
        sight::Contact then = entity.contact;
        then.pose.position -= then.velocity * seconds(now - entity.next_shot);
        fire(sight, then, ++entity.shots, entity.next_shot, sounds);
    }
}

void Gunfire::fire(const sight::Sight& sight, const sight::Contact& shooter, unsigned number, ViewTime when,
                   std::vector<SoundEvent>& sounds) {
    const sim::Content& content = *sight.rules->content;
    const sim::Weapon& gun = content[weapon_of(content, shooter)];
    const sim::Bolt shot = bolt_of(content, shooter, number);
    sounds.push_back({sound_of(gun), shot.position});
    if (gun.kind == sim::WeaponKind::beam) {
        beams_.fire(sight, shooter, number, when);
        return;
    }
    for (unsigned pellet = 0; pellet < gun.pellets; ++pellet) {
        Tracer tracer = trace(sight, shooter, sim::pellet_of(shot, gun, number, pellet), when);
        tracer.shines = pellet == 0;
        tracers_.push_back(tracer);
    }
}

Gunfire::Tracer Gunfire::trace(const sight::Sight& sight, const sight::Contact& shooter, const sim::Bolt& bolt,
                               ViewTime when) {
    const WeaponId weapon = weapon_of(*sight.rules->content, shooter);
    const sim::Weapon& gun = (*sight.rules->content)[weapon];
    const Vec3 path = sim::path_of(bolt, gun);
    const std::optional<Fixed> hit = first_wall(sight, bolt.position, path);
    const Fixed reach = length(path) * hit.value_or(1_fx);
    const ViewTime flight_time = ViewTime(1s) * (reach / gun.speed).raw / Fixed::one_raw;
    return {.start = bolt,
            .direction = unit(bolt.velocity),
            .shooter_velocity = shooter.velocity,
            .fired = when,
            .ends = when + flight_time,
            .hits_terrain = hit.has_value(),
            .shooter = shooter.id,
            .weapon = weapon,
            .ramp = ramp_of(gun, shooter.team)};
}

std::optional<Vec3> Gunfire::stop_nearest_bolt(const sight::Contact& victim, ViewTime now) {
    if (const std::optional<Vec3> source = beams_.direction_of_hit(victim.id)) return source;
    Tracer* nearest = nullptr;
    std::uint64_t least = squared_raw(bolt_style.stopped_within);
    for (Tracer& tracer : tracers_) {
        const std::uint64_t apart = length_squared_raw(tracer.head(now) - victim.pose.position);
        if (apart < least && tracer.shooter != victim.id && tracer.ends > now) {
            nearest = &tracer;
            least = apart;
        }
    }
    if (!nearest) return std::nullopt;
    nearest->ends = now;
    nearest->hits_terrain = false;
    return -nearest->direction;
}

void Gunfire::add_to(SceneBuilder& builder, ViewTime now) const {
    beams_.add_to(builder, now);
    for (const Tracer& tracer : tracers_) {
        if (now < tracer.ends) {
            add_tracer(builder, tracer, now);
        } else if (tracer.hits_terrain) {
            add_impact(builder, tracer.head(now), -tracer.direction, tracer.ramp, tracer.ends, now);
        }
    }
}

void Gunfire::add_tracer(SceneBuilder& builder, const Tracer& tracer, ViewTime now) {
    const BoltStyle& style = bolt_style;
    render::Scene& scene = builder.scene();
    const sim::Weapon& gun = builder.assets().content()[tracer.weapon];
    const Fixed age = seconds(now - tracer.fired);
    const Vec3 head = tracer.head(now);
    if (!builder.viewport().may_show({head, gun.bolt_length + style.lit_reach})) return;
    const Vec3 tail = head - tracer.direction * std::min(gun.bolt_length, gun.speed * age);
    const Fixed width = gun.bolt_width;
    const Fixed range = distance(head, scene.camera.position);
    if (range < width * style.kite_range_widths) {
        const Vec3 across = unit(cross_raw(tracer.direction, scene.camera.position - head)) * width;
        const Vec3 core_tail = lerp(tail, head, style.core_from);
        scene.polygons.push_back(kite(tail, head, across, tracer.ramp, style.shade));
        scene.polygons.push_back(kite(core_tail, head, across * style.core_widths, mesh::Ramp::grey, style.core_shade));
    } else {
        scene.lines.push_back({tail, head, tracer.ramp, style.line_tail_shade, render::brightest_shade,
                               width * style.line_widths, render::Blend::add});
    }
    if (range > style.detail_range) return;

    const Fade glow_by_range{width * style.glow_by_widths_away.none, width * style.glow_by_widths_away.full};
    scene.glows.push_back({.position = head,
                           .radius = width * style.glow_widths,
                           .ramp = tracer.ramp,
                           .brightness = glow_by_range.at(range),
                           .min_pixels = builder.min_glow_pixels() * style.glow_min_pixels_scale});
    if (!tracer.shines) return;

    const Vec3 middle = lerp(tail, head, 0.5_fx);
    scene.lighting.points.push_back({middle, style.light, style.light_half_distance_by_width.at(width)});
    if (now - tracer.fired < muzzle_flash_style.duration) {
        add_muzzle_flash(scene, tracer.start.position + tracer.shooter_velocity * age, width, tracer.ramp, age);
    }
}

}  // namespace farplane::view
