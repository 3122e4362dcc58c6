#include "client/view/effects/entities.hpp"

#include "client/view/colours.hpp"
#include "client/view/effects/explosion.hpp"
#include "shared/math/random.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

// Beyond the first a ship has one engine and one wake, and beyond the second no shield or sparks.
constexpr Fixed close_range = 1500_fx;
constexpr Fixed middle_range = 4500_fx;

constexpr Fixed burning_hull = 0.35_fx;
constexpr auto arrival_time = 500ms;

struct WakeStyle {
    Vec3 source;  // in the entity's own space
    Ramp ramp{};
    Fixed brightness;
    Fixed width;
    Fixed spread;  // added to the width by the far end
};

// One entity at one moment.
class Portrait {
public:
    Portrait(ViewStage& stage, const Track& track, Moment now, Fixed room)
        : stage_(stage),
          scene_(stage.scene()),
          track_(track),
          contact_(track.contact),
          position_(contact_.pose.position),
          radius_(radius_of(stage.content(), contact_.kind, contact_.type)),
          room_(room),
          range_(distance(position_, scene_.camera.position) / room),
          now_(now) {}

    void show() const {
        constexpr Fixed longest_wake = 2000_fx;
        if (dot(position_ - scene_.camera.position, scene_.camera.basis.forward) < -longest_wake) return;
        if (contact_.kind != ContactKind::flare) body();
        switch (contact_.kind) {
        case ContactKind::ship: ship(); break;
        case ContactKind::missile: missile(); break;
        case ContactKind::flare: flare(); break;
        case ContactKind::pickup:
            lamp(static_cast<PickupKind>(contact_.type) == PickupKind::repair ? Ramp::green : Ramp::yellow, 0.25_fx);
            break;
        case ContactKind::turret: break;
        case ContactKind::generator: lamp(Ramp::cyan, 0.5_fx); break;
        case ContactKind::core: lamp(Ramp::fire, 0.7_fx); break;
        case ContactKind::beacon: lamp(team_ramp(contact_.team), 0.9_fx); break;
        }
        if (range_ < middle_range) damage();
    }

private:
    [[nodiscard]] Fixed pulse(std::chrono::milliseconds period) const {
        return wave(now_, period, part_of_turn(static_cast<int>(index_of(contact_.id)), 7));
    }
    [[nodiscard]] Fixed hurt() const { return progress(seconds(now_ - track_.hurt), seconds(impact_time), 0_fx); }

    [[nodiscard]] const Shape& shape() const { return *shape_of(stage_.content(), contact_.kind, contact_.type); }

    // A pickup that a wreck leaves waits for the fireball to clear.
    [[nodiscard]] Fixed solidity() const {
        if (contact_.kind != ContactKind::pickup) return contact_.presence;
        return contact_.presence * progress(seconds(now_ - track_.first_seen), 0.6_fx, 1.1_fx);
    }

    void body() const {
        const ContactKind kind = contact_.kind;
        const bool spins = kind == ContactKind::pickup || kind == ContactKind::beacon || kind == ContactKind::core;
        Pose pose = contact_.pose;
        if (spins) pose.orientation = Quat::about(y_axis, phase(now_, 5s)) * pose.orientation;
        scene_.objects.push_back({.model = &stage_.model(shape()),
                                  .transform = Matrix::placing(pose),
                                  .team_ramp = livery(contact_),
                                  .glow = kind == ContactKind::ship ? 0.85_fx : 0.72_fx,
                                  .extra_light = 0.08_fx + hurt() * hurt() * 0.3_fx,
                                  .opacity = solidity(),
                                  .faceted = true});
    }

    void lamp(Ramp ramp, Fixed brightness) const {
        const Fixed size = shape().close.bounds().radius;
        const Fixed beat = brightness * (1_fx + pulse(1400ms) / 5) * solidity();
        const Fixed outside = progress(range_ / size, 3_fx, 8_fx);
        scene_.glows.push_back(
            {position_, size * 1.5_fx, ramp, beat * outside, stage_.speck(), Glow::Shape::soft, size / 2});
        if (is_objective(contact_.kind)) scene_.lighting.points.push_back({position_, beat, radius_ * 2});
    }

