#pragma once

#include "shared/content/source.hpp"
#include "shared/sim/data/tuning.hpp"

namespace farplane::content {

// Every key of tuning.toml, with its range. As in schema.cpp, the ranges keep the simulation from overflowing.
[[nodiscard]] sim::Tuning read_tuning(Source& in);

}  // namespace farplane::content
