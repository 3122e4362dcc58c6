#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "client/app/activity.hpp"
#include "client/app/saved_settings.hpp"
#include "client/app/screen.hpp"

namespace farplane {

struct ContentPack;
struct ClaimedIdentity;
class OwnServer;

// All of `farplane` but the window and the sound device. Each frame is: handle its events, update, draw.
class Game {
public:
    explicit Game(GameOptions options, UserFiles files = {});
    ~Game();

    void handle(const InputEvent& event);

    // Trouble becomes a message in the menu. It is thrown, as Failure or BadInput, only where the run is headless or
    // the command line's own match could not begin.
    void update(Duration elapsed);

    const Screen& draw(Size window);

    [[nodiscard]] bool has_quit() const { return has_quit_; }
    [[nodiscard]] bool wants_pointer() const;
    [[nodiscard]] std::optional<std::string> take_copied_text() { return std::exchange(copied_text_, std::nullopt); }

    // Null unless a match is in sight.
    [[nodiscard]] Activity* activity() const {
        return activity_ && activity_->match.in_sight() ? activity_.get() : nullptr;
    }
    [[nodiscard]] Lobby& lobby() { return lobby_; }
    [[nodiscard]] Mixer& mixer() { return mixer_; }
    [[nodiscard]] const std::optional<std::string>& settings_problem() const { return saved_.problem(); }

    // It does this by itself every second. Throws if the file cannot be written.
    void save_settings() { saved_.save(lobby_.settings); }

private:
    void request_start();
    void act(Action action);
    void take_screenshot();

    void carry_out_requests();
    void carry_out(const PlaySolo& solo);
    void carry_out(const HostGame& host);
    void carry_out(const JoinServer& join);
    void carry_out(const WatchReplay& watch);
    void carry_out(const SearchServers& search);
    void carry_out(const CopyText& copy);
    void carry_out(const ListReplays& list);
    void carry_out(const LeaveMatch& leave);
    void carry_out(const Quit& quit);
    void join(ClaimedIdentity identity, const JoinServer& join, std::unique_ptr<OwnServer> server);

    void update_activity(Duration elapsed);
    void end_activity();
    void show_trouble(const std::runtime_error& trouble);
    void update_lobby(Duration elapsed);
    void noticing_trouble(const std::function<void()>& action);
    [[nodiscard]] ViewSettings view() const;

    GameOptions options_;
    UserFiles files_;
    Font font_;
    SavedSettings saved_;
    Lobby lobby_{font_};
    Mixer mixer_;
    Surroundings around_{options_, files_, font_, lobby_, mixer_};
    Screen screen_{font_};
    std::shared_ptr<const ContentPack> pack_;
    std::unique_ptr<Activity> activity_;
    std::optional<ServerSearch> search_;

    bool starting_;  // the command line's match is not yet in sight
    bool focused_ = true;
    bool has_quit_ = false;
    std::optional<std::string> copied_text_;
    Duration since_saving_{};
};

}  // namespace farplane
