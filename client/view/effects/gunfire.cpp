#include "client/view/effects/gunfire.hpp"

#include "client/view/colours.hpp"
#include "client/view/effects/explosion.hpp"
#include "shared/sim/flight.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

constexpr Fixed visible_range = 9000_fx;
constexpr Fixed detail_range = 2200_fx;
constexpr int spindle_widths = 220;  // Farther away than so many of its widths, a bolt is a plain line.
constexpr auto muzzle_flash = 70ms;
constexpr auto heavy_reload = 300ms;
constexpr int most_own_shots_in_a_frame = 8;

WeaponId weapon_of(const Content& content, const Contact& shooter) {
    if (shooter.kind != ContactKind::ship) return static_cast<WeaponId>(shooter.type);
    return gun_of(content[static_cast<ClassId>(shooter.type)], shooter.flags.second_gun);
}

Bolt bolt_of(const Content& content, const Contact& shooter, const Weapon& gun, unsigned number) {
    if (shooter.kind == ContactKind::ship) {
        return bolt_from(shooter.pose, content[static_cast<ClassId>(shooter.type)], gun, number);
    }
    const Vec3 aim = forward_of(shooter.pose.orientation);
    return {shooter.pose.position + aim * content.fittings.turret.radius, aim * gun.speed};
}

// Pointed at both ends, and widest near the head.
Polygon spindle(Vec3 tail, Vec3 head, Vec3 half_width, Ramp ramp, int shade) {
    const Vec3 widest = lerp(tail, head, 0.8_fx);
    return {
        {tail, widest + half_width, head, widest - half_width}, 4, ramp, {shade / 3, shade, shade, shade}, Blend::add};
}

// The share of a move that stays inside the world.
Fixed share_in_world(Vec3 from, Vec3 move) {
    const auto along = [](Fixed start, Fixed step) {
        return step == 0_fx ? 1_fx : progress(step > 0_fx ? world_limit - start : world_limit + start, 0_fx, abs(step));
    };
    return std::min({along(from.x, move.x), along(from.y, move.y), along(from.z, move.z)});
}

}  // namespace

void Gunfire::update(const Sight& sight, SeenTracks& tracks, Vec3 eye, Moment now, std::vector<Cue>& cues) {
    fire_own(sight, now, cues);
    for (const Contact& contact : sight.contacts) {
        const bool has_guns = contact.kind == ContactKind::ship || contact.kind == ContactKind::turret;
        const bool is_own = sight.own && contact.id == entity_of(sight.own->id);
        if (has_guns && contact.flags.firing && !is_own && within(contact.pose.position, eye, visible_range)) {
            fire_bursts(*sight.rules, tracks[contact.id], now, cues);
        }
    }
    for (const Tracer& tracer : tracers_) {
        if (tracer.on_terrain && tracer.ends > updated_ && tracer.ends <= now) {
            cues.push_back({Sound::impact, tracer.head(now)});
        }
    }
    std::erase_if(tracers_,
                  [now](const Tracer& tracer) { return now >= tracer.ends + (tracer.on_terrain ? impact_time : 0ms); });
    updated_ = now;
}

void Gunfire::fire_own(const Sight& sight, Moment now, std::vector<Cue>& cues) {
    const Contact* const own = sight.own ? find_contact(sight, entity_of(sight.own->id)) : nullptr;
    if (!own) {
        own_before_.reset();
        return;
    }
    // A corrected prediction may set the count back, which is no shot.
    const std::uint8_t count = sight.own->flight.shots_fired;
    const int fresh = static_cast<std::uint8_t>(count - own_shots_);
    if (own_before_ && own_before_->life == sight.own->condition.life && fresh <= most_own_shots_in_a_frame) {
        for (int shot = 1; shot <= fresh; ++shot) {
            fire(*sight.rules, *own, static_cast<std::uint8_t>(own_shots_ + shot), now, cues);
        }
    }
    own_before_ = sight.own->condition;
    own_shots_ = count;
}

void Gunfire::fire_bursts(const Rules& rules, Track& track, Moment now, std::vector<Cue>& cues) {
    const Ticks reload = std::max(Ticks(1), (*rules.content)[weapon_of(*rules.content, track.contact)].reload);
    if (track.next_shot <= std::max(updated_, now - 250ms)) track.next_shot = now;
    for (; track.next_shot <= now; track.next_shot += std::chrono::duration_cast<Moment>(reload)) {
        Contact then = track.contact;
        then.pose.position -= then.velocity * seconds(now - track.next_shot);
        fire(rules, then, ++track.shots, track.next_shot, cues);
    }
}

