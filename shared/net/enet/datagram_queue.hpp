#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "shared/net/wire.hpp"

namespace farplane::net {

// A queue of datagrams, end to end in one buffer. An empty queue holds no buffer: it hands its own on to the next queue
// on the thread that needs one, so a thousand clients in one process share one that stays in the cache.
class DatagramQueue {
public:
    void push(std::uint32_t sender, ByteView datagram) {
        if (empty()) std::swap(storage_, spare());
        storage_.entries.push_back({sender, storage_.bytes.size(), datagram.size()});
        storage_.bytes.insert(storage_.bytes.end(), datagram.begin(), datagram.end());
    }

    [[nodiscard]] bool empty() const { return storage_.entries.empty(); }

    // Copies the oldest out, and returns its size. There must be one, and room for it.
    std::size_t pop(std::uint32_t& sender, std::span<std::byte> into) {
        const Entry entry = storage_.entries[next_++];
        sender = entry.sender;
        std::ranges::copy(ByteView(storage_.bytes).subspan(entry.offset, entry.size), into.begin());
        if (next_ == storage_.entries.size()) {
            next_ = 0;
            storage_.entries.clear();
            storage_.bytes.clear();
            std::swap(storage_, spare());
        }
        return entry.size;
    }

private:
    struct Entry {
        std::uint32_t sender = 0;
        std::size_t offset = 0;
        std::size_t size = 0;
    };

    struct Storage {
        Bytes bytes;
        std::vector<Entry> entries;
    };

    static Storage& spare() {
        thread_local Storage storage;
        return storage;
    }

    Storage storage_;
    std::size_t next_ = 0;
};

}  // namespace farplane::net
