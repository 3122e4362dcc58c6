#include "client/app/debriefing.hpp"

#include <gmock/gmock.h>

#include "client/app/quick_play.hpp"
#include "client/record/pilot_record.hpp"
#include "shared/system/files.hpp"
#include "tests/client/app/game_fixture.hpp"
#include "tests/support/built_in_content.hpp"

namespace farplane::app {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// A match that says only what its test makes it say.
struct SilentMatch final : MatchSource {
    explicit SilentMatch(const GameContext& context) : MatchSource(context, false) {}

    Progress update(Duration /*elapsed*/, bool /*in_menu*/) override { return {}; }
    void draw(const ui::MenuCanvas& /*pen*/, int /*samples*/, render::Framebuffer& /*frame*/) override {}
    void add_to(RunReport& /*report*/) const override {}
};

struct Desk {
    explicit Desk(GameOptions flags = {}) : options(std::move(flags)) { ui.match = &source.match; }

    void tell(std::uint64_t id, sight::Outcome outcome, std::int32_t kills) {
        const sight::Debrief debrief{.id = id, .outcome = outcome, .own = {.score = {.kills = kills}}};
        source.match.sight.round.phase = debrief.is_final() ? sim::Phase::results : sim::Phase::playing;
        debriefing.update(source, {.debriefs = std::span(&debrief, 1)});
    }

    void wait(Duration time) { debriefing.update(source, {.played = time}); }
    [[nodiscard]] std::int64_t kills_on_record() const {
        return record::load_career(files.pilot_record()).totals.kills;
    }

