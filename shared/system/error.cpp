#include "shared/system/error.hpp"

#include <fmt/format.h>

#include "shared/text/clean_text.hpp"

namespace farplane {

int run_program(std::string_view name, const std::function<ExitCode()>& body) {
    try {
        return static_cast<int>(body());
    } catch (const std::exception& error) {
        // Messages quote paths, files and servers, any of which may hold escape sequences.
        fmt::print(stderr, "{}: {}\n", name, printable(error.what()));
        return static_cast<int>(dynamic_cast<const BadInput*>(&error) ? ExitCode::bad_input : ExitCode::failed);
    }
}

}  // namespace farplane
