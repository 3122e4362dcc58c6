#pragma once

#include <stdexcept>

namespace farplane::session {

// The server sent something that no correct server sends. It is the only error that a session blames on the server.
struct ProtocolError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace farplane::session
