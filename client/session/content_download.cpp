#include "client/session/content_download.hpp"

#include <tuple>
#include <utility>

#include "client/session/protocol_error.hpp"

namespace farplane::session {

bool ContentDownload::should_ask(const PackName& wanted, Time now) {
    if (asked_) {
        if (!bypass_store_) std::ignore = store_.claim_download(now, true);
        return false;
    }
    if (pack(wanted)) return false;
    if (!bypass_store_) {
        if (std::shared_ptr<const content::ContentPack> stored = store_.find(wanted.hash)) {
            keep(std::move(stored));
            return false;
        }
        if (!store_.claim_download(now, false)) return false;
    }
    asked_ = wanted;
    return true;
}

void ContentDownload::receive(net::ByteView piece) {
    if (!asked_ || piece.size() > asked_->size - bytes_.size())
        throw ProtocolError("more content came than was asked for");
    bytes_.insert(bytes_.end(), piece.begin(), piece.end());
    if (bytes_.size() < asked_->size) return;
    keep(store_.add(asked_->hash, std::exchange(bytes_, {})));
    asked_.reset();
    bypass_store_ = false;
}

std::shared_ptr<const content::ContentPack> ContentDownload::pack(const PackName& name) const {
    if (newest_ && newest_->hash == name.hash) return newest_;
    if (older_ && older_->hash == name.hash) return older_;
    return nullptr;
}

void ContentDownload::keep(std::shared_ptr<const content::ContentPack> pack) {
    older_ = std::exchange(newest_, std::move(pack));
}

}  // namespace farplane::session
