#include "client/view/effects/entities.hpp"

#include "client/view/colours.hpp"
#include "client/view/contact_style.hpp"
#include "client/view/effects/engine_flame.hpp"
#include "client/view/effects/impact.hpp"
#include "client/view/style.hpp"
#include "shared/mesh/sweep.hpp"

// In these styles, a field "by radii" is of the camera's distance, counted in the entity's radii.

namespace farplane::view {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr struct EntityStyle {
    Fixed close_range = 1500_fx;     // beyond it a ship has one glow and one trail for all of its engines
    Fixed middle_range = 4500_fx;    // beyond it there are no shields, impacts or embers
    Fixed effect_radii = 5_fx;       // no flame, ring or halo reaches farther
    Fixed trail_sway = 200_fx;       // nor a trail farther than this beyond its end
    Fixed least_mesh_radii = 50_fx;  // however large the crowd, what is this near keeps its mesh
    Interval mesh_detail_by_level{0.06_fx, 1_fx};
    int pulse_offsets = 7;  // so that entities do not all flicker in step
    milliseconds spin_period = 5s;
    Fixed extra_light = 0.08_fx;
    Fixed hit_extra_light = 0.3_fx;
    Fixed hit_hidden_within_radii = 2_fx;
    Fade pickup_opacity_by_age{.none = 0.6_fx, .full = 1.1_fx};  // it waits for its wreck's fireball to clear
} entity_style;

// The pulsing glow of a pickup or an objective.
constexpr struct HaloStyle {
    Fixed pickup_brightness = 0.25_fx;
    Fixed generator_brightness = 0.5_fx;
    Fixed core_brightness = 0.7_fx;
    Fixed beacon_brightness = 0.9_fx;
    milliseconds pulse_period = 1400ms;
    Fraction pulse_depth{1, 5};
    Fade brightness_by_radii{.none = 3_fx, .full = 8_fx};
    Fixed radii = 1.5_fx;
    Fixed light_half_distance_radii = 2_fx;  // only an objective lights what is around it
} halo_style;

constexpr struct ExhaustStyle {
    milliseconds flicker_period = 90ms;
    Fraction flicker_depth{1, 12};
    Linear trail_brightness_by_thrust{.base = 0.3_fx, .gain = 0.2_fx};
    Fixed trail_width = 0.6_fx;  // in the engine's radii

    Interval distant_radii_by_detail{0.22_fx, 0.5_fx};  // in a crowd, glows would hide the ships
    Fixed distant_idle_brightness = 0.8_fx;
    Fraction distant_brightness_per_thrust{1, 3};
    Fixed distant_trail_width = 4_fx;
} exhaust_style;

// What is left of a ship, a missile or a flare beyond the range of meshes. It is dimmer and smaller than the glow that
// turns into it, so that a swarm keeps its colour.
constexpr struct PointStyle {
    Fixed brightness = 0.8_fx;
    Fixed min_pixels_scale = 0.65_fx;
} point_style;

constexpr struct TrailStyle {
    // Near the camera a trail would be a broad bar across the view.
    Fade brightness_by_distance{.none = 90_fx, .full = 300_fx};
    Interval brightness_by_detail{0.3_fx, 1_fx};

    // How many of its points one line spans, in the middle range and beyond it.
    std::size_t middle_stride = 2;
    std::size_t distant_stride = trail_points / 2;
} trail_style;

struct ExhaustTrail {
    Vec3 source;  // in the entity's own space
    mesh::Ramp ramp{};
    Fixed brightness;
    Linear width_by_age;  // the age is 1 at the far end
};

// A small flickering flame with a light and a trail. It is at the trail's source.
struct ProjectileStyle {
    Linear radius_by_pulse;
    milliseconds pulse_period;
    Fixed brightness = 1.4_fx;
    Fixed min_pixels_scale = 1.5_fx;
    Fixed light;
    Fixed light_half_distance = 80_fx;
    ExhaustTrail trail;
};

constexpr ProjectileStyle missile_style{.radius_by_pulse = {.base = 10_fx, .gain = 1_fx},
                                        .pulse_period = 110ms,
                                        .light = 0.8_fx,
                                        .trail = {.source = {0_fx, 0_fx, -12_fx},
                                                  .ramp = mesh::Ramp::steel,
                                                  .brightness = 0.5_fx,
                                                  .width_by_age = {.base = 2_fx, .gain = 5_fx}}};

constexpr ProjectileStyle flare_style{
    .radius_by_pulse = {.base = 12_fx, .gain = 2_fx},
    .pulse_period = 130ms,
    .light = 0.7_fx,
    .trail = {.ramp = mesh::Ramp::fire, .brightness = 0.6_fx, .width_by_age = {.base = 2_fx, .gain = 3_fx}}};

// A lamp that blinks once the mine is armed, and a faint ring at the distance at which it goes off.
constexpr struct MineStyle {
    milliseconds blink_period = 700ms;
    Fixed lamp_radii = 1.1_fx;
    Fixed unarmed_brightness = 0.25_fx;
    Linear armed_brightness_by_pulse{.base = 0.5_fx, .gain = 0.4_fx};
    Fixed min_pixels_scale = 1.5_fx;
    Linear ring_brightness_by_pulse{.base = 0.26_fx, .gain = 0.06_fx};
    Fade ring_by_trigger_radii{.none = 1.5_fx, .full = 3_fx};  // close to the camera, it would fill the view
} mine_style;

// A ring that closes on a ship as it spawns, and stays while it is protected.
constexpr struct SpawnRingStyle {
    Fade newness_by_age{.none = 0.5_fx, .full = 0_fx};
    Linear brightness_by_newness{.base = 0.3_fx, .gain = 1_fx};
    Linear radii_by_newness_squared{.base = 1.3_fx, .gain = 2_fx};
    Fade brightness_by_radii{.none = 3_fx, .full = 8_fx};
} spawn_ring_style;

// A faceted bubble, which is faint at its rim and bright where it was hit.
constexpr struct ShieldStyle {
    mesh::Ramp ramp = mesh::Ramp::cyan;
    Fixed radii = 1.2_fx;
    Fixed core_glow = 0.16_fx;  // steady, while the core's generators stand
    Fraction glow_per_hit{1, 14};
    Fixed rim_brightness = 2_fx;
    Fixed hit_brightness = 0.6_fx;
    Fade hit_by_cosine{.none = 0.2_fx, .full = 1_fx};  // of the angle from a facet to the hit
    Fade hit_by_radii{.none = 0_fx, .full = 7_fx};
} shield_style;

// Glows that drift off the trail of a ship whose hull is critical.
constexpr struct EmberStyle {
    Fixed drift_speed = 30_fx;
    Linear radius_by_age{.base = 5_fx, .gain = 14_fx};
    Fade brightness_by_age{.none = 0.6_fx, .full = 0_fx};
    Fade brightness_by_distance{.none = 110_fx, .full = 300_fx};
} ember_style;

// Adds one entity, as it is at one moment, to the scene.
class EntityDrawer {
public:
    EntityDrawer(SceneBuilder& builder, const ViewEntity& entity, ViewTime now, const Detail& detail)
        : builder_(builder),
          scene_(builder.scene()),
          content_(builder.assets().content()),
          entity_(entity),
          contact_(entity.contact),
          position_(contact_.pose.position),
          radius_(sim::radius_of(content_, contact_.kind, contact_.type)),
          detail_(detail.level),
          now_(now) {
        // Most of a crowd is out of view or a point, and needs no square root.
        in_view_ = sim::is_objective(contact_.kind) || builder.viewport().may_show({position_, reach()});
        const Fixed mesh_range = mesh_range_for(detail);
        if (!in_view_ || !within(position_, scene_.camera.position, mesh_range)) return;
        const Fixed range = distance(position_, scene_.camera.position);
        range_ = range / detail.level;
        solidity_ = fade_toward(mesh_range, range);
        trail_strength_ = fade_toward(detail.trail_range, range) * solidity_;
    }

