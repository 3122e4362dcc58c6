#pragma once

#include "client/app/game_options.hpp"
#include "client/ui/ui_state.hpp"
#include "shared/content/library.hpp"
#include "shared/sim/data/content.hpp"

namespace farplane::app {

// Quick play's match, changed by the flags of `farplane solo`. Throws BadInput.
[[nodiscard]] ui::LocalMatchOptions game_from_flags(const GameOptions& options, const content::Library& library);

// The same for `farplane host`.
[[nodiscard]] ui::HostGame hosting_from_flags(const GameOptions& options, const content::Library& library,
                                              const ui::Settings& settings);

}  // namespace farplane::app
