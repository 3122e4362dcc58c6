#pragma once

#include <functional>
#include <mutex>
#include <thread>

#include "server/log/log.hpp"
#include "server/status/status_report.hpp"
#include "shared/net/background_lookup.hpp"

namespace farplane::status {

// What a server tells Agones, and when. It is Ready until someone joins, then Allocated until it has been empty for
// `linger`. So is one that a matchmaker allocated, if nobody comes.
class AgonesLifeCycle {
public:
    // Makes a request of the SDK's REST API, and returns the body if it succeeded.
    using Call = std::function<std::optional<std::string>(std::string_view method, const std::string& path)>;

    AgonesLifeCycle(Call call, Duration linger, const log::Log& log)
        : call_(std::move(call)), linger_(linger), log_(log) {}

    // What fails is tried again in the next step.
    void step(const StatusBoard& board, Time now);
    void shut_down() { tell("/shutdown"); }

    // Where Agones has put the game's port, once the sidecar has said.
    [[nodiscard]] std::optional<net::Address> address() const { return address_; }

private:
    bool tell(const std::string& path);
    void learn_address(const net::HostAndPort& name);

    Call call_;
    Duration linger_;
    const log::Log& log_;
    bool ready_ = false;
    bool reachable_ = true;
    Time last_needed_;
    net::BackgroundLookup lookup_;  // Agones gives a node's DNS name if it has one.
    std::optional<net::Address> address_;
};

// Runs the life cycle against the sidecar on this machine, on a thread of its own. Its destructor reports the shutdown.
class AgonesReporter {
public:
    AgonesReporter(std::uint16_t port, Duration linger, const StatusBoard& board, const log::Log& log);

    [[nodiscard]] std::optional<net::Address> address() const;

private:
    mutable std::mutex mutex_;
    std::optional<net::Address> address_;
    std::jthread thread_;
};

}  // namespace farplane::status
