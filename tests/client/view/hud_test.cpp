#include <gmock/gmock.h>

#include "client/render/classic_mode.hpp"
#include "client/view/cockpit_design.hpp"
#include "client/view/hud/captions.hpp"
#include "client/view/hud/radar_zoom.hpp"
#include "client/view/hud/scaled_canvas.hpp"
#include "client/view/hud/standings.hpp"
#include "tests/client/view/duel.hpp"

namespace farplane::view {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using testing::StartsWith;

constexpr EntityId first_object{sim::max_ships};

// Adds a ship and its line of the roster.
EntityId add_pilot(Duel& duel, const std::string& name, Team team, Vec3 position) {
    const auto id = static_cast<EntityId>(duel.roster.size());
    duel.roster.push_back({.name = name, .seat = sight::SeatState::ai, .team = team});
    duel.sight.contacts.push_back({.id = id, .team = team, .pose = {position, {}}, .hull = 1_fx});
    return id;
}

void change_sides(Duel& duel) {
    duel.sight.own->status.team = opponent_of(duel.sight.own->status.team);
    for (sight::RosterEntry& entry : duel.roster) entry.team = opponent_of(entry.team);
    for (sight::Contact& contact : duel.sight.contacts) contact.team = opponent_of(contact.team);
}

render::PaletteIndex colour_of(Duel& duel, std::string_view text) {
    const Transcript transcript = duel.transcript();
    const auto found = std::ranges::find(transcript, text, &TranscriptEntry::text);
    EXPECT_NE(found, transcript.end()) << text;
    return found == transcript.end() ? ink::black : found->colour;
}

// The pixels of one colour.
std::vector<int> inked(Duel& duel, render::PaletteIndex colour, render::Rect area) {
    const render::Framebuffer with = duel.picture();
    std::vector<int> pixels;
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            if (with.at({x, y}) == colour) pixels.push_back(y * with.width() + x);
        }
    }
    return pixels;
}

TEST(Hud, FoesAndFriendsAreMarkedTheSameFromEitherTeam) {
    Duel duel;
    duel.sight.contacts[0].pose.position = {900_fx, 300_fx, 2400_fx};
    add_pilot(duel, "Cy", Team::red, {-900_fx, 300_fx, 2400_fx});
    duel.run(5s);
    constexpr render::Rect left{200, 150, 220, 120};
    constexpr render::Rect right{540, 150, 220, 120};
    const std::vector<int> foe = inked(duel, ink::foe, right);
    const std::vector<int> ally = inked(duel, ink::ally, left);
    EXPECT_GT(ally.size(), 10U);
    EXPECT_GT(foe.size(), 2 * ally.size());

    change_sides(duel);
    duel.step();
    EXPECT_THAT(inked(duel, ink::foe, right), IsSupersetOf(foe));
    EXPECT_THAT(inked(duel, ink::ally, left), IsSupersetOf(ally));
}

TEST(Hud, NewsSaysOurOrEnemyAndIsRedOnlyWhenItIsBad) {
    for (const bool as_blue : {false, true}) {
        Duel duel(built_in_mode::assault);
        if (as_blue) change_sides(duel);
        const auto lose_generator = [&](Team team) {
            duel.sight.contacts.push_back({.id = first_object, .kind = sim::ContactKind::generator, .team = team});
            duel.step();
            duel.sight.contacts.pop_back();
            duel.sight.events = {{.kind = sim::EventKind::objective_destroyed, .subject = first_object}};
            duel.step();
        };
        lose_generator(duel.sight.own->status.team);
        EXPECT_EQ(colour_of(duel, "Our generator is destroyed"), ink::foe);
        lose_generator(opponent_of(duel.sight.own->status.team));
        EXPECT_EQ(colour_of(duel, "Enemy generator is destroyed"), ink::ally);

        duel.sight.own.reset();
        lose_generator(Team::red);
        EXPECT_THAT(duel.words(), Contains("Red's generator is destroyed"));
    }
}

