#pragma once

#include <functional>
#include <map>
#include <set>

#include "server/admin/origin.hpp"
#include "server/match/match.hpp"

namespace farplane::admin {

// One question at a time, put to the people who were playing when it was asked. More than half of them must agree.
class Votes {
public:
    static constexpr Duration length = std::chrono::seconds(30);
    static constexpr Duration cooldown = std::chrono::minutes(2);  // Before an address may call another.

    Votes(match::Match& match, const net::AddressLimit& limit) : match_(match), limit_(limit) {}

    // Both throw BadInput. The caller votes yes.
    void call(const match::ClientInfo& caller, std::string question, std::function<void()> carry_out,
              std::size_t fewest_voters, Time now);
    void cast(const match::ClientInfo& voter, bool yes);

    void step(Time now);

private:
    struct Vote {
        std::string question;
        std::function<void()> carry_out;
        Time ends;
        std::set<Origin> undecided;
        std::size_t needed = 0;
        std::size_t yes_votes = 0;
    };

    match::Match& match_;
    const net::AddressLimit& limit_;
    std::optional<Vote> vote_;
    std::map<net::Cidr, Time> cooldown_ends_;
};

}  // namespace farplane::admin
