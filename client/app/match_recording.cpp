#include "client/app/match_recording.hpp"

#include <fmt/format.h>

#include <utility>

#include "client/tools/unused_name.hpp"
#include "client/ui/local_time.hpp"

namespace farplane::app {
namespace {

constexpr std::uint64_t bytes_per_megabyte = 1'000'000;

replay::RecordSettings recent_rounds_settings(const GameContext& context, std::string server_name, std::string pilot) {
    const ui::Settings& settings = context.ui.settings;
    return {.path = settings.recent_rounds > 0 ? context.files.recent_replays() : std::filesystem::path(),
            .max_bytes = static_cast<std::uint64_t>(settings.recent_megabytes) * bytes_per_megabyte,
            .server_name = std::move(server_name),
            .max_files = static_cast<std::size_t>(settings.recent_rounds),
            .pilot = std::move(pilot),
            .clip_length = ui::clip_length};
}

}  // namespace

MatchRecording::MatchRecording(const GameContext& context, std::string server_name, std::string pilot)
    : context_(context), recorder_(recent_rounds_settings(context, std::move(server_name), std::move(pilot))) {}

void MatchRecording::update(const ui::CurrentMatch& match, std::span<const sight::ChatLine> chat) {
    std::vector<sight::ChatLine> heard(chat.begin(), chat.end());
    std::erase_if(heard, [&match](const sight::ChatLine& line) { return match.muted.contains(line.speaker); });
    recorder_.add(match.sight, heard);
    for (const std::string& problem : recorder_.take_problems()) context_.ui.notices.warn(problem);
    if (clip_.valid() && clip_.wait_for(Duration{}) == std::future_status::ready) report_on_clip();
}

void MatchRecording::save_clip() {
    if (clip_.valid()) return;
    const std::filesystem::path stem = context_.files.replays() / ("clip-" + ui::time_stamp());
    clip_ = recorder_.save_clip(tools::unused_name(stem, replay::replay_extension));
}

void MatchRecording::report_on_clip() {
    try {
        const auto seconds = std::chrono::round<std::chrono::seconds>(clip_.get());
        context_.ui.notices.notify(fmt::format("Saved the last {} s. It is under Replays.", seconds.count()));
    } catch (const Failure& error) {
        context_.ui.notices.warn(fmt::format("The clip is not saved: {}", error.what()));
    }
}

}  // namespace farplane::app
