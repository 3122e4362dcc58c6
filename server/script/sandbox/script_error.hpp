#pragma once

#include <stdexcept>

namespace farplane::script {

// A mistake in a script. Once it has left the sandbox, its message starts with the script's file and line.
struct ScriptError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace farplane::script
