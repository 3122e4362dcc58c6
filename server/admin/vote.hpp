#pragma once

#include <functional>
#include <map>
#include <set>

#include "server/match/match.hpp"

namespace farplane {

// One question at a time, put to the people who were playing when it was asked. More than half of them must agree.
class Votes {
public:
    static constexpr Duration length = std::chrono::seconds(30);
    static constexpr Duration rest = std::chrono::minutes(2);  // Before an address may call another.

    explicit Votes(Match& match) : match_(match) {}

    // Both throw BadInput. The caller votes yes.
    void call(const Person& caller, std::string question, std::function<void()> carry_out, std::size_t fewest_voters,
              Time now);
    void cast(const Person& voter, bool yes);

    void step(Time now);

private:
    struct Vote {
        std::string question;
        std::function<void()> carry_out;
        Time ends;
        std::set<PublicKey> undecided;
        std::size_t needed = 0;
        std::size_t ayes = 0;
    };

    Match& match_;
    std::optional<Vote> vote_;
    std::map<Ipv4, Time> resting_;
};

}  // namespace farplane
