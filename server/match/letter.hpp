#pragma once

#include <memory>
#include <vector>

#include "shared/protocol/messages.hpp"

namespace farplane {

// An encoded message that any number of outboxes hold.
using Letter = std::shared_ptr<const std::vector<std::byte>>;

[[nodiscard]] inline Letter letter_of(ServerMessage message) {
    return std::make_shared<const std::vector<std::byte>>(encode_message(std::move(message)));
}

}  // namespace farplane
