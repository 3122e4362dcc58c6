#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "shared/net/wire.hpp"
#include "shared/system/clock.hpp"

// Valve's server queries, which server browsers and monitors speak.
namespace farplane::net {

enum class A2sQuery : std::uint8_t { info = 'T', players = 'U', rules = 'V' };

struct A2sRequest {
    static constexpr std::uint32_t no_challenge = 0xFFFFFFFF;

    A2sQuery query{};
    std::uint32_t challenge = no_challenge;
};

// The counts are the true ones. The standard fields stop at 255, so the keywords repeat them.
struct A2sInfo {
    std::string name;
    std::string arena;
    std::string mode;
    std::string version;
    int protocol = 0;
    int players = 0;  // Humans, but not spectators.
    int max_players = 0;
    int ai_ships = 0;
    bool has_password = false;
    std::uint16_t port = 0;
    std::uint32_t instance = 0;  // Random for each run, to tell one server at two addresses from two servers.

    friend bool operator==(const A2sInfo&, const A2sInfo&) = default;
};

struct A2sPlayer {
    std::string name;
    std::int32_t score = 0;
    Duration connected_for{};
};

using A2sRule = std::pair<std::string, std::string>;

[[nodiscard]] Bytes encode(const A2sRequest& request);
[[nodiscard]] Bytes encode_a2s_challenge(std::uint32_t challenge);
[[nodiscard]] Bytes encode(const A2sInfo& info);
[[nodiscard]] Bytes encode(std::span<const A2sPlayer> players);  // The first 255.
[[nodiscard]] Bytes encode(std::span<const A2sRule> rules);

// The datagrams that carry a reply. Clients join those that share an `id`.
[[nodiscard]] std::vector<Bytes> split_a2s_reply(const Bytes& reply, std::uint32_t id);

[[nodiscard]] std::optional<A2sRequest> decode_a2s_request(ByteView datagram);
[[nodiscard]] std::optional<std::uint32_t> decode_a2s_challenge(ByteView datagram);

// Nothing for a server of another game. The texts are cleaned and bounded.
[[nodiscard]] std::optional<A2sInfo> decode_a2s_info(ByteView datagram);

}  // namespace farplane::net
