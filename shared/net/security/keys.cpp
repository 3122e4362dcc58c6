#include "shared/net/security/keys.hpp"

#include <fmt/format.h>

#include <sstream>

#include "shared/net/security/sodium_calls.hpp"
#include "shared/system/error.hpp"
#include "shared/system/file_calls.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::net {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view key_file_tag = "farplane-secret-key";
constexpr int key_file_version = 1;
constexpr std::size_t max_key_file_bytes = 4096;

std::string hex_of(const KeyBytes& bytes) {
    std::string text(2 * bytes.size(), '0');
    sodium_bin2hex(text.data(), text.size() + 1, bytes.data(), bytes.size());
    return text;
}

std::optional<KeyBytes> parse_hex(std::string_view text) {
    KeyBytes bytes{};
    if (text.size() != 2 * bytes.size()) return std::nullopt;
    if (sodium_hex2bin(bytes.data(), bytes.size(), text.data(), text.size(), nullptr, nullptr, nullptr) != 0) {
        return std::nullopt;
    }
    return bytes;
}

KeyPair read_key_pair(const fs::path& file) {
    std::istringstream words(folded(clean_text(read_text_file(file, max_key_file_bytes), max_key_file_bytes)));
    std::string tag;
    int version = 0;
    std::string hex;
    words >> tag >> version >> hex;
    if (tag == key_file_tag && version > key_file_version) {
        throw BadInput(fmt::format("{}: a key file of version {}, from a newer Farplane", file.string(), version));
    }
    const auto secret = parse_hex(hex);
    if (tag != key_file_tag || !secret) {
        throw BadInput(
            fmt::format("{}: not a key file (restore it, or delete it to get a new identity)", file.string()));
    }
    return key_pair_of(*secret);
}

}  // namespace

void start_sodium() {
    static const bool started = sodium_init() >= 0;
    if (!started) throw Failure("cannot start the encryption library");
}

std::string to_string(const PublicKey& key) { return hex_of(key.bytes); }

std::optional<PublicKey> parse_public_key(std::string_view text) {
    const auto bytes = parse_hex(text);
    return bytes ? std::optional(PublicKey{*bytes}) : std::nullopt;
}

KeyPair key_pair_of(const KeyBytes& secret) {
    start_sodium();
    KeyPair pair{.secret = secret};
    crypto_scalarmult_base(pair.public_key.bytes.data(), secret.data());
    return pair;
}

KeyPair random_key_pair() {
    start_sodium();
    KeyBytes secret{};
    randombytes_buf(secret.data(), secret.size());
    return key_pair_of(secret);
}

KeyPair key_pair_from_seed(std::uint64_t seed) {
    const std::string text = fmt::format("Farplane seed {}", seed);
    KeyBytes secret{};
    crypto_hash_sha256(secret.data(), data_of(bytes_of(text)), text.size());
    return key_pair_of(secret);
}

std::optional<KeyPair> load_key_pair(const fs::path& file) {
    std::error_code error;
    if (!fs::exists(file, error)) return std::nullopt;
    return read_key_pair(file);
}

KeyPair load_or_create_key_pair(const fs::path& file) {
    std::error_code error;
    if (!fs::exists(file, error)) {
        const std::string text =
            fmt::format("{} {} {}\n", key_file_tag, key_file_version, hex_of(random_key_pair().secret));
        // If another process has just made the file, its key is the one that both read below.
        (void)create_file(file, text, Readers::owner);
    }
    const KeyPair pair = read_key_pair(file);
    // A copy from a backup may have lost its mode.
    make_private(file);
    return pair;
}

std::uint64_t secure_random() {
    start_sodium();
    std::uint64_t value = 0;
    randombytes_buf(&value, sizeof value);
    return value;
}

}  // namespace farplane::net
