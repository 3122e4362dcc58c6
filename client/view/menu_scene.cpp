#include "client/view/menu_scene.hpp"

#include <array>

#include "client/view/effects/entities.hpp"
#include "client/view/style.hpp"

// Everything is laid out in the camera's own space, which looks a little to the left of the arena's planet.

namespace farplane::view {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr struct MenuCameraStyle {
    Angle field_of_view = 50_deg;
    Swing pitch{.middle = 5_deg, .amplitude = 1_deg, .period = 31s};
    Swing yaw{.middle = -20_deg, .amplitude = 3_deg, .period = 47s};

    // Over the camera's shoulder, as the sun may be anywhere.
    render::PointLight key_light{.position = {-60_fx, 120_fx, 0_fx}, .intensity = 0.3_fx, .half_distance = 400_fx};
} menu_camera_style;

constexpr struct FormationStyle {
    std::array<Vec3, 3> places{{{52_fx, -22_fx, 135_fx}, {175_fx, 22_fx, 300_fx}, {50_fx, 40_fx, 400_fx}}};
    EulerAngles course{.pitch = 8_deg, .yaw = -128_deg};
    Fixed speed = 300_fx;
    Swing roll{.middle = 22_deg, .amplitude = 7_deg, .period = 7s};
    Fixed bob_height = 3_fx;
    milliseconds bob_period = 5s;
} formation_style;

constexpr struct TurntableStyle {
    Vec3 place{1_fx, -0.1_fx, 3_fx};  // in the ship's radii
    Angle first_yaw = 200_deg;
    Angle tilt = -24_deg;
    milliseconds period = 14s;
} turntable_style;

// Places are relative to the formation's course.
constexpr struct PassingRocksStyle {
    std::size_t count = 44;
    std::uint64_t seed = 1;
    Fixed half_course = 9000_fx;
    milliseconds course_period = 150s;
    milliseconds tumble_period = 90s;
    Interval right{1500_fx, 6000_fx};
    Interval up{-2600_fx, -300_fx};
    Interval size{0.35_fx, 1_fx};  // squared, so that most are small
    Fixed largest_radius = 330_fx;
    Fade opacity_by_course{.none = 1_fx, .full = 0.9_fx};  // 0 is the middle of the course, and 1 either end
} passing_rocks_style;

Quat formation_course() { return Quat::from_angles(formation_style.course); }

Pose menu_camera_pose(const sim::Sky& sky, ViewTime time) {
    const Vec3 ahead = sky.planet_radius > Angle{} ? sky.toward_planet : -sky.toward_sun;
    const EulerAngles drift{.pitch = menu_camera_style.pitch.at(time), .yaw = menu_camera_style.yaw.at(time)};
    return {{}, turned(Quat::looking(ahead), drift)};
}

// Gives a ship the trail that it would have if it had flown straight here.
ViewEntity with_straight_trail(const sight::Contact& contact, ViewTime time) {
    ViewEntity entity{.contact = contact, .first_seen = long_ago, .trail_length = trail_points};
    for (int point = 0; Pose& pose : entity.trail) {
        const Fixed age = seconds(time % trail_interval + trail_interval * point++);
        pose = {contact.pose.position - contact.velocity * age, contact.pose.orientation};
    }
    return entity;
}

void add_formation(SceneBuilder& builder, const Pose& camera, Team team, ViewTime time) {
    const FormationStyle& style = formation_style;
    const std::size_t class_count = builder.assets().content().classes.size();
    for (std::size_t i = 0; i < style.places.size(); ++i) {
        const Angle offset = part_of_turn(static_cast<int>(i), static_cast<int>(style.places.size()));
        const Quat orientation = turned(formation_course(), {.roll = style.roll.at(time, offset)}) * camera.orientation;
        const Vec3 bob = y_axis * (sine_wave(time, style.bob_period, offset) * style.bob_height);
        const sight::Contact ship{.id = static_cast<EntityId>(i),
                                  .type = static_cast<std::uint8_t>(i % class_count),
                                  .team = team,
                                  .pose = {to_world(style.places.at(i) + bob, camera), orientation},
                                  .velocity = forward_of(orientation) * style.speed,
                                  .hull = 1_fx};
        add_entity(builder, with_straight_trail(ship, time), time);
    }
}

void add_turntable(SceneBuilder& builder, const Pose& camera, ClassId ship_class, Team team, ViewTime time) {
    const TurntableStyle& style = turntable_style;
    const Angle yaw = cycle_angle(time, style.period) + style.first_yaw;
    const Quat turn = Quat::about(y_axis, yaw) * Quat::about(x_axis, style.tilt);
    const Vec3 place = style.place * builder.assets().content()[ship_class].radius;
    const sight::Contact ship{.id = EntityId{},
                              .type = static_cast<std::uint8_t>(ship_class),
                              .team = team,
                              .pose = {to_world(place, camera), turn * camera.orientation},
                              .hull = 1_fx};
    add_entity(builder, {.contact = ship, .first_seen = long_ago}, time);
}

// They stream past along the formation's course, and start over out of sight.
void add_passing_rocks(SceneBuilder& builder, const Pose& camera, ViewTime time) {
    const PassingRocksStyle& style = passing_rocks_style;
    Random random(style.seed);
    for (std::size_t i = 0; i < style.count; ++i) {
        const Angle lap = cycle_angle(time, style.course_period) + random.angle();
        const Fixed along = Fixed::ratio(lap.signed_raw(), full_turn_raw / 2);  // from -1 to 1
        const Vec3 place{style.right.pick(random), style.up.pick(random), -along * style.half_course};
        const Quat tumble = Quat::about(random.direction(), cycle_angle(time, style.tumble_period));
        const Fixed size = style.size.pick(random);

        const Pose pose{to_world(rotate(place, formation_course()), camera), tumble};
        render::Object rock = builder.assets().blob(i, pose, size * size * style.largest_radius);
        rock.opacity = style.opacity_by_course.at(abs(along));
        builder.scene().objects.push_back(rock);
    }
}

}  // namespace

