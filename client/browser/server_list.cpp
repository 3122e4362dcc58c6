#include "client/browser/server_list.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include <algorithm>
#include <sstream>

#include "shared/system/clock.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_list_bytes = std::size_t{256} * 1024;
constexpr Duration patience = 5s;

std::string download(const std::string& site, const std::string& path) {
    httplib::Client client(site);
    client.set_connection_timeout(patience);
    client.set_read_timeout(patience);
    client.set_follow_location(true);

    std::string body;
    const Time deadline = Clock::now() + 2 * patience;
    const auto result = client.Get(path, [&](const char* data, std::size_t size) {
        body.append(data, size);
        return body.size() <= max_list_bytes && Clock::now() < deadline;
    });
    if (body.size() > max_list_bytes) throw Failure(fmt::format("larger than the limit of {} bytes", max_list_bytes));
    if (result.error() == httplib::Error::Canceled) throw Failure("the site is too slow");
    if (!result) throw Failure(fmt::format("cannot fetch it ({} error)", httplib::to_string(result.error())));
    if (result->status != 200) throw Failure(fmt::format("the site answered with HTTP status {}", result->status));
    return body;
}

}  // namespace

ServerList parse_server_list(std::string_view text) {
    // Or each word that starts a line of its scripts would be looked up as a host.
    if (clean_text(text, 1) == "<") return {.problem = "this is a web page: give the address of the plain file"};

    ServerList list;
    std::string copy(text);
    if (copy.find('\n') == std::string::npos) std::ranges::replace(copy, '\r', '\n');
    std::istringstream lines(copy);
    std::string line;
    for (int number = 1; std::getline(lines, line); ++number) {
        line = folded(clean_text(line, line.size()));
        line.resize(std::min(line.find_first_of(" #"), line.size()));
        if (line.empty()) continue;
        try {
            if (list.servers.size() == max_servers_in_a_list) {
                throw BadInput(fmt::format("only the first {} servers are used", max_servers_in_a_list));
            }
            list.servers.push_back(parse_host_and_port(line));
        } catch (const BadInput& error) {
            if (list.problem.empty()) list.problem = fmt::format("line {}: {}", number, error.what());
        }
    }
    return list;
}

ServerList fetch_server_list(std::string_view url) {
    const std::string tidy = clean_text(url.substr(0, url.find('#')), url.size());
    const std::size_t path = std::min(tidy.find_first_of("/?", tidy.find("://") + 3), tidy.size());
    const std::string site = folded(tidy.substr(0, path));
    if (!site.starts_with("http://") && !site.starts_with("https://")) {
        throw BadInput("a list's address must start with http:// or https://");
    }
    (void)parse_host_and_port(site.substr(site.find("://") + 3));
    return parse_server_list(download(site, (tidy[path] == '/' ? "" : "/") + tidy.substr(path)));
}

}  // namespace farplane
