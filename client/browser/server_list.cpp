#include "client/browser/server_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "shared/http/http_client.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::browser {
namespace {

constexpr http::Limits list_limits{.max_bytes = std::size_t{256} * 1024};

}  // namespace

ServerList parse_server_list(std::string_view text) {
    // In a web page, each word that starts a line of a script would be looked up as a host.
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
            list.servers.push_back(net::parse_host_and_port(line));
        } catch (const BadInput& error) {
            if (list.problem.empty()) list.problem = fmt::format("line {}: {}", number, error.what());
        }
    }
    return list;
}

ServerList fetch_server_list(std::string_view url, const std::stop_token& stop) {
    return parse_server_list(http::get(clean_text(url, url.size()), list_limits, stop));
}

}  // namespace farplane::browser
