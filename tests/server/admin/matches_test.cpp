#include <nlohmann/json.hpp>

#include "shared/replay/replay.hpp"
#include "shared/system/files.hpp"
#include "tests/server/admin/admin_rig.hpp"

namespace farplane::admin {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string key_list(std::initializer_list<std::string> names) {
    std::string list;
    for (const std::string& name : names) list += "'" + to_string(key_of(name).public_key) + "', ";
    return "[" + list + "]\n";
}

// Ann and Bob are the Comets, and Cy and Di the Owls. The first kill wins a round.
struct Cup : AdminRig {
    using AdminRig::AdminRig;

    std::string begin(const std::string& extra_keys = {}) {
        const std::string text =
            "name = 'Final'\nrounds = ['teams:expanse', 'teams:belt', 'teams:expanse']\nscore_limit = 1\n"
            "results_time = '2s'\n" +
            extra_keys + "[red]\nname = 'Comets'\nplayers = " + key_list({"Ann", "Bob"}) +
            "[blue]\nname = 'Owls'\nplayers = " + key_list({"Cy", "Di"});
        return run("match " + folder.write("final.toml", text).string());
    }

    void seat_everyone() {
        for (const char* name : {"Cy", "Di", "Ann", "Bob"}) seated[name] = &arrive(name);
    }

    void ready_up() {
        for (const auto& [name, player] : seated) player->session->say(sight::ChatChannel::all, "/ready");
        ASSERT_TRUE(rig.run_until([&] { return phase() == sim::Phase::playing; }));
        rig.run(500ms);
    }

    // Until the next warm-up, or the round after the match.
    void win_round(const std::string& name) {
        // An AI would stay with its wing's leader, who sits still.
        seated[name]->steer = [ace = std::make_shared<pilot::Pilot>(pilot::Skill::ace, 1)](session::Session& session) {
            sight::Sight alone = session.sight(ace->scope_wanted());
            alone.wing = {};
            return ace->fly(alone);
        };
        ASSERT_TRUE(rig.run_until([&] { return phase() == sim::Phase::results; }, 5min));
        seated[name]->steer = {};
        ASSERT_TRUE(rig.run_until([&] { return !sim::is_decided(phase()); }));
        rig.run(500ms);
    }

    [[nodiscard]] sim::Phase phase() const { return rig.match.round_status().phase; }
    [[nodiscard]] sim::Pause pause() const { return rig.match.round_status().pause; }
    [[nodiscard]] const sim::Ship& ship_of(const std::string& name) { return rig.match.world()[seated[name]->ship()]; }
    [[nodiscard]] static bool watches(RigPlayer& player) {
        return player.playing() && !player.session->sight(sight::Scope::focus).own;
    }
    [[nodiscard]] nlohmann::json result() {
        admin.finish_saving();
        return nlohmann::json::parse(read_file(organiser.result_file(), 1 << 20));
    }

