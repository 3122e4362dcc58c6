#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "client/browser/server_entry.hpp"

namespace farplane::app {

// One press of Play online: it waits for the search, and then gives out the best servers one at a time.
class OnlineJoin {
public:
    static constexpr std::size_t max_tries = 5;

    // True once the servers have been chosen.
    [[nodiscard]] bool choose(const browser::SearchResults& results, Duration elapsed);

    // Nothing when all have been tried.
    [[nodiscard]] std::optional<browser::ServerEntry> take_next();

    void record_failure(const std::string& error);

    // For the player, once take_next() has given nothing.
    [[nodiscard]] const std::string& why_none() const { return why_none_; }

private:
    Duration searched_{};
    std::optional<std::vector<browser::ServerEntry>> servers_;
    std::size_t tried_ = 0;
    std::string why_none_;
};

}  // namespace farplane::app
