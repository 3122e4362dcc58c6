#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "client/ui/pages/figures.hpp"
#include "client/ui/pages/pages.hpp"
#include "client/ui/pages/rows.hpp"
#include "client/view/hud/wording.hpp"
#include "shared/sim/data/missions.hpp"

// The list of missions, each one's own page, and the offer of the flight school.

namespace farplane::ui {
namespace {

const record::MissionRecord& record_of(const UiState& ui, const sim::Mode& mode) {
    static const record::MissionRecord never_flown;
    const auto found = ui.career.missions.find(mode.name);
    return found == ui.career.missions.end() ? never_flown : found->second;
}

bool is_won(const UiState& ui, const sim::Mode& mode) { return record_of(ui, mode).hardest_won.has_value(); }

std::vector<const sim::Mode*> missions_of_kind(const sim::Content& content, sim::MissionKind kind) {
    std::vector<const sim::Mode*> missions;
    for (const sim::Mode& mode : content.modes) {
        if (mode.mission && mode.mission->kind == kind) missions.push_back(&mode);
    }
    return missions;
}

LocalMatchOptions game_of(const UiState& ui, const sim::Mode& mode) {
    return {.mode = mode.name, .difficulty = ui.settings.game.difficulty};
}

view::MenuSceneSetup scene_of(const sim::Mode& mode) { return {.arena = mode.mission->arena.value_or(ArenaId{})}; }

// The best score, or else the best time, at the chosen difficulty.
std::string best_text(const UiState& ui, const sim::Mode& mode) {
    const record::MissionBests& bests = record_of(ui, mode).bests[index_of(ui.settings.game.difficulty)];
    if (mode.mission->kind == sim::MissionKind::survival) return bests.score > 0 ? grouped(bests.score) : "-";
    return bests.time ? view::clock_text(*bests.time) : "-";
}

// Such as "★ 2/3".
std::string medals_text(const UiState& ui, const sim::Mode& mode) {
    const std::vector<sim::Medal>& medals = mode.mission->medals;
    const auto earned = std::ranges::count_if(
        medals, [&](const sim::Medal& medal) { return record_of(ui, mode).medals.contains(medal.name); });
    return medals.empty() ? "" : fmt::format("{}{}/{}", earned > 0 ? "★ " : "", earned, medals.size());
}

void add_medal_rows(Page& page, const UiState& ui, const sim::Mode& mode) {
    if (!mode.mission->medals.empty()) page.rows.push_back(heading("Medals"));
    for (const sim::Medal& medal : mode.mission->medals) {
        const auto& earned = record_of(ui, mode).medals;
        const auto found = earned.find(medal.name);
        page.rows.push_back({.label = found == earned.end() ? medal.title : "★ " + medal.title,
                             .value = found == earned.end() ? "Not yet" : "Earned " + date_text(found->second.when),
                             .help = medal.description,
                             .readable = true});
    }
}

void add_difficulty_and_best(Page& page, UiState& ui, const sim::Mode& mode, const LocalMatchOptions& game) {
    if (!game.checkpoint.empty()) {
        page.rows.push_back({.label = "Difficulty", .value = difficulty_title(game.difficulty)});
        return;
    }
    const bool is_scored = mode.mission->kind == sim::MissionKind::survival;
    page.rows.push_back(setting_row(ui, "difficulty"));
    page.rows.push_back({.label = is_scored ? "Best score" : "Best time", .value = best_text(ui, mode)});
}

// A checkpoint is flown at the difficulty at which it was reached.
Page mission_page(UiState& ui, const sim::Mode& mode, bool& resumes) {
    const std::optional<record::Checkpoint>& checkpoint = record_of(ui, mode).checkpoint;
    LocalMatchOptions game = game_of(ui, mode);
    if (checkpoint && resumes) {
        game.checkpoint = checkpoint->state;
        game.difficulty = checkpoint->difficulty;
    }

    const auto minutes = mode.mission->length.count();
    const std::string length = minutes > 0 ? fmt::format("About {} min. ", minutes) : "";
    Page page{.title = mode.title, .form = Page::Form::wide, .text = mode.goal, .scene_setup = scene_of(mode)};
    page.rows = {request_button(ui, "Fly", length + "The game pauses in menus.", PlaySolo{game}),
                 button("Host for friends", fmt::format("For up to {}, who can come and go.", sim::max_mission_people),
                        [&ui, game] { open_mission_hosting(ui, game); })};
    if (checkpoint) {
        page.rows.push_back({.label = "Start from",
                             .value = resumes ? "The checkpoint" : "The beginning",
                             .help = fmt::format("The checkpoint: {}{}on {}. Only a whole flight sets a best time.",
                                                 checkpoint->label, checkpoint->label.empty() ? "" : ", ",
                                                 sim::difficulty_names[index_of(checkpoint->difficulty)]),
                             .adjust = [&resumes](int /*direction*/) { resumes = !resumes; }});
    }
    if (mode.mission->kind != sim::MissionKind::school) add_difficulty_and_best(page, ui, mode, game);
    add_medal_rows(page, ui, mode);
    return page;
}

// The content is held, since the page points into it.
void open_mission(UiState& ui, const sim::Mode& mode) {
    ui.menu.open(
        [&ui, content = ui.content, &mode, resumes = true]() mutable { return mission_page(ui, mode, resumes); });
}

Row mission_row(UiState& ui, const sim::Mode& mode, const std::string& number = "") {
    const record::MissionRecord& record = record_of(ui, mode);
    std::string progress = record.checkpoint ? "Begun" : "";
    if (record.hardest_won) {
        const bool is_school = mode.mission->kind == sim::MissionKind::school;
        progress = "✓ " + (is_school ? "Done" : difficulty_title(*record.hardest_won));
    }
    Row row = button(number + mode.title, mode.goal, [&ui, &mode] { open_mission(ui, mode); });
    row.cells = {progress, medals_text(ui, mode), best_text(ui, mode)};
    return row;
}

// Each campaign has a heading, in the order of their first missions.
void add_campaign_rows(Page& page, UiState& ui, std::vector<const sim::Mode*> stories) {
    while (!stories.empty()) {
        const std::string campaign = stories.front()->mission->campaign;
        const auto others = std::ranges::stable_partition(
            stories, [&](const sim::Mode* mode) { return mode->mission->campaign == campaign; });
        page.rows.push_back(heading(campaign.empty() ? "Single missions" : campaign, {"Won on", "Medals", "Best"}));
        for (auto story = stories.begin(); story != others.begin(); ++story) {
            const std::string number = campaign.empty() ? "" : fmt::format("{}. ", story - stories.begin() + 1);
            page.rows.push_back(mission_row(ui, **story, number));
        }
        stories.erase(stories.begin(), others.begin());
    }
}

Page missions_page(UiState& ui) {
    const sim::Content& content = *ui.content;
    Page page{.title = "Missions", .form = Page::Form::wide, .columns = {56, 50, 54}};
    if (const sim::Mode* const next = next_story(ui)) {
        page.rows.push_back(button("Next mission", next->goal, [&ui, next] { open_mission(ui, *next); }));
        page.rows.back().value = next->title;
    }
    page.rows.push_back(setting_row(ui, "difficulty"));
    if (!ui.career_problem.empty()) page.text = "Your progress is not shown: see the pilot record, in the hangar.";
    for (const sim::MissionKind kind : {sim::MissionKind::school, sim::MissionKind::survival}) {
        for (const sim::Mode* mode : missions_of_kind(content, kind)) page.rows.push_back(mission_row(ui, *mode));
    }
    add_campaign_rows(page, ui, missions_of_kind(content, sim::MissionKind::story));
    return page;
}

}  // namespace

const sim::Mode* next_story(const UiState& ui) {
    for (const sim::Mode* story : missions_of_kind(*ui.content, sim::MissionKind::story)) {
        if (!is_won(ui, *story)) return story;
    }
    return nullptr;
}

void open_missions(UiState& ui) {
    ui.requests.emplace_back(LoadCareer{});
    ui.menu.open([&ui] { return missions_page(ui); });
}

void offer_school(UiState& ui) {
    const std::vector<const sim::Mode*> schools = missions_of_kind(*ui.content, sim::MissionKind::school);
    if (ui.settings.school_offered || schools.empty()) return;
    ui.menu.open([&ui, content = ui.content, &school = *schools.front()] {
        const auto decline = [&ui] {
            ui.settings.school_offered = true;
            ui.menu.close();
        };
        const auto accept = [&ui, &school, decline] {
            ui.requests.emplace_back(PlaySolo{game_of(ui, school)});
            decline();
        };
        return Page{
            .title = "New to flying?",
            .form = Page::Form::title,
            .text = fmt::format("New to flying? The school teaches it in about {} minutes, with your own controls.",
                                school.mission->length.count()),
            .rows = {button("Go to flight school", "Each step waits for you, and can be skipped.", accept),
                     button("Not now", "It stays under Missions.", decline)},
            .is_question = true,
            .back = decline};
    });
}

}  // namespace farplane::ui
