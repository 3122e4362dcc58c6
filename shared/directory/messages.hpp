#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

#include "shared/directory/listing.hpp"
#include "shared/directory/proof.hpp"
#include "shared/net/wire.hpp"

// The datagrams between a directory and the servers and games that use it. docs/directory.md shows them in order.
namespace farplane::directory {

// Short enough to keep a NAT's mapping open, which may last only 30 s. A registration outlives two lost announcements.
inline constexpr Duration announce_interval = std::chrono::seconds(15);
inline constexpr Duration registration_lifetime = std::chrono::seconds(50);

// Starts every exchange, and asks for a Challenge. It is padded to that one's size.
struct Hello {};

struct Challenge {
    std::uint32_t cookie = 0;  // Shows that its bearer receives at `seen_as`. It is good for at least 10 s.
    net::Address seen_as;      // Where the Hello came from: the sender's public address.
    net::PublicKey directory_key;

    // The directory also answers a Hello on this port, or on none if it is 0. If `seen_as` differs between the two
    // ports, the sender's NAT maps each destination differently, which defeats hole punching.
    std::uint16_t second_port = 0;
};

// From a server's game socket. The answer is Registered or Refused.
struct Announce {
    std::uint32_t cookie = 0;
    net::PublicKey key;
    std::optional<Description> description;  // Without one the server is not listed, but can still be introduced.
    std::optional<net::Address> advertised;  // To list in place of the sender's address. It needs the fleet token.
    bool wants_probe = false;
    bool direct = false;  // A Probe has reached the server at this address.

    // Both are filled in by sign().
    Proof key_proof{};
    std::optional<Proof> token_proof;
};

struct Registered {};

// Sent from a port that nobody has ever sent to, so it arrives only where a stranger's datagram would.
struct Probe {};

// Ends the registration that was made from the same address with the same nonce. It has no answer.
struct Withdraw {
    net::PublicKey key;
};

// From a game's socket. The server gets one Introduction, or the game gets Refused.
struct Introduce {
    std::uint32_t cookie = 0;
    net::PublicKey server;

    // The directory passes these two on as they are.
    std::uint32_t attempt = 0;  // The nonce of the game's cookie requests, by which the server sees it arrive.
    bool knocking = false;      // The game has begun to send to the server.
};

// Bears the nonce of the server's Announce. For each, the server sends the client one Punch, and then answers Punched.
struct Introduction {
    net::Address client;
    std::uint64_t ticket = 0;
    std::uint32_t attempt = 0;
    bool knocking = false;
};

// Opens the server's NAT to the client, which ignores it. It is smaller than the Introduction that caused it.
struct Punch {};

struct Punched {
    std::uint64_t ticket = 0;  // The Introduction's. It works once.
};

// The game hears this only after the punch has left. Had its own datagram reached the server's NAT first, the NAT might
// have given the punch another port.
struct Introduced {
    net::Address server;
};

enum class Refusal : std::uint8_t {
    unknown_server,
    bad_key_proof,
    bad_token,
    key_in_use,
    address_limit,
    full,
    blocked,
    last = blocked,
};

// Follows "the directory refused: ".
[[nodiscard]] std::string_view describe(Refusal refusal);

struct Refused {
    Refusal why{};
};

// A message's place in this list is its code, so add only at the end.
using Message = std::variant<Hello, Challenge, Announce, Registered, Probe, Withdraw, Introduce, Introduction, Punch,
                             Punched, Introduced, Refused>;

struct Packet {
    // A server or a game picks it at random, once for each directory address, and ignores packets that bear another.
    std::uint64_t nonce = 0;
    Message message;
};

// An Announce must have been signed, which brings it within its limits. The zone of an address does not travel.
[[nodiscard]] net::Bytes encode(Packet packet);

// Nothing for any other datagram. The texts of a description are bounded, but not yet cleaned.
[[nodiscard]] std::optional<Packet> decode_packet(net::ByteView datagram);

// Cleans the description, and fills in the key and the proofs, which cover the nonce and every other field.
// `fleet_token` may be empty. False if `directory_key` is not a usable key.
[[nodiscard]] bool sign(Announce& announce, std::uint64_t nonce, const net::KeyPair& server,
                        const net::PublicKey& directory_key, std::string_view fleet_token = {});

// What the proofs are taken over: the packet without them.
[[nodiscard]] net::Bytes signed_bytes(Announce announce, std::uint64_t nonce);

}  // namespace farplane::directory
