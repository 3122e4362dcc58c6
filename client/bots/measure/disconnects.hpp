#pragma once

#include <string>
#include <string_view>

#include "client/bots/measure/measurements.hpp"

// A cause is the word under which reports list a session that was refused or dropped, such as "full".

namespace farplane::bots {

void count_disconnect(DisconnectsByCause& disconnects, std::string_view cause, std::string_view why);

// Whether the server has said that it stops, after a drain or otherwise.
[[nodiscard]] bool has_shut_down(const DisconnectsByCause& disconnects);

// Whether the server's settings allow no more bots, as opposed to its being unable to take them.
[[nodiscard]] bool is_configured_limit(std::string_view cause);

// What the person running the test can do about it, or nothing. `own_host` is where the bots connect from.
[[nodiscard]] std::string cure_for(std::string_view cause, std::string_view own_host);

// The reason, followed by the cure if there is one.
[[nodiscard]] std::string explain(const DisconnectsByCause::value_type& entry, std::string_view own_host);

}  // namespace farplane::bots
