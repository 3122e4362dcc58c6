#include "shared/system/version.hpp"

namespace farplane {

std::string_view program_version() { return FARPLANE_VERSION; }

}  // namespace farplane
