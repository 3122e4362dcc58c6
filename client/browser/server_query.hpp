#pragma once

#include <functional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "shared/net/a2s.hpp"
#include "shared/net/address.hpp"

namespace farplane::browser {

using OnAnswer = std::function<void(net::Address server, const net::A2sInfo& info, Duration ping)>;

// Both send each request three times at most, report each server once, and wait up to 3 s for the last server. The
// stagger is the time between the first requests to two servers.
void query_servers(std::span<const net::Address> servers, Duration stagger, const std::stop_token& stop,
                   const OnAnswer& on_answer);
void query_lan(std::span<const std::uint16_t> ports, const std::stop_token& stop, const OnAnswer& on_answer);

// The names of the people who are playing, best first. It asks at each of one server's addresses, as often and for as
// long as the two above. Empty if there is no answer.
[[nodiscard]] std::vector<std::string> query_people(std::span<const net::Address> server, const std::stop_token& stop);

}  // namespace farplane::browser
