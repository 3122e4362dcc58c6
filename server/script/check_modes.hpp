#pragma once

#include <memory>
#include <string>
#include <vector>

#include "shared/sim/data/content.hpp"

// Each problem is one line that starts with its file and, where there is one, its line.

namespace farplane::script {

// What can be told without running anything: a script that does not compile, or a mode whose script is missing.
[[nodiscard]] std::vector<std::string> check_scripts(const sim::Content& content);

// Plays the first moments of each mode with two idle ships, and gives the errors that its script makes.
[[nodiscard]] std::vector<std::string> try_modes(const std::shared_ptr<const sim::Content>& content);

}  // namespace farplane::script
