#include "client/view/effects/explosion.hpp"

#include <algorithm>
#include <vector>

#include "client/view/colours.hpp"
#include "client/view/effects/detail.hpp"
#include "client/view/style.hpp"

// In these styles, times are of Explosion::age, and lengths and the camera's distance are in the explosion's radii. A
// particle's `life` runs from 0 to 1. The `intensity` is 1 for an explosion that has the view to itself, and less in a
// crowd of them.

namespace farplane::view {
namespace {

constexpr struct ExplosionStyle {
    Fixed duration = 2.6_fx;
    Fixed real_time_radius = 40_fx;  // in units: one of this size ages by 1 in a second
    Interval pace{0.3_fx, 1.5_fx};
    Fixed fastest_drift = 500_fx;  // in units a second
    Fixed drift_time = 0.7_fx;     // it coasts as far as the wreck would have flown in so many seconds

    Fixed blast_reach = 14_fx;
    Fade blast_by_age{.none = 0.45_fx, .full = 0_fx};

    // Levels of detail: each part is left out beyond its distance.
    Fixed fireball_range = 220_fx;
    Fixed debris_range = 110_fx;
    Fixed extra_fireball_range = 60_fx;
    Fixed close_mesh_range = 45_fx;
} explosion_style;

// Each explosion adds up to 1 to the crowding, and the intensity is the budget over the crowding.
constexpr struct ExplosionCrowdStyle {
    Fixed fills_view_within = 12_fx;
    Fade weight_by_age{.none = explosion_style.duration, .full = 0.5_fx};
    Fixed least_crowding = 0.1_fx;
    Fixed budget = 2.5_fx;

    // The ranges of these parts shrink until only so many explosions have them.
    std::size_t with_fireballs = 24;
    std::size_t with_debris = 8;
    Fixed reach = 16_fx;  // no part flies farther from where it began, but for its drift
} explosion_crowd_style;

constexpr struct FlashStyle {
    Fade heat_by_age{.none = 1.1_fx, .full = 0_fx};
    Fade burst_by_age{.none = 0.22_fx, .full = 0_fx};
    Fixed light = 2_fx;
    Fixed light_half_distance = 4_fx;

    Fade glow_by_distance{.none = 2.5_fx, .full = 6_fx};  // from inside, it would only wash out the frame
    Linear radius_by_heat{.base = 1.8_fx, .gain = 1_fx};
    Interval radius_by_intensity{0.5_fx, 1_fx};
    Fixed heat_brightness = 0.55_fx;
    Fixed burst_brightness = 1.5_fx;
    Interval brightness_by_intensity{0.3_fx, 1_fx};
    Fixed min_pixels_scale = 2_fx;
    Fixed lift = 1.5_fx;
} flash_style;

constexpr struct FireballStyle {
    int count = 4;
    int extra_count = 7;  // near the camera, at full intensity
    int starts_per_second = 45;
    Interval lifetime{0.7_fx, 1.15_fx};
    Interval reach{0.6_fx, 1.4_fx};
    Interval reach_by_life{0.4_fx, 1_fx};

    Fixed central_size = 1.05_fx;
    Interval size{0.35_fx, 0.75_fx};
    Interval growth{0.25_fx, 1_fx};  // over the first half of its life
    Fixed final_shrinkage = 0.6_fx;

    Fixed smoke_from_life = 0.62_fx;
    Interval extra_light_by_life{0.25_fx, -0.45_fx};
    Fade opacity_by_life{.none = 1_fx, .full = 0.55_fx};
    Fade opacity_by_distance{.none = 1.5_fx, .full = 8_fx};
} fireball_style;

constexpr struct ShockWaveStyle {
    int segments = 28;
    Fixed begins = 0.03_fx;
    Fixed ends = 0.9_fx;
    Linear outer_radius{.base = 1_fx, .gain = 4.5_fx};
    Fixed width = 0.9_fx;
    Fixed brightness = 0.85_fx;
    Fade brightness_by_intensity{.none = 0.3_fx, .full = 1_fx};
    Fade brightness_by_distance{.none = 3_fx, .full = 8_fx};
    int faintest_shade = 2;
} shock_wave_style;

constexpr struct SparkStyle {
    int count = 36;
    Interval reach{3_fx, 8_fx};
    Interval lifetime{0.6_fx, 1.7_fx};
    Fixed tail_lag = 0.1_fx;  // as a share of its life
    Linear brightness_by_life{.base = 1.25_fx, .gain = -1_fx};
    int tail_shade = 3;
} spark_style;

constexpr struct ShardStyle {
    int most = 400;
    Fixed throw_scale = 2.1_fx;
    int slowest_tumble = 120;  // in degrees a second
    int fastest_tumble = 500;
    Fade size_by_age{.none = explosion_style.duration, .full = 1_fx};
    Interval burns_until{-1.5_fx, 1.2_fx};  // one that draws a negative time never burns
    Linear brightness_by_sunlight{.base = 0.2_fx, .gain = 0.5_fx};
    Fade heat_by_age{.none = 0.8_fx, .full = 0_fx};
    Fraction heat_brightness{1, 4};
} shard_style;

// Each part has random numbers of its own, so that leaving one out does not change the others.
enum class RandomStream : std::uint8_t { fireballs, shock_wave, sparks, shards, count };

// How all the explosions together restrain each one.
struct ExplosionLimits {
    Fixed intensity;
    Fixed fireball_range;
    Fixed debris_range;
};

// Adds one explosion, as it is at one moment, to the scene.
class ExplosionDrawer {
public:
    ExplosionDrawer(SceneBuilder& builder, const Explosion& explosion, ViewTime now, const ExplosionLimits& limits)
        : builder_(builder),
          scene_(builder.scene()),
          explosion_(explosion),
          age_(explosion.age(now)),
          radius_(explosion.radius),
          coasted_(ease_out(inverse_lerp(age_, 0_fx, explosion_style.duration))),
          centre_(explosion.pose.position + drift()),
          radii_away_(distance(explosion.pose.position, scene_.camera.position) / radius_),
          intensity_(explosion.is_showpiece ? 1_fx : limits.intensity),
          limits_(limits) {}

