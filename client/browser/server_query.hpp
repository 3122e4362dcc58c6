#pragma once

#include <functional>
#include <span>
#include <stop_token>

#include "shared/net/a2s.hpp"
#include "shared/net/address.hpp"

namespace farplane {

using OnAnswer = std::function<void(Address server, const A2sInfo& info, Duration ping)>;

// Both block for 10 ms a server and up to 3 s more, put each question three times at most, and report each server once.
void query_servers(std::span<const Address> servers, const std::stop_token& stop, const OnAnswer& on_answer);
void query_lan(std::span<const std::uint16_t> ports, const std::stop_token& stop, const OnAnswer& on_answer);

}  // namespace farplane
