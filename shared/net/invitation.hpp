#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/net/address.hpp"
#include "shared/net/security/keys.hpp"

namespace farplane::net {

// All that a player needs to join one server. As text it is a link:
//
//   farplane://203.0.113.7:32000/at=192.168.1.5:32000/party=red%205/dir=https:%2F%2Fexample.org/key=8f40...285f
//
// The fields are parts of the path, so that the link has no `?` or `&` for a shell to act on. The key comes last, so
// that a link which has been cut short is noticed, and so that it ends in no punctuation for a chat program to drop.
struct Invitation {
    static constexpr std::size_t max_addresses = 8;
    static constexpr std::size_t max_party_bytes = 64;
    static constexpr std::size_t max_directory_bytes = 512;

    std::vector<HostAndPort> addresses;  // At least one, best first.
    std::optional<PublicKey> key;        // The server must prove that it has this one.
    std::string party;                   // Empty for none.
    std::string directory;               // The URL of one that can introduce the player to the server, or empty.

    friend bool operator==(const Invitation&, const Invitation&) = default;
};

// The most text that is searched for a link. The longest link is shorter.
inline constexpr std::size_t max_invitation_bytes = 16 * 1024;

// A party's code as a person gave it, cleaned. Throws BadInput if it is too long.
[[nodiscard]] std::string checked_party(std::string_view text);

// Without a key, the link has only the first address.
[[nodiscard]] std::string to_string(const Invitation& invitation);

// Whether there is a farplane: link anywhere in the text, sound or not.
[[nodiscard]] bool holds_link(std::string_view text);

// Reads the first link in the text, or else the whole text as HOST[:PORT]. The link may be in a sentence, in quotes or
// brackets, in capitals, or broken over lines. Fields from later versions are ignored. Looks nothing up, and throws
// BadInput.
[[nodiscard]] Invitation parse_invitation(std::string_view text);

// The addresses of all its names, in order. Blocks while DNS answers. Throws Failure if none of them has any.
[[nodiscard]] std::vector<Address> resolve(const Invitation& invitation);

}  // namespace farplane::net
