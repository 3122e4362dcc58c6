#include "client/session/content_download.hpp"

#include <tuple>
#include <utility>

#include "client/session/protocol_error.hpp"

namespace farplane::session {
namespace {

// A server gives a client more time to load only as content reaches it. One that waited out another session's slow
// download would be sent off, so it then fetches the pack itself.
constexpr Duration longest_wait_for_another = std::chrono::seconds(5);

}  // namespace

bool ContentDownload::should_ask(const PackName& wanted, Time now) {
    if (asked_) {
        if (!bypass_store_) std::ignore = store_.claim_download(now, true);
        return false;
    }
    if (pack(wanted)) return false;
    if (!bypass_store_) {
        if (std::shared_ptr<const content::ContentPack> stored = store_.find(wanted.hash)) {
            keep(std::move(stored));
            waiting_since_.reset();
            return false;
        }
        if (!waiting_since_) waiting_since_ = now;
        if (!store_.claim_download(now, false) && now - *waiting_since_ < longest_wait_for_another) return false;
    }
    waiting_since_.reset();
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