TEST(Hud, TheKillFeedLeavesOutStrangersButForASpectator) {
    Duel duel;
    const EntityId cy = add_pilot(duel, "Cy", Team::red, z_axis * -9000);
    const EntityId di = add_pilot(duel, "Di", Team::blue, z_axis * -9000);
    duel.kill(cy, di);
    duel.kill(EntityId{}, enemy);
    EXPECT_THAT(duel.words(), testing::AllOf(IsSupersetOf({"You", "Bo"}), Not(Contains("Di"))));

    duel.sight.own.reset();
    duel.kill(cy, di);
    EXPECT_THAT(duel.words(), Contains("Di"));
}

TEST(Hud, AWingMateHasTheWingsColourInTheKillFeedAndOnTheScoreboard) {
    Duel duel;
    const EntityId cy = add_pilot(duel, "Cy", Team::red, z_axis * -9000);
    duel.sight.wing.members.push_back({.id = *ship_of(cy)});
    duel.roster.back().wing = WingId{};
    duel.kill(enemy, cy);
    EXPECT_EQ(colour_of(duel, "Bo"), ink::foe);

    duel.overlay.scoreboard = true;
    EXPECT_EQ(colour_of(duel, "Cy"), ink::wing);
    EXPECT_THAT(duel.words(), IsSupersetOf({"WING", "Alpha"}));
}

TEST(Hud, NamesTheTargetsClassTheOrdnanceAndTheScoreToReach) {
    Duel duel;
    const sim::Content& content = *duel.rules.content;
    const ClassId bomber = sim::find_class(content, "bomber").value();
    const WeaponId torpedo = sim::find_named<WeaponId>(content.weapons, "torpedo").value();
    duel.sight.contacts[0].type = static_cast<std::uint8_t>(bomber);
    duel.sight.contacts.push_back({.id = first_object,
                                   .kind = sim::ContactKind::missile,
                                   .type = static_cast<std::uint8_t>(torpedo),
                                   .pose = {z_axis * -900, {}}});
    duel.sight.own->input.target = enemy;
    duel.sight.own->status.ship_class = bomber;
    duel.sight.own->status.incoming_missile = first_object;
    duel.step();
    EXPECT_THAT(duel.words(), IsSupersetOf({"Bomber", "TORPEDO", "TORPEDO", "TORPEDO INBOUND", "first to 20"}));
    EXPECT_THAT(duel.words(), Not(Contains(HasSubstr("MISSILE"))));
    EXPECT_THAT(duel.words(render::classic_size), Contains("to 20"));
}

TEST(Hud, AFlagshipsPartsHaveNamesAndPercentages) {
    Duel duel(built_in_mode::assault);
    duel.sight.round.score_limit = 0;
    const auto add = [&](sim::ContactKind kind, Fixed hull) {
        const auto id = static_cast<EntityId>(sim::max_ships + duel.sight.contacts.size());
        duel.sight.contacts.push_back(
            {.id = id, .kind = kind, .team = Team::red, .pose = {z_axis * -9000, {}}, .hull = hull});
    };
    add(sim::ContactKind::generator, 1_fx);
    add(sim::ContactKind::generator, 0.4_fx);
    add(sim::ContactKind::core, 0.9_fx);
    duel.step();

    // Of four generators, 1.4 are left.
    EXPECT_THAT(duel.words(), IsSupersetOf({"OUR FLAGSHIP", "ENEMY FLAGSHIP", "Generators", "35%", "Core", "90%"}));
    EXPECT_THAT(duel.words(render::classic_size), IsSupersetOf({"GEN", "35%", "CORE", "90%"}));
}

