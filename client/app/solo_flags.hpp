#pragma once

#include "client/app/game_options.hpp"
#include "client/ui/settings.hpp"
#include "shared/sim/data/content.hpp"

namespace farplane::app {

// Quick play's match, changed by the flags of `farplane solo`. Throws BadInput.
[[nodiscard]] ui::LocalMatchOptions game_from_flags(const GameOptions& options, const sim::Content& content);

}  // namespace farplane::app
