#include <gtest/gtest.h>

#include "shared/content/schema.hpp"
#include "shared/sim/physics/flight.hpp"
#include "tests/support/ai_match.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/extreme_source.hpp"

namespace farplane::content {
namespace {

bool is_share(Fixed value) { return value >= 0_fx && value <= 1_fx; }

// Overflow itself shows under UBSan. In any build, all that is seen must stay within what the wire carries.
TEST(Extremes, NoAcceptedValueTakesTheSimulationOutOfRange) {
    std::vector<sight::Contact> contacts;
    std::size_t events = 0;
    for (std::uint64_t seed = 0; seed < 32; ++seed) {
        ExtremeSource source(seed);
        AiMatch match(sim::make_rules(std::make_shared<const sim::Content>(with_built_in_scripts(read_content(source))),
                                      {.mode = static_cast<sim::ModeId>(seed % 4),
                                       .seed = seed,
                                       .expected_players = static_cast<std::uint16_t>(seed % 3 * 500),
                                       .friendly_fire = true}));
        match.fill(12);
        if (seed % 5 == 0) match.delay_sights(sim::max_view_lag);
        for (int tick = 0; tick < 15 * sim::ticks_per_second; ++tick) {
            // A pilot holds its fire with a weapon that is of no use, but a player need not.
            match.fly();
            for (std::size_t i = 0; i < match.inputs.size(); i += 2)
                match.inputs[i].fire = match.inputs[i].launch = true;
            match.step();
            if (seed % 3 != 0) match.gather_new_ships(500_fx);
            events += match.world.events.size();
            sight::list_contacts(match.world, contacts);
            for (const sight::Contact& contact : contacts) {
                ASSERT_EQ(clamped(contact.pose.position, sim::world_box), contact.pose.position) << seed;
                ASSERT_EQ(clamped(contact.velocity, sim::velocity_box), contact.velocity) << seed;
                ASSERT_TRUE(is_share(contact.hull) && is_share(contact.shield)) << seed;
            }
        }
    }
    EXPECT_GT(events, 1000U);
}

}  // namespace
}  // namespace farplane::content
