// A stream to the RCON port on loopback, and through it every admin command's arguments.

#include <ranges>

#include "server/admin/admin.hpp"
#include "server/admin/rcon_server.hpp"
#include "shared/system/files.hpp"
#include "tests/fuzz/kit/small_match.hpp"
#include "tests/support/built_in_modes.hpp"
#include "tests/support/connect_tcp.hpp"

namespace farplane::fuzz {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view password = "secret";
constexpr std::size_t most_bytes = 16'384;
constexpr int steps = 12;

// A match with one player in it, and no files.
struct Administered {
    Administered() { rig.join("Ann"); }

    log::Log log{log::LogFormat::json, [](const std::string& line) {
                     require(line.find('\n') >= line.size() - 1, "an event is one line of the log");
                 }};
    settings::ServerSettings settings{.match = small_match(built_in_mode::teams)};
    MatchRig rig{settings.match, small_library()};
    admin::Admin admin{{.match = rig.match,
                        .log = log,
                        .settings = settings,
                        .change_settings =
                            [this](settings::ServerSettings changed) {
                                rig.match.change_settings((settings = std::move(changed)).match);
                            },
                        .invitation = [] { return net::Invitation{.addresses = {{"example.org"}}}; },
                        .files = admin::ModerationFiles(std::nullopt, log),
                        .votes = admin::Votes(rig.match, settings.address_limit)}};
};

void append_packet(net::WireWriter& stream, std::uint32_t type, std::string_view body) {
    stream.u32(static_cast<std::uint32_t>(body.size() + 10)).u32(1).u32(type).text(body).u8(0);
}

// Each line of a text is a command, after the right password.
net::Bytes stream_of(std::string_view text) {
    net::WireWriter stream;
    append_packet(stream, 3, password);
    for (const auto line : std::views::split(text, '\n')) append_packet(stream, 2, {line.begin(), line.end()});
    return stream.bytes();
}

}  // namespace

// A text that starts with a slash is commands, and anything else is the stream itself.
void try_input(net::ByteView input) {
    static std::optional<Administered> host;
    static Time now;
    static const log::Log quiet;
    static admin::RconServer server(
        {net::loopback_host, 0}, std::string(password),
        [](const admin::Caller& caller, std::string_view line) {
            if (!host) host.emplace();
            host->admin.step(host->rig.now, {});
            std::string reply = host->admin.run(caller, line);
            host->rig.run(20ms);
            return reply;
        },
        quiet);

    const std::string_view text = chars_of(input).substr(0, most_bytes);
    now += 2 * net::PasswordGate::lockout;
    std::unique_ptr<net::TcpStream> client = connect_tcp(server.address());
    (void)client->send(text.starts_with('/') ? net::ByteView(stream_of(text.substr(1))) : bytes_of(text));
    for (int step = 0; step < steps; ++step) server.step(now);
    server.set_password({});
    server.set_password(std::string(password));
    host.reset();
}

std::vector<net::Bytes> genuine_inputs() {
    std::vector<net::Bytes> inputs{stream_of("status\n")};
    for (const std::string_view text :
         {"/help\nhelp ban\nstatus", "/kick Ann rude", "/ban #0 2h \"no thanks\"\nban 127.9.0.0/16\nunban 127.9.0.0/16",
          "/kick Ann\nrecent\nban Ann until 2030-01-31 18:00 late\nbans\nreload",
          "/mute Ann 5m\nmutes\nsay hello\nmove Ann blue", "/mode assault\narena belt\nnext",
          "/hold\nstart\nrestart\ndrain", "/set fill 2\nset time_limit 5m\nset name A B\nset"}) {
        inputs.push_back(net::WireWriter().raw(bytes_of(text)).bytes());
    }
    return inputs;
}

}  // namespace farplane::fuzz
