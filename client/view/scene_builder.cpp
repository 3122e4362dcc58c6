#include "client/view/scene_builder.hpp"

#include <algorithm>

namespace farplane::view {
namespace {

constexpr struct LightingStyle {
    // The sun and the ambient light add up to this. The shades above are left for gunfire and explosions.
    Fixed daylight = 0.84_fx;
    Fixed specular = 0.25_fx;

    // Only this share of the arena's ambient light is even. A fill light opposite the sun makes up the rest, or the
    // night side of a rock would be one flat shade.
    Fixed ambient_share = 0.6_fx;
    Fixed fill_per_ambient = 1.9_fx;
    Fixed fill_distance = 15000_fx;

    std::size_t max_point_lights = 24;
    Fixed min_glow_pixels = 0.8_fx;
    int rows_per_extra_glow_pixel = 400;
} lighting_style;

}  // namespace

SceneBuilder::SceneBuilder(std::shared_ptr<const sim::Content> content, ArenaId arena)
    : assets_(std::move(content), arena), backdrop_(assets_.sky()) {}

render::Scene& SceneBuilder::begin(const render::Camera& camera, render::Size frame) {
    const LightingStyle& style = lighting_style;
    const sim::Sky& sky = assets_.sky();
    scene_.camera = camera;
    viewport_ = render::Viewport(camera, frame);
    scene_.lighting.ambient = sky.ambient * style.ambient_share;
    scene_.lighting.sun = {unit(sky.toward_sun), style.daylight - scene_.lighting.ambient};
    scene_.lighting.specular = style.specular;
    scene_.blends = &assets_.blends();
    scene_.lighting.points.clear();
    scene_.lighting.shadow_casters.clear();
    scene_.objects.clear();
    scene_.glows.clear();
    scene_.lines.clear();
    scene_.polygons.clear();
    scene_.backdrop = nullptr;
    min_glow_pixels_ = style.min_glow_pixels + Fixed::ratio(frame.height, style.rows_per_extra_glow_pixel);
    if (camera.lens.projection == render::Projection::perspective) {
        backdrop_.prepare(viewport_);
        scene_.backdrop = [this](render::Canvas& canvas) { backdrop_.paint(canvas); };
    }
    return scene_;
}

void SceneBuilder::render(const render::RenderOptions& options, render::Framebuffer& frame) {
    keep_nearest_lights();
    add_fill_light();
    renderer_.draw(scene_, options, frame);
    if (scene_.backdrop) backdrop_.paint_lens_flare(render::Canvas(frame, &assets_.blends()));
}

// Each light's distance is measured against its own reach, so that a large explosion outranks a passing bolt.
void SceneBuilder::keep_nearest_lights() {
    constexpr std::size_t most = lighting_style.max_point_lights;
    std::vector<render::PointLight>& lights = scene_.lighting.points;
    if (lights.size() <= most) return;
    std::ranges::nth_element(lights, lights.begin() + most, {}, [this](const render::PointLight& light) {
        // Halved, as a light outside the world could be too far away for a Fixed.
        const Vec3 half_offset = light.position / 2 - scene_.camera.position / 2;
        const std::uint64_t reach_squared = squared_raw(light.half_distance) / Fixed::one_raw + 1;
        return length_squared_raw(half_offset) / reach_squared;
    });
    lights.resize(most);
}

void SceneBuilder::add_fill_light() {
    const LightingStyle& style = lighting_style;
    scene_.lighting.points.push_back(
        {.position = scene_.camera.position - scene_.lighting.sun.toward * style.fill_distance,
         .intensity = scene_.lighting.ambient * style.fill_per_ambient,
         .half_distance = style.fill_distance * 2});
}

}  // namespace farplane::view
