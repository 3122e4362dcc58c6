#pragma once

#include <memory>
#include <vector>

#include "client/session/content_store.hpp"
#include "shared/net/transport.hpp"

namespace farplane::session {

// Gets one pack: from the store, by waiting for another session's download, or from the server.
class ContentDownload {
public:
    ContentDownload(ContentStore& store, const content::ContentHash& hash, std::size_t size, bool bypass_store)
        : store_(store), hash_(hash), size_(size), bypass_store_(bypass_store) {}

    // Call it in each update until there is a pack. True once, when the server is to be asked.
    [[nodiscard]] bool should_ask(Time now);

    // Throws ProtocolError for a piece that was not asked for, or a pack that is not valid.
    void receive(net::ByteView piece);

    [[nodiscard]] const std::shared_ptr<const content::ContentPack>& pack() const { return pack_; }
    [[nodiscard]] bool asked() const { return asked_; }
    [[nodiscard]] std::size_t percent() const { return 100 * bytes_.size() / size_; }

private:
    ContentStore& store_;
    content::ContentHash hash_;
    std::size_t size_;
    bool bypass_store_;
    bool asked_ = false;
    std::vector<std::byte> bytes_;
    std::shared_ptr<const content::ContentPack> pack_;
};

}  // namespace farplane::session
