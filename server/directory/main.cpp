#include <fmt/format.h>

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "server/directory/run_directory.hpp"
#include "server/service/process.hpp"
#include "shared/config/choice.hpp"
#include "shared/config/command_line.hpp"
#include "shared/config/parse_number.hpp"
#include "shared/system/files.hpp"

namespace farplane::directory {
namespace {

constexpr std::string_view examples =
    R"(It serves a page at /, and /servers.json, /servers.txt, /metrics and /healthz. It stores nothing.
SIGHUP reads the block file again, and SIGTERM stops it.

Examples:
  farplane-directory --name "Friday night servers"
  farplane-directory --http-bind 127.0.0.1 --proxy 127.0.0.1 --url https://games.example.org
  farplane-directory --block-file blocked.txt --fleet-token-file token.txt)";

constexpr std::size_t max_token_file_bytes = 4096;

template <typename Number>
Number read_number(const std::string& text, Number low, Number high) {
    const std::optional<Number> number = config::parse_number(text, low, high);
    if (!number) throw BadInput(fmt::format("\"{}\" is not a number from {} to {}", printable(text), low, high));
    return *number;
}

std::uint16_t read_port(const std::string& text) { return read_number<std::uint16_t>(text, 0, UINT16_MAX); }

net::IpAddress read_host(const std::string& text) {
    const std::optional<net::IpAddress> host = net::parse_ip_address(text);
    if (!host) throw BadInput(fmt::format("\"{}\" is not an address such as 127.0.0.1 or ::", printable(text)));
    return *host;
}

std::string read_token(std::string_view text, std::string_view source) {
    std::string token = clean_text(text, text.size());
    if (token.size() < min_fleet_token_bytes) {
        throw BadInput(fmt::format("{}: a fleet token needs at least {} characters (try `openssl rand -hex 16`)",
                                   source, min_fleet_token_bytes));
    }
    return token;
}

void add_options(CLI::App& app, DirectoryOptions& options) {
    const auto add = [&app](const char* flag, const char* placeholder, const std::string& help,
                            const std::function<void(const std::string&)>& read) {
        return config::add_parsed_option(app, flag, read, help)->type_name(placeholder);
    };
    RegistryLimits& limits = options.directory.limits;
    WebsiteSettings& website = options.website;

    add("--bind", "ADDR", "The address to listen on (all, of IPv4 and IPv6)",
        [&](const std::string& text) { options.bind = read_host(text); });
    add("--port", "PORT", fmt::format("For both HTTP and UDP ({})", options.port),
        [&](const std::string& text) { options.port = read_port(text); });
    add("--second-port", "PORT",
        fmt::format("The UDP port with which hosts test their NAT ({} above --port)", second_port_offset),
        [&](const std::string& text) { options.second_port = read_port(text); });
    add("--http-bind", "ADDR", "Another address for HTTP alone, such as 127.0.0.1 behind a proxy",
        [&](const std::string& text) { options.http_bind = read_host(text); });
    add("--proxy", "RANGE,...", "Reverse proxies, whose X-Forwarded-For is believed (none)",
        [&](const std::string& text) {
            for (const std::string& range : CLI::detail::split(text, ',')) {
                website.proxies.push_back(net::parse_cidr(clean_text(range, range.size())));
            }
        });
    add("--url", "URL", "This directory's public URL, for join links (what each visitor asked for)",
        [&](const std::string& text) { website.url = parse_directory_url(text); });
    add("--name", "TEXT", fmt::format("The page's title ({})", website.title),
        [&](const std::string& text) { website.title = clean_text(text, max_title_bytes); });
    add("--max-servers", "N", fmt::format("Servers in all, listed or not ({})", limits.max_servers),
        [&](const std::string& text) { limits.max_servers = read_number<std::size_t>(text, 1, max_listed_servers); });
    add("--max-per-address", "N", fmt::format("Servers from one IPv4 address or one /64 ({})", limits.max_per_address),
        [&](const std::string& text) { limits.max_per_address = read_number<int>(text, 1, max_listed_servers); });
    add("--block-file", "FILE", "Addresses, ranges and server keys to refuse, one a line",
        [&](const std::string& text) { options.block_file = text; });
    add("--fleet-token-file", "FILE",
        "Holds the secret with which a server may name another address, as FARPLANE_FLEET_TOKEN may",
        [&](const std::string& file) {
            options.directory.fleet_token = read_token(read_text_file(file, max_token_file_bytes), file);
        });
    add("--log-format", "FORMAT", "text or json (text)", [&](const std::string& text) {
        constexpr std::array<std::string_view, 2> names = {"text", "json"};
        options.log_format = static_cast<log::LogFormat>(config::parse_choice(text, names));
    });
}

ExitCode run(int argc, const char* const* argv) {
    DirectoryOptions options;
    CLI::App app("Lists Farplane servers, and introduces players to those behind NAT", "farplane-directory");
    app.footer(std::string(examples));
    add_options(app, options);
    if (!config::parse_command_line(app, argc, argv)) return ExitCode::done;

    const std::string variable = "FARPLANE_FLEET_TOKEN";
    const std::string token = service::variables_starting(variable)[variable];
    if (options.directory.fleet_token.empty() && !token.empty()) {
        options.directory.fleet_token = read_token(token, variable);
    }
    run_directory(options);
    return ExitCode::done;
}

}  // namespace
}  // namespace farplane::directory

int main(int argc, char** argv) {
    return farplane::run_program("farplane-directory", [&] { return farplane::directory::run(argc, argv); });
}
