#include "tests/server/admin/admin_rig.hpp"

namespace farplane::admin {
namespace {

using testing::HasSubstr;

TEST_F(Admins, ARuleSetIsPlayedForOneRoundNowOrNext) {
    arrive("Ann");
    EXPECT_EQ(run("rules Instagib"), "now: deathmatch in belt with instagib rules");
    EXPECT_EQ(run("arena thicket"), "now: deathmatch in thicket with instagib rules");
    EXPECT_EQ(run("rules arsenal next"), "next: deathmatch in thicket with arsenal rules");
    EXPECT_THAT(run("status"), HasSubstr("with instagib rules, playing; next deathmatch in thicket with arsenal"));
    run("next");
    EXPECT_EQ(rig.match.rule_set(), "arsenal");
    run("next");
    EXPECT_EQ(rig.match.rule_set(), "");
    EXPECT_THAT(run("rules fast"), HasSubstr("(choose from arsenal, instagib, standard)"));
}

TEST_F(Admins, PlayersVoteForARuleSetUnlessTheHostHasFixedIt) {
    RigPlayer& ann = arrive("Ann");
    settings.rotation.rule_set = "standard";
    EXPECT_THAT(chat(ann, "/vote rules instagib"), HasSubstr("the host has fixed the rules"));
    settings.rotation.rule_set.reset();
    EXPECT_THAT(chat(ann, "/vote rules instagib"), HasSubstr("Instagib: Railguns"));
    EXPECT_EQ(rig.match.rule_set(), "instagib");
    EXPECT_EQ(ann.session->sight().rules->content->classes[0].shield, 0_fx);
}

}  // namespace
}  // namespace farplane::admin
