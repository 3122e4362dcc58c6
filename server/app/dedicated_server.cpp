#include "server/app/dedicated_server.hpp"

#include <fmt/format.h>

#include <utility>

#include "server/admin/rcon_server.hpp"
#include "server/app/start_checks.hpp"
#include "server/host/game_server.hpp"
#include "server/script/check_modes.hpp"
#include "server/service/process.hpp"
#include "server/settings/overrides.hpp"
#include "server/status/agones.hpp"
#include "server/status/http_endpoint.hpp"
#include "server/webhook/webhook.hpp"
#include "shared/system/error.hpp"
#include "shared/system/folders.hpp"
#include "shared/system/signals.hpp"
#include "shared/system/sleep.hpp"
#include "shared/system/version.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::app {
namespace {

using namespace std::chrono_literals;

constexpr Duration heartbeat_interval = 1s;

// Once everything is saved, how long an HTTP client, Agones or a reader of the log may hold up the exit.
constexpr Duration exit_timeout = 900ms;

settings::ServerSettings load_with_defaults(const settings::SettingSources& sources) {
    settings::ServerSettings settings = settings::load_settings(sources);
    if (!settings.data_dir) settings.data_dir = data_folder() / "server";
    settings.match.round.seed = settings.seed ? *settings.seed : net::secure_random();
    return settings;
}

// Settings and content, which agree with each other unless the content's report has an error.
struct Configuration {
    explicit Configuration(const settings::SettingSources& sources)
        : settings(load_with_defaults(sources)), content(host::read_content(settings.mods)) {
        try {
            if (content.report.errors.empty()) settings::plan_rotation(settings, *content.library);
        } catch (const BadInput& error) {
            content.report.add_error(error.what());
        }
    }

    settings::ServerSettings settings;
    host::ContentReading content;
};

// Each gets a line as a program's last words do. The last is thrown, to set the exit code.
void fail_with_every_error(std::span<const std::string> errors) {
    if (errors.empty()) return;
    for (const std::string& line : errors.first(errors.size() - 1)) {
        fmt::print(stderr, "farplane-server: {}\n", printable(line));
    }
    throw BadInput(errors.back());
}

// A server whose new key cannot be saved still serves, as a stranger to its players each time that it starts.
net::KeyPair load_identity(const settings::ServerSettings& settings, const log::Log& log) {
    try {
        return net::load_or_create_key_pair(*settings.data_dir / key_file_name);
    } catch (const Failure& error) {
        log.error("key_not_saved", {{"why", error.what()}, {"result", "this key lasts until the server stops"}});
        return net::random_key_pair();
    }
}

// systemd gives this variable to the commands that reload a running server.
bool is_checking_for_reload() { return service::variables_starting("MAINPID").contains("MAINPID"); }

// Either may be empty.
std::string as_two_lines(const std::string& first, const std::string& second) {
    return first.empty() || second.empty() ? first + second : first + '\n' + second;
}

class DedicatedServer {
public:
    DedicatedServer(const settings::SettingSources& sources, const Configuration& configuration)
        : sources_(sources), printed_log_(configuration.settings.log_format, [this](std::string line) {
              output_.print(stdout, std::move(line));
          }) {
        configuration.content.report.throw_if_failed();
        configure_webhook(configuration.settings);
        configuration.content.log_warnings(log_);
        check_start(sources_, configuration.settings, log_);
        identity_ = load_identity(configuration.settings, log_);
        server_.emplace(configuration.settings, configuration.content.library, identity_, log_, board_);
        server_->on_reload({[this] { return read_settings_again(); }, [this] { follow_reload(); }});
        open_listeners();
        server_->start_recording();
        report_ready();
    }

    void run() {
        const auto duration = server_->settings().duration;
        const Time end = duration ? Clock::now() + *duration : Time::max();
        while (!take_signal(Signal::stop)) {
            const Time now = Clock::now();
            if (now >= end) return stop("its time is up");
            const Time next = server_->step(now);
            run_pending_commands(now);
            if (server_->admin().drained() && server_->saved()) return stop("it was drained", refusal_after_drain());
            send_heartbeat(now);
            sleep_until(next);
        }
        stop("its host stopped it");
    }

private:
    void configure_webhook(const settings::ServerSettings& settings) {
        webhook_.configure({.url = settings.webhook,
                            .events = settings.webhook_events,
                            .server_name = settings.match.name,
                            .delay = server_ ? server_->spectator_delay() : Duration{}});
    }

    void open_listeners() {
        const settings::ServerSettings& settings = server_->settings();
        if (settings.http_port) {
            http_.emplace(net::Address{settings.http_bind, *settings.http_port}, board_, *settings.shared_folder());
        }
        if (!settings.rcon_password.empty()) {
            rcon_.emplace(settings.rcon_address(), settings.rcon_password,
                          std::bind_front(&admin::Admin::run, &server_->admin()), log_);
        }
    }

    void report_ready() {
        const settings::ServerSettings& settings = server_->settings();
        if (const auto port = agones_port()) join_fleet(*port);
        if (http_) log_.info("http", {{"address", net::to_string(http_->address())}});
        if (rcon_) log_.info("rcon", {{"address", net::to_string(rcon_->address())}});
        if (!rcon_ && settings.rcon_port) log_.warning("rcon_off", {{"why", "rcon_password is not set"}});
        log_.info("listening", {{"address", net::to_string(server_->address())},
                                {"name", settings.match.name},
                                {"version", program_version()},
                                {"key", net::to_string(identity_.public_key)},
                                {"data_dir", settings.data_dir->string()}});
        service::notify_systemd("READY=1");
    }

