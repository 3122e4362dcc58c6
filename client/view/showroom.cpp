#include "client/view/showroom.hpp"

#include "client/view/effects/entities.hpp"
#include "shared/math/random.hpp"

// Everything is laid out in the camera's own space, which looks a little to the left of the arena's planet.

namespace farplane {
namespace {

using namespace std::chrono_literals;

constexpr Fixed flight_speed = 300_fx;
constexpr std::array<Vec3, 3> formation{{{52_fx, -22_fx, 135_fx}, {175_fx, 22_fx, 300_fx}, {50_fx, 40_fx, 400_fx}}};

Quat heading() { return Quat::from_angles({.pitch = 8_deg, .yaw = -128_deg}); }

Pose camera_pose(const Sky& sky, Moment time) {
    const Vec3 ahead = sky.planet_radius > Angle{} ? sky.toward_planet : -sky.toward_sun;
    return {{},
            turned(Quat::looking(ahead),
                   {.pitch = 5_deg + 1_deg * wave(time, 31s), .yaw = -20_deg + 3_deg * wave(time, 47s)})};
}

// As if it had flown straight here.
Track track_of(const Contact& contact, Moment time) {
    Track track{.contact = contact, .first_seen = long_ago, .wake_length = wake_points};
    for (int point = 0; Pose& pose : track.wake) {
        const Fixed age = seconds(time % wake_interval + wake_interval * point++);
        pose = {contact.pose.position - contact.velocity * age, contact.pose.orientation};
    }
    return track;
}

void show_formation(ViewStage& stage, const Pose& camera, Team team, Moment time) {
    for (int i = 0; const Vec3 place : formation) {
        const Angle offset = part_of_turn(i, 3);
        const Quat orientation =
            turned(heading(), {.roll = 22_deg + 7_deg * wave(time, 7s, offset)}) * camera.orientation;
        const Vec3 bob = y_axis * (wave(time, 5s, offset) * 3);
        const Contact ship{
            .id = static_cast<EntityId>(i),
            .type = static_cast<std::uint8_t>(static_cast<std::size_t>(i) % stage.content().classes.size()),
            .team = team,
            .pose = {to_world(place + bob, camera), orientation},
            .velocity = forward_of(orientation) * flight_speed,
            .hull = 1_fx};
        show_entity(stage, track_of(ship, time), time);
        ++i;
    }
}

void show_close_up(ViewStage& stage, const Pose& camera, ClassId ship_class, Team team, Moment time) {
    const Quat turn = Quat::about(y_axis, phase(time, 14s) + 200_deg) * Quat::about(x_axis, -24_deg);
    const Vec3 place = Vec3{1_fx, -0.1_fx, 3_fx} * stage.content()[ship_class].radius;
    const Contact ship{.id = EntityId{},
                       .type = static_cast<std::uint8_t>(ship_class),
                       .team = team,
                       .pose = {to_world(place, camera), turn * camera.orientation},
                       .hull = 1_fx};
    show_entity(stage, {.contact = ship, .first_seen = long_ago}, time);
}

// They stream past along the formation's course, and come round again out of sight.
void show_rocks(ViewStage& stage, const Pose& camera, Moment time) {
    constexpr Fixed half_course = 9000_fx;
    Random random(1);
    for (std::size_t i = 0; i < 44; ++i) {
        const Fixed along = Fixed::ratio((phase(time, 150s) + random.angle()).signed_raw(), std::int64_t{1} << 31);
        const Vec3 place{random.between(1500_fx, 6000_fx), random.between(-2600_fx, -300_fx), -along * half_course};
        const Quat tumble = Quat::about(random.direction(), phase(time, 90s));
        const Fixed size = random.between(0.35_fx, 1_fx);
        Object rock = stage.lump(i, {to_world(rotate(place, heading()), camera), tumble}, size * size * 330);
        rock.opacity = progress(abs(along), 1_fx, 0.9_fx);
        stage.scene().objects.push_back(rock);
    }
}

}  // namespace

struct Showroom::Parts {
    std::shared_ptr<const Content> content;
    std::optional<ViewStage> stage;
    Palette palette = standard_palette();
};

Showroom::Showroom(std::shared_ptr<const Content> content) : parts_(std::make_unique<Parts>(std::move(content))) {}
Showroom::~Showroom() = default;

void Showroom::draw(const Exhibit& exhibit, std::chrono::nanoseconds time, const ViewSettings& settings,
                    Framebuffer& frame) {
    auto& [content, stage, palette] = *parts_;
    if (!stage || !stage->is_for(*content, exhibit.arena)) {
        stage.emplace(content, exhibit.arena);
        palette = stage->palette();
    }
    const Pose camera = camera_pose((*content)[exhibit.arena].sky, time);
    Scene& scene = stage->begin(Camera::at(camera, {.field_of_view = 50_deg, .pixel_aspect = settings.pixel_aspect}),
                                frame.size());

    // A lamp over the camera's shoulder, as the sun may be anywhere.
    scene.lighting.points.push_back({to_world({-60_fx, 120_fx, 0_fx}, camera), 0.3_fx, 400_fx});
    show_rocks(*stage, camera, time);
    if (exhibit.ship_class) {
        show_close_up(*stage, camera, *exhibit.ship_class, exhibit.team, time);
    } else {
        show_formation(*stage, camera, exhibit.team, time);
    }
    stage->draw(settings.render, frame);
}

const Palette& Showroom::palette() const { return parts_->palette; }
const BlendTables& Showroom::blends() const {
    return parts_->stage ? parts_->stage->blends() : BlendTables::standard();
}

}  // namespace farplane