    std::map<std::string, RigPlayer*> seated;
};

struct Matches : WithDataFolder, Cup {
    Matches() : Cup(data_folder) {}
};

TEST_F(Matches, ABestOfThreeWithAPauseADropAndAStrangerHasTheRightResult) {
    run("set fill 6");
    RigPlayer& stranger = arrive("Stranger");
    EXPECT_THAT(begin("spectator_delay = '5s'\n"),
                StartsWith("Final: Comets 0, Owls 0. Round 1 of 3: teams in expanse"));
    seat_everyone();
    ASSERT_TRUE(rig.run_until([&] { return watches(stranger); }));
    EXPECT_EQ(rig.match.world().players(), 4);
    EXPECT_EQ(ship_of("Cy").status.team, Team::blue);
    EXPECT_EQ(ship_of("Bob").status.team, Team::red);

    ready_up();
    EXPECT_THAT(chat(*seated["Cy"], "/pause"), HasSubstr("Paused for Owls"));
    EXPECT_THAT(chat(*seated["Ann"], "/resume"), HasSubstr("only the team that paused"));
    chat(*seated["Di"], "/resume");
    win_round("Ann");

    ready_up();
    seated["Bob"]->session.reset();
    ASSERT_TRUE(rig.run_until([&] { return pause() == sim::Pause::waiting; }, 1min));
    rig.run(1min);
    seated["Bob"] = &arrive("Bob");
    win_round("Cy");
    EXPECT_EQ(run("score"), "Final: Comets 1, Owls 1. Round 3 of 3: teams in expanse");

    ready_up();
    win_round("Di");
    const nlohmann::json json = result();
    EXPECT_EQ(json["ending"], "played");
    EXPECT_EQ(json["winner"], "blue");
    EXPECT_EQ(json["red"]["rounds_won"], 1);
    EXPECT_EQ(json["blue"]["rounds_won"], 2);
    EXPECT_EQ(json["blue"]["players"][1]["name"], "Di");
    EXPECT_EQ(json["blue"]["players"][1]["kills"], 1);
    EXPECT_EQ(json["red"]["players"][1]["kills"], 0);
    ASSERT_EQ(json["rounds"].size(), 3U);
    EXPECT_EQ(json["rounds"][1]["arena"], "belt");
    EXPECT_EQ(json["rounds"][1]["replay"], "round-2.fpr");
    for (const nlohmann::json& round : json["rounds"]) EXPECT_EQ(round["players"].size(), 4U);
    EXPECT_FALSE(fs::exists(organiser.files().unfinished_file()));

    // The replay has the pause, and the server is its host's again.
    replay::Replay replay(organiser.result_file().parent_path() / "round-2.fpr");
    replay.seek(40s);
    EXPECT_EQ(replay.sight().round.pause, sim::Pause::waiting);
    ASSERT_TRUE(rig.run_until([&] { return stranger.playing() && !watches(stranger); }));
    rig.run(1s);
    EXPECT_EQ(rig.match.world().players(), 6);
    EXPECT_EQ(phase(), sim::Phase::playing);
    EXPECT_EQ(rig.match.rules().setup.time_limit, 24h);
}

TEST_F(Matches, PlayWaitsUntilBothTeamsAreWholeAndReady) {
    begin();
    for (const char* name : {"Ann", "Bob", "Cy"}) chat(arrive(name), "/ready");
    rig.run(1min);
    EXPECT_EQ(phase(), sim::Phase::warm_up);
    EXPECT_THAT(heard_by(rig.players[0]), HasSubstr("Comets 2/2 ready, Owls 1/2 ready"));

    RigPlayer& di = arrive("Di");
    EXPECT_THAT(chat(di, "/ready"), HasSubstr("Play begins in 5s"));
    EXPECT_THAT(chat(di, "/unready"), HasSubstr("The countdown is off"));
    rig.run(10s);
    EXPECT_EQ(phase(), sim::Phase::warm_up);
    di.session->set_choices({.ready = true});
    EXPECT_TRUE(rig.run_until([&] { return phase() == sim::Phase::playing; }, 6s));
}

TEST_F(Matches, TeamsAndRoundsAreLocked) {
    run("set allow " + to_string(key_of("Someone").public_key));
    begin();
    seat_everyone();
    seated["Ann"]->session->set_choices({.team = Team::blue});
    rig.run(1s);
    EXPECT_THAT(heard_by(*seated["Ann"]), HasSubstr("The teams of this match are fixed"));
    for (const char* line : {"next", "mode capture", "arena belt next", "hold off", "move Ann blue"}) {
        EXPECT_EQ(run(line), "error: an arranged match is under way") << line;
    }
    EXPECT_THAT(chat(*seated["Cy"], "/vote kick Ann"), HasSubstr("an arranged match is under way"));
    EXPECT_THAT(begin(), HasSubstr("`match cancel` first"));

    // Neither an empty side nor a second copy of someone's game changes who is on it.
    for (const char* name : {"Cy", "Di"}) seated[name]->session->leave();
    RigPlayer& copy = arrive("Ann");
    rig.run(40s);
    EXPECT_TRUE(watches(copy));
    EXPECT_EQ(ship_of("Ann").status.team, Team::red);
    EXPECT_EQ(ship_of("Bob").status.team, Team::red);
}

TEST_F(Matches, ASubstituteWatchesUntilThereIsASeat) {
    begin("team_size = 1\nspectator_delay = '0s'\n");
    RigPlayer& ann = arrive("Ann");
    RigPlayer& bob = arrive("Bob");
    EXPECT_TRUE(watches(bob));
    ann.session->leave();
    ASSERT_TRUE(rig.run_until([&] { return bob.playing() && !watches(bob); }));
    EXPECT_EQ(rig.match.world()[bob.ship()].status.team, Team::red);
}

TEST_F(Matches, ADroppedPlayerReturnsAsTheyWere) {
    begin("pause_length = '10m'\n");
    seat_everyone();
    ready_up();
    seated["Cy"]->fly_with_ai(pilot::Skill::ace, 1);
    const ShipId ann = seated["Ann"]->ship();
    const ShipId bob = seated["Bob"]->ship();
    const auto is_hurt = [&](ShipId id) { return rig.match.world()[id].status.shield < 1_fx; };
    ASSERT_TRUE(rig.run_until([&] { return is_hurt(ann) || is_hurt(bob); }, 5min));
    const std::string name = is_hurt(ann) ? "Ann" : "Bob";
    run("pause");
    const sim::Ship before = ship_of(name);
    ASSERT_TRUE(before.status.alive);

    seated[name]->session->leave();
    rig.run(3min);
    seated[name] = &arrive(name);
    const sim::Ship& after = ship_of(name);
    EXPECT_EQ(after.flight, before.flight);
    EXPECT_EQ(after.status.shield, before.status.shield);
    EXPECT_EQ(after.status.hull, before.status.hull);
    EXPECT_EQ(after.status.team, Team::red);
    EXPECT_EQ(pause(), sim::Pause::waiting);
    EXPECT_THAT(chat(*seated[name], "/resume"), HasSubstr("only an admin or a moderator"));
}

TEST_F(Matches, ATeamsPausesAreFewAndEndByThemselves) {
    begin("pauses = 1\npause_length = '20s'\n");
    seat_everyone();
    EXPECT_THAT(chat(*seated["Ann"], "/pause"), HasSubstr("play is not under way"));
    ready_up();
    EXPECT_THAT(chat(arrive("Stranger"), "/pause"), HasSubstr("that is for the staff, and the teams"));
    chat(*seated["Ann"], "/pause");
    rig.run(17s);
    EXPECT_EQ(pause(), sim::Pause::waiting);
    rig.run(5s);
    EXPECT_EQ(pause(), sim::Pause::none);
    EXPECT_THAT(chat(*seated["Bob"], "/pause"), HasSubstr("no pauses left"));

    seated["Bob"]->session->leave();
    rig.run(2s);
    EXPECT_EQ(pause(), sim::Pause::none);
    seated["Cy"]->session->leave();
    rig.run(2s);
    EXPECT_EQ(pause(), sim::Pause::waiting);
}

TEST_F(Matches, ATeamThatKeepsTheOtherWaitingForfeits) {
    begin("ready_limit = '1m'\n");
    rig.run(2min);
    for (const char* name : {"Cy", "Di"}) chat(arrive(name), "/ready");
    rig.run(55s);
    EXPECT_THAT(run("match"), StartsWith("Final"));
    rig.run(5s);
    EXPECT_EQ(run("match"), "error: no match is under way");
    EXPECT_EQ(result()["ending"], "forfeit");
    EXPECT_EQ(result()["winner"], "blue");
}

TEST_F(Matches, ARoundThatIsRestartedCountsForNothingAndACancelledMatchHasNoWinner) {
    begin();
    seat_everyone();
    ready_up();
    win_round("Ann");
    ready_up();
    run("restart");
    EXPECT_EQ(phase(), sim::Phase::warm_up);
    EXPECT_EQ(run("match"), "Final: Comets 1, Owls 0. Round 2 of 3: teams in belt");
    EXPECT_THAT(run("match cancel"), StartsWith("cancelled"));
    EXPECT_TRUE(result()["winner"].is_null());
    EXPECT_EQ(result()["rounds"].size(), 1U);
}

TEST_F(Matches, SpectatorsSeeAndHearEverythingLateAndAreNotHeard) {
    begin("spectator_delay = '20s'\n");
    seat_everyone();
    RigPlayer& eve = arrive("Eve");
    RigPlayer& fay = arrive("Fay");
    ready_up();
    seated["Ann"]->steer = [](session::Session&) { return sim::Input{.throttle = sim::axis_limit}; };
    rig.run(2s);
    const Vec3 then = ship_of("Ann").flight.pose.position;
    const Ticks left_then = rig.match.round_status().time_left(rig.match.tick());
    const Time seen_at = rig.now + 20s;
    EXPECT_EQ(chat(*seated["Ann"], "on my way"), "on my way\n");
    EXPECT_THAT(chat(eve, "behind you"), HasSubstr("behind you"));
    EXPECT_THAT(heard_by(fay), testing::AllOf(HasSubstr("behind you"), Not(HasSubstr("on my way"))));
    EXPECT_THAT(chat(eve, "/score"), HasSubstr("would give the live game away"));
    EXPECT_EQ(eve.session->sight(sight::Scope::focus).round.phase, sim::Phase::warm_up);

    rig.run(seen_at - rig.now);
    const sight::Sight& late = eve.session->sight(sight::Scope::everything);
    const sight::Contact* ann = sight::find_contact(late, entity_of(seated["Ann"]->ship()));
    ASSERT_NE(ann, nullptr);
    EXPECT_TRUE(within(ann->pose.position, then, 150_fx));
    EXPECT_FALSE(within(ann->pose.position, ship_of("Ann").flight.pose.position, 1000_fx));
    EXPECT_LT(std::chrono::abs(late.round.time_left(late.tick) - left_then), 500ms);
    rig.run(1s);
    EXPECT_THAT(heard_by(fay), HasSubstr("on my way"));

    // A round's end, and the next one's arena, are as late, also for one who joins only then.
    win_round("Ann");
    for (RigPlayer* spectator : {&eve, &arrive("Gus")}) {
        const sight::Sight& sight = spectator->session->sight(sight::Scope::focus);
        EXPECT_EQ(sight.rules->arena().name, "expanse");
        EXPECT_EQ(sight.round.team_points[0], 0);
        EXPECT_EQ(sight.roster->at(index_of(seated["Ann"]->ship())).score.kills, 0);
    }
    rig.run(20s);
    EXPECT_EQ(eve.session->sight(sight::Scope::focus).rules->arena().name, "belt");
    EXPECT_EQ(eve.session->totals().reconnects, 0U);
    EXPECT_THAT(heard_by(*seated["Cy"]), Not(HasSubstr("behind you")));
}

TEST(MatchAndRestart, ItGoesOnFromTheLastRoundThatCounted) {
    const ScratchFolder folder;
    {
        Cup first(folder);
        first.begin();
        first.seat_everyone();
        first.ready_up();
        first.win_round("Ann");
        first.ready_up();
        fs::remove(folder.path() / "final.toml");
    }
    Cup second(folder);
    EXPECT_EQ(second.run("match"), "Final: Comets 1, Owls 0. Round 2 of 3: teams in belt");
    second.seat_everyone();
    second.ready_up();
    second.win_round("Bob");
    const nlohmann::json json = second.result();
    EXPECT_EQ(json["winner"], "red");
    EXPECT_EQ(json["red"]["players"][0]["kills"], 1);
    EXPECT_EQ(json["rounds"][1]["replay"], "round-2-2.fpr");
    EXPECT_EQ(Cup(folder).run("match"), "error: no match is under way");
}

TEST(MatchAndRestart, ADamagedFileStopsNothingAndIsKept) {
    const ScratchFolder folder;
    folder.write("matches/unfinished-32000.json", "{\"format\": 1, \"rou");
    Cup cup(folder);
    EXPECT_THAT(cup.logged(), testing::Contains(HasSubstr("match_not_resumed")));
    cup.begin();
    EXPECT_EQ(read_file(folder.path() / "matches/abandoned.json", 100), "{\"format\": 1, \"rou");
}

TEST_F(Matches, OneThatCannotBeSavedIsWarnedOfAndSavedLater) {
    const fs::path in_the_way = folder.write("matches", "");
    begin();
    EXPECT_THAT(admin.take_warning(), HasSubstr("the match is not saved"));
    rig.run(3s);
    EXPECT_EQ(admin.take_warning(), "");
    fs::remove(in_the_way);
    rig.run(2s);
    EXPECT_TRUE(fs::exists(organiser.files().unfinished_file()));
}

TEST_F(Admins, APauseFreezesAnyRoundAndDisturbsNoPrediction) {
    run("set idle_limit 10s");
    RigPlayer& pilot = rig.join("Pilot", {.latency = 60ms});
    pilot.steer = [turn = 0](session::Session&) mutable {
        return sim::Input{.yaw = static_cast<sim::Axis>(++turn % 100), .throttle = sim::axis_limit, .fire = true};
    };
    RigPlayer& idler = arrive("Idler");
    EXPECT_EQ(run("resume"), "error: the round is not paused");
    EXPECT_THAT(chat(idler, "/pause"), HasSubstr("that is for the staff"));
    EXPECT_EQ(run("pause"), "paused until `resume`");
    rig.run(1s);

    const sim::Flight& flight = rig.match.world()[pilot.ship()].flight;
    const Pose frozen = flight.pose;
    const std::uint64_t misses = pilot.session->totals().prediction_misses;
    rig.run(30s);
    EXPECT_EQ(fate(idler), "in");
    EXPECT_EQ(pilot.session->sight(sight::Scope::focus).own->pose.position, frozen.position);
    const sight::Sight& sight = idler.session->sight(sight::Scope::everything);
    EXPECT_TRUE(sight.round.is_paused());
    EXPECT_TRUE(within(sight::find_contact(sight, entity_of(pilot.ship()))->pose.position, frozen.position, 2_fx));

    EXPECT_EQ(run("resume"), "play goes on in 3s");
    rig.run(2700ms);
    EXPECT_EQ(flight.pose, frozen);
    rig.run(2s);
    EXPECT_NE(flight.pose, frozen);
    EXPECT_EQ(pilot.session->totals().prediction_misses, misses);
}

}  // namespace
}  // namespace farplane::admin