    void add() const {
        if (!in_view_) return;
        add_mesh();
        switch (contact_.kind) {
        case sim::ContactKind::ship: add_ship_effects(); break;
        case sim::ContactKind::missile:
            add_projectile(missile_style, content_[static_cast<WeaponId>(contact_.type)].ramp);
            break;
        case sim::ContactKind::mine: add_mine_lights(); break;
        case sim::ContactKind::flare: add_projectile(flare_style, mesh::Ramp::yellow); break;
        case sim::ContactKind::pickup:
            add_halo(pickup_ramp(static_cast<sim::PickupKind>(contact_.type)), halo_style.pickup_brightness);
            break;
        case sim::ContactKind::turret: break;
        case sim::ContactKind::generator: add_halo(mesh::Ramp::cyan, halo_style.generator_brightness); break;
        case sim::ContactKind::core:
            add_halo(mesh::Ramp::fire, halo_style.core_brightness);
            if (contact_.flags.invulnerable && !is_distant()) add_shield(shield_style.core_glow, 0_fx);
            break;
        case sim::ContactKind::beacon: add_halo(team_ramp(contact_.team), halo_style.beacon_brightness); break;
        }
        if (!is_distant()) add_hit();
    }

private:
    // How far from its centre anything of it is drawn.
    [[nodiscard]] Fixed reach() const {
        const Fixed own = radius_ * entity_style.effect_radii;
        if (contact_.kind == sim::ContactKind::mine)
            return own + content_[static_cast<WeaponId>(contact_.type)].trigger_radius;
        if (entity_.trail_length == 0) return own;
        const Vec3 trail = entity_.trail[entity_.trail_length - 1].position - position_;
        // In quarters, so that the three axes of a trail from corner to corner add up within a Fixed.
        return own + entity_style.trail_sway + std::min(mesh::length_bound(trail / 4), any_range / 8) * 4;
    }

