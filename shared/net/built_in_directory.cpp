#include "shared/net/built_in_directory.hpp"

namespace farplane::net {

std::string_view built_in_directory() { return FARPLANE_DIRECTORY; }

}  // namespace farplane::net
