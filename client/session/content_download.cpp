#include "client/session/content_download.hpp"

#include <utility>

#include "client/session/protocol_error.hpp"

namespace farplane::session {

bool ContentDownload::should_ask(Time now) {
    if (!pack_ && !asked_ && !bypass_store_) pack_ = store_.find(hash_);
    if (pack_) return false;
    const bool may_download = bypass_store_ || store_.claim_download(now, asked_);
    if (!may_download || asked_) return false;
    asked_ = true;
    return true;
}

void ContentDownload::receive(net::ByteView piece) {
    if (!asked_ || pack_ || piece.size() > size_ - bytes_.size())
        throw ProtocolError("more content came than was asked for");
    bytes_.insert(bytes_.end(), piece.begin(), piece.end());
    if (bytes_.size() == size_) pack_ = store_.add(hash_, std::exchange(bytes_, {}));
}

}  // namespace farplane::session
