#include "shared/net/wire.hpp"

#include <algorithm>

#include "shared/system/files.hpp"

namespace farplane::net {

WireWriter& WireWriter::text(std::string_view value) { return raw(bytes_of(value.substr(0, value.find('\0')))).u8(0); }

WireWriter& WireWriter::raw(ByteView value) {
    bytes_.insert(bytes_.end(), value.begin(), value.end());
    return *this;
}

std::string_view WireReader::text() {
    const auto length = static_cast<std::size_t>(std::ranges::find(rest_, std::byte{0}) - rest_.begin());
    const ByteView with_end = raw(length + 1);
    return ok_ ? chars_of(with_end.first(length)) : std::string_view{};
}

ByteView WireReader::raw(std::size_t count) {
    ok_ = ok_ && count <= rest_.size();
    if (!ok_) return {};
    const ByteView taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
}

std::uint32_t WireReader::number(std::size_t size) {
    std::uint32_t value = 0;
    for (int shift = 0; const std::byte byte : raw(size)) {
        value |= std::to_integer<std::uint32_t>(byte) << shift;
        shift += 8;
    }
    return value;
}

}  // namespace farplane::net
