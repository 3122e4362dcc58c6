#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "shared/protocol/messages.hpp"

namespace farplane::match {

// A reliable message that is encoded once, and shared by the queues of all who are to get it.
using EncodedMessage = std::shared_ptr<const std::vector<std::byte>>;

[[nodiscard]] inline EncodedMessage encode_shared(protocol::ServerMessage message) {
    return std::make_shared<const std::vector<std::byte>>(protocol::encode_message(std::move(message)));
}

}  // namespace farplane::match
