#include "client/tools/content_subjects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "shared/math/box.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"
#include "shared/text/suggestion.hpp"

namespace farplane::tools {
namespace {

using mesh::Ramp;

constexpr Fixed radius_of_a_shape = 600_fx;
constexpr Fixed axis_length_per_radius = 0.98_fx;

Guide sphere_guide(Vec3 centre, Fixed radius, Ramp ramp, std::string label = {}) {
    return {Guide::Shape::sphere, centre, radius, ramp, std::move(label)};
}

Guide point_guide(Vec3 position, Fixed radius, Ramp ramp, std::string label = {}) {
    return {Guide::Shape::point, position, radius, ramp, std::move(label)};
}

void add_engine_guides(std::span<const sim::Engine> engines, std::vector<Guide>& guides) {
    for (int number = 1; const sim::Engine& engine : engines) {
        guides.push_back(point_guide(engine.position, engine.radius, Ramp::fire, fmt::format("engine {}", number++)));
    }
}

void scale_guides(std::vector<Guide>& guides, Fixed scale) {
    for (Guide& guide : guides) {
        guide.position = guide.position * scale;
        guide.radius = guide.radius * scale;
    }
}

mesh::Mesh scaled_mesh(mesh::MeshData data, Fixed scale) {
    for (Vec3& vertex : data.vertices) vertex = vertex * scale;
    return mesh::Mesh(std::move(data));
}

std::string size_of(const mesh::Mesh& mesh) {
    Box box = Box::at(mesh.vertices().front());
    for (const Vec3 vertex : mesh.vertices()) box = merged(box, Box::at(vertex));
    const Vec3 sides = box.high - box.low;
    return fmt::format("{} wide, {} tall, {} long", sides.x.round(), sides.y.round(), sides.z.round());
}

Subject shape_subject(std::string title, const sim::Shape& shape, std::vector<Guide> guides) {
    Fixed reach = 1_fx;
    for (const Vec3 vertex : shape.close.vertices()) reach = std::max(reach, length(vertex));
    for (const Guide& guide : guides) reach = std::max(reach, length(guide.position) + guide.radius);

    // The axes stand a little out of everything else.
    constexpr Fixed share_of_radius = 0.85_fx;
    const Fixed scale = radius_of_a_shape * share_of_radius / reach;
    scale_guides(guides, scale);
    for (Guide& axis : axis_guides(radius_of_a_shape * axis_length_per_radius)) guides.push_back(std::move(axis));
    return {.name = std::move(title),
            .radius = radius_of_a_shape,
            .mesh = scaled_mesh(shape.close.data(), scale),
            .distant = scaled_mesh(shape.distant.data(), scale),
            .guides = std::move(guides),
            .facts = {size_of(shape.close)}};
}

Subject ship_subject(const sim::Content& content, const sim::ShipClass& ship) {
    std::vector<Guide> guides{sphere_guide({}, ship.radius, Ramp::cyan),
                              point_guide(ship.cockpit, {}, Ramp::violet, "cockpit")};
    for (int number = 1; const Vec3 muzzle : ship.muzzles) {
        guides.push_back(point_guide(muzzle, {}, Ramp::yellow, fmt::format("muzzle {}", number++)));
    }
    add_engine_guides(ship.engines, guides);
    Subject subject = shape_subject(ship.title, content[ship.shape], std::move(guides));
    subject.facts.push_back(fmt::format("hit sphere of radius {}", ship.radius.round()));
    return subject;
}

Subject structure_subject(const sim::Content& content, const sim::Structure& structure) {
    const sim::ObjectClasses& parts = content.object_classes;
    std::vector<Guide> guides;
    guides.reserve(structure.turrets.size());
    for (const Vec3 turret : structure.turrets)
        guides.push_back(sphere_guide(turret, parts.turret.radius, Ramp::yellow));
    for (const Vec3 generator : structure.generators) {
        guides.push_back(sphere_guide(generator, parts.generator.radius, Ramp::cyan, "generator"));
    }
    if (!structure.generators.empty())
        guides.push_back(sphere_guide(structure.core, parts.core.radius, Ramp::violet, "core"));
    add_engine_guides(structure.engines, guides);
    return shape_subject(structure.title, content[structure.shape], std::move(guides));
}

Subject arena_subject(const std::shared_ptr<const sim::Content>& content, ArenaId id) {
    auto rules = std::make_shared<const sim::Rules>(sim::make_rules(content, {.arena = id}));
    std::vector<Guide> guides{sphere_guide({}, rules->radius, Ramp::cyan),
                              point_guide(rules->bases[side_of(Team::red)], {}, Ramp::red, "red base"),
                              point_guide(rules->bases[side_of(Team::blue)], {}, Ramp::blue, "blue base")};
    for (const Vec3 site : rules->pickup_sites) guides.push_back(point_guide(site, {}, Ramp::green));
    scale_guides(guides, Subject::arena_scale);

    const Fixed radius = std::max(rules->radius, length(rules->bases.front())) * Subject::arena_scale;
    for (Guide& axis : axis_guides(radius * axis_length_per_radius)) guides.push_back(std::move(axis));
    return {.name = rules->arena().title,
            .radius = radius,
            .arena = rules,
            .guides = std::move(guides),
            .facts = {fmt::format("laid out for {} players", rules->setup.expected_players),
                      fmt::format("spawning within {}", rules->radius.round()),
                      fmt::format("{} asteroids", rules->terrain.asteroids().size()),
                      fmt::format("{} pickups", rules->pickup_sites.size())}};
}

}  // namespace

std::vector<Guide> axis_guides(Fixed length) {
    return {{Guide::Shape::axis, x_axis * length, {}, Ramp::red, "x right"},
            {Guide::Shape::axis, y_axis * length, {}, Ramp::green, "y up"},
            {Guide::Shape::axis, z_axis * length, {}, Ramp::blue, "z forward"}};
}

Subject find_subject(const std::shared_ptr<const sim::Content>& content, std::string_view folder,
                     std::string_view name) {
    std::vector<std::string> passed;
    const auto is_wanted = [&](std::string_view its_folder, const std::string& its_name) {
        if (!folder.empty() && folder != its_folder) return false;
        passed.push_back(its_name);
        return sim::is_named(its_name, name);
    };
    for (const sim::ShipClass& ship : content->classes) {
        if (is_wanted("ships", ship.name)) return ship_subject(*content, ship);
    }
    for (std::size_t i = 0; i < content->arenas.size(); ++i) {
        if (is_wanted("arenas", content->arenas[i].name)) return arena_subject(content, static_cast<ArenaId>(i));
    }
    for (const sim::Structure& structure : content->structures) {
        if (is_wanted("structures", structure.name)) return structure_subject(*content, structure);
    }
    for (const sim::Weapon& weapon : content->weapons) {
        if (sim::is_ordnance(weapon.kind) && is_wanted("weapons", weapon.name)) {
            return shape_subject(weapon.title, (*content)[weapon.shape], {});
        }
    }
    throw BadInput(fmt::format("there is no ship, arena, structure, missile or mine named \"{}\"{}", printable(name),
                               suggestion(name, passed)));
}

}  // namespace farplane::tools