    GameOptions options;
    ScratchFolder home;
    UserFiles files{home.path(), home.path(), home.path()};
    render::Font font;
    ui::UiState ui{font};
    audio::Mixer mixer;
    SilentMatch source{{options, files, font, ui, mixer}};
    Debriefing debriefing{files.pilot_record(), ui};
};

TEST(Debriefing, SavesARoundAtItsEndShowsItAfterAWhileAndMakesWayForTheNext) {
    Desk desk;
    desk.tell(1, sight::Outcome::unfinished, 1);
    desk.tell(1, sight::Outcome::won, 3);
    EXPECT_EQ(desk.kills_on_record(), 3);
    EXPECT_THAT(desk.ui.notices.showing(), ElementsAre("New medals: First blood, Victor"));
    desk.wait(6s);
    EXPECT_FALSE(desk.ui.menu.is_open());
    desk.wait(1s);
    ASSERT_TRUE(desk.ui.menu.is_open());
    EXPECT_EQ(desk.ui.menu.page().title, "Victory");

    desk.source.match.sight.round.phase = sim::Phase::playing;
    desk.wait(0s);
    EXPECT_FALSE(desk.ui.menu.is_open());
}

TEST(Debriefing, SavesARoundThatIsCutShortOrLeft) {
    Desk desk;
    desk.tell(1, sight::Outcome::unfinished, 2);
    desk.tell(2, sight::Outcome::unfinished, 5);
    EXPECT_EQ(desk.kills_on_record(), 2);
    desk.debriefing.save_round();
    EXPECT_EQ(desk.kills_on_record(), 7);
}

TEST(Debriefing, KeepsAMissionsCheckpointAtOnce) {
    Desk desk;
    const sight::Debrief debrief{.id = 1, .mode = "convoy", .mission = sight::MissionReport{.checkpoint = "state"}};
    desk.debriefing.update(desk.source, {.debriefs = std::span(&debrief, 1)});
    EXPECT_EQ(record::load_career(desk.files.pilot_record()).missions.at("convoy").checkpoint.value().state, "state");
}

TEST(Debriefing, FlightSchoolIsRecordedAsDoneButEarnsNoCareerMedalOrBestTime) {
    Desk desk;
    const sim::Rules rules = built_in_rules();
    desk.source.match.sight.rules = &rules;
    const auto win = [&desk](std::uint64_t id, const std::string& mission) {
        const sight::Debrief debrief{.id = id,
                                     .mode = mission,
                                     .outcome = sight::Outcome::won,
                                     .own = {.score = {.kills = 5}, .best_streak = 5},
                                     .mission = sight::MissionReport{.seconds = 19}};
        desk.debriefing.update(desk.source, {.debriefs = std::span(&debrief, 1)});
    };
    win(1, "school");
    EXPECT_TRUE(desk.ui.career.missions.at("school").hardest_won);
    EXPECT_TRUE(desk.ui.career.medals.empty());
    win(2, "convoy");
    EXPECT_THAT(desk.ui.notices.showing(), ElementsAre("New medals: First blood, Ace"));
    EXPECT_EQ(desk.ui.career.missions.at("school").bests.front().time, std::nullopt);
    EXPECT_EQ(desk.ui.career.missions.at("convoy").bests.front().time, 19s);
}

TEST_F(TheGame, GoingOnFromTheSchoolLeadsToTheFirstStoryThatIsNotWon) {
    record::PilotRecord(files.pilot_record())
        .save({.mode = "convoy", .outcome = sight::Outcome::won, .mission = sight::MissionReport{}}, {});
    start();
    ASSERT_TRUE(enter(ui::PlaySolo{.game = {.mode = "school"}}));
    const sight::Sight& sight = game->match_source()->match.sight;

    // F1 skips each step, and then goes on.
    ASSERT_TRUE(play_until([&] {
        press({input::Key::f1});
        return sim::is_decided(sight.round.phase);
    }));
    game->match_source()->match.ready = true;
    ASSERT_TRUE(play_until([&] { return !sim::is_decided(sight.round.phase); }));
    EXPECT_EQ(sight.rules->mode().name, "chase");
}

TEST(Debriefing, AHeadlessRunAndTheAutopilotTouchNoRecord) {
    for (const GameOptions& options : {GameOptions{.headless = true}, GameOptions{.autopilot = true}}) {
        Desk desk(options);
        desk.tell(1, sight::Outcome::won, 3);
        desk.wait(10s);
        desk.debriefing.save_round();
        EXPECT_FALSE(std::filesystem::exists(desk.files.pilot_record()));
        EXPECT_FALSE(desk.ui.menu.is_open());
    }
}

TEST(Debriefing, ADamagedRecordIsAWarningAndTheDebriefStillShows) {
    Desk desk;
    write_file(desk.files.pilot_record(), std::string(4096, 'x'));
    desk.tell(1, sight::Outcome::lost, 3);
    desk.wait(7s);
    EXPECT_THAT(desk.ui.notices.take_new_warnings(), ElementsAre(HasSubstr("pilot.db")));
    EXPECT_TRUE(desk.ui.menu.is_open());
    desk.debriefing.load_career();
    EXPECT_THAT(desk.ui.career_problem, HasSubstr("not a database"));
}

TEST(QuickPlay, GivesEachModeItsTurnAndGoesOnWhereItLeftOff) {
    sim::Content content;
    content.modes = {{.quick_play_turn = 9}, {.quick_play_turn = 0}, {.quick_play_turn = 1}, {.quick_play_turn = 2}};
    EXPECT_THAT(quick_play_modes(content, 0), ElementsAre(sim::ModeId{2}, sim::ModeId{3}, sim::ModeId{0}));
    EXPECT_THAT(quick_play_modes(content, 4), ElementsAre(sim::ModeId{3}, sim::ModeId{0}, sim::ModeId{2}));
}

TEST_F(TheGame, QuickPlayStartsWithTheSecondModeAfterOneRoundAndFliesAndKeepsTheHangarsLoadout) {
    record::PilotRecord(files.pilot_record()).save({.outcome = sight::Outcome::won}, {});
    record::PilotRecord(files.pilot_record())
        .save({.id = 1, .outcome = sight::Outcome::won, .mission = sight::MissionReport{}}, {});
    start();
    game->ui().settings.loadouts["fighter"] = {.gun = "needler", .utility = "capacitor"};
    ASSERT_TRUE(enter(ui::PlaySolo{.game = {.ships = 1}, .is_quick_play = true}));
    const sight::Sight& sight = game->match_source()->match.sight;
    ASSERT_TRUE(play_until([&] { return sight.own && sight.own->status.alive; }));
    EXPECT_EQ(sight.rules->setup.mode, quick_play_modes(*built_in_pack().content, 0).at(1));
    EXPECT_EQ(sight.own->status.loadout, (sim::Loadout{.gun = 2, .utility = 1}));

    const ui::SavedLoadouts chosen = game->ui().settings.loadouts;
    game->ui().settings.learnt.insert("flare");
    game->save_settings();
    start();
    EXPECT_EQ(game->ui().settings.loadouts, chosen);
    EXPECT_TRUE(game->ui().settings.learnt.contains("flare"));
}

}  // namespace
}  // namespace farplane::app