    void join_fleet(std::uint16_t sidecar_port) {
        const settings::ServerSettings& settings = server_->settings();
        agones_.emplace(sidecar_port, settings.agones_linger, board_, log_);
        pass_on_fleet_address();
        if (!settings.directories.empty() && settings.fleet_token.empty()) {
            log_.warning("no_fleet_token", {{"result", "directories list the address that they see, not Agones'"}});
        }
    }

    void pass_on_fleet_address() {
        const std::optional<net::Address> address = agones_->address();
        server_->announcer().set_port_mapping({.asking = !address, .address = address});
    }

    // Commands and their replies wait for the disk. So a reply comes once its ban is saved, or has failed to be.
    void run_pending_commands(Time now) {
        if (!server_->saved()) return;
        send_replies(now);
        if (take_signal(Signal::reload)) (void)server_->admin().run({"signal", "SIGHUP"}, "reload");
        if (take_signal(Signal::drain)) (void)server_->admin().run({"signal", "SIGUSR1"}, "drain");
        if (const auto line = input_.next_line(); line && !clean_text(*line, line->size()).empty()) {
            console_reply_ = server_->admin().run({"console", "host"}, *line);
        }
    }

    // RCON also runs its next command. A reply and its warning are written at once, so that no crash can part them.
    void send_replies(Time now) {
        const std::string warning = server_->admin().take_warning();
        const std::string reply = std::exchange(console_reply_, {}) + server_->admin().take_late_reply("console");
        std::string text = as_two_lines(reply, warning);
        if (!text.empty()) output_.print(stderr, std::move(text));
        if (rcon_) rcon_->step(now, as_two_lines(server_->admin().take_late_reply("rcon"), warning));
    }

    settings::ServerSettings read_settings_again() {
        settings::ServerSettings settings = load_with_defaults(sources_);
        overrides_ = settings::carry_overrides(settings, server_->settings());
        settings::check_settings(settings);
        return settings;
    }

    void follow_reload() {
        configure_webhook(server_->settings());
        webhook_.revive();
        const std::string& rcon_password = server_->settings().rcon_password;
        if (rcon_) rcon_->set_password(rcon_password);
        if (!rcon_ && !rcon_password.empty()) log_.warning("needs_restart", {{"setting", "rcon_password"}});
        for (const std::string& name : overrides_.kept) {
            log_.info("set_kept", {{"setting", name}, {"to_undo", "reset " + name}});
        }
        for (const std::string& name : overrides_.replaced) {
            log_.warning("set_replaced", {{"setting", name}, {"why", "the file has changed it since"}});
        }
    }

    void send_heartbeat(Time now) {
        if (now < next_heartbeat_) return;
        next_heartbeat_ = now + heartbeat_interval;
        if (agones_) pass_on_fleet_address();
        configure_webhook(server_->settings());  // The `set` command may have changed them.
        const net::A2sInfo info = board_.latest()->info;
        service::notify_systemd(fmt::format("WATCHDOG=1\nSTATUS={} of {} players, {} in {}", info.players,
                                            info.max_players, info.mode, info.arena));
        if (const std::size_t lines = output_.take_dropped()) log_.warning("log_dropped", {{"lines", lines}});
    }

    // A drain is how a server is upgraded. But Agones never starts a server again: its successor has another address.
    [[nodiscard]] protocol::Refusal refusal_after_drain() const {
        return agones_ ? protocol::Refusal::shutdown : protocol::Refusal::restart;
    }

    void stop(std::string_view why, protocol::Refusal refusal = protocol::Refusal::shutdown) {
        log_.info("stopping", {{"why", why}});
        service::notify_systemd("STOPPING=1");
        server_->admin().finish_saving();
        send_replies(Clock::now());
        rcon_.reset();
        server_->shut_down(refusal, fmt::format("the server has stopped: {}", why), Clock::now());
        server_.reset();
        log_.info("stopped");
        service::exit_after(exit_timeout);
    }

    const settings::SettingSources& sources_;
    settings::CarriedOverrides overrides_;  // By the last reload.
    service::ConsoleInput input_;
    service::ConsoleOutput output_;
    log::Log printed_log_;
    webhook::Webhook webhook_{printed_log_};
    log::Log log_ = printed_log_.with_listener(std::bind_front(&webhook::Webhook::hear, &webhook_));
    net::KeyPair identity_;
    status::StatusBoard board_;
    std::optional<host::GameServer> server_;
    std::optional<admin::RconServer> rcon_;
    std::optional<status::HttpEndpoint> http_;
    std::optional<status::AgonesReporter> agones_;
    std::string console_reply_;
    Time next_heartbeat_;
};

}  // namespace

void run_dedicated_server(const settings::SettingSources& sources) {
    ignore_io_signals();
    for (const Signal signal : {Signal::stop, Signal::reload, Signal::drain}) catch_signal(signal);
    DedicatedServer(sources, Configuration(sources)).run();
}

std::string check_configuration(const settings::SettingSources& sources) {
    const Configuration configuration(sources);
    const log::Log log(log::LogFormat::text, [](const std::string& line) { fmt::print(stderr, "{}\n", line); });
    configuration.content.log_warnings(log);
    fail_with_every_error(configuration.content.report.errors);
    fail_with_every_error(script::try_modes(configuration.content.library->pack->content));
    const admin::ModerationFiles files(configuration.settings.shared_folder(), log);

    // A running server has made its own record file, and needs nothing else that only a start needs.
    if (!is_checking_for_reload()) {
        if (sources.file && is_shipped_units_file(*sources.file)) check_against_shipped_unit(configuration.settings);
        check_start(sources, configuration.settings, log);
    }

    // As comments, so that it is still a file of settings.
    std::string text = settings::show_settings(configuration.settings);
    for (const std::string& change : configuration.content.report.changes) text += "# " + printable(change) + '\n';
    return text;
}

}  // namespace farplane::app
