#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "server/webhook/events.hpp"
#include "shared/http/http_client.hpp"
#include "shared/system/clock.hpp"

namespace farplane::webhook {

// The lines that wait to be posted to one address, and the rules for when they may be. It does no I/O and reads no
// clock. One post is under way at a time: `peek`, send, and then `note_response` or `note_failure`.
class Outbox {
public:
    // Past these, a new line is left out, and a later post says how many were.
    static constexpr std::size_t max_lines_for_routine = 100;
    static constexpr std::size_t max_lines = 1000;

    static constexpr int max_attempts = 10;

    // What became of a post that was not delivered.
    enum class Setback : std::uint8_t {
        will_retry,
        lines_lost,
        address_is_dead,  // nothing more is taken or posted
    };

    // It is not posted before `due`.
    void add(Line line, Time due);

    // When to post next. Nothing if there is nothing to post.
    [[nodiscard]] std::optional<Time> next_post() const;

    // The lines that are due, oldest first.
    [[nodiscard]] std::vector<std::string> peek(Time now);

    // The post held the first `lines` of those.
    [[nodiscard]] std::optional<Setback> note_response(const http::Response& response, std::size_t lines, Time now);
    [[nodiscard]] Setback note_failure(std::size_t lines, Time now);

    [[nodiscard]] bool is_dead() const { return dead_; }

    // For the last moments of a server: from now on it waits only as long as the service has asked it to.
    void stop_pacing() { paced_ = false; }

private:
    struct WaitingLine {
        std::string text;
        Time due;
    };

    void remove(std::size_t lines);

    std::deque<WaitingLine> lines_;
    std::size_t left_out_ = 0;
    int failed_attempts_ = 0;  // at the oldest lines
    Time own_pause_ends_;      // to keep to one post a second, or after a failure
    Time asked_pause_ends_;    // by the service
    bool paced_ = true;
    bool dead_ = false;
};

}  // namespace farplane::webhook
