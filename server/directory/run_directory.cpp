#include "server/directory/run_directory.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <string>
#include <utility>

#include "server/service/process.hpp"
#include "shared/net/sockets/udp_socket.hpp"
#include "shared/system/error.hpp"
#include "shared/system/signals.hpp"
#include "shared/system/version.hpp"

namespace farplane::directory {
namespace {

using namespace std::chrono_literals;

// The loop wakes for the main socket only, so this is the longest that the second socket and signals wait.
constexpr Duration longest_wait = 25ms;

constexpr Duration report_interval = 500ms;
constexpr Duration http_exit_timeout = 900ms;
constexpr std::size_t http_threads = 32;

// Holds what arrives while a report is made, or when every server announces at once.
constexpr int socket_buffer_bytes = 4 * 1024 * 1024;

std::uint16_t second_port_for(const DirectoryOptions& options) {
    if (options.second_port) return *options.second_port;
    const int usual = options.port + second_port_offset;
    return options.port == 0 || usual > UINT16_MAX ? 0 : static_cast<std::uint16_t>(usual);
}

class DirectoryProgram {
public:
    DirectoryProgram(const DirectoryOptions& options, BlockList blocked)
        : options_(options),
          log_(options.log_format, [this](std::string line) { output_.print(stdout, std::move(line)); }),
          website_(options.website),
          http_({options.http_bind.value_or(options.bind), options.port}, http_threads,
                [this](const service::HttpRequest& request) { return website_.answer(request, Clock::now()); }),
          main_({options.bind, http_.address().port}, "the UDP port"),
          second_({options.bind, second_port_for(options)}, "the second UDP port"),
          probe_({options.bind, 0}, "a port for probes"),
          directory_({main_, second_, probe_}, options.directory) {
        main_.track_local_addresses();
        second_.track_local_addresses();
        main_.request_buffers(socket_buffer_bytes);
        directory_.set_block_list(std::move(blocked));
    }

    void run() {
        report(Clock::now());
        log_.info("listening", {{"address", net::to_string(main_.address())},
                                {"second_port", second_.address().port},
                                {"http", net::to_string(http_.address())},
                                {"version", program_version()}});
        service::notify_systemd("READY=1");
        while (!take_signal(Signal::stop)) {
            main_.wait(longest_wait);
            const Time now = Clock::now();
            if (take_signal(Signal::reload)) reload();
            directory_.step(now);
            if (now >= next_report_) report(now);
        }
        log_.info("stopping");
        service::notify_systemd("STOPPING=1");
        service::exit_after(http_exit_timeout);
    }

private:
    void report(Time now) {
        next_report_ = now + report_interval;
        DirectoryReport report = directory_.report(now);
        service::notify_systemd(
            fmt::format("WATCHDOG=1\nSTATUS={} servers, {} of them listed", report.registered, report.catalog->size()));
        website_.publish(std::move(report));
    }

    void reload() {
        if (!options_.block_file) return log_.warning("nothing_to_reload", {{"why", "there is no --block-file"}});
        try {
            BlockList blocked = load_block_list(*options_.block_file);
            log_.info("reloaded", {{"blocked", blocked.size()}});
            directory_.set_block_list(std::move(blocked));
        } catch (const BadInput& error) {
            log_.error("reload_failed", {{"why", error.what()}, {"result", "the old block list stays"}});
        }
    }

    const DirectoryOptions& options_;
    service::ConsoleOutput output_;
    log::Log log_;
    Website website_;
    service::HttpServer http_;
    net::UdpSocket main_;
    net::UdpSocket second_;
    net::UdpSocket probe_;
    Directory directory_;
    Time next_report_;
};

}  // namespace

void run_directory(const DirectoryOptions& options) {
    if (options.port != 0 && options.second_port == options.port) {
        throw BadInput("--second-port: it must differ from --port");
    }
    ignore_io_signals();
    for (const Signal signal : {Signal::stop, Signal::reload}) catch_signal(signal);
    DirectoryProgram(options, options.block_file ? load_block_list(*options.block_file) : BlockList()).run();
}

}  // namespace farplane::directory
