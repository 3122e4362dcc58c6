#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "client/browser/server_entry.hpp"

namespace farplane::browser {

// Merges what the sources say into one entry for each server. Two findings are of one server if they have the same
// first address and do not have different keys.
//
// An entry keeps the invitation that it was first found with. So a directory cannot change the key of a favourite, or
// add an address to it.
class ServerTable {
public:
    // `servers` is the same list at each call.
    void merge(ServerEntry finding, std::vector<ServerEntry>& servers);

private:
    // A few, as after a server has been reinstalled. A directory that gives more keys for one address is lying.
    static constexpr std::size_t max_keys_at_an_address = 4;

    std::unordered_map<std::string, std::vector<std::size_t>> at_address_;
};

}  // namespace farplane::browser
