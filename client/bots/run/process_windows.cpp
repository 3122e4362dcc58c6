#include "client/bots/run/process.hpp"

namespace farplane::bots {

// Windows sets no limit that bots could reach.
void allow_sockets(std::size_t /*count*/) {}

}  // namespace farplane::bots
