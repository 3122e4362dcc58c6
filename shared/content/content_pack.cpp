#include "shared/content/content_pack.hpp"

#include <sodium.h>

#include <utility>

#include "shared/content/baker.hpp"
#include "shared/content/pack_reader.hpp"
#include "shared/system/error.hpp"
#include "shared/system/folders.hpp"

namespace farplane {

ContentPack bake_content(std::span<const std::filesystem::path> mods) {
    std::vector<std::filesystem::path> folders{assets_folder()};
    folders.insert(folders.end(), mods.begin(), mods.end());
    // The server too plays by what the bytes say, so that its rounding is its clients'.
    return open_content(bake_pack(AssetFolders(folders)));
}

ContentPack open_content(std::vector<std::byte> bytes) {
    if (bytes.size() > max_pack_bytes) throw BadInput("the content pack is larger than 4 MiB");
    auto content = std::make_shared<const Content>(read_pack(bytes));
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

}  // namespace farplane
