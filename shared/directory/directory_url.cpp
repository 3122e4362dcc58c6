#include "shared/directory/directory_url.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::directory {
namespace {

constexpr std::string_view scheme_mark = "://";
constexpr std::string_view udp_query = "?udp=";
constexpr auto nowhere = std::string_view::npos;

bool names_a_port(std::string_view authority) {
    if (authority.starts_with('[')) return !authority.ends_with(']');
    return std::ranges::count(authority, ':') == 1;
}

net::HostAndPort parse_authority(std::string_view authority) {
    net::HostAndPort name = net::parse_host_and_port(authority);
    if (!names_a_port(authority)) name.port = default_directory_port;
    return name;
}

std::string without_port(const net::HostAndPort& name) {
    return name.host.find(':') == nowhere ? name.host : "[" + name.host + "]";
}

// Removes the text from the first `mark` on, and returns it.
std::string_view cut_from(std::string_view& text, char mark) {
    const std::string_view tail = text.substr(std::min(text.find(mark), text.size()));
    text.remove_suffix(tail.size());
    return tail;
}

// People paste the address of whichever page they were looking at.
std::string_view without_page(std::string_view path) {
    for (std::size_t before = nowhere; path.size() != before;) {
        before = path.size();
        for (const std::string_view end : {"/servers.json", "/servers.txt", "/"}) {
            if (path.ends_with(end)) path.remove_suffix(end.size());
        }
    }
    return path;
}

DirectoryUrl parse_tidy_url(std::string_view rest) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("-._~%/:[]?=+").find(static_cast<char>(c)) != nowhere;
    };
    if (!std::ranges::all_of(rest, is_plain)) throw BadInput("it may hold only letters, digits and -._~%/:[]?=+");

    const std::string_view query = cut_from(rest, '?');
    if (!query.empty() && !query.starts_with(udp_query)) throw BadInput("only udp=HOST[:PORT] may follow the ?");

    std::string scheme = "http";
    const std::size_t scheme_end = rest.find(scheme_mark);
    if (scheme_end != nowhere) {
        scheme = folded(rest.substr(0, scheme_end));
        rest.remove_prefix(scheme_end + scheme_mark.size());
    }
    if (scheme != "http" && scheme != "https") throw BadInput("it must start with http:// or https://");

    const std::string_view path = without_page(cut_from(rest, '/'));
    const net::HostAndPort web = parse_authority(rest);
    const bool uses_schemes_port = scheme_end != nowhere && !names_a_port(rest);
    const std::string authority = uses_schemes_port ? without_port(web) : net::to_string(web);
    return {.base = fmt::format("{}://{}{}", scheme, authority, path),
            .udp = query.empty() ? web : parse_authority(query.substr(udp_query.size()))};
}

}  // namespace

std::string DirectoryUrl::listing_url(std::optional<std::size_t> limit) const {
    return limit ? fmt::format("{}/servers.json?limit={}", base, *limit) : base + "/servers.json";
}

DirectoryUrl parse_directory_url(std::string_view text) {
    const std::string tidy = clean_text(text, 2 * max_directory_url_bytes);
    try {
        DirectoryUrl url = parse_tidy_url(tidy);
        if (std::max(tidy.size(), to_string(url).size()) > max_directory_url_bytes) {
            throw BadInput(fmt::format("it is longer than {} bytes", max_directory_url_bytes));
        }
        return url;
    } catch (const BadInput& error) {
        throw BadInput(fmt::format("bad directory \"{}\": {}", tidy, error.what()));
    }
}

std::string to_string(const DirectoryUrl& url) {
    if (parse_tidy_url(url.base).udp == url.udp) return url.base;
    return fmt::format("{}{}{}", url.base, udp_query, net::to_string(url.udp));
}

}  // namespace farplane::directory
