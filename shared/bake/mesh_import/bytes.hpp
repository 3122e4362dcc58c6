#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace farplane::bake::mesh_import {

static_assert(std::endian::native == std::endian::little);

// The caller has checked that the number is within the bytes.
template <typename Number>
[[nodiscard]] Number little_endian(std::string_view bytes, std::size_t offset = 0) {
    Number number{};
    std::memcpy(&number, bytes.data() + offset, sizeof number);
    return number;
}

// The types of number that binary files hold.
enum class Scalar : std::uint8_t { int8, uint8, int16, uint16, int32, uint32, float32, float64 };

// Calls `use` with a zero of the C++ type.
auto with_type_of(Scalar type, const auto& use) {
    switch (type) {
    case Scalar::int8: return use(std::int8_t{});
    case Scalar::uint8: return use(std::uint8_t{});
    case Scalar::int16: return use(std::int16_t{});
    case Scalar::uint16: return use(std::uint16_t{});
    case Scalar::int32: return use(std::int32_t{});
    case Scalar::uint32: return use(std::uint32_t{});
    case Scalar::float32: return use(float{});
    case Scalar::float64: break;
    }
    return use(double{});
}

[[nodiscard]] inline std::size_t size_of(Scalar type) {
    return with_type_of(type, [](auto zero) { return sizeof zero; });
}

[[nodiscard]] inline double little_endian(Scalar type, std::string_view bytes, std::size_t offset = 0) {
    return with_type_of(type,
                        [&](auto zero) { return static_cast<double>(little_endian<decltype(zero)>(bytes, offset)); });
}

}  // namespace farplane::bake::mesh_import
