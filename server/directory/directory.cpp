#include "server/directory/directory.hpp"

#include <functional>
#include <utility>
#include <variant>

#include "shared/net/client_network.hpp"

namespace farplane::directory {
namespace {

constexpr int max_datagrams_per_step = 1024;
constexpr Duration expiry_interval = std::chrono::seconds(1);

// An address may announce once a second for each server that it may have, and all of them may start at once.
constexpr int announcement_burst_seconds = 4;

// Enough for several games behind one router, each of which asks a few times a second while it joins.
constexpr int introductions_per_second = 10;
constexpr int introduction_burst = 100;
constexpr Duration introduction_lifetime = std::chrono::seconds(3);
constexpr std::size_t max_pending_introductions = 65'536;

// A zone names an interface of this machine, which means nothing to anyone else.
net::Address without_zone(net::Address address) {
    address.host.zone = 0;
    return address;
}

}  // namespace

Directory::Directory(const DirectorySockets& sockets, const DirectorySettings& settings)
    : sockets_(sockets),
      second_port_(sockets.second.address().port),
      announcement_limit_(settings.limits.max_per_address,
                          announcement_burst_seconds * settings.limits.max_per_address),
      introduction_limit_(introductions_per_second, introduction_burst),
      network_introduction_limit_(RegistryLimits::addresses_per_network * introductions_per_second,
                                  RegistryLimits::addresses_per_network * introduction_burst),
      registry_(settings.limits) {
    if (!settings.fleet_token.empty()) token_key_ = token_proof_key(settings.fleet_token, keys_.public_key);
}

void Directory::step(Time now) {
    expire(now);
    read(sockets_.main, now);
    read(sockets_.second, now);
}

void Directory::read(net::DatagramSocket& socket, Time now) {
    for (int i = 0; i < max_datagrams_per_step; ++i) {
        const std::optional<net::Datagram> datagram = socket.receive(now);
        if (!datagram) return;
        ++counters_.datagrams;
        std::optional<Packet> packet = decode_packet(datagram->bytes);
        if (!packet) {
            ignore(Ignored::malformed);
            continue;
        }
        const Sender sender{datagram->route, packet->nonce};
        if (std::holds_alternative<Hello>(packet->message)) {
            greet(socket, sender, now);
        } else if (&socket == &sockets_.main) {
            dispatch(sender, packet->message, now);
        } else {
            ignore(Ignored::unexpected);
        }
    }
}

// The sender's address may be forged, so this keeps nothing, and its answer is no larger than the question.
void Directory::greet(net::DatagramSocket& socket, const Sender& sender, Time now) {
    const net::Address& remote = sender.route.remote;
    const Challenge challenge{cookies_.issue(remote, now), remote, keys_.public_key, second_port_};
    socket.send(sender.route, encode({sender.nonce, challenge}), now);
}

void Directory::dispatch(const Sender& sender, const Message& message, Time now) {
    if (const auto* announce = std::get_if<Announce>(&message)) return on_announce(sender, *announce, now);
    if (const auto* withdraw = std::get_if<Withdraw>(&message)) return on_withdraw(sender, *withdraw);
    if (const auto* introduce = std::get_if<Introduce>(&message)) return on_introduce(sender, *introduce, now);
    if (const auto* punched = std::get_if<Punched>(&message)) return on_punched(sender, *punched, now);
    ignore(Ignored::unexpected);
}

// The checks are in order of cost, so that the key exchange comes after the rate limit.
void Directory::on_announce(const Sender& sender, const Announce& announce, Time now) {
    const net::Address& remote = sender.route.remote;
    if (!cookies_.accepts(announce.cookie, remote, now)) return ignore(Ignored::bad_cookie);

    const net::Bytes signed_part = signed_bytes(announce, sender.nonce);
    const bool in_fleet = token_key_ && announce.token_proof && verify(*announce.token_proof, *token_key_, signed_part);
    if (!in_fleet && !announcement_limit_.allow(net::client_range(remote.host), now)) {
        return ignore(Ignored::rate_limit);
    }
    if (!in_fleet && announce.advertised) return refuse(sender, Refusal::bad_token, now);

    const Registration registration{.route = sender.route,
                                    .nonce = sender.nonce,
                                    .public_address = announce.advertised.value_or(without_zone(remote)),
                                    .direct = announce.direct || announce.advertised.has_value(),
                                    .in_fleet = in_fleet,
                                    .expires = now + registration_lifetime};
    if (is_blocked(announce.key, registration)) return refuse(sender, Refusal::blocked, now);

    const std::optional<ProofKey> known_key = registry_.proof_key_of(announce.key);
    const std::optional<ProofKey> proof_key = known_key ? known_key : shared_proof_key(keys_, announce.key);
    if (!proof_key || !verify(announce.key_proof, *proof_key, signed_part)) {
        return refuse(sender, Refusal::bad_key_proof, now);
    }

    std::optional<Description> description;
    if (announce.description) description = cleaned(*announce.description);
    if (const auto refusal = registry_.put(announce.key, *proof_key, registration, std::move(description))) {
        return refuse(sender, *refusal, now);
    }
    ++counters_.announcements;
    send(sender, Registered{}, now);
    if (announce.wants_probe) {
        const net::Route route = announce.advertised ? net::Route{*announce.advertised} : sender.route;
        sockets_.probe.send(route, encode({sender.nonce, Probe{}}), now);
    }
}

void Directory::on_withdraw(const Sender& sender, const Withdraw& withdraw) {
    if (registration_made_by(sender, withdraw.key) == nullptr) return ignore(Ignored::unexpected);
    registry_.remove(sender.route.remote);
    ++counters_.withdrawals;
}

// No message can name an address to be contacted. Each side is told only the address that the other has proven.
void Directory::on_introduce(const Sender& sender, const Introduce& introduce, Time now) {
    const net::Address& client = sender.route.remote;
    if (!cookies_.accepts(introduce.cookie, client, now)) return ignore(Ignored::bad_cookie);
    const bool within_limits = introduction_limit_.allow(net::client_range(client.host), now) &&
                               network_introduction_limit_.allow(net::client_network(client.host), now);
    if (!within_limits || pending_.size() >= max_pending_introductions) return ignore(Ignored::rate_limit);
    if (blocked_.holds(client.host)) return refuse(sender, Refusal::blocked, now);
    const Registration* server = registry_.find(introduce.server, client.host);
    if (server == nullptr) return refuse(sender, Refusal::unknown_server, now);

    const std::uint64_t ticket = net::secure_random();
    pending_[ticket] = {sender, introduce.server, now + introduction_lifetime};
    send({server->route, server->nonce}, Introduction{client, ticket, introduce.attempt, introduce.knocking}, now);
}

void Directory::on_punched(const Sender& sender, const Punched& punched, Time now) {
    const auto pending = pending_.find(punched.ticket);
    if (pending == pending_.end()) return ignore(Ignored::unexpected);
    const Registration* server = registration_made_by(sender, pending->second.server);
    if (server == nullptr) return ignore(Ignored::unexpected);
    send(pending->second.client, Introduced{server->public_address}, now);
    pending_.erase(pending);
    ++counters_.introductions;
}

const Registration* Directory::registration_made_by(const Sender& sender, const net::PublicKey& key) const {
    const Registration* found = registry_.find(key, sender.route.remote.host);
    const bool is_theirs =
        found != nullptr && found->route.remote == sender.route.remote && found->nonce == sender.nonce;
    return is_theirs ? found : nullptr;
}

bool Directory::is_blocked(const net::PublicKey& key, const Registration& registration) const {
    return blocked_.holds(key) || blocked_.holds(registration.route.remote.host) ||
           blocked_.holds(registration.public_address.host);
}

void Directory::set_block_list(BlockList blocked) {
    blocked_ = std::move(blocked);
    registry_.remove_if(std::bind_front(&Directory::is_blocked, this));
}

void Directory::expire(Time now) {
    if (now < next_expiry_) return;
    next_expiry_ = now + expiry_interval;
    counters_.expiries += registry_.remove_if(
        [now](const net::PublicKey& /*key*/, const Registration& registration) { return registration.expires <= now; });
    std::erase_if(pending_, [now](const auto& pending) { return pending.second.expires <= now; });
}

DirectoryReport Directory::report(Time now) { return {now, registry_.catalog(), registry_.size(), counters_}; }

void Directory::send(const Sender& to, Message message, Time now) const {
    sockets_.main.send(to.route, encode({to.nonce, std::move(message)}), now);
}

void Directory::refuse(const Sender& sender, Refusal why, Time now) {
    ++counters_.refusals[index_of(why)];
    send(sender, Refused{why}, now);
}

}  // namespace farplane::directory
