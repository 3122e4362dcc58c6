#include "shared/content/content_pack.hpp"

#include <sodium.h>

#include <utility>

#include "shared/content/pack_reader.hpp"
#include "shared/system/error.hpp"

namespace farplane::content {

ContentPack open_content(std::vector<std::byte> bytes, std::vector<sim::Script> scripts) {
    if (bytes.size() > max_pack_bytes) throw BadInput("the content pack is larger than 4 MiB");
    auto content = std::make_shared<sim::Content>(read_pack(bytes));
    content->scripts = std::move(scripts);
    const ContentHash hash = hash_content(bytes);
    return {std::move(bytes), hash, std::move(content)};
}

ContentHash hash_content(std::span<const std::byte> bytes) {
    if (sodium_init() < 0) throw Failure("libsodium cannot start");
    ContentHash hash{};
    crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                       nullptr, 0);
    return hash;
}

}  // namespace farplane::content