    // A part of a structure keeps its mesh, as the structure does.
    [[nodiscard]] Fixed mesh_range_for(const Detail& detail) const {
        if (sim::is_objective(contact_.kind) || sim::is_hard_point(contact_.kind)) return any_range;
        constexpr Fixed largest_radius = any_range / entity_style.least_mesh_radii;
        return std::max(detail.mesh_range, std::min(radius_, largest_radius) * entity_style.least_mesh_radii);
    }

    [[nodiscard]] bool is_close() const { return range_ < entity_style.close_range; }
    [[nodiscard]] bool is_distant() const { return range_ >= entity_style.middle_range; }
    [[nodiscard]] Fixed nearness() const { return fade_toward(entity_style.middle_range, range_); }
    [[nodiscard]] Fixed age() const { return seconds(now_ - entity_.first_seen); }
    [[nodiscard]] const sim::Shape& shape() const { return *sim::shape_of(content_, contact_.kind, contact_.type); }

    // From -1 to 1.
    [[nodiscard]] Fixed pulse(milliseconds period) const {
        const Angle offset = part_of_turn(static_cast<int>(index_of(contact_.id)), entity_style.pulse_offsets);
        return sine_wave(now_, period, offset);
    }

    // 1 at the moment of a hit, and soon 0.
    [[nodiscard]] Fixed hit_strength() const {
        return inverse_lerp(seconds(now_ - entity_.last_hit), seconds(impact_time), 0_fx);
    }

    [[nodiscard]] Fixed opacity() const {
        if (contact_.kind != sim::ContactKind::pickup) return contact_.presence;
        return contact_.presence * entity_style.pickup_opacity_by_age.at(age());
    }

