#pragma once

#include <cstddef>
#include <filesystem>
#include <set>
#include <string_view>

#include "shared/net/address.hpp"
#include "shared/net/security/keys.hpp"

namespace farplane::directory {

// The addresses and server keys that a directory refuses.
class BlockList {
public:
    // An address stands for its whole client_range.
    void add(const net::Cidr& range);
    void add(const net::PublicKey& key) { keys_.insert(key); }

    [[nodiscard]] bool holds(const net::IpAddress& host) const;
    [[nodiscard]] bool holds(const net::PublicKey& key) const { return keys_.contains(key); }
    [[nodiscard]] std::size_t size() const { return ranges_.size() + keys_.size(); }

private:
    std::set<net::Cidr> ranges_;
    std::set<int> prefixes_;  // Those in use, so that a look-up costs one search for each and not one for each range.
    std::set<net::PublicKey> keys_;
};

// An address, a range or a key on each line. A # starts a comment. Throws BadInput, which names `file` and the line.
[[nodiscard]] BlockList parse_block_list(std::string_view text, const std::filesystem::path& file);
[[nodiscard]] BlockList load_block_list(const std::filesystem::path& file);

}  // namespace farplane::directory
