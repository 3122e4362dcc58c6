#pragma once

#include <functional>
#include <future>

#include "server/admin/admin.hpp"
#include "server/arranged/organiser.hpp"
#include "server/host/announcing/announcer.hpp"
#include "server/host/load_governor.hpp"
#include "server/host/match_log.hpp"
#include "server/host/play_log.hpp"
#include "server/host/read_content.hpp"
#include "server/records/records.hpp"
#include "server/status/overload_monitor.hpp"
#include "server/status/query_answers.hpp"
#include "shared/net/security/secure_transport.hpp"

namespace farplane::match {
class Recorder;
}  // namespace farplane::match

namespace farplane::host {

// What the `reload` command does besides reading the content. Either may be empty.
struct ReloadSteps {
    std::function<settings::ServerSettings()> read_settings;  // Throws BadInput.
    std::function<void()> after_success;
};

// A match on a UDP port, with its admin, its queries and its files. The dedicated server and the game both step one.
class GameServer {
public:
    // Throws Failure if the port cannot be bound, and BadInput for a damaged ban list.
    GameServer(settings::ServerSettings settings, std::shared_ptr<const content::Library> library,
               const net::KeyPair& identity, const log::Log& log, status::StatusBoard& board);

    // Waits until its files are written.
    ~GameServer();

    // Before the first step, and after all else that may fail, since it makes the file. Throws BadInput if the path
    // of a single file is a mistake. A full disk, and any trouble with a folder, is only logged.
    void start_recording();

    // Returns when to step again.
    Time step(Time now);

    // Leaves its directories, tells the players, and steps from `now` on until they have heard, for under a second.
    void shut_down(protocol::Refusal refusal, std::string_view why, Time now);

    // Applies the settings that need no restart, and with them the library that their rotation was planned from, if
    // that is a new one. Throws BadInput, and then changes nothing.
    void change_settings(settings::ServerSettings settings, std::shared_ptr<const content::Library> library = nullptr);

    void on_reload(ReloadSteps steps) { reload_steps_ = std::move(steps); }

    [[nodiscard]] const settings::ServerSettings& settings() const { return settings_; }
    // How late an arranged match is shown to outsiders. Zero if there is none.
    [[nodiscard]] Duration spectator_delay() const;

    [[nodiscard]] net::Address address() const { return address_; }
    [[nodiscard]] admin::Admin& admin() { return admin_; }
    [[nodiscard]] Announcer& announcer() { return announcer_; }

    // Whatever commands have changed so far is on the disk, their replies are ready, and no reload is under way.
    [[nodiscard]] bool saved() const { return !reloading_.valid() && !admin_.saving(); }

private:
    std::unique_ptr<net::Transport> listen();
    std::unique_ptr<records::Records> open_records();
    void add_observers();
    [[nodiscard]] settings::ServerSettings read_settings() const;
    void begin_reload();
    void finish_reload();
    [[nodiscard]] std::string fail_reload(const std::exception& error) const;
    void publish(Time now);
    void govern(Time now, Duration wall, Duration cpu);

    settings::ServerSettings settings_;
    const log::Log& log_;
    status::StatusBoard& board_;
    status::QueryAnswers answers_{board_};
    std::uint32_t instance_ = static_cast<std::uint32_t>(net::secure_random());
    net::EnetServer* port_ = nullptr;  // Owned by the transport.
    net::SecureTransport transport_;
    net::Address address_;
    Announcer announcer_;
    match::Match match_;
    std::unique_ptr<records::Records> records_;       // null without a folder to keep them in
    std::unique_ptr<arranged::Organiser> organiser_;  // likewise
    admin::Admin admin_;
    status::TickMeter meter_;
    status::OverloadMonitor overload_{log_};
    LoadGovernor governor_{log_};
    double cores_ = 1;
    Time next_look_at_cores_ = Time::min();
    MatchLog match_log_{log_};
    PlayLog play_log_{match_, log_};
    std::unique_ptr<match::Recorder> recorder_;
    ReloadSteps reload_steps_;
    std::future<ContentReading> reloading_;  // Large meshes take seconds, so another thread reads them.
    Time next_report_;
};

}  // namespace farplane::host