TEST(Hud, APointerToAnObjectiveIsAtTheEdgeAndSaysWhatItPointsTo) {
    Duel duel;
    duel.sight.contacts.push_back(
        {.id = first_object, .kind = sim::ContactKind::generator, .team = Team::blue, .pose = {x_axis * -5000, {}}});
    const std::array<sim::Objective, 1> objectives{{{.entity = first_object, .label = "DESTROY"}}};
    duel.sight.objectives = objectives;
    duel.step();
    const Transcript transcript = duel.transcript();
    const auto label = std::ranges::find(transcript, "enemy generator", &TranscriptEntry::text);
    ASSERT_NE(label, transcript.end());
    EXPECT_LT(label->box.x, 40);
}

TEST(Hud, TiedPilotsShareARankOnTheHudAndOnTheScoreboard) {
    Duel duel(built_in_mode::deathmatch);
    duel.sight.contacts.clear();
    duel.sight.own->id = ShipId{2};
    duel.sight.own->status.team = Team::none;
    duel.roster.clear();
    for (const auto& [name, points] : {std::pair("Ann", 9), {"Bo", 5}, {"Cy", 5}, {"Di", 1}}) {
        duel.roster.push_back({.name = name, .seat = sight::SeatState::ai, .score = {.points = points}});
    }
    duel.step();
    EXPECT_THAT(duel.words(), Contains("2nd · 5/20"));

    duel.overlay.scoreboard = true;
    const std::vector<std::string> words = duel.words();
    const auto rank_of = [&](std::string_view name) { return *std::prev(std::ranges::find(words, name)); };
    EXPECT_THAT((std::array{rank_of("Ann"), rank_of("Bo"), rank_of("Cy"), rank_of("Di")}),
                testing::ElementsAre("1", "2", "2", "4"));
}