struct MenuScene::Impl {
    std::shared_ptr<const sim::Content> content;
    std::optional<SceneBuilder> builder;
    render::Palette palette = render::standard_palette();
};

MenuScene::MenuScene(std::shared_ptr<const sim::Content> content) : impl_(std::make_unique<Impl>(std::move(content))) {}
MenuScene::~MenuScene() = default;

void MenuScene::draw(const MenuSceneSetup& setup, std::chrono::nanoseconds time, const ViewSettings& settings,
                     render::Framebuffer& frame) {
    auto& [content, builder, palette] = *impl_;
    if (!builder || !builder->assets().is_for(*content, setup.arena)) builder.emplace(content, setup.arena);
    builder->set_colour_vision(settings.colours);
    palette = builder->assets().palette();
    const Pose camera = menu_camera_pose(builder->assets().sky(), time);
    const render::Lens lens{.field_of_view = menu_camera_style.field_of_view, .pixel_aspect = settings.pixel_aspect};
    render::Scene& scene = builder->begin(render::Camera::at(camera, lens), frame.size());

    render::PointLight key_light = menu_camera_style.key_light;
    key_light.position = to_world(key_light.position, camera);
    scene.lighting.points.push_back(key_light);

    add_passing_rocks(*builder, camera, time);
    if (setup.ship_class) {
        add_turntable(*builder, camera, *setup.ship_class, setup.team, time);
    } else {
        add_formation(*builder, camera, setup.team, time);
    }
    builder->render(settings.render, frame);
}

const render::Palette& MenuScene::palette() const { return impl_->palette; }
const render::BlendTables& MenuScene::blends() const {
    return impl_->builder ? impl_->builder->assets().blends() : render::BlendTables::standard();
}

}  // namespace farplane::view
