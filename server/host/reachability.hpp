#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/net/invitation.hpp"

// Whether players can get in to a server, judged from what it has learnt of the network around it.
namespace farplane::host {

// An outside address that something has agreed to forward to the game's port: a router by UPnP, or Agones.
struct PortMapping {
    bool asking = false;  // The answer is still to come.
    std::optional<net::Address> address;
};

// How the game's port looks from one address of a directory.
struct Sighting {
    net::Address seen_as;
    bool direct = false;       // A stranger's datagram has got in.
    bool port_varies = false;  // The NAT gives each destination another port, which defeats hole punching.
    net::IpAddress seen_by;
};

struct DirectoryStatus {
    std::string url;
    bool checking = false;
    std::vector<Sighting> sightings;  // One for each address at which the server is registered.
    std::string problem;              // Why there are none, such as "it does not answer".
};

struct Surroundings {
    net::PublicKey key;
    std::uint16_t port = 0;
    std::vector<net::IpAddress> own_hosts;  // Those that the port listens on, IPv4 first.
    bool private_only = false;
    std::optional<net::HostAndPort> public_address;  // As the host gave it. Port 0 stands for `port`.
    PortMapping mapping;
    std::vector<DirectoryStatus> directories;
};

enum class Verdict : std::uint8_t {
    checking,
    local_only,  // by the host's choice
    unverified,  // nobody outside has tried
    open,
    punching,
    blocked,
};

[[nodiscard]] std::string_view name_of(Verdict verdict);

struct Reachability {
    Verdict verdict{};
    std::string summary;         // For the host: who can get in and how, or else why not and what to do.
    net::Invitation invitation;  // With no party.

    friend bool operator==(const Reachability&, const Reachability&) = default;
};

[[nodiscard]] Reachability assess(const Surroundings& surroundings);

// "forward UDP port 32000 to 192.168.1.5 in the router", or without a NAT, to open it in the firewall.
[[nodiscard]] std::string how_to_open_port(const Surroundings& surroundings);

}  // namespace farplane::host
