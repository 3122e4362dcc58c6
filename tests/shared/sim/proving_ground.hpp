#pragma once

#include <functional>
#include <vector>

#include "shared/sim/world.hpp"

namespace farplane::sim {

// Content with round numbers, apart from the assets, so that tuning the game breaks no test of the rules. Its ship
// has radius 40, speed 300, and 100 each of shield and hull. Its gun does 12, six times a second, at 1,500 to 2,400.
[[nodiscard]] Content proving_content();

inline constexpr ArenaId empty_arena{0};
inline constexpr ArenaId rocky_arena{1};
inline constexpr StructureId wall{0};  // 2,000 square and 2 thick, across z
inline constexpr WeaponId proving_gun{0};
inline constexpr WeaponId proving_missile{1};
inline constexpr WeaponId proving_torpedo{2};
inline constexpr ClassId proving_bomber{1};  // the same ship with torpedoes and three times the mass

[[nodiscard]] Vec3 at(double x, double y, double z);

// A world in which a test puts ships where it wants them, and holds their controls.
struct ProvingGround {
    explicit ProvingGround(const RoundSetup& setup = {}, Content content = proving_content());

    // At rest and past its spawn protection.
    ShipId place(Vec3 position, Vec3 facing = z_axis, const ShipSetup& ship_setup = {});
    void move(ShipId id, Vec3 position, Vec3 facing = z_axis);

    void run(double seconds);
    void tick();
    void fire_once(ShipId id);

    // Moves both ships there, once the victim is alive.
    void shoot_down(ShipId killer, ShipId victim, Vec3 where = at(0, 9000, 0));

    // Fires on a flagship's part from above, where its turret cannot see.
    void bombard(ShipId raider, EntityId part, int shots);

    [[nodiscard]] Input& input(ShipId id) { return inputs[index_of(id)]; }
    [[nodiscard]] Flight& flight(ShipId id) { return world[id].flight; }
    [[nodiscard]] ShipStatus& status(ShipId id) { return world[id].status; }
    [[nodiscard]] double speed(ShipId id) { return length(flight(id).velocity).to_double(); }

    // Shield and hull together, in points.
    [[nodiscard]] double health(ShipId id) { return (status(id).shield + status(id).hull).to_double() * 100; }

    [[nodiscard]] int count(EventKind kind) const;
    [[nodiscard]] EntityId find(ContactKind kind, Team team = Team::none) const;

    Rules rules;
    World world;
    std::vector<Input> inputs;
    std::vector<Event> events;  // all so far

    // No script runs unless these run it.
    std::function<void()> before_step;
    std::function<void()> after_step;
};

}  // namespace farplane::sim
