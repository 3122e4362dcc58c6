#include "client/app/replay_playback.hpp"

#include <fmt/format.h>

#include "client/ui/frame_layout.hpp"
#include "shared/config/quantity.hpp"

namespace farplane::app {
namespace {

using namespace std::chrono_literals;

// Bolts, trails and explosions build up over time, so a still that is to show them plays this much first.
constexpr Duration lead_in = 8s;
constexpr Duration lead_in_step = 25ms;

}  // namespace

ReplayPlayback::ReplayPlayback(const GameContext& context, const std::filesystem::path& file, Duration at)
    : MatchSource(context, true), context_(context), replay_(file), bar_(replay_.summary()) {
    if (at > replay_.summary().length) {
        throw BadInput(
            fmt::format("--at: {} is only {} long", file.string(), config::format_duration(replay_.summary().length)));
    }
    match.pauses = true;
    replay_.seek(context.options.headless ? at - lead_in : at);
    match.sight = replay_.sight();
    while (replay_.position() < at) {
        replay_.advance(std::min(lead_in_step, at - replay_.position()));
        match.sight = replay_.sight();
        controller.observe(replay_.chat(), {lead_in_step, lead_in_step}, ui::view_settings(context.ui.settings));
    }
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
    match.sight = replay_.sight();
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
