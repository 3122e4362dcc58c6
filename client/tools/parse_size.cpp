#include "client/tools/parse_size.hpp"

#include <fmt/format.h>

#include "shared/config/parse_number.hpp"
#include "shared/system/error.hpp"

namespace farplane::tools {

render::Size parse_size(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX");
    const auto width = config::parse_number(text.substr(0, cross), smallest_size.width, largest_size.width);
    const auto height = config::parse_number(text.substr(cross + 1), smallest_size.height, largest_size.height);
    if (cross == std::string_view::npos || !width || !height) {
        throw BadInput(fmt::format("\"{}\" is not a size from {}x{} to {}x{}, such as 1920x1080", text,
                                   smallest_size.width, smallest_size.height, largest_size.width, largest_size.height));
    }
    return {*width, *height};
}

}  // namespace farplane::tools
