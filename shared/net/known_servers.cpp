#include "shared/net/known_servers.hpp"

#include <fmt/core.h>

#include <map>
#include <sstream>

#include "shared/system/error.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view first_line = "farplane-known-servers 1";
constexpr std::size_t max_file_bytes = std::size_t{16} << 20;

std::map<std::string, PublicKey> read_known_servers(const fs::path& file) {
    std::map<std::string, PublicKey> known;
    if (std::error_code error; !fs::exists(file, error)) return known;

    std::istringstream lines(read_text_file(file, max_file_bytes));
    std::string line;
    for (int number = 1; std::getline(lines, line); ++number) {
        line = folded(clean_text(line, line.size()));
        if (line.empty() || line == first_line) continue;
        const std::size_t space = line.find(' ');
        const auto key = parse_public_key(std::string_view(line).substr(space + 1));
        if (space == std::string::npos || !key) {
            throw BadInput(fmt::format("{}:{}: expected \"{}\" or HOST:PORT and a key (mend or delete the line)",
                                       file.string(), number, first_line));
        }
        known[line.substr(0, space)] = *key;
    }
    return known;
}

}  // namespace

ServerKey check_server_key(const fs::path& file, const HostAndPort& server, const PublicKey& key) {
    const auto known = read_known_servers(file);
    const auto found = known.find(to_string(server));
    if (found == known.end()) return ServerKey::first_seen;
    return found->second == key ? ServerKey::same : ServerKey::changed;
}

void remember_server_key(const fs::path& file, const HostAndPort& server, const PublicKey& key) {
    auto known = read_known_servers(file);
    known[to_string(server)] = key;
    std::string text = fmt::format("{}\n", first_line);
    for (const auto& [name, its_key] : known) text += fmt::format("{} {}\n", name, to_string(its_key));
    write_file(file, text, Readers::owner);
}

}  // namespace farplane
