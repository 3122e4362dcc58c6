#pragma once

#include <string>

#include "shared/sim/ids.hpp"

namespace farplane::sim {

// "Alpha" to "Omega", and then "Alpha 2". Each team has its own Alpha. Empty for none.
[[nodiscard]] std::string wing_name(WingId wing);

}  // namespace farplane::sim
