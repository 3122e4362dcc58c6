#include "client/view/stage.hpp"

#include <algorithm>

#include "shared/mesh/asteroid.hpp"

namespace farplane {
namespace {

constexpr Fixed lump_radius = 256_fx;
constexpr std::size_t max_lights = 24;

// The sun and the ambient light add up to this. The shades above are for gunfire and explosions.
constexpr Fixed daylight = 0.84_fx;

// Some of the ambient light comes from opposite the sun, or the night side of a rock would be one flat shade.
constexpr Fixed even_share = 0.6_fx;
constexpr Fixed fill_distance = 15000_fx;

Palette palette_for(const Sky& sky) {
    Palette palette = standard_palette();
    recolour(palette, Ramp::rock, sky.rock);
    recolour(palette, Ramp::nebula, sky.nebula);
    recolour(palette, Ramp::haze, sky.haze);
    recolour(palette, Ramp::planet, sky.planet);
    return palette;
}

Model model_of(const Shape& shape) {
    constexpr int distant_below_pixels = 9;
    Model model(shape.close);
    model.add_simpler(shape.distant, distant_below_pixels);
    return model;
}

Model lump_model(std::uint64_t variant) {
    const auto mesh = [variant](int detail) { return Mesh(make_asteroid(variant, detail, lump_radius)); };
    Model model(mesh(3));
    model.add_simpler(mesh(2), 230);
    model.add_simpler(mesh(1), 60);
    model.add_simpler(mesh(0), 12);
    return model;
}

}  // namespace

ViewStage::ViewStage(std::shared_ptr<const Content> content, ArenaId arena)
    : content_(std::move(content)),
      arena_(arena),
      palette_(palette_for((*content_)[arena].sky)),
      blends_(palette_),
      backdrop_((*content_)[arena].sky),
      bubble_(make_sphere(1)) {
    for (const Shape& shape : content_->shapes) models_.push_back(model_of(shape));
    for (std::uint64_t variant = 0; variant < asteroid_variants; ++variant) lumps_.push_back(lump_model(variant));
}

const Model& ViewStage::model(const Shape& shape) const {
    return models_[static_cast<std::size_t>(&shape - content_->shapes.data())];
}

Object ViewStage::lump(std::size_t variant, const Pose& pose, Fixed radius) const {
    return {.model = &lumps_[variant % lumps_.size()], .transform = Matrix::placing(pose, radius / lump_radius)};
}

Object ViewStage::rock(const Asteroid& asteroid) const {
    // The lumps fall short of their radius, so this puts their surface about where ships collide.
    constexpr Fixed swell = 1.12_fx;
    return lump(asteroid.variant, {asteroid.sphere.centre, asteroid.orientation}, asteroid.sphere.radius * swell);
}

Scene& ViewStage::begin(const Camera& camera, Size frame) {
    const Sky& sky = (*content_)[arena_].sky;
    scene_.camera = camera;
    scene_.lighting.ambient = sky.ambient * even_share;
    scene_.lighting.sun = {unit(sky.toward_sun), daylight - scene_.lighting.ambient};
    scene_.lighting.specular = 0.25_fx;
    scene_.blends = &blends_;
    scene_.lighting.points.clear();
    scene_.lighting.shadow_casters.clear();
    scene_.objects.clear();
    scene_.glows.clear();
    scene_.lines.clear();
    scene_.polygons.clear();
    scene_.backdrop = nullptr;
    speck_ = 0.8_fx + Fixed::ratio(frame.height, 400);
    if (camera.lens.projection == Projection::perspective) {
        backdrop_.aim(Viewport(camera, frame));
        scene_.backdrop = [this](Canvas& canvas) { backdrop_.paint(canvas); };
    }
    return scene_;
}

void ViewStage::draw(const RenderOptions& options, Framebuffer& frame) {
    keep_nearest_lights();
    const Vec3 opposite = scene_.camera.position - scene_.lighting.sun.toward * fill_distance;
    scene_.lighting.points.push_back({opposite, scene_.lighting.ambient * 1.9_fx, fill_distance * 2});
    renderer_.draw(scene_, options, frame);
    if (scene_.backdrop) backdrop_.add_flare(Canvas(frame, &blends_));
}

// Nearest for their reach, so that a great explosion outranks a passing bolt.
void ViewStage::keep_nearest_lights() {
    std::vector<PointLight>& lights = scene_.lighting.points;
    if (lights.size() <= max_lights) return;
    std::ranges::nth_element(lights, lights.begin() + max_lights, {}, [this](const PointLight& light) {
        return length_squared_raw(light.position / 2 - scene_.camera.position / 2) /
               (squared_raw(light.half_distance) / Fixed::one_raw + 1);
    });
    lights.resize(max_lights);
}

}  // namespace farplane
