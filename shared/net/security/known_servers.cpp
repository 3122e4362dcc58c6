#include "shared/net/security/known_servers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <sstream>
#include <vector>

#include "shared/system/error.hpp"
#include "shared/system/file_lock.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::net {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view header = "farplane-known-servers 1";
constexpr std::size_t max_file_bytes = std::size_t{16} << 20;

struct Line {
    std::string text;    // exactly as in the file
    std::string server;  // empty unless the line is about one server
    std::optional<PublicKey> key;
    bool is_damaged = false;
};

Line parse_line(const std::string& text) {
    const std::string words = folded(clean_text(text, text.size()));
    // Zeros that a crash left in place of lines clean to nothing, but are no blank line.
    if (text.find('\0') != std::string::npos) return {.text = text, .is_damaged = true};
    if (words.empty() || words == header || words.starts_with('#')) return {.text = text};
    const std::size_t space = words.find(' ');
    if (space == std::string::npos) return {.text = text, .server = words, .is_damaged = true};
    // Lines that have run together belong to no one server, so that none replaces them.
    if (space != words.rfind(' ')) return {.text = text, .is_damaged = true};
    const auto key = parse_public_key(words.substr(space + 1));
    return {.text = text, .server = words.substr(0, space), .key = key, .is_damaged = !key};
}

std::vector<Line> read_lines(const fs::path& file) {
    std::error_code unreadable;
    if (!fs::exists(file, unreadable) && !unreadable) return {};
    std::istringstream stream(read_text_file(file, max_file_bytes));
    std::vector<Line> lines;
    for (std::string text; std::getline(stream, text);) lines.push_back(parse_line(text));
    return lines;
}

}  // namespace

ServerKeyCheck check_server_key(const fs::path& file, const HostAndPort& server, const PublicKey& key) {
    std::vector<Line> lines;
    try {
        lines = read_lines(file);
    } catch (const BadInput& error) {
        return {ServerKey::unverifiable, error.what()};
    }

    ServerKeyCheck check{ServerKey::first_seen};
    if (const auto damaged = std::ranges::find_if(lines, &Line::is_damaged); damaged != lines.end()) {
        check = {ServerKey::unverifiable, fmt::format("{}:{}: expected HOST:PORT and a key (mend or delete the line)",
                                                      file.string(), damaged - lines.begin() + 1)};
    }
    const std::string name = to_string(server);
    for (const Line& line : lines) {
        if (line.server == name && line.key) check.verdict = line.key == key ? ServerKey::same : ServerKey::changed;
    }
    return check;
}

void remember_server_key(const fs::path& file, const HostAndPort& server, const PublicKey& key) {
    const FileLock lock = FileLock::wait_for(file.string() + ".lock");
    const std::vector<Line> lines = read_lines(file);
    const std::string name = to_string(server);
    std::string text = lines.empty() ? fmt::format("{}\n", header) : "";
    for (const Line& line : lines) {
        if (line.server != name) text += line.text + "\n";
    }
    text += fmt::format("{} {}\n", name, to_string(key));
    write_file(file, text, Readers::owner);
}

}  // namespace farplane::net
