#pragma once

#include <algorithm>
#include <vector>

#include "server/match/match_observer.hpp"

namespace farplane::match {

// The observers of a match, which hear of things in the order in which they were added.
class Observers {
public:
    void add(MatchObserver& observer) { observers_.push_back(&observer); }
    [[nodiscard]] bool empty() const { return observers_.empty(); }

    // For example: notify(&MatchObserver::on_join, person, resumed).
    template <typename... Parameters, typename... Arguments>
    void notify(void (MatchObserver::*hook)(Parameters...), Arguments&&... arguments) const {
        for (MatchObserver* observer : observers_) (observer->*hook)(arguments...);
    }

    // Stops at the first observer that keeps the line back.
    [[nodiscard]] bool allow_chat(const ClientInfo& speaker, sight::ChatChannel channel, std::string_view text) const {
        return std::ranges::all_of(observers_,
                                   [&](MatchObserver* observer) { return observer->on_chat(speaker, channel, text); });
    }

    [[nodiscard]] bool allow_call(const ClientInfo& caller) const {
        return std::ranges::all_of(observers_, [&](MatchObserver* observer) { return observer->on_call(caller); });
    }

private:
    std::vector<MatchObserver*> observers_;
};

}  // namespace farplane::match
