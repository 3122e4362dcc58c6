#pragma once

#include <future>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/admin/commands.hpp"

namespace farplane::admin {

// The replies to commands whose work is done on another thread. What the work throws becomes a reply that starts with
// "error: ". Only `wait` waits.
class LateReplies {
public:
    void add(Caller caller, std::future<std::string> reply) {
        waiting_.push_back({std::move(caller), std::move(reply)});
    }

    // Whether the console or RCON has asked for one that is not ready.
    [[nodiscard]] bool host_is_waiting() const;

    // These two give the replies that are ready.
    [[nodiscard]] std::string take_for(std::string_view via);
    [[nodiscard]] std::vector<std::pair<match::ClientInfo, std::string>> take_for_players();

    void wait() const;

private:
    struct Waiting {
        Caller caller;
        std::future<std::string> reply;
    };

    void forget_taken();

    std::vector<Waiting> waiting_;
};

}  // namespace farplane::admin
