#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "server/log/log.hpp"
#include "server/webhook/outbox.hpp"

namespace farplane::webhook {

struct WebhookSettings {
    std::string url;  // none is no webhook
    std::vector<std::string> events;
    std::string server_name;  // each line starts with it, since several servers may post to one channel
    Duration delay{};         // before anything is posted
};

// Posts chosen events of the log to a chat service, from a thread of its own. Any thread may call it, and none of them
// ever waits for the network.
class Webhook {
public:
    // Its own troubles go to this log, which must not be one that it listens to.
    explicit Webhook(const log::Log& log);

    // Gives the last lines a moment to go out.
    ~Webhook();

    // Lines that wait for another address are dropped.
    void configure(WebhookSettings settings);

    // Tries an address again that the service had refused for good.
    void revive();

    // For Log::with_listener.
    void hear(std::string_view event, log::Log::Fields fields);

private:
    void run(const std::stop_token& stop);
    void post(std::unique_lock<std::mutex>& lock, const std::stop_token& stop);
    void report(std::optional<Outbox::Setback> setback, std::string_view why, std::size_t lines);
    void start_afresh();

    const log::Log& log_;
    std::mutex mutex_;  // guards the rest, and is never held during a request
    std::condition_variable_any changed_;
    WebhookSettings settings_;
    Outbox outbox_;
    std::uint64_t outbox_number_ = 0;  // tells a post that its outbox has been replaced meanwhile
    bool is_failing_ = false;          // and that has been logged
    std::jthread thread_;
};

}  // namespace farplane::webhook
