#pragma once

#include <cstdint>
#include <vector>

#include "shared/net/wire.hpp"

namespace farplane::net {

// A queue of datagrams, end to end in one buffer that is used again each time that it empties.
class DatagramQueue {
public:
    struct Entry {
        std::uint32_t sender = 0;
        ByteView bytes;  // valid until the next push
    };

    void push(std::uint32_t sender, ByteView datagram) {
        if (empty()) {
            bytes_.clear();
            headers_.clear();
            next_ = 0;
        }
        headers_.push_back({sender, bytes_.size(), datagram.size()});
        bytes_.insert(bytes_.end(), datagram.begin(), datagram.end());
    }

    [[nodiscard]] bool empty() const { return next_ == headers_.size(); }

    [[nodiscard]] Entry pop() {
        const Header& header = headers_[next_++];
        return {header.sender, ByteView(bytes_).subspan(header.offset, header.size)};
    }

private:
    struct Header {
        std::uint32_t sender = 0;
        std::size_t offset = 0;
        std::size_t size = 0;
    };

    Bytes bytes_;
    std::vector<Header> headers_;
    std::size_t next_ = 0;
};

}  // namespace farplane::net