    void add_mesh() const {
        const ContactStyle kind_style = style_of(contact_.kind);
        if (!kind_style.has_mesh || solidity_ == 0_fx) return;
        const EntityStyle& style = entity_style;
        Pose pose = contact_.pose;
        if (kind_style.spins) {
            pose.orientation = Quat::about(y_axis, cycle_angle(now_, style.spin_period)) * pose.orientation;
        }
        const Fixed hit = hit_strength();
        scene_.objects.push_back({.model = &builder_.assets().model(shape()),
                                  .transform = Matrix::placing(pose),
                                  .team_ramp = livery(contact_),
                                  .glow = kind_style.panel_glow,
                                  .extra_light = style.extra_light + hit * hit * style.hit_extra_light,
                                  .opacity = opacity() * solidity_,
                                  .detail = style.mesh_detail_by_level.at(detail_),
                                  .faceted = true});
    }

    void add_halo(mesh::Ramp ramp, Fixed mean_brightness) const {
        const HaloStyle& style = halo_style;
        const Fixed size = shape().close.bounds().radius;
        const Fixed brightness = mean_brightness * (1_fx + style.pulse_depth.of(pulse(style.pulse_period))) * opacity();
        scene_.glows.push_back({.position = position_,
                                .radius = size * style.radii,
                                .ramp = ramp,
                                .brightness = brightness * style.brightness_by_radii.at(range_ / size),
                                .min_pixels = builder_.min_glow_pixels(),
                                .lift = size / 2});
        if (sim::is_objective(contact_.kind)) {
            scene_.lighting.points.push_back({position_, brightness, radius_ * style.light_half_distance_radii});
        }
    }

    void add_ship_effects() const {
        const mesh::Ramp ramp = exhaust_of(livery(contact_));
        if (solidity_ == 0_fx) return add_point(ship_glow(position_, ramp, 0_fx));
        add_exhaust(ramp);
        if (is_distant()) return;
        if (contact_.flags.invulnerable) add_spawn_ring(ramp);
        if (contact_.hull < critical_hull) add_embers();
    }

    void add_exhaust(mesh::Ramp ramp) const {
        const ExhaustStyle& style = exhaust_style;
        const sim::ShipClass& ship_class = content_[static_cast<ClassId>(contact_.type)];
        const Fixed speed = dot(contact_.velocity, forward_of(contact_.pose.orientation));
        const Fixed throttle = inverse_lerp(speed, 0_fx, ship_class.speed);
        const Fixed boost = inverse_lerp(speed, ship_class.speed, ship_class.boost_speed);
        const Fixed thrust = throttle + boost;
        const Fixed trail_brightness = style.trail_brightness_by_thrust.at(thrust);
        const Fixed closeness = fade_toward(entity_style.close_range, range_);
        if (closeness > 0_fx) {
            const Fixed flicker = 1_fx + style.flicker_depth.of(pulse(style.flicker_period));
            for (const sim::Engine& engine : ship_class.engines) {
                add_engine_flame(builder_, contact_.pose, engine, ramp, thrust * flicker, closeness);
                const Linear width{.base = engine.radius * style.trail_width};
                add_trail({engine.position, ramp, trail_brightness * closeness, width}, 1);
            }
        }
        if (closeness == 1_fx) return;

        const Fixed farness = 1_fx - closeness;
        const Vec3 tail = z_axis * -radius_;
        const Fixed brightness = style.distant_idle_brightness + style.distant_brightness_per_thrust.of(thrust);
        add_point(ship_glow(to_world(tail * solidity_ / 2, contact_.pose), ramp, brightness * farness));
        add_trail({tail, ramp, trail_brightness * farness, {.base = style.distant_trail_width}}, far_trail_stride());
    }

    // One for all of its engines.
    [[nodiscard]] render::Glow ship_glow(Vec3 position, mesh::Ramp ramp, Fixed brightness) const {
        return {.position = position,
                .radius = radius_ * exhaust_style.distant_radii_by_detail.at(detail_),
                .ramp = ramp,
                .brightness = brightness,
                .min_pixels = builder_.min_glow_pixels(),
                .lift = radius_ / 2};
    }

    // The glow turns into the entity's point as its mesh fades.
    void add_point(render::Glow glow) const {
        glow.brightness = lerp(point_style.brightness, glow.brightness, solidity_) * contact_.presence;
        glow.min_pixels = lerp(builder_.min_glow_pixels() * point_style.min_pixels_scale, glow.min_pixels, solidity_);
        scene_.glows.push_back(glow);
    }