    void add() const {
        const ExplosionStyle& style = explosion_style;
        const sim::Shape* const shape = explosion_.shape;
        add_flash();
        if (radii_away_ >= limits_.fireball_range) return;
        if (!builder_.viewport().may_show({centre_, radius_ * explosion_crowd_style.reach})) return;
        add_fireballs();
        if (shape || explosion_.is_showpiece) add_shock_wave();
        if (radii_away_ >= limits_.debris_range) return;
        add_sparks();
        if (shape) add_shards(radii_away_ < style.close_mesh_range ? shape->close : shape->distant);
    }

private:
    [[nodiscard]] Vec3 drift() const {
        const Vec3 velocity = limit_length(explosion_.velocity, explosion_style.fastest_drift);
        return velocity * (coasted_ * explosion_style.drift_time);
    }

    [[nodiscard]] Random random_for(RandomStream stream) const {
        return Random(explosion_.seed * index_of(RandomStream::count) + index_of(stream));
    }

    // A point light, and a glow.
    void add_flash() const {
        const FlashStyle& style = flash_style;
        const Fixed heat = style.heat_by_age.at(age_);
        if (heat == 0_fx) return;
        scene_.lighting.points.push_back({.position = centre_,
                                          .intensity = heat * heat * style.light * intensity_,
                                          .half_distance = radius_ * style.light_half_distance});

        const Fixed visibility = style.glow_by_distance.at(radii_away_);
        if (visibility == 0_fx) return;
        const Fixed burst = style.burst_by_age.at(age_);
        const Fixed brightness = heat * heat * style.heat_brightness + burst * style.burst_brightness;
        scene_.glows.push_back(
            {.position = centre_,
             .radius = radius_ * style.radius_by_heat.at(heat) * style.radius_by_intensity.at(intensity_),
             .ramp = mesh::Ramp::fire,
             .brightness = brightness * visibility * style.brightness_by_intensity.at(intensity_),
             .min_pixels = builder_.min_glow_pixels() * style.min_pixels_scale,
             .lift = radius_ * style.lift});
    }

