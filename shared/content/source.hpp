#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "shared/content/content_limits.hpp"
#include "shared/mesh/mesh.hpp"

namespace farplane::content {

// Where the schema gets its values: TOML files, or a pack. A pack is nothing but the answers that the files gave, in
// the order asked, so one function reads and validates both.
//
// Every answer is within the bounds asked for. For a value that is not, a pack throws BadInput, and the files report it
// and answer with a stand-in. An empty key is the list item being read.
class Source {
public:
    using Key = std::string_view;
    using Reader = std::function<void()>;

    Source() = default;
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    virtual ~Source() = default;

    virtual bool has(Key key) = 0;
    virtual bool flag(Key key) = 0;
    virtual std::int32_t whole(Key key, std::int32_t low, std::int32_t high) = 0;
    virtual Fixed number(Key key, Fixed low, Fixed high) = 0;
    virtual Vec3 point(Key key, Fixed extent) = 0;
    virtual mesh::Rgb colour(Key key) = 0;
    virtual std::string text(Key key, std::size_t max_bytes) = 0;
    virtual std::size_t choice(Key key, std::span<const std::string> names) = 0;
    virtual mesh::MeshData mesh(Key key, const MeshLimits& limits) = 0;

    // A choice that decides which other keys the table has, such as a weapon's kind.
    virtual std::size_t variant(Key key, std::span<const std::string> names) { return choice(key, names); }

    virtual void table(Key key, const Reader& read) = 0;
    virtual void list(Key key, std::size_t fewest, std::size_t most, const Reader& read_item) = 0;
    virtual void file(std::string_view name, const Reader& read) = 0;

    // Each file of a folder, at least one, in the order of their names.
    virtual void folder(std::string_view name, std::size_t most, const std::function<void(std::string)>& read_file) = 0;

    // For a value that is in range, but does not go with another. It may return.
    virtual void fail(Key key, std::string_view problem) = 0;
};

[[nodiscard]] inline Fixed read_number(Source& in, Source::Key key, FixedRange range) {
    return in.number(key, range.low, range.high);
}

[[nodiscard]] inline Ticks read_seconds(Source& in, Source::Key key, FixedRange range) {
    return ticks_of(read_number(in, key, range));
}

inline constexpr std::size_t max_content_name_bytes = 32;

// Lower-case letters, digits, '-' and '_': safe on any command line and in any query reply.
[[nodiscard]] inline bool is_content_name(std::string_view name) {
    return !name.empty() && name.size() <= max_content_name_bytes &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string_view::npos;
}

}  // namespace farplane::content
