#include "shared/system/error.hpp"

#include <fmt/format.h>

#include "shared/text/clean_text.hpp"

namespace farplane::inline system {

int run_program(std::string_view name, const std::function<ExitCode()>& body) {
    try {
        return static_cast<int>(body());
    } catch (const std::exception& error) {
        // Messages quote paths, files and servers, any of which may hold escape sequences.
        fmt::print(stderr, "{}: {}\n", name, printable(error.what()));
        const bool is_bad_input = dynamic_cast<const BadInput*>(&error) != nullptr;
        return static_cast<int>(is_bad_input ? ExitCode::bad_input : ExitCode::failed);
    }
}

}  // namespace farplane::inline system
