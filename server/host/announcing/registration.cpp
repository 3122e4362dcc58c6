#include "server/host/announcing/registration.hpp"

#include <algorithm>
#include <utility>
#include <variant>

#include "shared/directory/named_address.hpp"

namespace farplane::host {
namespace {

constexpr Duration first_retry_interval = std::chrono::seconds(1);

// The first rounds come quickly. A verdict waits for them, so that it does not rest on one datagram that was lost.
constexpr int checking_rounds = 2;

// A router may remember for 30 s what it did with a probe. Probes that came faster would keep that memory alive, and
// never notice that the port has been forwarded since.
constexpr Duration probe_interval = std::chrono::seconds(40);

// A port counts as open for this long after a probe, which allows for one that is lost.
constexpr Duration probe_lifetime = std::chrono::minutes(2);

}  // namespace

Registration::Registration(net::EnetServer& port, const net::KeyPair& identity, const net::Address& directory, Time now)
    : port_(&port),
      identity_(identity),
      directory_(directory),
      created_(now),
      round_began_(now),
      next_round_(now),
      retry_interval_(first_retry_interval) {}

void Registration::step(const Announcement& announcement, Time now) {
    if (announcement != announcement_) {
        announcement_ = announcement;
        has_news_ = true;
    }
    // A directory that is silent or has refused is not hurried.
    const bool is_welcome = awaiting_ == Awaiting::nothing && now < registered_until_;
    const bool hurries = is_welcome && (has_news_ || rounds_completed_ < checking_rounds);
    if (now >= (hurries ? round_began_ + least_interval : next_round_)) begin_round(now);
}

void Registration::recheck() {
    has_news_ = true;
    next_probe_ = Time::min();
}

void Registration::begin_round(Time now) {
    awaiting_ = Awaiting::challenge;
    round_began_ = now;
    next_round_ = now + retry_interval_;
    retry_interval_ = std::min(2 * retry_interval_, directory::announce_interval);
    send(directory::Hello{}, now);
}

bool Registration::owns(const net::Address& from, const directory::Packet& packet) const {
    // A probe, and the answer from the second port, come from other ports of the same host.
    return packet.nonce == nonce_ && from.host == directory_.host;
}

void Registration::receive(const net::Address& from, const directory::Message& message, Time now) {
    const auto* challenge = std::get_if<directory::Challenge>(&message);
    if (std::holds_alternative<directory::Probe>(message)) {
        has_news_ |= !is_direct(now);
        direct_until_ = now + probe_lifetime;
    } else if (challenge && from.port == awaited_second_port_) {
        awaited_second_port_.reset();
        port_varies_ = challenge->seen_as != seen_as_;
    } else if (challenge && from == directory_ && awaiting_ == Awaiting::challenge) {
        answer(*challenge, now);
    } else if (from == directory_ && awaiting_ == Awaiting::verdict) {
        if (std::holds_alternative<directory::Registered>(message)) end_round(std::nullopt, now);
        if (const auto* refused = std::get_if<directory::Refused>(&message)) end_round(refused->why, now);
    }
}

void Registration::answer(const directory::Challenge& challenge, Time now) {
    awaiting_ = Awaiting::verdict;
    has_news_ = false;

    // An address that cannot be ours is kept as loopback, which no verdict or invitation is based on.
    const bool is_believable = directory::may_send_to(challenge.seen_as, directory_.host);
    const net::Address seen_as = is_believable ? challenge.seen_as : net::Address{net::loopback_host, 0};
    if (std::exchange(seen_as_, seen_as) != seen_as) {
        direct_until_ = Time::min();
        next_probe_ = now;
    }

    const bool wants_probe = rounds_completed_ < checking_rounds || now >= next_probe_;
    if (wants_probe) next_probe_ = now + probe_interval;

    directory::Announce announce{.cookie = challenge.cookie,
                                 .description = announcement_.description,
                                 .advertised = announcement_.advertised,
                                 .wants_probe = wants_probe,
                                 .direct = is_direct(now) || announcement_.advertised.has_value()};
    if (!sign(announce, nonce_, identity_, challenge.directory_key, announcement_.fleet_token)) return;
    send(std::move(announce), now);

    if (is_direct(now) || challenge.second_port == 0 || challenge.second_port == directory_.port) return;
    awaited_second_port_ = challenge.second_port;
    port_->send_raw({{directory_.host, challenge.second_port}}, encode(directory::Packet{nonce_, directory::Hello{}}),
                    now);
}

void Registration::end_round(std::optional<directory::Refusal> refusal, Time now) {
    awaiting_ = Awaiting::nothing;
    refusal_ = refusal;
    registered_until_ = refusal ? Time::min() : now + directory::registration_lifetime;
    retry_interval_ = first_retry_interval;
    rounds_completed_ = std::min(rounds_completed_ + 1, checking_rounds);
    next_round_ = round_began_ + directory::announce_interval;
}

void Registration::send(directory::Message message, Time now) const {
    port_->send_raw({directory_}, encode(directory::Packet{nonce_, std::move(message)}), now);
}

// Twice, since nothing answers it.
void Registration::withdraw(Time now) const {
    send(directory::Withdraw{identity_.public_key}, now);
    send(directory::Withdraw{identity_.public_key}, now);
}

bool Registration::is_checking(Time now) const {
    const int rounds_needed = is_direct(now) ? 1 : checking_rounds;
    return !refusal_ && rounds_completed_ < rounds_needed && now < created_ + patience;
}

std::optional<Sighting> Registration::sighting(Time now) const {
    if (now >= registered_until_ || is_checking(now)) return std::nullopt;
    return Sighting{
        .seen_as = seen_as_, .direct = is_direct(now), .port_varies = port_varies_, .seen_by = directory_.host};
}

}  // namespace farplane::host
