#include "server/records/record_store.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include <thread>

#include "server/records/database/leaderboard.hpp"
#include "server/records/database/schema.hpp"
#include "shared/system/files.hpp"
#include "tests/support/error_text.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::records {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using nlohmann::json;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr log::WallTime new_year = std::chrono::sys_days(std::chrono::year(2030) / 1 / 1);
constexpr SaveOptions options{.regular_after = 30min};

// Someone in a round. Their number gives their key, and an AI's is negative.
struct Pilot {
    int number = 0;
    std::string name;
};

const Pilot ann{1, "Ann"};
const Pilot bob{2, "Bob"};
const Pilot cat{3, "Cat"};
const Pilot drone{-1, "Drone"};

net::PublicKey key_of(const Pilot& pilot) {
    return net::key_pair_from_seed(static_cast<std::uint64_t>(pilot.number)).public_key;
}

// As on a server that has run for a long time.
match::ParticipantId id_of(const Pilot& pilot) {
    return static_cast<match::ParticipantId>(2'000'000'000 + pilot.number);
}

// A deathmatch of ten minutes, which the first of them wins.
RoundResult round_of(const std::vector<Pilot>& pilots, const std::vector<std::pair<Pilot, Pilot>>& kills = {},
                     log::WallTime ended = new_year) {
    RoundResult result{.id = net::secure_random(), .ended = ended, .winner = pilots[0].name, .class_names = {"scout"}};
    for (const Pilot& pilot : pilots) {
        match::Standing& standing = result.standings.emplace_back();
        standing.entry = {.name = pilot.name,
                          .seat = pilot.number < 0 ? sight::SeatState::ai : sight::SeatState::human};
        if (pilot.number > 0) standing.key = key_of(pilot);
        standing.stats = {.id = id_of(pilot), .shots = 100, .hits = 25, .time_by_class = {Ticks(10min)}};
        for (const auto& [killer, victim] : kills) {
            standing.entry.score.kills += killer.number == pilot.number;
            standing.entry.score.deaths += victim.number == pilot.number;
        }
    }
    for (const auto& [killer, victim] : kills) result.kills.push_back({id_of(killer), id_of(victim)});
    return result;
}

struct Store : testing::Test {
    Leaderboard board(const LeaderboardQuery& query = {}) { return read_leaderboard(store.database(), query); }
    Totals totals_of(const Pilot& pilot) { return board({.key = key_of(pilot)}).lines.at(0).totals; }

    std::vector<std::string> names(const LeaderboardQuery& query = {}) {
        std::vector<std::string> found;
        for (const LeaderboardLine& line : board(query).lines) found.push_back(line.name);
        return found;
    }

    std::vector<fs::path> results() const {
        std::vector<fs::path> files(fs::directory_iterator(folder.path() / "results"), {});
        std::ranges::sort(files);
        return files;
    }

    bool may_use(const Pilot& pilot, std::string_view name) const {
        return store.may_use_name(skeletons_of(name), key_of(pilot));
    }

    void make_regular(const Pilot& pilot, log::WallTime when = new_year) {
        for (int i = 0; i < 3; ++i) store.save(round_of({pilot}, {}, when), options);
    }

    static std::string text_of(const fs::path& file) { return read_file(file, 1 << 26); }

    ScratchFolder folder;
    std::vector<std::string> logged;
    log::Log log{log::LogFormat::text, [this](std::string line) { logged.push_back(std::move(line)); }};
    RecordStore store{folder.path(), log};
};

TEST_F(Store, MakesNothingUntilThereIsSomethingToKeep) {
    store.refresh_names();
    EXPECT_EQ(store.existing_database(), nullptr);
    EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST_F(Store, WritesAResultWithEveryFigure) {
    RoundResult result = round_of({ann, bob, drone}, {{ann, bob}, {drone, bob}, {drone, bob}});
    result.replay = "/replays/one.fpr";
    result.standings[1].left = true;
    store.save(result, options);

    const json file = json::parse(text_of(results().at(0)));
    EXPECT_EQ(file["replay"], "/replays/one.fpr");
    EXPECT_EQ(file["players"][0]["key"], net::to_string(key_of(ann)));
    EXPECT_EQ(file["players"][0]["won"], true);
    EXPECT_EQ(file["players"][0]["ship"], "scout");
    EXPECT_EQ(file["players"][0]["nemesis"], nullptr);
    EXPECT_EQ(file["players"][1]["left"], true);
    EXPECT_EQ(file["players"][1]["seconds_played"], 600);
    EXPECT_EQ(file["players"][1]["nemesis"], 2);
    EXPECT_EQ(file["players"][2]["key"], nullptr);
}

TEST_F(Store, SumsRoundsByKeyWhateverTheName) {
    store.save(round_of({ann, bob, drone}, {{ann, bob}, {ann, drone}}), options);
    store.save(round_of({bob, {ann.number, "Annie"}}, {{bob, ann}}), options);
    const Totals totals = totals_of(ann);
    EXPECT_EQ(totals.rounds, 2);
    EXPECT_EQ(totals.wins, 1);
    EXPECT_EQ(totals.seconds_played, 1200);
    EXPECT_EQ(totals.kills, 2);
    EXPECT_EQ(totals.human_kills, 1);
    EXPECT_EQ(totals.deaths, 1);
    EXPECT_EQ(totals.shots, 200);
    EXPECT_EQ(totals.hits, 50);
    EXPECT_THAT(names({.by = Ranking::kills}), ElementsAre("Annie", "Bob"));
}

TEST_F(Store, KillsOfAiAndOfOnesOwnSecondGameMoveNoRating) {
    RoundResult result = round_of({ann, drone, cat}, std::vector(50, std::pair(ann, drone)));
    result.standings[2].key = key_of(ann);
    result.kills.push_back({id_of(ann), id_of(cat)});
    store.save(result, options);
    EXPECT_EQ(totals_of(ann).rating.value, 1000);
    EXPECT_EQ(totals_of(ann).rounds, 1);

    store.save(round_of({bob, cat}, {{bob, cat}}), options);
    EXPECT_THAT(names(), ElementsAre("Bob", "Ann", "Cat"));
}

TEST_F(Store, APlayersOwnRankIsTheirPlaceOnThePages) {
    std::vector<Pilot> pilots;
    std::vector<std::pair<Pilot, Pilot>> kills;
    for (int i = 1; i <= 12; ++i) pilots.push_back({i, "P" + std::to_string(i)});
    kills.reserve(9);
    for (std::size_t i = 0; i < 9; ++i) kills.emplace_back(pilots[i % 4], i % 2 == 0 ? drone : pilots[i + 3]);
    store.save(round_of(pilots, kills), options);

    for (const Ranking by : {Ranking::rating, Ranking::kills}) {
        for (std::int64_t offset = 0; offset < 12; ++offset) {
            const LeaderboardLine line = board({.by = by, .offset = offset, .limit = 1}).lines.at(0);
            EXPECT_EQ(board({.by = by, .key = net::parse_public_key(line.key)}).lines.at(0).rank, offset + 1);
        }
    }
}

TEST_F(Store, ANewSeasonStartsEmptyAndTheOldOneStays) {
    store.save(round_of({ann, bob}, {{ann, bob}}), options);
    begin_season(store.database(), "Spring", new_year);
    EXPECT_THAT(names(), ElementsAre());
    store.save(round_of({bob}), options);
    EXPECT_EQ(totals_of(bob).rating.value, 1000);
    EXPECT_THAT(names({.season = "season 1"}), ElementsAre("Ann", "Bob"));
    EXPECT_THAT(error_text([&] { begin_season(store.database(), "SPRING", new_year); }), HasSubstr("already"));
    EXPECT_THAT(error_text([&] { board({.season = "Winter"}); }), HasSubstr("no season"));
}

TEST_F(Store, ARegularHoldsOneNameAndItsLookAlikes) {
    store.save(round_of({ann}), options);
    EXPECT_TRUE(may_use(bob, "Ann"));
    make_regular(ann);
    EXPECT_TRUE(may_use(ann, "ANN"));
    EXPECT_FALSE(may_use(bob, "ann"));
    EXPECT_FALSE(may_use(bob, "\u0410nn")) << "with a Cyrillic A";
    EXPECT_FALSE(store.may_use_name(skeletons_of("Ann"), std::nullopt));

    store.save(round_of({{ann.number, "Alias"}}), options);
    EXPECT_FALSE(may_use(bob, "Ann")) << "one round under another name changes nothing";
    make_regular({ann.number, "Alias"});
    EXPECT_TRUE(may_use(bob, "Ann"));
    EXPECT_FALSE(may_use(bob, "Alias"));
}

TEST_F(Store, NobodyHoldsTheDefaultNameOrTakesAnothers) {
    make_regular({cat.number, "Pilot"});
    EXPECT_TRUE(may_use(bob, "Pilot"));
    make_regular(ann);
    make_regular({bob.number, "Ann"});
    EXPECT_EQ(player_named(store.database(), "ann").key, key_of(ann));
}

TEST_F(Store, ANameLapsesAfterHalfAYearAway) {
    make_regular(ann);
    store.save(round_of({bob}, {}, new_year + std::chrono::days(179)), options);
    EXPECT_FALSE(may_use(bob, "Ann"));
    store.save(round_of({bob}, {}, new_year + std::chrono::days(181)), options);
    EXPECT_TRUE(may_use(bob, "Ann"));
}

TEST_F(Store, AnotherServerSeesAHeldNameAtItsNextRefresh) {
    RecordStore other(folder.path(), log);
    other.hold_name_at_once(key_of(ann), "Root", new_year);
    store.refresh_names();
    EXPECT_FALSE(may_use(bob, "Root"));
}

TEST_F(Store, PastTheLimitForgetsTheLongestUnseenButNoRegular) {
    make_regular(ann);
    store.save(round_of({bob}, {}, new_year + 1h), options);
    store.save(round_of({cat}, {}, new_year + 2h), options);
    delete_surplus_players(store.database(), 2);
    EXPECT_THAT(names(), ElementsAre("Ann", "Cat"));
    EXPECT_EQ(board().season->players, 2);
}

TEST_F(Store, ExportsOnlyThatPlayer) {
    store.save(round_of({bob, ann}, {{ann, bob}}), options);
    store.save(round_of({bob}), options);
    const std::string text = text_of(store.export_player(key_of(ann)).file);
    const json all = json::parse(text);
    EXPECT_EQ(all["seasons"][0]["kills"], 1);
    ASSERT_EQ(all["rounds"].size(), 1U);
    EXPECT_EQ(all["rounds"][0]["players"][0]["name"], "Ann");
    EXPECT_THAT(text, Not(HasSubstr("Bob")));
    EXPECT_THAT(error_text([&] { store.export_player(key_of(cat)); }), HasSubstr("nothing is on record"));
}

TEST_F(Store, ErasingLeavesTheKeyAndTheNameInNoFile) {
    const Pilot leaver{9, "Zebedee"};
    make_regular(leaver);
    store.save(round_of({leaver, bob}, {{leaver, bob}}), options);
    store.export_player(key_of(leaver));

    EXPECT_EQ(store.erase_player(key_of(leaver)).results, 4U);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.path())) {
        // Closing any descriptor of the index of the write-ahead log would drop this process's locks on it.
        if (!entry.is_regular_file() || entry.path().string().ends_with("-shm")) continue;
        const std::string text = text_of(entry.path());
        EXPECT_EQ(text.find(net::to_string(key_of(leaver))), std::string::npos) << entry.path();
        EXPECT_EQ(text.find("ebedee"), std::string::npos) << entry.path();
    }
    EXPECT_TRUE(may_use(bob, "Zebedee"));
    EXPECT_EQ(totals_of(bob).deaths, 1);
}

