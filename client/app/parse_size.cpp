#include "client/app/parse_size.hpp"

#include <fmt/core.h>

#include <charconv>

#include "shared/system/error.hpp"

namespace farplane {
namespace {

bool read_between(std::string_view text, int low, int high, int& number) {
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc{} && end == text.end() && number >= low && number <= high;
}

}  // namespace

Size parse_size(std::string_view text) {
    Size size;
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string_view::npos ||
        !read_between(text.substr(0, cross), smallest_size.width, largest_size.width, size.width) ||
        !read_between(text.substr(cross + 1), smallest_size.height, largest_size.height, size.height)) {
        throw BadInput(fmt::format("\"{}\" is not a size from {}x{} to {}x{}, such as 1920x1080", text,
                                   smallest_size.width, smallest_size.height, largest_size.width, largest_size.height));
    }
    return size;
}

}  // namespace farplane
