#include "tests/shared/sim/proving_ground.hpp"

#include <algorithm>
#include <cmath>

#include "shared/sim/entities.hpp"
#include "tests/support/teleport.hpp"

namespace farplane::sim {
namespace {

using std::chrono::seconds;

Angle a_second(int degrees) { return Angle::from_degrees(Fixed::ratio(degrees, ticks_per_second)); }

mesh::MeshData slab(Vec3 half) {
    mesh::MeshData mesh;
    for (int i = 0; i < 8; ++i) {
        mesh.vertices.push_back({i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z});
    }
    using Corners = std::array<std::uint32_t, 4>;
    for (const Corners corners :
         {Corners{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}}) {
        mesh.faces.push_back({corners, 4});
    }
    return mesh;
}

StructureId add_structure(Content& content, const mesh::MeshData& mesh, Structure structure = {}) {
    structure.shape = static_cast<ShapeId>(content.shapes.size());
    structure.solid = mesh::TriangleBvh(mesh);
    content.shapes.push_back({mesh::Mesh(mesh), mesh::Mesh(mesh)});
    content.structures.push_back(std::move(structure));
    return static_cast<StructureId>(content.structures.size() - 1);
}

std::vector<Weapon> weapons() {
    const Weapon gun{.speed = 1500_fx,
                     .range = 2400_fx,
                     .reload = Ticks(10),
                     .damage = 12_fx,
                     .against_structures = 1_fx,
                     .energy = Fixed::ratio(1, 24)};
    const Weapon missile{.kind = WeaponKind::missile,
                         .speed = 750_fx,
                         .range = 4500_fx,
                         .reload = seconds(2),
                         .damage = 70_fx,
                         .against_structures = 1_fx,
                         .turn_rate = a_second(100),
                         .lock_time = Ticks(90),
                         .lock_cone = 10_deg,
                         .lock_range = 2600_fx,
                         .blast_radius = 300_fx};
    Weapon torpedo = missile;
    torpedo.against_structures = 4_fx;
    torpedo.fragile = true;
    return {gun, missile, torpedo};
}

std::vector<ShipClass> classes() {
    const ShipClass fighter{.radius = 40_fx,
                            .mass = 1_fx,
                            .muzzles = {at(0, 0, 30)},
                            .hull = 100_fx,
                            .shield = 100_fx,
                            .shield_regain = 20_fx,
                            .shield_delay = seconds(4),
                            .speed = 300_fx,
                            .side_speed = 150_fx,
                            .acceleration = 250_fx,
                            .boost_speed = 540_fx,
                            .boost_time = seconds(4),
                            .boost_refill = seconds(8),
                            .cruise_speed = 1500_fx,
                            .cruise_charge = Ticks(90),
                            .turn_at_rest = a_second(60),
                            .turn_at_half_speed = a_second(90),
                            .turn_at_full_speed = a_second(65),
                            .turn_boosting = a_second(45),
                            .roll_rate = a_second(160),
                            .guns = {proving_gun},
                            .racks = {{proving_missile, 4}},
                            .gun_refill = seconds(8),
                            .flares = 6};
    ShipClass bomber = fighter;
    bomber.name = "bomber";
    bomber.mass = 3_fx;
    bomber.racks = {{proving_torpedo, 4}};
    return {fighter, bomber};
}

Tuning tuning() {
    return {
        .respawn = {.delay = seconds(3), .protection = seconds(3), .safe_margin = 700_fx, .form_up_time = seconds(5)},
        .zone = {.smallest_radius = 4000, .largest_radius = 12000, .players_in_smallest = 8},
        .power = {.favoured = 1.8_fx, .starved = 0.6_fx, .speed_divisor = 5_fx},
        .flight = {.boost_to_ignite = 0.2_fx, .boost_thrust = 2_fx, .cruise_thrust = 5_fx, .grip = 0.05_fx},
        .collisions = {.harmless_speed = 90_fx,
                       .damage_per_speed = 0.2_fx,
                       .ship_bounce = 0.4_fx,
                       .terrain_bounce = 0.3_fx},
        .missiles = {.radius = 25_fx, .fuse_range = 20_fx, .lock_decay = 2_fx, .blast_share = 0.5_fx},
        .flares = {.radius = 10_fx,
                   .reload = seconds(1),
                   .burn_time = seconds(2),
                   .speed = 200_fx,
                   .range = 1000_fx,
                   .chance = 0.8_fx},
        .turrets = {.tracking = 0.12_fx, .spread = 0.02_fx},
        .pickups = {.repair_share = 0.6_fx,
                    .restock_time = seconds(20),
                    .fewest_pairs = 6,
                    .most_pairs = 24,
                    .players_per_pair = 16},
        .salvage = {.chance = 0.4_fx, .repair_chance = 0.6_fx, .lifetime = seconds(15), .most = 64},
        .points = {.kill = 1,
                   .team_kill = -1,
                   .kill_credit_time = seconds(5),
                   .turret = 2,
                   .generator = 5,
                   .core = 10,
                   .beacon_capture = 5,
                   .beacon_return = 1,
                   .ai_share = 0.5_fx,
                   .assist_time = seconds(10)},
        .deathmatch = {.base = 8, .per_player = 1, .least = 10, .most = 25},
        .teams = {.base = 0, .per_player = 5, .least = 10, .most = 1'000'000},
        .capture = {.captures = 3,
                    .small_match_below = 4,
                    .home_range = 350_fx,
                    .return_time = seconds(25),
                    .defender_speedup = 20,
                    .long_run_distance = 14000_fx,
                    .long_run_captures = 2,
                    .long_run_slowdown = 4},
        .assault = {.generator_points = 60},
    };
}

}  // namespace

Vec3 at(double x, double y, double z) { return {Fixed::from_double(x), Fixed::from_double(y), Fixed::from_double(z)}; }

Content proving_content() {
    Content content{.weapons = weapons(), .classes = classes(), .tuning = tuning()};
    add_structure(content, slab(at(1000, 1000, 1)));
    mesh::MeshData floor = slab(at(200, 10, 200));
    for (Vec3& vertex : floor.vertices) vertex.y -= 500_fx;
    Arena arena{.radius = 4000_fx, .base_distance = 3000_fx, .cradle = add_structure(content, floor)};
    arena.capital_ship = add_structure(
        content, slab(at(200, 100, 1000)),
        {.turrets = {at(0, -150, 0)}, .generators = {at(0, 200, 700), at(0, 200, -700)}, .core = at(0, 250, 0)});
    content.arenas.push_back(arena);
    arena.fields = {{.outer = 4000_fx, .count = 200, .smallest = 80_fx, .largest = 500_fx}};
    arena.landmarks = {{wall, at(1500, 0, 0), at(10, 70, 0)}};
    content.arenas.push_back(arena);
    content.modes = {{.name = "deathmatch", .script = "deathmatch.lua"},
                     {.name = "teams", .script = "teams.lua", .has_teams = true},
                     {.name = "capture", .script = "capture.lua", .has_teams = true, .bases = Bases::cradles},
                     {.name = "assault", .script = "assault.lua", .has_teams = true, .bases = Bases::capital_ships}};
    const ObjectClass token{.radius = 60_fx};
    content.object_classes = {{.radius = 50_fx, .hull = 60_fx},
                              {.radius = 90_fx, .hull = 120_fx},
                              {.radius = 150_fx, .hull = 240_fx},
                              token,
                              token,
                              token};
    return content;
}

ProvingGround::ProvingGround(const RoundSetup& setup, Content content)
    : rules(make_rules(std::make_shared<const Content>(std::move(content)), setup)), world(make_world(rules)) {}

ShipId ProvingGround::place(Vec3 position, Vec3 facing, const ShipSetup& ship_setup) {
    const auto id = static_cast<ShipId>(inputs.size());
    inputs.emplace_back();
    add_ship(world, rules, id, ship_setup);
    tick();
    move(id, position, facing);
    return id;
}

void ProvingGround::move(ShipId id, Vec3 position, Vec3 facing) {
    flight(id) = {.pose = {.orientation = Quat::looking(facing)}};
    status(id).protected_for = {};
    teleport(world, id, position);
}

void ProvingGround::run(double seconds) {
    for (long left = std::lround(seconds * ticks_per_second); left > 0; --left) tick();
}

void ProvingGround::tick() {
    if (before_step) before_step();
    step(world, rules, inputs);
    if (after_step) after_step();
    events.insert(events.end(), world.events.begin(), world.events.end());
}

void ProvingGround::fire_once(ShipId id) {
    input(id).fire = true;
    tick();
    input(id).fire = false;
}

void ProvingGround::shoot_down(ShipId killer, ShipId victim, Vec3 where) {
    while (!status(victim).alive) tick();
    move(killer, where - at(0, 0, 100));
    move(victim, where);
    status(victim).shield = {};
    status(victim).hull = 0.01_fx;
    fire_once(killer);
    run(0.1);
}

void ProvingGround::bombard(ShipId raider, EntityId part, int shots) {
    move(raider, world.object(part).pose.position + at(0, 400, 0), -y_axis);
    input(raider).fire = true;
    run(shots / 6.0);
    input(raider).fire = false;
    run(0.5);
}

int ProvingGround::count(EventKind kind) const {
    return static_cast<int>(std::ranges::count(events, kind, &Event::kind));
}

EntityId ProvingGround::find(ContactKind kind, Team team) const {
    for (std::size_t i = 0; i < world.objects.size(); ++i) {
        const WorldObject& object = world.objects[i];
        if (object.alive && object.kind == kind && object.team == team) return object_id(i);
    }
    return EntityId::none;
}

}  // namespace farplane::sim
