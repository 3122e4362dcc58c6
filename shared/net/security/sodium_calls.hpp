#pragma once

#include <sodium.h>

#include "shared/net/wire.hpp"

// Between our types and libsodium's. Only sources in this folder include it.
namespace farplane::net {

// Comes before any other call into libsodium, which then picks the fastest code for this CPU.
void start_sodium();

[[nodiscard]] inline const unsigned char* data_of(ByteView bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

}  // namespace farplane::net
