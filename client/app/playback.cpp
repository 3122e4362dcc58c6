#include "client/app/playback.hpp"

#include <fmt/core.h>

#include "client/ui/frame_layout.hpp"
#include "shared/config/quantity.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

// Bolts, trails and explosions build up over time, so a still that is to show them plays this much first.
constexpr Duration lead_in = 8s;
constexpr Duration lead_in_step = 25ms;

}  // namespace

Playback::Playback(const Surroundings& around, const std::filesystem::path& file, Duration at)
    : Activity(around, true), around_(around), replay_(file), timeline_(replay_.summary()) {
    if (at > replay_.summary().length) {
        throw BadInput(
            fmt::format("--at: {} is only {} long", file.string(), format_duration(replay_.summary().length)));
    }
    match.pauses = true;
    replay_.seek(around.options.headless ? at - lead_in : at);
    match.sight = replay_.sight();
    while (replay_.position() < at) {
        replay_.advance(std::min(lead_in_step, at - replay_.position()));
        match.sight = replay_.sight();
        helm.observe(replay_.chat(), {lead_in_step, lead_in_step}, view_settings(around.lobby.settings));
    }
}

void Playback::handle(const InputEvent& event, std::span<const Action> pressed) {
    for (const Action action : pressed) {
        if (const auto to = timeline_.act(action, seek_to_.value_or(replay_.position()))) seek_to_ = to;
    }
    if (helm.wants_pointer()) return;
    if (const auto to = timeline_.handle(event)) seek_to_ = to;
}

Activity::Progress Playback::update(Duration elapsed, bool in_menu) {
    Progress progress;
    try {
        if (seek_to_) {
            helm.forget();
            replay_.seek(*std::exchange(seek_to_, std::nullopt));
        }
        const Duration from = replay_.position();
        replay_.advance(in_menu ? 0s : timeline_.played_in(elapsed));
        progress = {replay_.position() - from, replay_.chat()};
    } catch (const BadInput& damage) {
        if (around_.options.headless) throw;
        around_.lobby.notice = damage.what();
        timeline_.pause();
    }
    if (replay_.at_end()) timeline_.pause();
    match.sight = replay_.sight();
    return progress;
}

void Playback::draw(const MenuPen& pen, int samples, Framebuffer& frame) {
    const bool has_timeline =
        around_.lobby.settings.hud && around_.options.video.empty() && !around_.lobby.menu.is_open();
    helm.draw({.bottom_margin = has_timeline ? Timeline::height * pen.grid.scale : 0}, frame);
    if (has_timeline) timeline_.draw(pen, samples, replay_.position());
}

void Playback::add_to(Report& report) const {
    report.server = replay_.summary().server_name;
    report.recorded = {replay_.position(), replay_.summary().length};
}

}  // namespace farplane
