#include "client/app/replay_playback.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "client/app/replay_library.hpp"
#include "client/ui/frame_layout.hpp"
#include "client/view/hud/wording.hpp"
#include "shared/config/quantity.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::app {
namespace {

using namespace std::chrono_literals;

// Bolts, trails and explosions build up over time, so a still that is to show them plays this much first.
constexpr Duration lead_in = 8s;
constexpr Duration lead_in_step = 25ms;

// A few names to choose from, with people before AI.
std::vector<std::string> some_names_in(sight::Roster roster) {
    constexpr std::size_t most = 6;
    std::ranges::stable_partition(
        roster, [](const sight::RosterEntry& pilot) { return pilot.seat == sight::SeatState::human; });
    std::vector<std::string> names;
    for (const sight::RosterEntry& pilot : roster) {
        if (pilot.seat != sight::SeatState::empty && names.size() < most) names.push_back(pilot.name);
    }
    return names;
}

}  // namespace

ReplayPlayback::ReplayPlayback(const GameContext& context, const ui::WatchReplay& watch)
    : MatchSource(context, true), context_(context), replay_(watch.file), bar_(replay_.summary()) {
    const Duration at = watch.at;
    if (at > replay_.summary().length) {
        throw BadInput(fmt::format("--at: {} is only {} long", watch.file.string(),
                                   config::format_duration(replay_.summary().length)));
    }
    match.pauses = true;
    replay_.seek(context.options.headless ? at - lead_in : at);
    followed_ = pilot_to_follow(watch);
    if (context.options.video.empty()) search_for_own_ships(watch.file);
    take_sight();
    while (replay_.position() < at) {
        replay_.advance(std::min(lead_in_step, at - replay_.position()));
        take_sight();
        controller.observe(replay_.chat(), {lead_in_step, lead_in_step}, ui::view_settings(context.ui.settings));
    }
    context.mixer.stop_sounds();
    context.ui.open_replay =
        ui::OpenReplay{watch.file, is_recent_replay(context.files, watch.file), &replay_.summary()};
    update_open_replay();
}

ReplayPlayback::~ReplayPlayback() { context_.ui.open_replay.reset(); }

std::string ReplayPlayback::pilot_to_follow(const ui::WatchReplay& watch) const {
    if (!watch.follow) return replay_.summary().pilot;
    const sight::Roster& roster = *replay_.sight().roster;
    if (watch.follow->empty() || replay::ship_named(roster, *watch.follow)) return *watch.follow;
    if (const std::optional<std::string> name = replay::find_pilot(watch.file, *watch.follow)) return *name;
    throw BadInput(fmt::format(R"(--follow: {} has no pilot named "{}" (it has "{}"))", watch.file.string(),
                               printable(*watch.follow), fmt::join(some_names_in(roster), R"(", ")")));
}

// It unpacks the whole file, so it has a thread. A recording that names nobody may still have the player in it.
void ReplayPlayback::search_for_own_ships(const std::filesystem::path& file) {
    std::string name = followed_.empty() ? replay_.summary().pilot : followed_;
    if (name.empty()) name = context_.ui.settings.name;
    if (name.empty()) return;
    std::packaged_task<std::vector<replay::Stint>(std::stop_token)> task([file, name](const std::stop_token& stop) {
        try {
            return replay::stints_of(file, name, stop);
        } catch (const BadInput&) {
            return std::vector<replay::Stint>();  // it has been moved since it was opened, and plays on without marks
        }
    });
    own_ships_ = task.get_future();
    search_ = std::jthread(std::move(task));
    if (context_.options.headless) own_ships_.wait();
}

// The camera is put on the followed pilot whenever they take a ship. In between, the watcher may move it.
void ReplayPlayback::take_sight() {
    match.sight = replay_.sight();
    if (followed_.empty()) return;
    const std::optional<ShipId> ship = replay::ship_named(*match.sight.roster, followed_);
    if (std::exchange(followed_ship_, ship) != ship && ship) controller.follow(entity_of(*ship));
}

void ReplayPlayback::update_open_replay() {
    ui::OpenReplay& open = *context_.ui.open_replay;
    const sight::RosterEntry* const pilot = view::pilot_of(match.sight, controller.view().subject());
    open.position = replay_.position();
    open.pilot_in_view = pilot ? pilot->name : "";
    open.is_directed = controller.camera().camera == view::SpectatorCamera::director;
}

void ReplayPlayback::handle(const input::InputEvent& event, std::span<const input::Action> pressed) {
    for (const input::Action action : pressed) {
        if (const auto to = bar_.act(action, seek_to_.value_or(replay_.position()))) seek_to_ = to;
    }
    if (controller.wants_pointer()) return;
    if (const auto to = bar_.handle(event)) seek_to_ = to;
}

MatchSource::Progress ReplayPlayback::update(Duration elapsed, bool in_menu) {
    Progress progress;
    try {
        if (seek_to_) {
            controller.reset();
            context_.mixer.stop_sounds();
            replay_.seek(*std::exchange(seek_to_, std::nullopt));
        }
        const Duration from = replay_.position();
        replay_.advance(in_menu ? 0s : bar_.played_in(elapsed));
        progress = {replay_.position() - from, replay_.chat()};
    } catch (const BadInput& damage) {
        if (context_.options.headless) throw;
        context_.ui.notices.notify(damage.what());
        bar_.pause();
    }
    if (replay_.at_end()) bar_.pause();
    if (own_ships_.valid() && own_ships_.wait_for(0s) == std::future_status::ready) bar_.mark_own(own_ships_.get());
    take_sight();
    update_open_replay();
    return progress;
}

void ReplayPlayback::draw(const ui::MenuCanvas& pen, int samples, render::Framebuffer& frame) {
    const bool shows_bar = context_.ui.settings.hud && context_.options.video.empty() && !context_.ui.menu.is_open();
    controller.draw({.bottom_margin = shows_bar ? ui::ReplayBar::height * pen.grid.scale : 0}, frame);
    if (shows_bar) bar_.draw(pen, samples, replay_.position());
}

void ReplayPlayback::add_to(RunReport& report) const {
    report.server = replay_.summary().server_name;
    report.recorded = {replay_.position(), replay_.summary().length};
}

}  // namespace farplane::app
