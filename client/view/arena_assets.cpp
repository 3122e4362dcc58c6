#include "client/view/arena_assets.hpp"

#include <array>

#include "shared/mesh/asteroid.hpp"

namespace farplane::view {
namespace {

// Radii on the screen, in pixels, below which a simpler mesh stands in.
constexpr struct DetailStyle {
    int distant_shape_below = 8;
    std::array<int, 3> simpler_blob_below{230, 60, 12};  // each has one subdivision fewer, down to none
} detail_style;

constexpr Fixed blob_mesh_radius = 256_fx;

render::Palette palette_for(const sim::Sky& sky) {
    render::Palette palette = render::standard_palette();
    render::recolour(palette, mesh::Ramp::rock, sky.rock);
    render::recolour(palette, mesh::Ramp::nebula, sky.nebula);
    render::recolour(palette, mesh::Ramp::haze, sky.haze);
    render::recolour(palette, mesh::Ramp::planet, sky.planet);
    return palette;
}

render::Model model_of(const sim::Shape& shape) {
    render::Model model(shape.close);
    model.add_simpler(shape.distant, detail_style.distant_shape_below, render::Transition::dissolve);
    return model;
}

render::Model blob_model(std::uint64_t variant) {
    int subdivisions = static_cast<int>(detail_style.simpler_blob_below.size());
    render::Model model(mesh::Mesh(mesh::make_asteroid(variant, subdivisions, blob_mesh_radius)));
    for (const int below_radius : detail_style.simpler_blob_below) {
        --subdivisions;
        model.add_simpler(mesh::Mesh(mesh::make_asteroid(variant, subdivisions, blob_mesh_radius)), below_radius);
    }
    return model;
}

}  // namespace

ArenaAssets::ArenaAssets(std::shared_ptr<const sim::Content> content, ArenaId arena)
    : content_(std::move(content)),
      arena_(arena),
      palette_(palette_for(sky())),
      blends_(palette_),
      shield_mesh_(mesh::make_sphere(1)) {
    for (const sim::Shape& shape : content_->shapes) models_.push_back(model_of(shape));
    for (std::uint64_t variant = 0; variant < sim::asteroid_variants; ++variant) blobs_.push_back(blob_model(variant));
}

void ArenaAssets::set_colour_vision(ColourVision vision) {
    if (vision == vision_) return;
    vision_ = vision;
    palette_ = adapted_to(vision, palette_for(sky()));
    blends_ = render::BlendTables(palette_);
}

const render::Model& ArenaAssets::model(const sim::Shape& shape) const {
    return models_[static_cast<std::size_t>(&shape - content_->shapes.data())];
}

render::Object ArenaAssets::blob(std::size_t variant, const Pose& pose, Fixed radius) const {
    return {.model = &blobs_[variant % blobs_.size()], .transform = Matrix::placing(pose, radius / blob_mesh_radius)};
}

render::Object ArenaAssets::rock(const sim::Asteroid& asteroid) const {
    // Most of a blob lies inside its radius, so this puts its surface about where ships collide.
    constexpr Fixed enlargement = 1.12_fx;
    const Pose pose{asteroid.sphere.centre, asteroid.orientation};
    return blob(asteroid.variant, pose, asteroid.sphere.radius * enlargement);
}

}  // namespace farplane::view
