#pragma once

#include "client/app/game_options.hpp"
#include "client/ui/settings.hpp"
#include "shared/sim/data/content.hpp"

namespace farplane {

// Quick play's match, changed by the flags of `farplane solo`. Throws BadInput.
[[nodiscard]] LocalMatchOptions game_from_flags(const GameOptions& options, const Content& content);

}  // namespace farplane