TEST(Hud, TheNoticeOfADeathHidesWhatIsBehindIt) {
    Duel duel;
    duel.kill(enemy, EntityId{});
    duel.run(200ms);
    const Transcript transcript = duel.transcript();
    const auto heading = std::ranges::find(transcript, "DESTROYED BY", &TranscriptEntry::text);
    ASSERT_NE(heading, transcript.end());
    const render::Framebuffer early = duel.picture();
    duel.run(300ms);
    EXPECT_GT(pixels_apart(early, duel.picture()), 10'000);
    EXPECT_EQ(pixels_apart(early, duel.picture(), heading->box), 0);
}

TEST(Hud, CaptionsNameASoundAndItsSideForAWhileIfTheyAreOn) {
    Duel duel;
    const auto take_hit = [&duel] {
        duel.sight.events = {{.kind = sim::EventKind::gun_hit, .actor = enemy, .subject = EntityId{}}};
        duel.step();
    };
    duel.sight.contacts[0].pose.position = x_axis * -2000;
    take_hit();
    EXPECT_THAT(duel.words(), Not(Contains("[Hull hit]")));

    duel.settings.captions = true;
    duel.sight.own->status.being_locked = true;
    ++duel.sight.own->flight.shots_fired;
    take_hit();
    take_hit();
    EXPECT_THAT(duel.words(), Contains("[Hull hit]").Times(1));
    EXPECT_THAT(duel.words(), testing::AllOf(Contains(" ←"), Not(Contains("[Gunfire]"))));
    duel.run(3s);
    EXPECT_THAT(duel.words(), testing::AllOf(Contains("[Lock warning]"), Not(Contains("[Hull hit]"))));
}

TEST(Hud, EveryRadioCueHasACaption) {
    const Duel duel;
    for (std::size_t i = 0; i < audio::sound_count; ++i) {
        const std::array<SoundEvent, 1> heard{{{static_cast<audio::Sound>(i), std::nullopt}}};
        if (!audio::is_radio_cue(heard[0].sound)) continue;
        Captions captions;
        captions.update(duel.sight, heard, {}, {});
        EXPECT_EQ(captions.showing().size(), 1U) << i;
    }
}

TEST(Hud, ANewOrderIsHeardOnce) {
    Duel duel;
    const std::array<sim::Objective, 1> objectives{{{.by_order = true, .position = z_axis * 900, .label = "GO"}}};
    duel.sight.objectives = objectives;
    duel.step();
    EXPECT_EQ(duel.heard.count(audio::Sound::radio_order), 0);
    duel.sight.own->status.order = objectives[0].id;
    duel.run(1s);
    EXPECT_EQ(duel.heard.count(audio::Sound::radio_order), 1);
}

constexpr ShipId cyd{2};
constexpr ShipId dee{3};

// Ann leads Cyd, who is in view and has Bo as a target, and Dee, who is behind her.
struct WingHud : testing::Test {
    WingHud() {
        duel.roster[0].wing = WingId{2};
        duel.roster[0].leads_wing = true;
        for (const auto& [name, z] : {std::pair{"Cyd", 900_fx}, {"Dee", -900_fx}}) {
            const auto id = static_cast<EntityId>(duel.roster.size());
            duel.roster.push_back(
                {.name = name, .seat = sight::SeatState::human, .team = Team::red, .wing = WingId{2}});
            duel.sight.contacts.push_back(
                {.id = id, .team = Team::red, .pose = {{300_fx, 200_fx, z}, {}}, .hull = 1_fx});
        }
        duel.sight.wing = {.id = WingId{2},
                           .members = {{.id = ShipId{0}, .alive = true},
                                       {.id = cyd, .alive = true, .hull = 1_fx, .target = enemy},
                                       {.id = dee, .alive = true, .out_of_combat = true, .hull = 1_fx}}};
        duel.run(6s);
    }

    Duel duel;
};

TEST_F(WingHud, NamesTheWingEachMateAndTheirTargets) {
    for (const bool on_map : {false, true}) {
        duel.controls.map = on_map;
        duel.run(1s);
        const std::vector<std::string> words = duel.words();
        EXPECT_THAT(words, IsSupersetOf({"Beta", "Ann", "Bo"}));
        for (const char* mate : {"Cyd", "Dee"}) EXPECT_EQ(std::ranges::count(words, mate), 2) << mate << on_map;
    }
}

TEST_F(WingHud, ShowsTheOrderAndEachCallUntilItIsOver) {
    const std::array objectives{sim::Objective{.task = sim::Task::hold, .position = Vec3{}, .label = "BRIDGE"}};
    const std::array calls{sim::Call{.kind = sim::CallKind::attack, .caller = cyd, .subject = enemy},
                           sim::Call{.kind = sim::CallKind::roger, .caller = dee}};
    duel.sight.objectives = objectives;
    duel.sight.own->status.order = objectives[0].id;
    duel.overlay.wing.calls = calls;
    duel.step();
    EXPECT_THAT(duel.words(), IsSupersetOf({"Hold BRIDGE", "Attack my target", "ROGER"}));
    EXPECT_THAT(duel.words(), Contains(StartsWith("ATTACK ")));

    duel.sight.tick = Tick{} + 31s;
    duel.step();
    EXPECT_THAT(duel.words(), Not(Contains(HasSubstr("ATTACK"))));
}

TEST_F(WingHud, TheWheelHasEveryCallEvenInClassic) {
    duel.overlay.wing.wheel = WheelSector::up;
    EXPECT_THAT(duel.words({320, 200}),
                IsSupersetOf({"Mark", "Attack my target", "Cover me", "Need repair", "Form up"}));
}

TEST_F(WingHud, BetweenLivesSaysWhoIsOutOfCombat) {
    duel.overlay.wing.call_key = "4";
    duel.kill(enemy, EntityId{});
    EXPECT_THAT(duel.words(), IsSupersetOf({"in combat", "clear", "4: respawn by a mate"}));
}

TEST_F(WingHud, ASpectatorSeesTheWingThatTheCameraIsOn) {
    duel.sight.own.reset();
    duel.sight.wing = {};
    duel.controls = {.camera = SpectatorCamera::follow, .subject = entity_of(cyd)};
    duel.run(1s);
    EXPECT_THAT(duel.words(), IsSupersetOf({"Beta", "Ann", "down", "Dee"}));
}

TEST_F(WingHud, ASpectatorReadsTheObjectivesOfTheTeamThatTheCameraIsOn) {
    const std::array<sim::Objective, 2> objectives{
        {{.id = sim::ObjectiveId{1}, .team = Team::red, .text = "For red"},
         {.id = sim::ObjectiveId{2}, .team = Team::blue, .text = "For blue"}}};
    duel.sight.objectives = objectives;
    duel.sight.own.reset();
    duel.controls = {.camera = SpectatorCamera::follow, .subject = entity_of(cyd)};
    duel.run(1s);
    EXPECT_THAT(duel.words(), testing::AllOf(Contains("For red"), Not(Contains("For blue"))));
}

TEST(Scoreboard, ListsEveryoneWherePeopleFightAiWithoutTeamScores) {
    const sight::Roster roster{{.seat = sight::SeatState::human, .team = Team::red},
                               {.seat = sight::SeatState::ai, .team = Team::red},
                               {.seat = sight::SeatState::ai, .team = Team::blue}};
    EXPECT_EQ(Standings(&roster, Team::none).size(), 3);
    EXPECT_EQ(Standings(&roster, Team::red, true).size(), 1);
}

TEST(RadarZoom, GoesOutAtOnceAndComesInOnceTheFightStaysClose) {
    Duel duel;
    for (int i = 0; i < 5; ++i) add_pilot(duel, "Foe", Team::blue, {});
    add_pilot(duel, "Friend", Team::red, z_axis * 100);
    RadarZoom zoom;
    ViewTime now{};
    const auto range_after = [&](ViewTime time, Fixed foes_at) {
        for (sight::Contact& contact : duel.sight.contacts) {
            if (contact.team == Team::blue) contact.pose.position = x_axis * foes_at;
        }
        for (const ViewTime end = now + time; now < end; now += tick) zoom.update(duel.sight, now);
        return zoom.range(now);
    };
    EXPECT_EQ(range_after(tick, 5000_fx), 6000_fx);
    EXPECT_EQ(range_after(1s, 500_fx), 6000_fx);
    EXPECT_EQ(range_after(2s, 500_fx), 750_fx);
    EXPECT_EQ(range_after(1s, 2000_fx), 3000_fx);
    EXPECT_EQ(range_after(1s, 15000_fx), 12000_fx);
}

TEST(Cockpit, EachClassHasItsOwnAndAModsGoesByItsFigures) {
    sim::Content content = *built_in_pack().content;
    std::set<const CockpitDesign*> designs;
    for (std::size_t i = 0; i < content.classes.size(); ++i) {
        designs.insert(&cockpit_design_of(content, static_cast<ClassId>(i)));
    }
    EXPECT_EQ(designs.size(), content.classes.size());

    content.classes.front().mass = 9_fx;
    EXPECT_EQ(&cockpit_design_of(content, {}), &cockpit_design_of(content, sim::find_class(content, "bomber").value()));
}

// The console's face is one dark colour. Its rim, the struts and the sky are not.
TEST(Cockpit, EveryGaugeIsOnTheConsoleAtAnySize) {
    for (std::size_t id = 0; id < built_in_pack().content->classes.size(); ++id) {
        Duel duel;
        duel.settings.camera = PilotCamera::cockpit;
        duel.sight.own->status.ship_class = static_cast<ClassId>(id);
        duel.run(5s);
        for (const render::Size size : {render::classic_size, {480, 300}, default_size, {1900, 540}, {540, 720}}) {
            const render::Framebuffer frame = duel.picture(size);
            int gauges = 0;
            for (const TranscriptEntry& entry : duel.transcript(size)) {
                if (entry.box.y < size.height * 2 / 3 || entry.colour != ink::label) continue;
                ++gauges;
                EXPECT_LE(render::shade_of(frame.at({entry.box.x - 1, entry.box.y - 1})), 8)
                    << entry.text << " of class " << id << " at " << size.width;
            }
            EXPECT_GE(gauges, 8);
        }
    }
}

}  // namespace
}  // namespace farplane::view
