#include "client/view/effects/explosion.hpp"

#include "client/view/colours.hpp"
#include "shared/math/random.hpp"

namespace farplane {
namespace {

// One explosion at one moment. Each part draws its numbers afresh from the seed, so nothing is kept between frames.
class Blast {
public:
    Blast(ViewStage& stage, const Explosion& explosion, Moment now, Fixed vigour)
        : stage_(stage),
          scene_(stage.scene()),
          explosion_(explosion),
          age_(explosion.age(now)),
          radius_(explosion.radius),
          centre_(explosion.pose.position + limit_length(explosion.velocity, 500_fx) * (coasted() * 0.7_fx)),
          radii_away_(distance(explosion.pose.position, scene_.camera.position) / radius_),
          vigour_(vigour) {}

    void show() const {
        flash();
        if (radii_away_ > 220_fx) return;
        fireballs(radii_away_ < 60_fx ? 4 + (vigour_ * 7).round() : 4);
        if (explosion_.shape) shock_wave();
        if (radii_away_ > 110_fx) return;
        sparks();
        if (explosion_.shape) shards(radii_away_ < 45_fx ? explosion_.shape->close : explosion_.shape->distant);
    }

private:
    [[nodiscard]] Fixed coasted() const { return ease_out(progress(age_, 0_fx, Explosion::last_age)); }
    [[nodiscard]] Random random(std::uint64_t part) const { return Random(explosion_.seed * 4 + part); }

    void flash() const {
        const Fixed heat = progress(age_, 1.1_fx, 0_fx);
        if (heat == 0_fx) return;
        scene_.lighting.points.push_back({centre_, heat * heat * 2 * vigour_, radius_ * 4});

        // From inside, a glow would only wash out the frame.
        const Fixed outside = progress(radii_away_, 2.5_fx, 6_fx);
        if (outside == 0_fx) return;
        const Fixed burst = progress(age_, 0.22_fx, 0_fx);
        scene_.glows.push_back(
            {.position = centre_,
             .radius = radius_ * (1.8_fx + heat) * lerp(0.5_fx, 1_fx, vigour_),
             .ramp = Ramp::fire,
             .brightness = (heat * heat * 0.55_fx + burst * 1.5_fx) * outside * lerp(0.3_fx, 1_fx, vigour_),
             .min_pixels = stage_.speck() * 2,
             .lift = radius_ * 1.5_fx});
    }

    // Solid lumps that swell, cool from white through orange to red, and thin away.
    void fireballs(int count) const {
        Random numbers = random(0);
        for (int i = 0; i < count; ++i) {
            const Vec3 heading = i == 0 ? Vec3{} : numbers.direction() * numbers.between(0.6_fx, 1.4_fx);
            const Fixed start = Fixed::ratio(i, 45);
            const Fixed life = progress(age_, start, start + numbers.between(0.7_fx, 1.15_fx));
            const Fixed size = i == 0 ? 1.05_fx : numbers.between(0.35_fx, 0.75_fx);
            const Quat orientation = numbers.orientation();
            if (life == 0_fx || life == 1_fx) continue;

            const Fixed grown = lerp(0.25_fx, 1_fx, ease_out(std::min(life * 2, 1_fx)));
            const Fixed left = 1_fx - life * life * life * 0.6_fx;
            const Pose pose{centre_ + heading * (radius_ * lerp(0.4_fx, 1_fx, ease_out(life))), orientation};
            Object ball = stage_.lump(static_cast<std::size_t>(i), pose, radius_ * size * grown * left);
            ball.ramp = life < 0.62_fx ? Ramp::fire : Ramp::rust;
            ball.extra_light = lerp(0.25_fx, -0.45_fx, life);
            ball.opacity = progress(life, 1_fx, 0.55_fx) * progress(radii_away_, 1.5_fx, 8_fx);
            ball.faceted = true;
            scene_.objects.push_back(ball);
        }
    }

    void shock_wave() const {
        constexpr int segments = 28;
        const Fixed life = progress(age_, 0.03_fx, 0.9_fx);
        if (life == 0_fx || life == 1_fx) return;
        const Basis plane = basis_of(random(1).orientation());
        const Fixed outer = radius_ * (1_fx + ease_out(life) * 4.5_fx);
        const Fixed inner = outer - radius_ * 0.9_fx;
        const int shade =
            shade_for((1_fx - life) * 0.85_fx * progress(vigour_, 0.3_fx, 1_fx) * progress(radii_away_, 3_fx, 8_fx));
        if (shade < 2) return;
        const auto spoke = [&plane](int i) {
            const Angle angle = part_of_turn(i, segments);
            return plane.right * to_fixed(cos(angle)) + plane.forward * to_fixed(sin(angle));
        };
        for (int i = 0; i < segments; ++i) {
            const Vec3 a = spoke(i);
            const Vec3 b = spoke(i + 1);
            scene_.polygons.push_back(
                {{centre_ + a * inner, centre_ + a * outer, centre_ + b * outer, centre_ + b * inner},
                 4,
                 exhaust_of(explosion_.livery),
                 {0, shade, shade, 0},
                 Blend::add});
        }
    }