    // Solid blobs that swell, cool from white through orange to red, and thin away. The first stays at the centre.
    void add_fireballs() const {
        const FireballStyle& style = fireball_style;
        int count = style.count;
        if (radii_away_ < explosion_style.extra_fireball_range) count += (intensity_ * style.extra_count).round();

        Random random = random_for(RandomStream::fireballs);
        for (int i = 0; i < count; ++i) {
            const bool is_central = i == 0;
            const Vec3 reach = is_central ? Vec3{} : random.direction() * style.reach.pick(random);
            const Fixed start = Fixed::ratio(i, style.starts_per_second);
            const Fixed life = inverse_lerp(age_, start, start + style.lifetime.pick(random));
            const Fixed size = is_central ? style.central_size : style.size.pick(random);
            const Quat orientation = random.orientation();
            if (life == 0_fx || life == 1_fx) continue;

            const Fixed grown = style.growth.at(ease_out(std::min(life * 2, 1_fx)));
            const Fixed left = 1_fx - life * life * life * style.final_shrinkage;
            const Pose pose{centre_ + reach * (radius_ * style.reach_by_life.at(ease_out(life))), orientation};
            render::Object ball =
                builder_.assets().blob(static_cast<std::size_t>(i), pose, radius_ * size * grown * left);
            ball.ramp = life < style.smoke_from_life ? mesh::Ramp::fire : mesh::Ramp::rust;
            ball.extra_light = style.extra_light_by_life.at(life);
            ball.opacity = style.opacity_by_life.at(life) * style.opacity_by_distance.at(radii_away_) *
                           fade_toward(limits_.fireball_range, radii_away_);
            ball.faceted = true;
            scene_.objects.push_back(ball);
        }
    }

    // A flat ring in a random plane, bright at its outer edge.
    void add_shock_wave() const {
        const ShockWaveStyle& style = shock_wave_style;
        const Fixed life = inverse_lerp(age_, style.begins, style.ends);
        if (life == 0_fx || life == 1_fx) return;
        const int shade = shade_for((1_fx - life) * style.brightness * style.brightness_by_intensity.at(intensity_) *
                                    style.brightness_by_distance.at(radii_away_));
        if (shade < style.faintest_shade) return;

        const Basis plane = basis_of(random_for(RandomStream::shock_wave).orientation());
        const Fixed outer = radius_ * style.outer_radius.at(ease_out(life));
        const Fixed inner = outer - radius_ * style.width;
        const auto spoke = [&plane](int i) {
            const Angle angle = part_of_turn(i, shock_wave_style.segments);
            return plane.right * to_fixed(cos(angle)) + plane.forward * to_fixed(sin(angle));
        };
        for (int i = 0; i < style.segments; ++i) {
            const Vec3 a = spoke(i);
            const Vec3 b = spoke(i + 1);
            scene_.polygons.push_back(
                {.corners = {centre_ + a * inner, centre_ + a * outer, centre_ + b * outer, centre_ + b * inner},
                 .corner_count = 4,
                 .ramp = exhaust_of(explosion_.livery),
                 .shades = {0, shade, shade, 0},
                 .blend = render::Blend::add});
        }
    }

    void add_sparks() const {
        const SparkStyle& style = spark_style;
        Random random = random_for(RandomStream::sparks);
        const int count = (intensity_ * style.count).round();
        for (int i = 0; i < count; ++i) {
            const Vec3 reach = random.direction() * (radius_ * style.reach.pick(random));
            const Fixed life = inverse_lerp(age_, 0_fx, style.lifetime.pick(random));
            if (life == 1_fx) continue;
            const Fixed tail = std::max(life - style.tail_lag, 0_fx);
            scene_.lines.push_back({.from = centre_ + reach * ease_out(tail),
                                    .to = centre_ + reach * ease_out(life),
                                    .ramp = mesh::Ramp::fire,
                                    .from_shade = style.tail_shade,
                                    .to_shade = shade_for(style.brightness_by_life.at(life)),
                                    .blend = render::Blend::add});
        }
    }

    // Each face has a seed of its own, so that it flies the same way whichever others are kept.
    void add_shards(const mesh::Mesh& mesh) const {
        const Fixed kept = intensity_ * std::min(Fixed::ratio(shard_style.most, std::ssize(mesh.faces())), 1_fx);
        Random seeds = random_for(RandomStream::shards);
        for (std::size_t face = 0; face < mesh.faces().size(); ++face) {
            Random random(seeds.next());
            if (random.chance(kept)) scene_.polygons.push_back(shard(mesh, face, random));
        }
    }

