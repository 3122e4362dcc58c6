#include "server/host/game_server.hpp"

#include <fmt/format.h>

#include <thread>

#include "server/match/recorder.hpp"
#include "server/settings/load_settings.hpp"
#include "shared/net/sockets/udp_socket.hpp"
#include "shared/system/cores.hpp"
#include "shared/system/error.hpp"
#include "shared/system/thread_pool.hpp"

namespace farplane::host {
namespace {

using namespace std::chrono_literals;

// Connections beyond the limits: handshakes, players coming back, those being told why not, and room to raise a limit.
constexpr std::size_t spare_peers = 80;
constexpr std::size_t fewest_spare_peers = 16;

// Much less loses input on a large server. The system counts about a kilobyte for each small datagram.
int socket_buffer_bytes_for(std::size_t peers) { return std::max(4 << 20, static_cast<int>(peers) * 1600); }

// A container's CPU quota can change while it runs.
constexpr Duration core_check_interval = 2s;

// A smaller server's input fits in the system's default socket buffer.
constexpr std::size_t peers_that_need_a_large_buffer = 256;

constexpr Duration disconnect_timeout = 750ms;
constexpr Duration disconnect_poll_interval = 2ms;

std::size_t peers_for(const match::MatchSettings& match, std::size_t spare) {
    return std::min(match.max_players + match.max_spectators + spare, net::max_transport_peers);
}

}  // namespace

GameServer::GameServer(settings::ServerSettings settings, std::shared_ptr<const content::Library> library,
                       const net::KeyPair& identity, const log::Log& log, status::StatusBoard& board)
    : settings_(std::move(settings)),
      log_(log),
      board_(board),
      transport_(listen(), identity),
      address_(port_->address()),
      announcer_(*port_, identity, settings_, log_),
      match_(transport_, std::move(library), settings_.match),
      records_(open_records()),
      organiser_(settings_.data_dir ? std::make_unique<arranged::Organiser>(match_, settings_, log_) : nullptr),
      admin_({.match = match_,
              .log = log_,
              .settings = settings_,
              .change_settings = [this](settings::ServerSettings changed) { change_settings(std::move(changed)); },
              .invitation = [this] { return announcer_.reachability().invitation; },
              .replay_position = [this] { return recorder_ ? recorder_->position() : std::nullopt; },
              .records = records_.get(),
              .organiser = organiser_.get(),
              .files = admin::ModerationFiles(settings_.shared_folder(), log_),
              .votes = admin::Votes(match_, settings_.address_limit)}) {
    admin_.on_reload([this] { begin_reload(); });
    add_observers();
    publish(Clock::now());
}

GameServer::~GameServer() = default;

Duration GameServer::spectator_delay() const {
    const std::optional<match::Arrangement>& arrangement = match_.settings().arrangement;
    return arrangement ? std::chrono::ceil<Duration>(arrangement->spectator_delay) : Duration{};
}

void GameServer::start_recording() {
    if (!settings_.record) return;
    const auto report = [&log = log_](const std::string& line, bool trouble) {
        if (trouble) {
            log.error("recording", {{"what", line}});
        } else {
            log.info("recording", {{"what", line}});
        }
    };
    recorder_ = std::make_unique<match::Recorder>(
        replay::RecordSettings{*settings_.record, settings_.record_limit, settings_.match.name, report});
    match_.add_observer(*recorder_);
}

Time GameServer::step(Time now) {
    if (reloading_.valid() && reloading_.wait_for(0s) == std::future_status::ready) finish_reload();
    const Time began = Clock::now();
    const log::WallTime wall_now = std::chrono::system_clock::now();
    if (records_) records_->step(now, wall_now);
    admin_.step(now, wall_now);
    const match::MatchCounters before = match_.counters();
    meter_.begin();
    const Time next = match_.update(now);
    const std::uint64_t ticks_run = match_.counters().ticks - before.ticks;
    const Duration cpu = meter_.end(ticks_run > 0);
    match_.report_cost(cpu);
    overload_.record(now, ticks_run, match_.counters().skipped_ticks - before.skipped_ticks,
                     protocol::packet_interval(match_.shedding()));
    if (Clock::now() >= next_report_) {
        publish(now);
        announcer_.step(*board_.latest(), now);
    }
    govern(now, Clock::now() - began, cpu);
    return next;
}

void GameServer::govern(Time now, Duration wall, Duration cpu) {
    if (now >= next_look_at_cores_) {
        next_look_at_cores_ = now + core_check_interval;
        cores_ = cpu_allowance();
    }
    const std::optional<int> threads = settings_.threads > 0 ? std::optional(settings_.threads) : std::nullopt;
    governor_.record(now, {wall, cpu, match_.client_count(), match_.roster().size()}, {threads, cores_});
    match_.pool().resize(governor_.threads());
    match_.shed(governor_.shedding(), now);
}

void GameServer::shut_down(protocol::Refusal refusal, std::string_view why, Time now) {
    announcer_.withdraw(now);
    match_.shut_down(why, refusal);
    const Time began = Clock::now();
    for (Duration spent{}; transport_.closing() && spent < disconnect_timeout; spent = Clock::now() - began) {
        match_.update(now + spent);
        std::this_thread::sleep_for(disconnect_poll_interval);
    }
}

void GameServer::change_settings(settings::ServerSettings settings, std::shared_ptr<const content::Library> library) {
    if (peers_for(settings.match, fewest_spare_peers) > transport_.max_peers()) {
        throw BadInput(fmt::format("more than {} players and spectators need a restart",
                                   transport_.max_peers() - fewest_spare_peers));
    }
    for (const std::string& name : settings::keep_restart_settings(settings, settings_))
        log_.warning("needs_restart", {{"setting", name}});
    settings.match.round.seed = settings_.match.round.seed;
    const bool access_changed = settings.allowed != settings_.allowed || settings.admins != settings_.admins ||
                                settings.moderators != settings_.moderators;
    settings_ = std::move(settings);
    port_->set_address_limit(settings_.address_limit);
    if (library) match_.change_library(std::move(library));
    match_.change_settings(settings_.match);
    if (access_changed) admin_.enforce_access_rules();
}

settings::ServerSettings GameServer::read_settings() const {
    return reload_steps_.read_settings ? reload_steps_.read_settings() : settings_;
}

void GameServer::begin_reload() {
    if (reloading_.valid()) throw BadInput("a reload is under way already");
    try {
        reloading_ = std::async(std::launch::async, [mods = read_settings().mods] { return read_content(mods); });
    } catch (const std::runtime_error& error) {
        throw BadInput(fail_reload(error));
    }
}

// The settings are read again, since an admin may have changed one in the meantime.
void GameServer::finish_reload() {
    try {
        const ContentReading content = reloading_.get();
        content.report.throw_if_failed();
        settings::ServerSettings settings = read_settings();
        settings::plan_rotation(settings, *content.library);
        change_settings(std::move(settings), content.library);

        content.log_warnings(log_);
        if (reload_steps_.after_success) reload_steps_.after_success();
        log_.info("reloaded");
        admin_.finish_reload("reloaded");
    } catch (const std::runtime_error& error) {
        admin_.finish_reload("error: " + fail_reload(error));
    }
}

// Logs it, and returns what to tell the admin.
std::string GameServer::fail_reload(const std::exception& error) const {
    constexpr std::string_view result = "the old settings and content stay";
    log_.error("reload_failed", {{"why", error.what()}, {"result", result}});
    return fmt::format("{} ({})", error.what(), result);
}

std::unique_ptr<net::Transport> GameServer::listen() {
    const std::size_t peers = peers_for(settings_.match, spare_peers);
    auto socket = std::make_unique<net::UdpSocket>(settings_.address, "the game's UDP port");
    socket->track_local_addresses();
    const int wanted_socket_buffer_bytes = socket_buffer_bytes_for(peers);
    const int granted = socket->request_buffers(wanted_socket_buffer_bytes);
    if (granted < wanted_socket_buffer_bytes && peers > peers_that_need_a_large_buffer) {
        const std::string cure =
            fmt::format("sysctl -w net.core.rmem_max={0} net.core.wmem_max={0}", wanted_socket_buffer_bytes);
        log_.warning("small_socket_buffer", {{"bytes", granted}, {"cure", cure}});
    }

    const Duration read_budget = net::udp_read_budget + net::udp_read_budget_per_peer * static_cast<int>(peers);
    auto port = std::make_unique<net::EnetServer>(std::move(socket), peers, read_budget);
    port->set_address_limit(settings_.address_limit);
    port->answer_queries([this](net::A2sQuery query) { return answers_.answer(query); });
    port_ = port.get();
    return port;
}

void GameServer::add_observers() {
    match_.add_observer(meter_);
    match_.add_observer(match_log_);
    match_.add_observer(play_log_);
    if (records_) match_.add_observer(*records_);
}

std::unique_ptr<records::Records> GameServer::open_records() {
    if (!settings_.shared_folder()) return nullptr;
    const auto replay_file = [this] {
        const std::optional<replay::ReplayPosition> position = recorder_ ? recorder_->position() : std::nullopt;
        return position ? std::optional(position->file) : std::nullopt;
    };
    return std::make_unique<records::Records>(match_, settings_, replay_file, log_);
}

void GameServer::publish(Time now) {
    status::StatusReport report = status::report_on(match_, transport_, now);
    report.made = Clock::now();
    report.draining = admin_.draining();
    report.is_private = settings_.is_private();
    report.late_ticks = overload_.late_ticks();
    report.load = governor_.load();
    report.threads = governor_.threads();
    report.shedding = governor_.shedding();
    report.unsaved_rounds = records_ ? records_->unsaved_rounds() : 0;
    report.costs = meter_.costs();
    report.info.port = address_.port;
    report.info.instance = instance_;
    next_report_ = report.made + status::StatusBoard::interval;
    board_.publish(std::move(report));
}

}  // namespace farplane::host