    void sparks() const {
        Random numbers = random(2);
        for (int i = 0; i < (vigour_ * 36).round(); ++i) {
            const Vec3 reach = numbers.direction() * (radius_ * numbers.between(3_fx, 8_fx));
            const Fixed life = progress(age_, 0_fx, numbers.between(0.6_fx, 1.7_fx));
            if (life == 1_fx) continue;
            const Fixed tail = std::max(life - 0.1_fx, 0_fx);
            scene_.lines.push_back({centre_ + reach * ease_out(tail), centre_ + reach * ease_out(life), Ramp::fire, 3,
                                    shade_for(1.25_fx - life), Fixed{}, Blend::add});
        }
    }

    void shards(const Mesh& mesh) const {
        constexpr int most_shards = 400;
        const Fixed kept = vigour_ * std::min(Fixed::ratio(most_shards, std::ssize(mesh.faces())), 1_fx);
        Random choice = random(3);
        for (std::size_t face = 0; face < mesh.faces().size(); ++face) {
            Random numbers(choice.next());
            if (numbers.chance(kept)) scene_.polygons.push_back(shard(mesh, face, numbers));
        }
    }

    // A face flies off on its own, tumbling, and shrinks away at the end.
    [[nodiscard]] Polygon shard(const Mesh& mesh, std::size_t index, Random& numbers) const {
        const Face& face = mesh.faces()[index];
        const Vec3 middle = mesh.face_centres()[index];
        const Vec3 normal = mesh.face_normals()[index];
        const Vec3 scatter = numbers.in_cube(1_fx);
        const Vec3 thrown = (middle + (normal + scatter) * radius_) * 2.1_fx;
        const Vec3 place = centre_ + rotate(middle + thrown * coasted(), explosion_.pose.orientation);
        const Angle tumble = Angle::from_degrees(age_ * numbers.between(120, 500));
        const Quat turn = Quat::about(unit(scatter), tumble) * explosion_.pose.orientation;
        const Fixed size = progress(age_, Explosion::last_age, 1_fx);

        Polygon polygon{.corner_count = face.corner_count};
        for (std::size_t i = 0; i < face.corner_count; ++i) {
            polygon.corners.at(i) = place + rotate((mesh.vertices()[face.corners.at(i)] - middle) * size, turn);
        }
        const bool burning = age_ < numbers.between(-1.5_fx, 1.2_fx) || face.finish == Finish::glow;
        const Fixed sunlight = abs(dot(rotate(normal, turn), scene_.lighting.sun.toward));
        polygon.ramp = burning ? Ramp::fire : face.finish == Finish::team ? explosion_.livery : face.ramp;
        polygon.shades.fill(shade_for(0.2_fx + sunlight * 0.5_fx + progress(age_, 0.8_fx, 0_fx) / 4));
        return polygon;
    }

    const ViewStage& stage_;
    Scene& scene_;
    const Explosion& explosion_;
    Fixed age_;
    Fixed radius_;
    Vec3 centre_;
    Fixed radii_away_;
    Fixed vigour_;  // 1 for an explosion that has the view to itself
};

}  // namespace

void show_explosions(ViewStage& stage, std::span<const Explosion> explosions, Moment now) {
    Fixed crowding;
    for (const Explosion& explosion : explosions) {
        if (now < explosion.begins) continue;
        const Fixed size =
            std::min(explosion.radius * 12 / distance(explosion.pose.position, stage.scene().camera.position), 1_fx);
        crowding += size * progress(explosion.age(now), Explosion::last_age, 0.5_fx);
    }
    const Fixed vigour = std::min(2.5_fx / (crowding + 0.1_fx), 1_fx);
    for (const Explosion& explosion : explosions) {
        if (now >= explosion.begins) Blast(stage, explosion, now, vigour).show();
    }
}

void show_impact(ViewStage& stage, Vec3 position, Vec3 outward, Ramp ramp, Moment struck, Moment now) {
    Scene& scene = stage.scene();
    const Fixed life = progress(seconds(now - struck), 0_fx, seconds(impact_time));
    const Fixed left = 1_fx - life;
    scene.glows.push_back({position, 20_fx, ramp, left * left * 1.5_fx, stage.speck(), Glow::Shape::soft, 30_fx});
    if (!within(position, scene.camera.position, 2000_fx)) return;

    scene.lighting.points.push_back({position + outward * 40_fx, left, 90_fx});
    Random random(static_cast<std::uint64_t>(struck.count()));
    for (int i = 0; i < 7; ++i) {
        const Vec3 reach = (outward + random.in_cube(1_fx)) * 55_fx;
        scene.lines.push_back({position + reach * (life * life), position + reach * ease_out(life), Ramp::fire, 2,
                               shade_for(left + 0.3_fx), 0.6_fx, Blend::add});
    }
}

}  // namespace farplane