    void ship() const {
        const ShipClass& ship_class = stage_.content()[static_cast<ClassId>(contact_.type)];
        const Fixed speed = dot(contact_.velocity, forward_of(contact_.pose.orientation));
        const Fixed thrust =
            progress(speed, 0_fx, ship_class.speed) + progress(speed, ship_class.speed, ship_class.boost_speed);
        const Ramp ramp = exhaust_of(livery(contact_));
        const Fixed wake_brightness = 0.3_fx + thrust * 0.2_fx;
        if (range_ < close_range) {
            for (const Engine& engine : ship_class.engines) {
                show_flame(stage_, contact_.pose, engine, ramp, thrust * (1_fx + pulse(90ms) / 12));
                wake({engine.position, ramp, wake_brightness, engine.radius * 0.6_fx, {}});
            }
        } else {
            const Vec3 tail = z_axis * -radius_;
            const Fixed brightness = (0.8_fx + thrust / 3) * contact_.presence;
            scene_.glows.push_back({to_world(tail / 2, contact_.pose), radius_ / 2, ramp, brightness, stage_.speck(),
                                    Glow::Shape::soft, radius_ / 2});
            wake({tail, ramp, wake_brightness, 4_fx, {}});
        }
        if (contact_.flags.invulnerable && range_ < middle_range) arrival(ramp);
    }

    void wake(const WakeStyle& style) const {
        const std::size_t stride = range_ < close_range ? 1 : range_ < middle_range ? 2 : wake_points / 2;
        const Fixed newest_age = Fixed::ratio((now_ % wake_interval).count(), Moment(wake_interval).count());
        const auto age_of = [newest_age](std::size_t point) {
            return progress(newest_age + Fixed::from_int(static_cast<int>(point)), 0_fx,
                            Fixed::from_int(wake_points - 1));
        };

        // It thins out near the eye, where it would be a broad bar across the view.
        const auto shade_at = [&](Vec3 point, Fixed age) {
            constexpr Fixed clear_range = 300_fx;
            const Vec3 eye = scene_.camera.position;
            const Fixed clear =
                within(point, eye, clear_range) ? progress(distance(point, eye), 90_fx, clear_range) : 1_fx;
            return shade_for(style.brightness * (1_fx - age) * clear * contact_.presence * lerp(0.3_fx, 1_fx, room_));
        };
        Vec3 from = to_world(style.source, contact_.pose);
        int from_shade = shade_at(from, 0_fx);
        for (std::size_t point = stride - 1; point < track_.wake_length; point += stride) {
            const Vec3 to = to_world(style.source, track_.wake.at(point));
            const Fixed age = age_of(point);
            const int to_shade = shade_at(to, age);
            if (from_shade + to_shade > 1) {
                scene_.lines.push_back(
                    {from, to, style.ramp, from_shade, to_shade, style.width + style.spread * age, Blend::add});
            }
            from = to;
            from_shade = to_shade;
        }
    }

    // A ring that closes on a ship as it appears, and stays while it is protected.
    void arrival(Ramp ramp) const {
        const Fixed fresh = progress(seconds(now_ - track_.first_seen), seconds(arrival_time), 0_fx);
        const Fixed brightness = (0.3_fx + fresh) * progress(range_, radius_ * 3, radius_ * 8);
        if (brightness == 0_fx) return;
        scene_.glows.push_back(
            {position_, radius_ * (1.3_fx + fresh * fresh * 2), ramp, brightness, {}, Glow::Shape::ring});
    }

    void missile() const {
        const Ramp ramp = stage_.content()[static_cast<WeaponId>(contact_.type)].ramp;
        const Vec3 tail = z_axis * -12_fx;
        const Vec3 nozzle = to_world(tail, contact_.pose);
        scene_.glows.push_back({nozzle, 10_fx + pulse(110ms), ramp, 1.4_fx, stage_.speck() * 1.5_fx});
        scene_.lighting.points.push_back({nozzle, 0.8_fx, 80_fx});
        wake({tail, Ramp::steel, 0.5_fx, 2_fx, 5_fx});
    }