    [[nodiscard]] std::size_t far_trail_stride() const {
        return is_distant() ? trail_style.distant_stride : trail_style.middle_stride;
    }

    [[nodiscard]] int trail_shade(const ExhaustTrail& trail, Vec3 point, Fixed trail_age) const {
        const Fade& by_distance = trail_style.brightness_by_distance;
        const Vec3 eye = scene_.camera.position;
        // Most points are far away, and need no square root.
        const Fixed visibility = within(point, eye, by_distance.full) ? by_distance.at(distance(point, eye)) : 1_fx;
        return shade_for(trail.brightness * (1_fx - trail_age) * visibility * contact_.presence * trail_strength_ *
                         trail_style.brightness_by_detail.at(detail_));
    }

    // Lines from the entity back through the places where it has been.
    void add_trail(const ExhaustTrail& trail, std::size_t stride) const {
        if (trail_strength_ == 0_fx) return;
        const Fixed since_newest = Fixed::ratio((now_ % trail_interval).count(), ViewTime(trail_interval).count());
        Vec3 from = to_world(trail.source, contact_.pose);
        int from_shade = trail_shade(trail, from, 0_fx);
        for (std::size_t point = stride - 1; point < entity_.trail_length; point += stride) {
            const Vec3 to = to_world(trail.source, entity_.trail.at(point));
            const Fixed intervals_ago = since_newest + Fixed::from_int(static_cast<int>(point));
            const Fixed trail_age = inverse_lerp(intervals_ago, 0_fx, Fixed::from_int(trail_points - 1));
            const int to_shade = trail_shade(trail, to, trail_age);
            if (from_shade + to_shade > 1) {
                scene_.lines.push_back(
                    {from, to, trail.ramp, from_shade, to_shade, trail.width_by_age.at(trail_age), render::Blend::add});
            }
            from = to;
            from_shade = to_shade;
        }
    }

    void add_spawn_ring(mesh::Ramp ramp) const {
        const SpawnRingStyle& style = spawn_ring_style;
        const Fixed newness = style.newness_by_age.at(age());
        const Fade by_range{radius_ * style.brightness_by_radii.none, radius_ * style.brightness_by_radii.full};
        const Fixed brightness = style.brightness_by_newness.at(newness) * by_range.at(range_) * nearness();
        if (brightness == 0_fx) return;
        scene_.glows.push_back({.position = position_,
                                .radius = radius_ * style.radii_by_newness_squared.at(newness * newness),
                                .ramp = ramp,
                                .brightness = brightness,
                                .shape = render::Glow::Shape::ring});
    }

    void add_projectile(const ProjectileStyle& style, mesh::Ramp ramp) const {
        const Vec3 flame = to_world(style.trail.source, contact_.pose);
        add_point({.position = flame,
                   .radius = style.radius_by_pulse.at(pulse(style.pulse_period)),
                   .ramp = ramp,
                   .brightness = style.brightness,
                   .min_pixels = builder_.min_glow_pixels() * style.min_pixels_scale});
        if (trail_strength_ == 0_fx) return;
        scene_.lighting.points.push_back({flame, style.light * trail_strength_, style.light_half_distance});
        add_trail(style.trail, is_close() ? 1 : far_trail_stride());
    }

    void add_mine_lights() const {
        const MineStyle& style = mine_style;
        const sim::Weapon& mine = content_[static_cast<WeaponId>(contact_.type)];
        const mesh::Ramp ramp = contact_.team == Team::none ? mine.ramp : team_ramp(contact_.team);
        const bool is_armed = contact_.flags.firing;
        const Fixed blink = pulse(style.blink_period);
        const Fixed lamp = is_armed ? style.armed_brightness_by_pulse.at(blink) : style.unarmed_brightness;
        scene_.glows.push_back({.position = position_,
                                .radius = radius_ * style.lamp_radii,
                                .ramp = ramp,
                                .brightness = lamp * contact_.presence,
                                .min_pixels = builder_.min_glow_pixels() * style.min_pixels_scale,
                                .lift = radius_});
        if (!is_armed || !is_close()) return;

        const Fixed clearance = style.ring_by_trigger_radii.at(range_ * detail_ / mine.trigger_radius);
        scene_.glows.push_back({.position = position_,
                                .radius = mine.trigger_radius,
                                .ramp = ramp,
                                .brightness = style.ring_brightness_by_pulse.at(blink) * clearance,
                                .shape = render::Glow::Shape::ring});
    }

