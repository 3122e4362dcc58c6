#include <gmock/gmock.h>

#include "shared/sim/wings/orders.hpp"
#include "tests/server/script/scripted_ground.hpp"

namespace farplane::script {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(ScriptedWings, AreListedOrderedAndOverruled) {
    ScriptedGround ground(R"(
        local bridge = game.add_objective { task = "hold", at = { 0, 0, 0 }, label = "BRIDGE" }
        local tower = game.add_objective { task = "hold", at = { 0, 0, 900 }, label = "TOWER" }
        game.wait(1)
        local alpha, beta = table.unpack(game.wings("red"))
        print(#game.wings(), alpha.name, alpha.team, alpha.size, alpha.people, alpha.leader.name, beta.size)
        alpha.order = bridge
        print(alpha.ships[2].order.label, alpha.ships[2].wing == alpha, beta.order)
        game.wait(1)
        print(alpha.overruled, alpha.order.label)
        game.remove(tower)
        print(alpha.overruled, alpha.leader.order.label)
    )");
    for (int i = 0; i < 7; ++i) ground.place(sim::at(500 * i, 0, 0), z_axis, {.team = Team::red, .person = i == 3});
    ground.place(sim::at(0, 9000, 0), z_axis, {.team = Team::blue});
    ground.run(1.5);
    sim::overrule_order(ground.world, WingId{0}, ground.world.mode.objectives[1].id);
    ground.run(1);
    EXPECT_EQ(ground.error, "");
    EXPECT_THAT(ground.printed,
                ElementsAre("3 Alpha red 5 1 Pilot 3 2", "BRIDGE true nil", "true TOWER", "false BRIDGE"));
}

TEST(ScriptedWings, TakeAScriptsOwnShipsWhileThereIsRoom) {
    ScriptedGround ground(R"(
        function on.join(ship)
            if not ship.human then return end
            for _ = 1, 5 do print(game.add_ship { team = ship.team, wing = ship.wing }.wing == ship.wing) end
            ship.wing = nil
        end
    )");
    ground.inputs.emplace_back();
    sim::add_ship(ground.world, ground.rules, ShipId{0}, {.person = true});
    ground.tick();
    EXPECT_THAT(ground.printed, ElementsAre("true", "true", "true", "true", "false"));
    EXPECT_THAT(ground.error, HasSubstr("only of the ships that it added"));
}

}  // namespace
}  // namespace farplane::script
