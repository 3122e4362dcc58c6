#include "server/directory/block_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <string>

#include "shared/system/error.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::directory {
namespace {

constexpr std::size_t max_block_file_bytes = std::size_t{16} * 1024 * 1024;
constexpr std::size_t max_block_entry_bytes = 100;

}  // namespace

void BlockList::add(const net::Cidr& range) {
    const net::Cidr whole = net::whole_clients(range);
    ranges_.insert(whole);
    prefixes_.insert(whole.prefix);
}

bool BlockList::holds(const net::IpAddress& host) const {
    const net::IpAddress client = net::client_range(host).base;
    return std::ranges::any_of(prefixes_, [&](int prefix) {
        const net::Cidr range = net::Cidr::around(client, prefix);
        return ranges_.contains(range) && range.contains(client);
    });
}

BlockList parse_block_list(std::string_view text, const std::filesystem::path& file) {
    std::string copy(text);
    if (copy.find('\n') == std::string::npos) std::ranges::replace(copy, '\r', '\n');
    std::istringstream lines(copy);

    BlockList list;
    std::string line;
    for (int number = 1; std::getline(lines, line); ++number) {
        const std::string entry = clean_text(line.substr(0, line.find('#')), max_block_entry_bytes);
        if (entry.empty()) continue;
        if (const auto key = net::parse_public_key(entry)) {
            list.add(*key);
            continue;
        }
        try {
            list.add(net::parse_cidr(entry));
        } catch (const BadInput&) {
            throw BadInput(
                fmt::format("{}:{}: \"{}\" is not an address, a range such as 192.0.2.0/24, or a server's key",
                            file.string(), number, entry));
        }
    }
    return list;
}

BlockList load_block_list(const std::filesystem::path& file) {
    return parse_block_list(read_text_file(file, max_block_file_bytes), file);
}

}  // namespace farplane::directory
