#pragma once

#include <string>

#include "shared/system/error.hpp"

namespace farplane {

// The message of the Error that an action throws, or "no error".
template <typename Error = BadInput, typename Action>
std::string error_text(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace farplane
