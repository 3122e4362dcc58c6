#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "client/app/debriefing.hpp"
#include "client/app/frame_composer.hpp"
#include "client/app/match_source.hpp"
#include "client/app/online_join.hpp"
#include "client/app/saved_settings.hpp"

namespace farplane::app {

class BackgroundExport;
struct ClaimedIdentity;
class ListenServer;

// All of `farplane` but the window and the sound device. Each frame, call handle() for each event, then update(),
// then draw().
class Game {
public:
    explicit Game(GameOptions options, UserFiles files = {});
    ~Game();

    void handle(const input::InputEvent& event);

    // An error becomes a message in the menu. It is thrown, as Failure or BadInput, only if the run is headless or the
    // match that the command line named could not begin.
    void update(Duration elapsed);

    const FrameComposer& draw(render::Size window);

    [[nodiscard]] bool has_quit() const { return has_quit_; }
    [[nodiscard]] bool wants_pointer() const;
    [[nodiscard]] bool takes_text() const;
    [[nodiscard]] std::optional<std::string> take_copied_text() { return std::exchange(copied_text_, std::nullopt); }

    // Null unless a match is loaded.
    [[nodiscard]] MatchSource* match_source() const {
        return source_ && source_->match.is_loaded() ? source_.get() : nullptr;
    }
    [[nodiscard]] ui::UiState& ui() { return ui_; }
    [[nodiscard]] audio::Mixer& mixer() { return mixer_; }
    [[nodiscard]] const std::optional<std::string>& settings_problem() const { return saved_.problem(); }

    // update() does this every second. A file that cannot be written is a warning.
    void save_settings();

    // For the end of a run: puts the round that is under way into the pilot record.
    void save_round() { debriefing_.save_round(); }

private:
    void request_start();
    void handle_close();
    void handle_unplugging(const input::JoystickPlugEvent& plug);
    void handle_key_in_menu(const input::KeyEvent& key);
    void act(input::Action action);
    void take_screenshot();

    void execute_requests();
    void execute(const ui::PlaySolo& solo);
    void execute(const ui::HostGame& host);
    void execute(const ui::JoinServer& join);
    void execute(const ui::PlayOnline& play);
    void execute(const ui::WatchReplay& watch);
    void execute(const ui::SearchServers& search);
    void execute(const ui::AskForPeople& ask);
    void execute(const ui::CopyText& copy);
    void execute(const ui::ListReplays& list);
    void execute(const ui::SaveClip& save);
    void execute(const ui::KeepReplay& keep);
    void execute(const ui::ExportVideo& video);
    void execute(const ui::CancelExport& cancel);
    void execute(const ui::LoadCareer& load);
    void execute(const ui::LeaveMatch& leave);
    void execute(const ui::Quit& quit);
    void join(ClaimedIdentity identity, const ui::JoinServer& join, std::unique_ptr<ListenServer> server);

    void update_online_join(Duration elapsed);
    void update_export();
    void update_match(Duration elapsed);
    void show_restart_wait(bool awaits_restart);
    void end_match();
    void show_error(const std::runtime_error& error);
    void update_ui(Duration elapsed);
    [[nodiscard]] view::ViewSettings view() const;

    GameOptions options_;
    UserFiles files_;
    render::Font font_;
    SavedSettings saved_;
    ui::UiState ui_{font_};
    audio::Mixer mixer_{options_.video.empty() ? net::secure_random() : 0};  // the same video has the same music
    GameContext context_{options_, files_, font_, ui_, mixer_};
    FrameComposer composer_{font_};
    Debriefing debriefing_{files_.pilot_record(), ui_};
    std::unique_ptr<MatchSource> source_;
    std::unique_ptr<BackgroundExport> export_;
    std::optional<browser::ServerSearch> search_;
    std::optional<OnlineJoin> online_join_;  // from Play online until a match is loaded

    bool starting_;  // the command line's match is not yet loaded
    bool focused_ = true;
    bool awaits_restart_ = false;
    bool has_quit_ = false;
    std::optional<std::string> copied_text_;
    Duration since_saving_{};
    std::string save_error_;  // empty if the last save worked
};

}  // namespace farplane::app
