#include "shared/system/error.hpp"

#include "shared/system/process.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::inline system {

int run_program(std::string_view name, const std::function<ExitCode()>& body) {
    prepare_process();
    try {
        return static_cast<int>(body());
    } catch (const std::exception& error) {
        // Messages quote paths, files and servers, any of which may hold escape sequences.
        report_fatal_error(name, printable(error.what()));
        const bool is_bad_input = dynamic_cast<const BadInput*>(&error) != nullptr;
        return static_cast<int>(is_bad_input ? ExitCode::bad_input : ExitCode::failed);
    }
}

}  // namespace farplane::inline system