TEST_F(Store, DeletesOnlyItsOwnOldestResults) {
    const fs::path of_version_1 = folder.write("results/2026-01-01T000000Z-1-00ff.json", std::string(9000, ' '));
    store.save(round_of({ann}), options);
    const std::uint64_t size = fs::file_size(results().back());
    for (int hour = 1; hour <= 3; ++hour) {
        store.save(round_of({ann}, {}, new_year + hour * 1h), {.results_limit = 2 * size});
    }
    ASSERT_EQ(results().size(), 3U);
    EXPECT_EQ(results()[0], of_version_1);
    EXPECT_THAT(results()[1].string(), HasSubstr("T020000Z"));
    EXPECT_EQ(totals_of(ann).rounds, 4);
}

TEST_F(Store, LeavesADamagedDatabaseAloneAndCatchesUpOnceItIsMoved) {
    const std::string junk(5000, 'x');
    const fs::path file = folder.write("records.db", junk);
    store.save(round_of({ann}), options);
    store.save(round_of({ann}), options);
    EXPECT_THAT(logged, Contains(HasSubstr("records_not_saved")));
    EXPECT_EQ(store.unsaved_rounds(), 2U);
    EXPECT_EQ(text_of(file), junk);

    fs::remove(file);
    store.retry();
    EXPECT_EQ(store.unsaved_rounds(), 0U);
    EXPECT_EQ(totals_of(ann).rounds, 2);
    EXPECT_EQ(results().size(), 2U);
}

TEST_F(Store, RefusesTheDatabaseOfALaterVersion) {
    open_database(folder.path()).run("PRAGMA user_version = 2");
    EXPECT_THAT(error_text<Failure>([&] { std::ignore = store.database(); }), HasSubstr("a later Farplane"));
}

TEST_F(Store, ServersThatSaveAtOnceLoseNoRound) {
    const auto serve = [&] {
        const log::Log silent;
        RecordStore own(folder.path(), silent);
        for (int i = 0; i < 10; ++i) own.save(round_of({ann, bob}, {{ann, bob}}), options);
        for (int tries = 0; own.unsaved_rounds() > 0 && tries < 10; ++tries) own.retry();
    };
    {
        const std::array servers = {std::jthread(serve), std::jthread(serve), std::jthread(serve)};
    }
    EXPECT_EQ(totals_of(ann).kills, 30);
    EXPECT_EQ(results().size(), 30U);
}

}  // namespace
}  // namespace farplane::records
