// Game's answers to the requests about replays, clips and videos.

#include <fmt/format.h>

#include "client/app/game.hpp"
#include "client/app/replay_library.hpp"
#include "client/app/video_export.hpp"
#include "client/tools/unused_name.hpp"
#include "client/ui/pages/replay_pages.hpp"

namespace farplane::app {

void Game::execute(const ui::ListReplays& /*list*/) { ui_.replays = list_own_replays(files_, ui_.notices); }

void Game::execute(const ui::SaveClip& /*save*/) {
    if (ui_.open_replay) return ui::open_export(ui_);
    if (source_) source_->save_clip();
}

void Game::execute(const ui::KeepReplay& keep) {
    try {
        const std::filesystem::path kept = keep_replay(files_, keep.file);
        ui_.notices.notify("Kept as " + kept.string());
        if (ui_.open_replay) {
            ui_.open_replay->file = kept;
            ui_.open_replay->is_recent = false;
        }
    } catch (const Failure& error) {
        ui_.notices.warn(error.what());
    }
    if (!ui_.open_replay) execute(ui::ListReplays{});
}

// The export's own game reads the settings from their file.
void Game::execute(const ui::ExportVideo& video) {
    save_settings();
    GameOptions options{.start = GameOptions::Start::replay,
                        .size = video.size,
                        .classic = ui_.settings.look == ui::Look::classic,
                        .native = ui_.settings.look == ui::Look::native,
                        .headless = true,
                        .duration = video.duration};
    options.replay = video.replay;
    options.at = video.at;
    options.follow = video.follow;
    options.video = tools::unused_name(files_.videos() / video.replay.stem(), ".mp4");
    export_ = std::make_unique<BackgroundExport>(std::move(options), files_);
}

void Game::execute(const ui::CancelExport& /*cancel*/) { export_.reset(); }

void Game::update_export() {
    ui::ExportStatus& status = ui_.video_export;
    status.done = export_->done();
    if (!export_->has_ended()) return;
    try {
        status.outcome = "Saved " + export_->take_file().string();
    } catch (const std::runtime_error& error) {
        status.outcome = fmt::format("The video is not made: {}", error.what());
    }
    export_.reset();
}

}  // namespace farplane::app
