#include "shared/system/version.hpp"

namespace farplane::inline system {

std::string_view program_version() { return FARPLANE_VERSION; }

}  // namespace farplane::inline system
