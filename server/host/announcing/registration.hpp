#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/host/reachability.hpp"
#include "shared/directory/messages.hpp"
#include "shared/net/enet/enet_server.hpp"

namespace farplane::host {

// What a server has to say to every directory.
struct Announcement {
    std::optional<directory::Description> description;  // Without one it is registered, but not listed.
    std::optional<net::Address> advertised;
    std::string fleet_token;

    friend bool operator==(const Announcement&, const Announcement&) = default;
};

// Keeps a server registered at one address of a directory, and learns from it how the game's port looks from outside.
//
// It works in rounds: Hello, Challenge, Announce, Registered. No round depends on the one before, so a directory that
// has restarted needs nothing special. Each answer is taken once, so a directory cannot make the server send more.
class Registration {
public:
    static constexpr Duration least_interval = std::chrono::seconds(2);  // between rounds, however much changes
    static constexpr Duration patience = std::chrono::seconds(4);        // before the directory counts as silent

    Registration(net::EnetServer& port, const net::KeyPair& identity, const net::Address& directory, Time now);

    void step(const Announcement& announcement, Time now);

    // Whether the packet is from this directory, and bears this registration's nonce.
    [[nodiscard]] bool owns(const net::Address& from, const directory::Packet& packet) const;
    void receive(const net::Address& from, const directory::Message& message, Time now);

    void send(directory::Message message, Time now) const;
    void withdraw(Time now) const;

    // Starts the next round as soon as it may, with a probe, because the way in may have changed.
    void recheck();

    [[nodiscard]] const net::Address& directory() const { return directory_; }
    [[nodiscard]] bool is_checking(Time now) const;
    [[nodiscard]] std::optional<Sighting> sighting(Time now) const;  // while it is registered, and not checking
    [[nodiscard]] std::optional<directory::Refusal> refusal() const { return refusal_; }

private:
    enum class Awaiting : std::uint8_t { nothing, challenge, verdict };

    void begin_round(Time now);
    void answer(const directory::Challenge& challenge, Time now);
    void end_round(std::optional<directory::Refusal> refusal, Time now);
    [[nodiscard]] bool is_direct(Time now) const { return now < direct_until_; }

    net::EnetServer* port_;
    net::KeyPair identity_;
    net::Address directory_;
    std::uint64_t nonce_ = net::secure_random();
    Announcement announcement_;
    bool has_news_ = false;  // since the last Announce

    Awaiting awaiting_ = Awaiting::nothing;
    Time created_;
    Time round_began_;
    Time next_round_;
    Duration retry_interval_;
    int rounds_completed_ = 0;
    Time registered_until_ = Time::min();
    std::optional<directory::Refusal> refusal_;

    net::Address seen_as_;
    std::optional<std::uint16_t> awaited_second_port_;
    bool port_varies_ = false;
    Time next_probe_;
    Time direct_until_ = Time::min();
};

}  // namespace farplane::host
