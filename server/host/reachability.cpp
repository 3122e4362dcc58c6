#include "server/host/reachability.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace farplane::host {
namespace {

enum class Family : std::uint8_t { ipv4, ipv6 };

struct Judgement {
    Verdict verdict{};
    std::string summary;
};

Family family_of(const net::IpAddress& host) { return host.is_ipv4() ? Family::ipv4 : Family::ipv6; }

bool can_be_entered(const Sighting& sighting) { return sighting.direct || !sighting.port_varies; }

// A directory on this machine or on a private network is on the wrong side of the firewall to test it.
bool is_from_internet(const Sighting& sighting, const Surroundings& around) {
    return !sighting.seen_as.host.is_private() && std::ranges::count(around.own_hosts, sighting.seen_by) == 0;
}

// The most hopeful view from the internet.
std::optional<Sighting> best_sighting(const Surroundings& around, Family family) {
    std::optional<Sighting> best;
    for (const DirectoryStatus& directory : around.directories) {
        for (const Sighting& sighting : directory.sightings) {
            if (family_of(sighting.seen_as.host) != family || !is_from_internet(sighting, around)) continue;
            if (!best || sighting.direct || !can_be_entered(*best)) best = sighting;
        }
    }
    return best;
}

std::optional<net::IpAddress> own_public_host(const Surroundings& around, Family family) {
    for (const net::IpAddress& host : around.own_hosts) {
        if (family_of(host) == family && !host.is_private()) return host;
    }
    return std::nullopt;
}

// A mapping is of no use if another NAT lies beyond the router that made it.
std::optional<net::Address> outermost_mapping(const Surroundings& around) {
    const std::optional<net::Address>& mapped = around.mapping.address;
    const std::optional<Sighting> seen = best_sighting(around, Family::ipv4);
    return mapped && (!seen || seen->seen_as.host == mapped->host) ? mapped : std::nullopt;
}

bool is_local_only(const Surroundings& around) {
    return around.private_only || std::ranges::all_of(around.own_hosts, &net::IpAddress::is_loopback);
}

// One that knows the server, if any does.
std::string directory_for_invitation(const Surroundings& around) {
    const auto knows_server = [](const DirectoryStatus& directory) { return !directory.sightings.empty(); };
    const auto found = std::ranges::find_if(around.directories, knows_server);
    if (found != around.directories.end()) return found->url;
    return around.directories.empty() ? "" : around.directories.front().url;
}

// Public addresses come first: on a friend's network, a private one may belong to some other machine.
net::Invitation invitation_to(const Surroundings& around) {
    net::Invitation invitation{.key = around.key};
    const auto add = [&addresses = invitation.addresses](const net::Address& address) {
        const net::HostAndPort name{to_string(address.host), address.port};
        if (std::ranges::count(addresses, name) == 0) addresses.push_back(name);
    };
    if (!around.private_only) {
        invitation.directory = directory_for_invitation(around);
        if (const std::optional<net::HostAndPort>& name = around.public_address) {
            invitation.addresses.push_back({name->host, name->port == 0 ? around.port : name->port});
        }
        if (around.mapping.address) add(*around.mapping.address);
        for (const Family family : {Family::ipv4, Family::ipv6}) {
            if (const std::optional<Sighting> seen = best_sighting(around, family)) {
                if (can_be_entered(*seen)) add(seen->seen_as);
                // A port that is forwarded by hand usually keeps its number, whichever one the NAT sends from.
                if (!seen->direct) add({seen->seen_as.host, around.port});
            }
            if (const auto own = own_public_host(around, family)) add({*own, around.port});
        }
    }
    for (const net::IpAddress& host : around.own_hosts) {
        if (host.is_private()) add({host, around.port});
    }
    if (invitation.addresses.empty()) add({net::loopback_host, around.port});
    invitation.addresses.resize(std::min(invitation.addresses.size(), net::Invitation::max_addresses));
    return invitation;
}

Judgement judge_local(const Surroundings& around) {
    const auto nearby = std::ranges::find_if(around.own_hosts, &net::IpAddress::is_private);
    const net::Address address{nearby == around.own_hosts.end() ? net::loopback_host : *nearby, around.port};
    const std::string_view where = address.host.is_loopback() ? "machine" : "network";
    return {Verdict::local_only, fmt::format("Players on this {} join at {}.", where, to_string(address))};
}

// The NAT's ports cannot be foreseen, and no stranger's datagram has got in.
Judgement judge_varying_ports(const Surroundings& around) {
    if (const std::optional<net::Address> mapped = outermost_mapping(around)) {
        return {Verdict::unverified,
                fmt::format("Players should be able to join at {}, which is forwarded here. It could not be tested.",
                            to_string(*mapped))};
    }
    const std::optional<Sighting> by_ipv6 = best_sighting(around, Family::ipv6);
    const std::string_view who = by_ipv6 && can_be_entered(*by_ipv6) ? "Players without IPv6" : "Players outside";
    if (around.mapping.address) {
        return {Verdict::blocked, fmt::format("{} cannot get in: a second NAT, probably your provider's, defeats hole "
                                              "punching. Let someone else host, or ask for a public address.",
                                              who)};
    }
    return {Verdict::blocked,
            fmt::format("{} cannot get in: the router defeats hole punching. Let someone else host, or {}.", who,
                        how_to_open_port(around))};
}

Judgement judge_unseen(const Surroundings& around) {
    std::string why = "No directory is set.";
    if (!around.directories.empty()) {
        const DirectoryStatus& first = around.directories.front();
        why = fmt::format("The directory {} cannot test it: {}.", first.url,
                          first.sightings.empty() ? first.problem : "it is on this machine or a private network");
    }
    const bool has_outside_address =
        around.public_address || around.mapping.address || own_public_host(around, Family::ipv4);
    if (has_outside_address) {
        return {Verdict::unverified, fmt::format("Players should be able to join at {}, but that is untested. {}",
                                                 to_string(invitation_to(around).addresses.front()), why)};
    }
    const std::string_view who = own_public_host(around, Family::ipv6) ? " or with IPv6" : "";
    return {Verdict::unverified, fmt::format("Only players on this network{} may get in, unless you {}. {}", who,
                                             how_to_open_port(around), why)};
}

Judgement judge(const Surroundings& around) {
    if (is_local_only(around)) return judge_local(around);
    const std::optional<Sighting> by_ipv4 = best_sighting(around, Family::ipv4);
    const std::optional<Sighting> by_ipv6 = best_sighting(around, Family::ipv6);
    if (by_ipv4 && by_ipv4->direct) {
        return {Verdict::open, fmt::format("Players anywhere can join: {} is open.", to_string(by_ipv4->seen_as))};
    }
    if (by_ipv4 && can_be_entered(*by_ipv4)) {
        return {Verdict::punching, "Players can join with the invitation, by hole punching."};
    }
    // A search for a router that has no UPnP takes many seconds, so what a directory has seen is not held back for it.
    const bool awaits_router = around.mapping.asking && !by_ipv4;
    if (awaits_router || std::ranges::any_of(around.directories, &DirectoryStatus::checking)) {
        return {Verdict::checking, "Checking whether players can get in…"};
    }
    if (by_ipv4) return judge_varying_ports(around);
    if (!by_ipv6) return judge_unseen(around);
    if (!can_be_entered(*by_ipv6)) return judge_varying_ports(around);
    return {by_ipv6->direct ? Verdict::open : Verdict::punching,
            "Players with IPv6 can join with the invitation. No directory could test IPv4."};
}

}  // namespace

std::string_view name_of(Verdict verdict) {
    switch (verdict) {
    case Verdict::checking: return "checking";
    case Verdict::local_only: return "local_only";
    case Verdict::unverified: return "unverified";
    case Verdict::open: return "open";
    case Verdict::punching: return "punching";
    case Verdict::blocked: return "blocked";
    }
    return {};
}

Reachability assess(const Surroundings& surroundings) {
    const Judgement judgement = judge(surroundings);
    return {judgement.verdict, judgement.summary, invitation_to(surroundings)};
}

std::string how_to_open_port(const Surroundings& surroundings) {
    const std::vector<net::IpAddress>& own = surroundings.own_hosts;
    if (own.empty() || !own.front().is_private()) {
        return fmt::format("open UDP port {} in the firewall", surroundings.port);
    }
    return fmt::format("forward UDP port {} to {} in the router", surroundings.port, to_string(own.front()));
}

}  // namespace farplane::host
