#pragma once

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
    // A datagram, and a number that says whom it is from or for.
    struct Item {
        std::uint32_t party = 0;
        ByteView bytes;
    };

    // The datagram is the two parts end to end.
    void push(std::uint32_t party, ByteView first, ByteView second = {}) {
        if (empty()) std::swap(storage_, spare());
        storage_.entries.push_back({party, storage_.bytes.size(), first.size() + second.size()});
        storage_.bytes.insert(storage_.bytes.end(), first.begin(), first.end());
        storage_.bytes.insert(storage_.bytes.end(), second.begin(), second.end());
    }

    [[nodiscard]] bool empty() const { return storage_.entries.empty(); }

    [[nodiscard]] std::size_t size() const { return storage_.entries.size() - next_; }

    // Counted from the oldest. It lasts until the next push or pop.
    [[nodiscard]] Item operator[](std::size_t place) const {
        const Entry entry = storage_.entries[next_ + place];
        return {entry.party, ByteView(storage_.bytes).subspan(entry.offset, entry.size)};
    }
    [[nodiscard]] Item front() const { return (*this)[0]; }

    void pop(std::size_t count = 1) {
        next_ += count;
        if (next_ < storage_.entries.size()) return;
        next_ = 0;
        storage_.entries.clear();
        storage_.bytes.clear();
        std::swap(storage_, spare());
    }

private:
    struct Entry {
        std::uint32_t party = 0;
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
