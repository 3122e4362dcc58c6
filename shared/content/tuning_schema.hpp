#pragma once

#include "shared/content/source.hpp"
#include "shared/sim/data/tuning.hpp"

namespace farplane {

// Every key of tuning.toml, with its range. As in schema.cpp, the ranges keep the simulation from overflowing.
[[nodiscard]] Tuning read_tuning(Source& in);

}  // namespace farplane