void Gunfire::fire(const Rules& rules, const Contact& shooter, unsigned number, Moment when, std::vector<Cue>& cues) {
    const WeaponId weapon = weapon_of(*rules.content, shooter);
    const Weapon& gun = (*rules.content)[weapon];
    Bolt bolt = bolt_of(*rules.content, shooter, gun, number);
    bolt.position = clamped(bolt.position, world_box);

    const Vec3 direction = unit(bolt.velocity);
    Fixed reach = gun.range * share_in_world(bolt.position, direction * gun.range);
    const std::optional<Hit> hit = rules.terrain.trace(bolt.position, bolt.position + direction * reach);
    if (hit) reach = reach * hit->fraction;

    const Ramp team_colour = shooter.team == Team::red ? Ramp::red : Ramp::cyan;
    tracers_.push_back({.start = bolt,
                        .direction = direction,
                        .shooter_velocity = shooter.velocity,
                        .fired = when,
                        .ends = when + Moment(1s) * (reach / gun.speed).raw / Fixed::one_raw,
                        .on_terrain = hit.has_value(),
                        .shooter = shooter.id,
                        .weapon = weapon,
                        .ramp = shooter.team == Team::none ? gun.ramp : team_colour});
    cues.push_back({gun.reload >= heavy_reload ? Sound::heavy_shot : Sound::light_shot, bolt.position});
}

std::optional<Vec3> Gunfire::absorb(const Contact& victim, Moment now) {
    Tracer* nearest = nullptr;
    std::uint64_t least = squared_raw(350_fx);
    for (Tracer& tracer : tracers_) {
        const std::uint64_t apart = length_squared_raw(tracer.head(now) - victim.pose.position);
        if (apart < least && tracer.shooter != victim.id && tracer.ends > now) {
            nearest = &tracer;
            least = apart;
        }
    }
    if (!nearest) return std::nullopt;
    nearest->ends = now;
    nearest->on_terrain = false;
    return -nearest->direction;
}

void Gunfire::show(ViewStage& stage, Moment now) const {
    for (const Tracer& tracer : tracers_) {
        if (now < tracer.ends) {
            show_flight(stage, tracer, now);
        } else if (tracer.on_terrain) {
            show_impact(stage, tracer.head(now), -tracer.direction, tracer.ramp, tracer.ends, now);
        }
    }
}

void Gunfire::show_flight(ViewStage& stage, const Tracer& tracer, Moment now) {
    Scene& scene = stage.scene();
    const Weapon& gun = stage.content()[tracer.weapon];
    const Fixed age = seconds(now - tracer.fired);
    const Vec3 head = tracer.head(now);
    const Vec3 tail = head - tracer.direction * std::min(gun.bolt_length, gun.speed * age);
    const Fixed width = gun.bolt_width;
    const Fixed range = distance(head, scene.camera.position);
    if (range < width * spindle_widths) {
        const Vec3 across = unit(cross_raw(tracer.direction, scene.camera.position - head)) * width;
        scene.polygons.push_back(spindle(tail, head, across, tracer.ramp, 10));
        scene.polygons.push_back(spindle(lerp(tail, head, 0.25_fx), head, across * 0.4_fx, Ramp::grey, 13));
    } else {
        scene.lines.push_back({tail, head, tracer.ramp, 7, brightest_shade, width * 0.8_fx, Blend::add});
    }
    if (range > detail_range) return;

    // Close to the eye, a glow would hide the target.
    const Fixed halo = progress(range, width * 30, width * 120);
    scene.glows.push_back({head, width * 2, tracer.ramp, halo, stage.speck() * 1.3_fx});
    scene.lighting.points.push_back({lerp(tail, head, 0.5_fx), 0.8_fx, 45_fx + width * 6});
    if (now - tracer.fired < muzzle_flash) {
        const Vec3 muzzle = tracer.start.position + tracer.shooter_velocity * age;
        const Fixed left = progress(age, seconds(muzzle_flash), 0_fx) *
                           progress(distance(muzzle, scene.camera.position), 30_fx, 90_fx);
        scene.glows.push_back(
            {.position = muzzle, .radius = 2_fx + width * 0.8_fx, .ramp = tracer.ramp, .brightness = left * 1.5_fx});
    }
}

}  // namespace farplane
