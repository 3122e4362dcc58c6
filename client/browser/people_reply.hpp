#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "shared/net/wire.hpp"

namespace farplane::browser {

// Reads a server's reply to an A2S query for its players, which may come in several datagrams and in any order.
class PeopleReply {
public:
    // Once the reply is whole, returns the cleaned names of the people in it. AI ships are told from them by having
    // been connected for no time.
    [[nodiscard]] std::optional<std::vector<std::string>> add(net::ByteView datagram);

private:
    std::map<std::uint8_t, net::Bytes> parts_;
};

}  // namespace farplane::browser
