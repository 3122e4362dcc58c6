#pragma once

#include "shared/content/content_pack.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane {

// Baked on first use.
[[nodiscard]] const ContentPack& built_in_pack();

[[nodiscard]] Rules built_in_rules(const RoundSetup& setup = {});

}  // namespace farplane
