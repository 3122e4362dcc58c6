#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace farplane::match {

// The name of the AI pilot in a seat: for the first seats a star, and then two words, such as "Quiet Heron". No two
// seats have the same. The seed changes which has which.
[[nodiscard]] std::string call_sign(std::size_t seat, std::uint64_t seed);

}  // namespace farplane::match
