#include "shared/replay/stage_records.hpp"

#include <utility>

#include "shared/sim/ship.hpp"

namespace farplane::replay {
namespace {

// The ranges are those that data files had when the format was made, and keep a watcher's arithmetic from overflowing.
constexpr Fixed small_extent = 400_fx;
constexpr Fixed structure_extent = 3000_fx;

constexpr Ticks longest_wait = std::chrono::hours(24 * 100);
constexpr std::size_t max_shapes = 256;
constexpr std::size_t max_structures = 32;
constexpr std::size_t max_mesh_items = 1 << 21;  // vertices and faces, of all meshes together
constexpr std::size_t max_solid_faces = 200'000;
constexpr std::size_t max_points = 64;
constexpr std::size_t max_asteroids = 4096;

template <typename Io>
void transfer_about(Io& io, Field<Io, ReplaySummary> summary) {
    constexpr std::chrono::seconds year_9999{253'370'764'800};
    std::chrono::seconds recorded = summary.recorded.time_since_epoch();
    duration(io, recorded, {}, year_9999);
    if constexpr (Io::reading) summary.recorded = std::chrono::sys_seconds(recorded);
    for (auto* words : {&summary.server_name, &summary.mode, &summary.arena}) text(io, *words);
}

template <typename Io>
void transfer_points(Io& io, Field<Io, std::vector<Vec3>> points, std::size_t fewest, Fixed limit) {
    list(io, points, fewest, max_points, [&](auto& one) { point(io, one, limit); });
}

template <typename Io>
void transfer_engines(Io& io, Field<Io, std::vector<Engine>> engines, Fixed extent) {
    list(io, engines, 0, max_points, [&](auto& engine) {
        point(io, engine.position, extent);
        fixed(io, engine.radius, 0.5_fx, small_extent);
    });
}

void transfer_ramp(auto& io, auto& ramp) { place(io, ramp, ramp_count); }

// As its difference from the number before, which in a mesh is small or repeats.
void transfer_step(auto& io, std::integral auto& value, std::int64_t& before, std::int64_t low, std::int64_t high) {
    std::int64_t step = std::clamp<std::int64_t>(value, low, std::max(low, high)) - before;
    number(io, step, low - before, high - before);
    before += step;
    value = static_cast<std::remove_reference_t<decltype(value)>>(before);
}

template <typename Io>
void transfer_mesh(Io& io, Field<Io, Mesh> mesh, std::size_t& items_left) {
    MeshData data = mesh.data();
    list(io, data.vertices, 0, items_left, [&](Vec3& vertex) { point(io, vertex, structure_extent); });
    items_left -= data.vertices.size();
    std::int64_t corner = 0;
    list(io, data.faces, 0, items_left, [&](Face& face) {
        number(io, face.corner_count, 3, 4);
        for (std::size_t i = 0; i < face.corner_count; ++i) {
            transfer_step(io, face.corners[i], corner, 0, std::ssize(data.vertices) - 1);
        }
        transfer_ramp(io, face.ramp);
        number(io, face.finish, Finish::matte, Finish::glow);
    });
    items_left -= data.faces.size();
    if constexpr (Io::reading) mesh = Mesh(std::move(data));
}

template <typename Io>
void transfer_weapon(Io& io, Field<Io, Weapon> weapon, const Content& content) {
    text(io, weapon.name);
    text(io, weapon.title);
    choice(io, weapon.kind);
    fixed(io, weapon.speed, 200_fx, 4000_fx);
    fixed(io, weapon.range, 200_fx, 8000_fx);
    duration(io, weapon.reload, Ticks(3), Ticks(240));
    fixed(io, weapon.damage, 1_fx, 1000_fx);
    transfer_ramp(io, weapon.ramp);
    fixed(io, weapon.bolt_length, {}, 400_fx);
    fixed(io, weapon.bolt_width, {}, 50_fx);
    fixed(io, weapon.blast_radius, {}, 1000_fx);
    place(io, weapon.shape, content.shapes.size());
}

template <typename Io>
void transfer_class(Io& io, Field<Io, ShipClass> ship, const Content& content) {
    text(io, ship.name);
    text(io, ship.title);
    place(io, ship.shape, content.shapes.size());
    fixed(io, ship.radius, 10_fx, 200_fx);
    point(io, ship.cockpit, small_extent);
    transfer_engines(io, ship.engines, small_extent);
    transfer_points(io, ship.muzzles, 1, small_extent);
    for (auto* amount : {&ship.hull, &ship.shield}) fixed(io, *amount, 1_fx, 2000_fx);
    for (auto* speed : {&ship.speed, &ship.boost_speed, &ship.cruise_speed}) fixed(io, *speed, 50_fx, 3000_fx);
    for (auto* weapon : {&ship.gun, &ship.second_gun, &ship.missile}) place(io, *weapon, content.weapons.size());
}

template <typename Io>
void transfer_structure(Io& io, Field<Io, Structure> structure, const Content& content) {
    text(io, structure.name);
    text(io, structure.title);
    place(io, structure.shape, content.shapes.size());
    transfer_engines(io, structure.engines, structure_extent);
}

template <typename Io>
void transfer_sky(Io& io, Field<Io, Sky> sky) {
    for (auto* ramp : {&sky.rock, &sky.nebula, &sky.haze, &sky.planet}) {
        for (auto* colour : {&ramp->body, &ramp->highlight}) {
            for (auto* channel : {&colour->red, &colour->green, &colour->blue}) number(io, *channel);
        }
    }
    number(io, sky.seed);
    for (auto* share : {&sky.nebula_cover, &sky.ambient}) fixed(io, *share, {}, 1_fx);
    for (auto* direction : {&sky.toward_sun, &sky.toward_planet}) point(io, *direction, 100_fx);
    number(io, sky.sun_radius.raw, (0.1_deg).raw, (20_deg).raw);
    transfer_ramp(io, sky.sun_ramp);
    number(io, sky.planet_radius.raw, 0, (60_deg).raw);
    number(io, sky.planet_rings);
}

template <typename Io>
void transfer_arena(Io& io, Field<Io, Arena> arena) {
    for (auto* words : {&arena.name, &arena.title, &arena.description}) text(io, *words);
    transfer_sky(io, arena.sky);
}

template <typename Io>
void transfer_fittings(Io& io, Field<Io, Fittings> all, const Content& content) {
    for (auto* fitting : {&all.turret, &all.generator, &all.core, &all.beacon, &all.repair, &all.ammunition}) {
        place(io, fitting->shape, content.shapes.size());
        fixed(io, fitting->radius, 10_fx, small_extent);
    }
    place(io, all.turret_gun, content.weapons.size());
}

template <typename Io>
void transfer_content(Io& io, Field<Io, Content> content) {
    std::size_t mesh_items_left = max_mesh_items;
    list(io, content.shapes, 1, max_shapes, [&](auto& shape) {
        transfer_mesh(io, shape.close, mesh_items_left);
        transfer_mesh(io, shape.distant, mesh_items_left);
    });
    list(io, content.weapons, 1, max_weapons, [&](auto& weapon) { transfer_weapon(io, weapon, content); });
    list(io, content.classes, 1, max_classes, [&](auto& ship) { transfer_class(io, ship, content); });
    list(io, content.structures, 1, max_structures, [&](auto& one) { transfer_structure(io, one, content); });
    list(io, content.arenas, 1, max_arenas, [&](auto& arena) { transfer_arena(io, arena); });
    transfer_fittings(io, content.fittings, content);
}

template <typename Io>
void transfer_orientation(Io& io, Field<Io, Quat> q) {
    for (auto* component : {&q.w, &q.x, &q.y, &q.z}) number(io, component->raw, -Unit::one_raw, Unit::one_raw);
    if constexpr (Io::reading) q = normalised(q);
}

template <typename Io>
void transfer_terrain(Io& io, Field<Io, Terrain> terrain, const Content& content) {
    std::vector<Asteroid> asteroids(terrain.asteroids().begin(), terrain.asteroids().end());
    list(io, asteroids, 0, max_asteroids, [&](Asteroid& asteroid) {
        point(io, asteroid.sphere.centre, world_limit);
        fixed(io, asteroid.sphere.radius, 1_fx, 4000_fx);
        transfer_orientation(io, asteroid.orientation);
        place(io, asteroid.variant, asteroid_variants);
    });
    std::vector<PlacedStructure> structures(terrain.structures().begin(), terrain.structures().end());
    list(io, structures, 0, max_points, [&](PlacedStructure& placed) {
        std::ptrdiff_t index = Io::reading ? 0 : placed.structure - content.structures.data();
        place(io, index, content.structures.size());
        point(io, placed.pose.position, 10500_fx);
        transfer_orientation(io, placed.pose.orientation);
        choice(io, placed.team);
        placed = place_structure(content, static_cast<StructureId>(index), placed.pose, placed.team);
    });
    if constexpr (Io::reading) terrain = Terrain(std::move(asteroids), std::move(structures));
}

template <typename Io>
void transfer_round(Io& io, Field<Io, Rules> rules) {
    auto& setup = rules.setup;
    choice(io, setup.mode);
    place(io, setup.arena, rules.content->arenas.size());
    auto seed = static_cast<std::int64_t>(setup.seed);
    number(io, seed);
    if constexpr (Io::reading) setup.seed = static_cast<std::uint64_t>(seed);
    for (auto* limit : {&setup.time_limit, &setup.warm_up, &setup.results}) duration(io, *limit, {}, longest_wait);
    number(io, setup.friendly_fire);

    fixed(io, rules.radius, 1000_fx, world_limit);
    for (auto& base : rules.bases) point(io, base, world_limit);
    transfer_points(io, rules.pickup_sites, 0, world_limit);
    transfer_terrain(io, rules.terrain, *rules.content);
}

// Cameras keep out of structures by their real shape.
void make_structures_solid(Content& content) {
    std::size_t faces = 0;
    for (Structure& structure : content.structures) {
        const MeshData& mesh = content[structure.shape].close.data();
        faces += mesh.faces.size();
        require(faces <= max_solid_faces, "the structures are too large");
        structure.solid = TriangleTree(mesh);
    }
}

template <typename Value>
Bytes written(const Value& value, void (*transfer)(RecordWriter&, const Value&)) {
    Bytes record;
    RecordWriter writer(record);
    transfer(writer, value);
    return record;
}

}  // namespace

Bytes write_about(const ReplaySummary& summary) { return written(summary, transfer_about<RecordWriter>); }
Bytes write_content(const Content& content) { return written(content, transfer_content<RecordWriter>); }
Bytes write_round(const Rules& rules) { return written(rules, transfer_round<RecordWriter>); }

void read_about(const Bytes& record, ReplaySummary& summary) {
    RecordReader reader(record);
    transfer_about(reader, summary);
}

std::shared_ptr<const Content> read_content(const Bytes& record) {
    auto content = std::make_shared<Content>();
    RecordReader reader(record);
    transfer_content(reader, *content);
    make_structures_solid(*content);
    return content;
}

std::shared_ptr<const Rules> read_round(const Bytes& record, std::shared_ptr<const Content> content) {
    auto rules = std::make_shared<Rules>();
    rules->content = std::move(content);
    RecordReader reader(record);
    transfer_round(reader, *rules);
    return rules;
}

}  // namespace farplane::replay
