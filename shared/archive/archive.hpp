#pragma once

#include <cereal/cereal.hpp>

#include <concepts>
#include <optional>
#include <type_traits>
#include <vector>

#include "shared/archive/bits.hpp"

namespace farplane::inline archive {

// A pair of Cereal archives that are safe on hostile bytes. They have no SizeTag overload on purpose: a string or a
// vector without a stated bound (see fields.hpp) does not compile. An error sets the stream's sticky flag.

class WriteArchive : public cereal::OutputArchive<WriteArchive, cereal::AllowEmptyClassElision> {
public:
    static constexpr bool reading = false;

    explicit WriteArchive(BitWriter& bits) : OutputArchive(this), bits_(bits) {}

    void transfer(std::uint64_t& value, int count) { bits_.write(value, count); }
    [[nodiscard]] BitWriter& bits() const { return bits_; }

private:
    BitWriter& bits_;
};

class ReadArchive : public cereal::InputArchive<ReadArchive, cereal::AllowEmptyClassElision> {
public:
    static constexpr bool reading = true;

    explicit ReadArchive(BitReader& bits) : InputArchive(this), bits_(bits) {}

    void transfer(std::uint64_t& value, int count) { value = bits_.read(count); }
    [[nodiscard]] BitReader& bits() const { return bits_; }

private:
    BitReader& bits_;
};

template <typename Archive>
concept BitArchive = std::same_as<Archive, WriteArchive> || std::same_as<Archive, ReadArchive>;

// A bare integer takes its full width, and a bool one bit.
template <BitArchive Archive, std::integral Integer>
void serialize(Archive& archive, Integer& value) {
    constexpr int width = std::same_as<Integer, bool> ? 1 : 8 * sizeof(Integer);
    std::uint64_t whole = 0;
    for (int shift = 0; shift < width; shift += 32) {
        const int count = std::min(width, 32);
        std::uint64_t part = Archive::reading ? 0 : low_bits(static_cast<std::uint64_t>(value) >> shift, count);
        archive.transfer(part, count);
        whole |= part << shift;
    }
    if constexpr (Archive::reading) value = static_cast<Integer>(whole);
}

// Empty if a field is outside its bounds, or the whole is larger than the buffer.
template <typename Value>
[[nodiscard]] std::span<std::byte> encode(const Value& value, std::span<std::byte> buffer) {
    BitWriter bits(buffer);
    WriteArchive{bits}(value);
    return bits.failed() ? std::span<std::byte>() : bits.written();
}

// Nothing if the bytes are cut short, run on, or hold a field outside its bounds.
template <typename Value>
[[nodiscard]] std::optional<Value> decode(std::span<const std::byte> bytes) {
    BitReader bits(bytes);
    Value value{};
    ReadArchive{bits}(value);
    if (!bits.finished()) return std::nullopt;
    return value;
}

}  // namespace farplane::inline archive

CEREAL_SETUP_ARCHIVE_TRAITS(farplane::ReadArchive, farplane::WriteArchive)
