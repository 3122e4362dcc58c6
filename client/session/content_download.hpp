#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "client/session/content_store.hpp"
#include "shared/net/transport.hpp"

namespace farplane::session {

// A pack, as a server names it.
struct PackName {
    content::ContentHash hash{};
    std::size_t size = 0;
};

// Gets the packs of one connection, one at a time: from the store, by waiting for another session's download, or from
// the server.
class ContentDownload {
public:
    // With `bypass_store`, the first pack is fetched even if the store has it.
    ContentDownload(ContentStore& store, bool bypass_store) : store_(store), bypass_store_(bypass_store) {}

    // Call it in each update, with the pack that is needed first. True when the server is to be asked for that one.
    // Another that is on its way is taken to its end first, since its pieces cannot be told from the next one's.
    [[nodiscard]] bool should_ask(const PackName& wanted, Time now);

    // Throws ProtocolError for a piece that was not asked for, or a pack that is not valid.
    void receive(net::ByteView piece);

    // Null unless it is one of the last two that were got: the present round's and the next's.
    [[nodiscard]] std::shared_ptr<const content::ContentPack> pack(const PackName& name) const;

    [[nodiscard]] bool is_receiving() const { return asked_.has_value(); }
    [[nodiscard]] std::size_t percent() const { return asked_ ? 100 * bytes_.size() / asked_->size : 0; }

private:
    void keep(std::shared_ptr<const content::ContentPack> pack);

    ContentStore& store_;
    bool bypass_store_;
    std::optional<PackName> asked_;
    std::optional<Time> waiting_since_;  // for another session's download
    std::vector<std::byte> bytes_;
    std::shared_ptr<const content::ContentPack> newest_;
    std::shared_ptr<const content::ContentPack> older_;
};

}  // namespace farplane::session
