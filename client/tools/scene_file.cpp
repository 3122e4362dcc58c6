#include "client/tools/scene_file.hpp"

#include "shared/bake/mesh_file.hpp"
#include "shared/config/toml_value.hpp"

namespace farplane::tools {
namespace {

constexpr Fixed world_reach = 16000_fx;
constexpr Fixed largest_scale = 16000_fx;
constexpr std::size_t max_objects = 100'000;
constexpr std::size_t max_lights = 1024;
constexpr std::array<std::string_view, 2> projection_names{"perspective", "parallel"};

Fixed fixed_or(const config::TomlValue& table, std::string_view key, Fixed low, Fixed high, Fixed otherwise) {
    const auto value = table.find(key);
    return value ? value->fixed(low, high) : otherwise;
}

bool flag_or(const config::TomlValue& table, std::string_view key, bool otherwise) {
    const auto value = table.find(key);
    return value ? value->boolean() : otherwise;
}

std::vector<config::TomlValue> list_of(const config::TomlValue& table, std::string_view key, std::size_t most) {
    const auto value = table.find(key);
    return value ? value->items(0, most) : std::vector<config::TomlValue>();
}

Vec3 read_position(const config::TomlValue& value) { return value.vec3(-world_reach, world_reach); }
Angle read_angle(const config::TomlValue& value) { return Angle::from_degrees(value.fixed(-3600_fx, 3600_fx)); }

Vec3 read_direction(const config::TomlValue& value) {
    const Vec3 direction = unit(value.vec3(-32000_fx, 32000_fx));
    if (direction == Vec3{}) value.fail("must not be all zeros");
    return direction;
}

EulerAngles read_angles(const config::TomlValue& table) {
    const auto value = table.find("angles");
    if (!value) return {};
    const std::vector<config::TomlValue> angles = value->items(3, 3);
    return {read_angle(angles[0]), read_angle(angles[1]), read_angle(angles[2])};
}

mesh::Ramp read_ramp(const config::TomlValue& value) {
    return static_cast<mesh::Ramp>(value.is_text() ? value.choice(mesh::ramp_names)
                                                   : static_cast<std::size_t>(value.integer(0, mesh::ramp_count - 1)));
}

render::Lens read_lens(const config::TomlValue& table) {
    render::Lens lens;
    if (const auto name = table.find("projection"))
        lens.projection = static_cast<render::Projection>(name->choice(projection_names));
    lens.field_of_view = Angle::from_degrees(fixed_or(table, "fov", 1_fx, 170_fx, lens.field_of_view.degrees()));
    lens.view_height = fixed_or(table, "view_height", 1_fx, 32000_fx, lens.view_height);
    lens.pixel_aspect = fixed_or(table, "pixel_aspect", 0.5_fx, 2_fx, lens.pixel_aspect);
    lens.near_plane = fixed_or(table, "near", 0.0625_fx, 16000_fx, lens.near_plane);
    if (const auto far = table.find("far"))
        lens.far_plane = static_cast<std::int32_t>(far->number(lens.near_plane.floor() + 1, 100'000));
    return lens;
}

render::Camera read_camera(const config::TomlValue& table) {
    const render::Lens lens = read_lens(table);
    if (const auto orbit = table.find("orbit")) {
        const std::vector<config::TomlValue> angles = orbit->items(2, 2);
        return render::Camera::orbiting(read_position(table["look_at"]), table["distance"].fixed(0_fx, world_reach),
                                        read_angle(angles[0]), read_angle(angles[1]), lens);
    }
    const Vec3 position = read_position(table["position"]);
    const auto target = table.find("look_at");
    if (!target) return render::Camera::from_angles(position, read_angles(table), lens);
    const auto up = table.find("up");
    const auto roll = table.find("roll");
    return render::Camera::looking_at(position, read_position(*target), up ? read_direction(*up) : y_axis,
                                      roll ? read_angle(*roll) : Angle{}, lens);
}

render::Lighting read_lighting(const config::TomlValue& top) {
    render::Lighting lighting{.ambient = fixed_or(top, "ambient", 0_fx, 1_fx, 0_fx),
                              .specular = fixed_or(top, "specular", 0_fx, 8_fx, 0_fx)};
    if (const auto sun = top.find("sun"))
        lighting.sun = {read_direction((*sun)["toward"]), (*sun)["intensity"].fixed(0_fx, 8_fx)};
    for (const config::TomlValue& light : list_of(top, "lights", max_lights)) {
        lighting.points.push_back({read_position(light["position"]), light["intensity"].fixed(0_fx, 8_fx),
                                   light["half_distance"].fixed(0.01_fx, 32000_fx)});
    }
    return lighting;
}

render::RenderOptions read_options(const config::TomlValue& top, const render::Lighting& lighting) {
    render::RenderOptions options{.specular = lighting.specular > 0_fx,
                                  .shadows = flag_or(top, "shadows", false),
                                  .dither = flag_or(top, "dither", true)};
    if (const auto name = top.find("depth"))
        options.depth = static_cast<render::DepthMethod>(name->choice(render::depth_method_names));
    if (const auto name = top.find("shading"))
        options.shading = static_cast<render::Shading>(name->choice(render::shading_names));
    return options;
}

// Scales, shears, turns, then moves.
Matrix read_transform(const config::TomlValue& table) {
    Matrix shape;
    if (const auto scale = table.find("scale")) {
        shape =
            Matrix::scaling(scale->is_array() ? scale->vec3(-largest_scale, largest_scale)
                                              : Vec3{1_fx, 1_fx, 1_fx} * scale->fixed(-largest_scale, largest_scale));
    }
    if (const auto shear = table.find("shear")) {
        const Vec3 by = shear->vec3(-16_fx, 16_fx);
        shape = shape * Matrix::shearing(by.x, by.y, by.z);
    }
    const auto position = table.find("position");
    return shape *
           Matrix::placing({position ? read_position(*position) : Vec3{}, Quat::from_angles(read_angles(table))});
}

void read_object(const config::TomlValue& table, SceneFile& file) {
    const std::filesystem::path mesh = table["mesh"].path();
    if (!file.models.contains(mesh)) {
        const bake::LoadedMesh loaded = bake::load_mesh_file(mesh);
        file.models.emplace(mesh, render::Model(mesh::Mesh(loaded.mesh)));
        file.warnings.insert(file.warnings.end(), loaded.warnings.begin(), loaded.warnings.end());
    }
    render::Object object{.model = &file.models.at(mesh),
                          .transform = read_transform(table),
                          .opacity = fixed_or(table, "opacity", 0_fx, 1_fx, 1_fx),
                          .faceted = flag_or(table, "faceted", false)};
    if (const auto ramp = table.find("ramp")) object.ramp = read_ramp(*ramp);
    if (const auto ramp = table.find("team_ramp")) object.team_ramp = read_ramp(*ramp);

    const Matrix& transform = object.transform;
    const Sphere& bounds = object.model->bounds();
    const Fixed stretch = std::max({length(transform.axis(0)), length(transform.axis(1)), length(transform.axis(2))});
    if ((length(bounds.centre).to_double() + bounds.radius.to_double()) * stretch.to_double() >
        world_reach.to_double()) {
        table["mesh"].fail("would reach more than 16000 units from its position: scale it down");
    }
    if (flag_or(table, "casts_shadow", true))
        file.scene.lighting.shadow_casters.push_back({bounds.centre * transform, bounds.radius * stretch});
    file.scene.objects.push_back(object);
}

render::Glow read_glow(const config::TomlValue& table) {
    render::Glow glow{.position = read_position(table["position"]),
                      .radius = table["radius"].fixed(0_fx, world_reach),
                      .brightness = fixed_or(table, "brightness", 0_fx, 4_fx, 1_fx)};
    if (const auto ramp = table.find("ramp")) glow.ramp = read_ramp(*ramp);
    return glow;
}

}  // namespace

SceneFile load_scene_file(const std::filesystem::path& path) {
    const config::TomlValue top = config::TomlValue::load(path);
    SceneFile file;
    file.scene.camera = read_camera(top["camera"]);
    file.scene.lighting = read_lighting(top);
    file.options = read_options(top, file.scene.lighting);
    file.antialias = flag_or(top, "antialias", false);
    for (const config::TomlValue& object : list_of(top, "objects", max_objects)) read_object(object, file);
    for (const config::TomlValue& glow : list_of(top, "glows", max_objects))
        file.scene.glows.push_back(read_glow(glow));
    top.reject_unknown_keys();
    return file;
}

}  // namespace farplane::tools
