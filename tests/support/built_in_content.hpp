#pragma once

#include "shared/content/content_pack.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane {

// Baked on first use.
[[nodiscard]] const content::ContentPack& built_in_pack();

[[nodiscard]] sim::Rules built_in_rules(const sim::RoundSetup& setup = {});

}  // namespace farplane
