#include <gmock/gmock.h>

#include "tests/client/view/duel.hpp"

namespace farplane::view {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

sim::Objective attacked(std::uint8_t id, std::string label, Team holder, Fixed x = {}) {
    return {.id = sim::ObjectiveId{id},
            .holder = holder,
            .position = Vec3{x, {}, 3000_fx},
            .label = std::move(label),
            .under_attack = true};
}

TEST(AttackWarnings, AreGivenOnceForWhatIsOursAndNeverForTheEnemys) {
    Duel duel;
    duel.run(10s);
    std::vector objectives{attacked(0, "THEIRS", Team::blue)};
    duel.sight.objectives = objectives;
    duel.step();
    EXPECT_THAT(duel.words(), Not(Contains(HasSubstr("UNDER ATTACK"))));

    objectives.push_back(attacked(1, "OUR CORE", Team::red));
    duel.sight.objectives = objectives;
    duel.step();
    EXPECT_THAT(duel.words(), Contains("OUR CORE IS UNDER ATTACK"));
    duel.run(40s, 5);
    EXPECT_THAT(duel.words(), Not(Contains(HasSubstr("UNDER ATTACK"))));
    EXPECT_EQ(duel.heard.count(audio::Sound::bad_news), 1U);
}

TEST(AttackWarnings, APilotWithAnOrderHearsOnlyOfWhatIsNearItOrUrgent) {
    Duel duel;
    duel.run(10s);
    std::vector objectives{sim::Objective{.position = Vec3{}}, attacked(1, "FAR", Team::red, 12000_fx)};
    duel.sight.objectives = objectives;
    duel.sight.own->status.order = objectives[0].id;
    duel.step();
    EXPECT_THAT(duel.words(), Not(Contains(HasSubstr("UNDER ATTACK"))));
    objectives[1].urgent = true;
    duel.step();
    EXPECT_THAT(duel.words(), Contains("FAR IS UNDER ATTACK"));
}

}  // namespace
}  // namespace farplane::view
