#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

// The few functions that run for every field are marked always_inline. In a batch of sources GCC reaches its limit on
// inlining before it gets to them, which costs the bots a twentieth of their time.
namespace farplane::inline archive {

// Bits fill each byte from its lowest, and a value's lowest bit comes first.
static_assert(std::endian::native == std::endian::little);

// The most that one call moves.
inline constexpr int max_field_bits = 56;

[[nodiscard]] constexpr std::uint64_t low_bits(std::uint64_t value, int count) {
    return value & ((std::uint64_t{1} << count) - 1);
}

// Packs bits into a span. Running out of room sets a flag that stays set.
class BitWriter {
public:
    explicit BitWriter(std::span<std::byte> bytes) : bytes_(bytes) {}

    // The value has no bits above `count`.
    [[gnu::always_inline]] void write(std::uint64_t value, int count) {
        if (static_cast<std::size_t>(count) > bits_left()) return fail();
        const std::size_t byte = position_ / 8;
        const int used = static_cast<int>(position_ % 8);
        pending_ |= value << used;
        if (byte + sizeof pending_ <= bytes_.size()) {
            std::memcpy(&bytes_[byte], &pending_, sizeof pending_);
        } else {
            for (std::size_t i = byte; i < bytes_.size(); ++i) bytes_[i] = std::byte(pending_ >> (8 * (i - byte)));
        }
        const int in_whole_bytes = (used + count) & ~7;
        pending_ >>= in_whole_bytes;
        position_ += static_cast<std::size_t>(count);
    }

    // Exp-Golomb: a value below 2^order takes order + 1 bits, and each doubling two more. The value is below 2^26.
    [[gnu::always_inline]] void write_golomb(std::uint32_t value, int order) {
        const std::uint64_t shifted = value + (std::uint64_t{1} << order);
        const int width = 63 - std::countl_zero(shifted);
        const int zeros = width - order;
        // From the lowest bit: the zeros, a one, and the value's bits below its top one.
        const std::uint64_t one_and_rest = (low_bits(shifted, width) << 1) | 1;
        write(one_and_rest << zeros, zeros + 1 + width);
    }

    // 0, -1, 1, -2 and so on count as 0, 1, 2, 3.
    void write_signed_golomb(std::int32_t value, int order) {
        write_golomb(static_cast<std::uint32_t>((value << 1) ^ (value >> 31)), order);
    }

    void fail() { failed_ = true; }
    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] std::size_t bits_written() const { return position_; }
    [[nodiscard]] std::size_t bits_left() const { return bytes_.size() * 8 - position_; }
    [[nodiscard]] std::span<std::byte> written() const { return bytes_.first((position_ + 7) / 8); }

private:
    std::span<std::byte> bytes_;
    std::size_t position_ = 0;
    std::uint64_t pending_ = 0;  // the bits of the unfinished byte
    bool failed_ = false;
};

// Unpacks what a BitWriter wrote. Reading past the end gives zeros, and sets a flag that stays set.
class BitReader {
public:
    explicit BitReader(std::span<const std::byte> bytes) : bytes_(bytes) {}

    [[gnu::always_inline]] std::uint64_t read(int count) {
        const std::uint64_t value = low_bits(peek(), count);
        return skip(count) ? value : 0;
    }

    // Below 2^27, whatever the bytes.
    [[gnu::always_inline]] std::uint32_t read_golomb(int order) {
        constexpr int max_width = 26;
        const std::uint64_t bits = peek();
        const int zeros = std::countr_zero(bits);
        const int width = zeros + order;
        if (width > max_width) fail();
        if (width > max_width || !skip(zeros + 1 + width)) return 0;
        return golomb_value(bits, zeros, order);
    }

    std::int32_t read_signed_golomb(int order) { return with_sign(read_golomb(order)); }

    // The same as one at a time, but from a single load where they are short enough, as they nearly always are.
    // No order is above 17.
    template <std::size_t Count>
    [[gnu::always_inline]] std::array<std::int32_t, Count> read_signed_golombs(std::array<int, Count> orders) {
        constexpr int most_zeros = 9;
        std::array<std::int32_t, Count> values{};
        std::uint64_t bits = peek();
        int used = 0;
        bool short_enough = true;
#pragma GCC unroll 4
        for (std::size_t i = 0; i < Count; ++i) {
            const int zeros = std::countr_zero(bits | 1U << most_zeros);
            values[i] = with_sign(golomb_value(bits, zeros, orders[i]));
            short_enough &= zeros < most_zeros;
            bits >>= 2 * zeros + orders[i] + 1;
            used += 2 * zeros + orders[i] + 1;
        }
        if (short_enough && used <= max_field_bits) return skip(used) ? values : decltype(values){};
        for (std::size_t i = 0; i < Count; ++i) values[i] = read_signed_golomb(orders[i]);
        return values;
    }

    void fail() { failed_ = true; }
    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] std::size_t bits_read() const { return position_; }
    [[nodiscard]] std::size_t bits_left() const { return bytes_.size() * 8 - position_; }

    // Nothing went wrong, and nothing but the last byte's padding is left.
    [[nodiscard]] bool finished() const { return !failed_ && bits_left() < 8; }

private:
    [[nodiscard]] static std::uint32_t golomb_value(std::uint64_t bits, int zeros, int order) {
        const int width = zeros + order;
        return static_cast<std::uint32_t>(low_bits(bits >> (zeros + 1), width)) + (1U << width) - (1U << order);
    }

    [[nodiscard]] static std::int32_t with_sign(std::uint32_t code) {
        return static_cast<std::int32_t>(code >> 1) ^ -static_cast<std::int32_t>(code & 1);
    }

    [[nodiscard, gnu::always_inline]] std::uint64_t peek() const {
        const std::size_t byte = position_ / 8;
        std::uint64_t word = 0;
        if (byte + sizeof word <= bytes_.size()) {
            std::memcpy(&word, &bytes_[byte], sizeof word);
        } else {
            for (std::size_t i = bytes_.size(); i > byte; --i) word = word << 8 | static_cast<unsigned>(bytes_[i - 1]);
        }
        return word >> (position_ % 8);
    }

    [[gnu::always_inline]] bool skip(int count) {
        if (static_cast<std::size_t>(count) > bits_left()) {
            fail();
            return false;
        }
        position_ += static_cast<std::size_t>(count);
        return true;
    }

    std::span<const std::byte> bytes_;
    std::size_t position_ = 0;
    bool failed_ = false;
};

}  // namespace farplane::inline archive
