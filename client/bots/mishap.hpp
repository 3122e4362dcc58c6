#pragma once

#include <string>
#include <string_view>

#include "client/bots/tally.hpp"
#include "client/session/session.hpp"

namespace farplane::bots {

// Counts a session that ended against its will, under a word such as "full" or "wrong_password".
void note_mishap(MishapsByCause& mishaps, const SessionEnd& end);

// Whether the server's settings allow no more bots, as opposed to its being unable to take them.
[[nodiscard]] bool is_configured_limit(std::string_view cause);

// What the person running the test can do about it, or nothing. `own_host` is where the bots connect from.
[[nodiscard]] std::string cure_for(std::string_view cause, std::string_view own_host);

// "why: cure".
[[nodiscard]] std::string explain(const MishapsByCause::value_type& mishap, std::string_view own_host);

}  // namespace farplane::bots