    void flare() const {
        scene_.glows.push_back({position_, 12_fx + pulse(130ms) * 2, Ramp::yellow, 1.4_fx, stage_.speck() * 1.5_fx});
        scene_.lighting.points.push_back({position_, 0.7_fx, 80_fx});
        wake({{}, Ramp::fire, 0.6_fx, 2_fx, 3_fx});
    }

    void damage() const {
        if (contact_.kind == ContactKind::core && contact_.flags.invulnerable) shield(0.16_fx, 0_fx);
        if (contact_.kind == ContactKind::ship && contact_.hull < burning_hull) embers();
        if (hurt() == 0_fx || within(position_, scene_.camera.position, radius_ * 2)) return;
        if (contact_.shield > 0_fx) {
            const Fixed strength = hurt() * room_ * progress(range_ / radius_, 0_fx, 7_fx);
            shield(strength / 14, strength);
        } else {
            show_impact(stage_, position_ + track_.hurt_from * (radius_ / 2), track_.hurt_from, Ramp::fire, track_.hurt,
                        now_);
        }
    }

    // A faceted bubble: faint all over, and bright where it was struck.
    void shield(Fixed all_over, Fixed struck) const {
        const MeshData& bubble = stage_.bubble();
        const Vec3 toward_eye = unit(scene_.camera.position - position_);
        for (const Face& face : bubble.faces) {
            Polygon facet{.ramp = Ramp::cyan, .blend = Blend::add};
            Vec3 normal;
            for (std::size_t i = 0; i < 3; ++i) {
                const Vec3 corner = bubble.vertices[face.corners.at(i)];
                facet.corners.at(i) = position_ + corner * (radius_ * 1.2_fx);
                normal += corner / 3;
            }
            const Fixed rim = 1_fx - abs(dot(normal, toward_eye));
            const Fixed near_hit = progress(dot(normal, track_.hurt_from), 0.2_fx, 1_fx);
            facet.shades.fill(shade_for(all_over * rim * 2 + struck * near_hit * near_hit * 0.6_fx));
            if (facet.shades[0] > 0) scene_.polygons.push_back(facet);
        }
    }

    // One for each point of the wake, drifting off it as it cools.
    void embers() const {
        const Fixed newest_age = seconds(now_ % wake_interval);
        for (std::size_t point = 0; point < track_.wake_length / 2; ++point) {
            const Fixed age = newest_age + seconds(wake_interval) * static_cast<int>(point);
            const Vec3 source = track_.wake.at(point).position;
            const Vec3 drift = Random(static_cast<std::uint32_t>(source.x.raw)).in_cube(30_fx) * age;
            const Fixed heat =
                progress(age, 0.6_fx, 0_fx) * progress(distance(source, scene_.camera.position), 110_fx, 300_fx);
            if (heat > 0_fx) scene_.glows.push_back({source + drift, 5_fx + age * 14, Ramp::fire, heat});
        }
    }

    ViewStage& stage_;
    Scene& scene_;
    const Track& track_;
    const Contact& contact_;
    Vec3 position_;
    Fixed radius_;
    Fixed room_;
    Fixed range_;  // as it seems: farther in a crowd
    Moment now_;
};

}  // namespace

void show_entity(ViewStage& stage, const Track& track, Moment now, Fixed room) {
    Portrait(stage, track, now, room).show();
}

void show_flame(ViewStage& stage, const Pose& pose, const Engine& engine, Ramp ramp, Fixed thrust) {
    Scene& scene = stage.scene();
    const Basis axes = basis_of(pose.orientation);
    const Vec3 nozzle = to_world(engine.position, pose);
    scene.glows.push_back({nozzle, engine.radius * (1.4_fx + thrust * 0.3_fx), ramp, 0.75_fx + thrust / 8,
                           stage.speck(), Glow::Shape::soft, engine.radius});

    const Vec3 tip = nozzle - axes.forward * (engine.radius * (2_fx + thrust * (3_fx + thrust * 2)));
    for (const Vec3 across : {axes.right, axes.up}) {
        const Vec3 half = across * (engine.radius * 0.8_fx);
        scene.polygons.push_back({{nozzle - half, nozzle + half, tip}, 3, ramp, {10, 10, 2}, Blend::add});
    }
}

}  // namespace farplane