    // A face flies off on its own, tumbling, and shrinks away at the end.
    [[nodiscard]] render::Polygon shard(const mesh::Mesh& mesh, std::size_t index, Random& random) const {
        const ShardStyle& style = shard_style;
        const mesh::Face& face = mesh.faces()[index];
        const Vec3 middle = mesh.face_centres()[index];
        const Vec3 normal = mesh.face_normals()[index];
        const Vec3 scatter = random.in_cube(1_fx);
        const Vec3 thrown = (middle + (normal + scatter) * radius_) * style.throw_scale;
        const Vec3 place = centre_ + rotate(middle + thrown * coasted_, explosion_.pose.orientation);
        const Angle tumble = Angle::from_degrees(age_ * random.between(style.slowest_tumble, style.fastest_tumble));
        const Quat turn = Quat::about(unit(scatter), tumble) * explosion_.pose.orientation;
        const Fixed size = style.size_by_age.at(age_);

        render::Polygon polygon{.corner_count = face.corner_count, .ramp = face.ramp};
        for (std::size_t i = 0; i < face.corner_count; ++i) {
            polygon.corners.at(i) = place + rotate((mesh.vertices()[face.corners.at(i)] - middle) * size, turn);
        }
        if (age_ < style.burns_until.pick(random) || face.finish == mesh::Finish::glow) {
            polygon.ramp = mesh::Ramp::fire;
        } else if (face.finish == mesh::Finish::team) {
            polygon.ramp = explosion_.livery;
        }
        const Fixed sunlight = abs(dot(rotate(normal, turn), scene_.lighting.sun.toward));
        const Fixed heat = style.heat_by_age.at(age_);
        const Fixed reflected = style.brightness_by_sunlight.at(sunlight) * Fixed::ratio(face.tone, mesh::full_tone);
        polygon.shades.fill(shade_for(reflected + style.heat_brightness.of(heat)));
        return polygon;
    }

    const SceneBuilder& builder_;
    render::Scene& scene_;
    const Explosion& explosion_;
    Fixed age_;
    Fixed radius_;
    Fixed coasted_;  // the share of their whole way that the centre and the shards have gone
    Vec3 centre_;
    Fixed radii_away_;  // from the camera
    Fixed intensity_;
    ExplosionLimits limits_;
};

// The distance that holds so many, or `longest` if that is less.
Fixed range_of_nearest(std::vector<Fixed>& distances, std::size_t count, Fixed longest) {
    if (distances.size() <= count) return longest;
    const auto first_left_out = distances.begin() + static_cast<std::ptrdiff_t>(count);
    std::ranges::nth_element(distances, first_left_out);
    return std::min(*first_left_out, longest);
}

}  // namespace

Fixed Explosion::age(ViewTime now) const {
    const Fixed pace = explosion_style.pace.clamp(sqrt(explosion_style.real_time_radius / radius));
    return seconds(now - begins) * pace;
}

bool Explosion::is_over(ViewTime now) const { return age(now) >= explosion_style.duration; }

Fixed Explosion::blast_at(Vec3 point, ViewTime now) const {
    const Fixed reach = radius * explosion_style.blast_reach;
    if (now < begins || !within(point, pose.position, reach)) return {};
    return inverse_lerp(distance(point, pose.position), reach, 0_fx) * explosion_style.blast_by_age.at(age(now));
}

void add_explosions(SceneBuilder& builder, std::span<const Explosion> explosions, ViewTime now) {
    const ExplosionCrowdStyle& style = explosion_crowd_style;
    Fixed crowding = style.least_crowding;
    std::vector<Fixed> radii_away;
    for (const Explosion& explosion : explosions) {
        if (now < explosion.begins) continue;
        const Fixed range = distance(explosion.pose.position, builder.scene().camera.position);
        const Fixed share_of_view = std::min(explosion.radius * style.fills_view_within / range, 1_fx);
        crowding += share_of_view * style.weight_by_age.at(explosion.age(now));
        radii_away.push_back(range / explosion.radius);
    }
    const ExplosionLimits limits{
        .intensity = std::min(style.budget / crowding, 1_fx),
        .fireball_range = range_of_nearest(radii_away, style.with_fireballs, explosion_style.fireball_range),
        .debris_range = range_of_nearest(radii_away, style.with_debris, explosion_style.debris_range)};
    for (const Explosion& explosion : explosions) {
        if (now >= explosion.begins) ExplosionDrawer(builder, explosion, now, limits).add();
    }
}

}  // namespace farplane::view
