#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <limits>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "shared/math/quat.hpp"
#include "shared/text/clean_text.hpp"

// A replay's records are runs of variable-length numbers. They share nothing with the wire's archive, which may change
// with any release, and they keep to whole bytes, which zstd can compress. One `transfer` function serves both
// directions: a writer clamps each number to its range, so that a reader can refuse whatever is outside it.

namespace farplane::replay {

using Bytes = std::vector<std::uint8_t>;

struct Damage : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline void require(bool holds, const char* otherwise) {
    if (!holds) throw Damage(otherwise);
}

// 0, -1, 1, -2 and so on count as 0, 1, 2, 3.
[[nodiscard]] constexpr std::uint64_t zigzag(std::int64_t value) {
    return static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
}
[[nodiscard]] constexpr std::int64_t unzigzag(std::uint64_t code) {
    return static_cast<std::int64_t>(code >> 1) ^ -static_cast<std::int64_t>(code & 1);
}

class RecordWriter {
public:
    static constexpr bool reading = false;

    explicit RecordWriter(Bytes& bytes) : bytes_(bytes) {}

    void exchange(std::int64_t value, std::int64_t low, std::int64_t high) {
        std::uint64_t code = zigzag(std::clamp(value, low, high));
        for (; code >= 0x80; code >>= 7) bytes_.push_back(static_cast<std::uint8_t>(code | 0x80));
        bytes_.push_back(static_cast<std::uint8_t>(code));
    }

    void append(std::span<const std::uint8_t> bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }

private:
    Bytes& bytes_;
};

// Throws Damage.
class RecordReader {
public:
    static constexpr bool reading = true;

    RecordReader() = default;
    explicit RecordReader(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

    void exchange(std::int64_t& value, std::int64_t low, std::int64_t high) {
        std::uint64_t code = 0;
        for (int shift = 0;; shift += 7) {
            require(shift < 64, "a number is too long");
            const std::uint8_t byte = take(1)[0];
            code |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) break;
        }
        value = unzigzag(code);
        require(low <= value && value <= high, "a value is out of range");
    }

    std::span<const std::uint8_t> take(std::size_t count) {
        require(count <= bytes_.size(), "a record ends early");
        const auto taken = bytes_.first(count);
        bytes_ = bytes_.subspan(count);
        return taken;
    }

private:
    std::span<const std::uint8_t> bytes_;
};

// What a transfer function is given: a value to fill in, or one that it must leave alone.
template <typename Io, typename Value>
using Field = std::conditional_t<Io::reading, Value, const Value>&;

// An integer or an enum.
template <typename Io, typename Value>
void number(Io& io, Value& value, auto low, auto high) {
    auto whole = static_cast<std::int64_t>(value);
    io.exchange(whole, static_cast<std::int64_t>(low), static_cast<std::int64_t>(high));
    if constexpr (Io::reading) value = static_cast<Value>(whole);
}

template <typename Io, std::integral Value>
void number(Io& io, Value& value) {
    number(io, value, std::numeric_limits<Value>::min(), std::numeric_limits<Value>::max());
}

// Enums may gain values at their end only: replays hold these numbers.
template <typename Io, typename Enum>
void choice(Io& io, Enum& value) {
    number(io, value, 0, std::remove_const_t<Enum>::last);
}

// A position in a list of `count` items.
void place(auto& io, auto& id, std::size_t count) { number(io, id, 0, static_cast<std::int64_t>(count) - 1); }

template <typename Io>
void fixed(Io& io, Field<Io, Fixed> value, Fixed low, Fixed high) {
    number(io, value.raw, low.raw, high.raw);
}

template <typename Io>
void point(Io& io, Field<Io, Vec3> value, Fixed limit) {
    for (auto* coordinate : {&value.x, &value.y, &value.z}) fixed(io, *coordinate, -limit, limit);
}

template <typename Io, typename Span>
void duration(Io& io, Span& value, std::remove_const_t<Span> low, std::remove_const_t<Span> high) {
    auto count = value.count();
    number(io, count, low.count(), high.count());
    if constexpr (Io::reading) value = Span(count);
}

template <typename Io>
void text(Io& io, Field<Io, std::string> value) {
    constexpr std::size_t max_bytes = 1024;
    std::size_t size = std::min(value.size(), max_bytes);
    number(io, size, 0, max_bytes);
    if constexpr (Io::reading) {
        value = printable({reinterpret_cast<const char*>(io.take(size).data()), size});
    } else {
        io.append({reinterpret_cast<const std::uint8_t*>(value.data()), size});
    }
}

// A reader's list grows as items really arrive, so a false count allocates nothing.
template <typename Io>
void list(Io& io, auto& items, std::size_t fewest, std::size_t most, const auto& transfer_item) {
    std::size_t count = std::min(items.size(), most);
    number(io, count, fewest, most);
    if constexpr (Io::reading) items.clear();
    for (std::size_t i = 0; i < count; ++i) {
        if constexpr (Io::reading) items.emplace_back();
        transfer_item(items[i]);
    }
}

}  // namespace farplane::replay
