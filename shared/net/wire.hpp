#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace farplane::net {

using Bytes = std::vector<std::byte>;
using ByteView = std::span<const std::byte>;

// Little-endian fields and zero-ended strings, as in A2S and RCON. The game's own messages use the bit archive.
class WireWriter {
public:
    WireWriter& u8(std::uint8_t value) { return number(value); }
    WireWriter& u16(std::uint16_t value) { return number(value); }
    WireWriter& u32(std::uint32_t value) { return number(value); }
    WireWriter& text(std::string_view value);  // Up to its first zero, if it has one.
    WireWriter& raw(ByteView value);

    [[nodiscard]] const Bytes& bytes() const { return bytes_; }

private:
    WireWriter& number(std::unsigned_integral auto value) {
        for (std::size_t i = 0; i < sizeof value; ++i) bytes_.push_back(static_cast<std::byte>(value >> (8 * i)));
        return *this;
    }

    Bytes bytes_;
};

// Reading past the end gives zeros and empty strings, and clears ok() for good.
class WireReader {
public:
    explicit WireReader(ByteView bytes) : rest_(bytes) {}

    std::uint8_t u8() { return static_cast<std::uint8_t>(number(1)); }
    std::uint16_t u16() { return static_cast<std::uint16_t>(number(2)); }
    std::uint32_t u32() { return number(4); }
    std::string_view text();
    ByteView raw(std::size_t count);

    [[nodiscard]] ByteView rest() const { return rest_; }
    [[nodiscard]] bool ok() const { return ok_; }

private:
    std::uint32_t number(std::size_t size);

    ByteView rest_;
    bool ok_ = true;
};

}  // namespace farplane::net