    // The shield lights up while there is any, and after that sparks fly off the hull.
    void add_hit() const {
        const Fixed hit = hit_strength();
        if (hit == 0_fx) return;
        if (within(position_, scene_.camera.position, radius_ * entity_style.hit_hidden_within_radii)) return;
        if (contact_.shield > 0_fx) {
            const Fixed strength = hit * detail_ * shield_style.hit_by_radii.at(range_ / radius_);
            add_shield(shield_style.glow_per_hit.of(strength), strength);
        } else {
            const Vec3 on_hull = position_ + entity_.hit_direction * (radius_ / 2);
            add_impact(builder_, on_hull, entity_.hit_direction, mesh::Ramp::fire, entity_.last_hit, now_);
        }
    }

    void add_shield(Fixed glow, Fixed hit) const {
        const ShieldStyle& style = shield_style;
        const mesh::MeshData& sphere = builder_.assets().shield_mesh();
        const Vec3 toward_eye = unit(scene_.camera.position - position_);
        for (const mesh::Face& face : sphere.faces) {
            render::Polygon facet{.ramp = style.ramp, .blend = render::Blend::add};
            Vec3 normal;
            for (std::size_t i = 0; i < 3; ++i) {
                const Vec3 corner = sphere.vertices[face.corners.at(i)];
                facet.corners.at(i) = position_ + corner * (radius_ * style.radii);
                normal += corner / 3;
            }
            const Fixed rim = 1_fx - abs(dot(normal, toward_eye));
            const Fixed near_hit = style.hit_by_cosine.at(dot(normal, entity_.hit_direction));
            facet.shades.fill(
                shade_for(glow * rim * style.rim_brightness + hit * near_hit * near_hit * style.hit_brightness));
            if (facet.shades[0] > 0) scene_.polygons.push_back(facet);
        }
    }

    // One for each point in the newer half of the trail. The point's place is its seed, so it keeps its course.
    void add_embers() const {
        const EmberStyle& style = ember_style;
        const Fixed newest_age = seconds(now_ % trail_interval);
        for (std::size_t point = 0; point < entity_.trail_length / 2; ++point) {
            const Fixed ember_age = newest_age + seconds(trail_interval) * static_cast<int>(point);
            const Vec3 source = entity_.trail.at(point).position;
            const Vec3 velocity = Random(static_cast<std::uint32_t>(source.x.raw)).in_cube(style.drift_speed);
            const Fixed brightness = style.brightness_by_age.at(ember_age) * nearness() *
                                     style.brightness_by_distance.at(distance(source, scene_.camera.position));
            if (brightness == 0_fx) continue;
            scene_.glows.push_back(
                {source + velocity * ember_age, style.radius_by_age.at(ember_age), mesh::Ramp::fire, brightness});
        }
    }

    SceneBuilder& builder_;
    render::Scene& scene_;
    const sim::Content& content_;
    const ViewEntity& entity_;
    const sight::Contact& contact_;
    Vec3 position_;
    Fixed radius_;
    Fixed detail_;
    ViewTime now_;
    bool in_view_ = false;
    Fixed range_ = any_range;  // from the camera, over the detail: in a crowd, everything counts as farther away
    Fixed solidity_;           // from 1 for a mesh to 0 for a point
    Fixed trail_strength_;
};

}  // namespace

void add_entity(SceneBuilder& builder, const ViewEntity& entity, ViewTime now, const Detail& detail) {
    EntityDrawer(builder, entity, now, detail).add();
}

}  // namespace farplane::view
