#pragma once

// CLI11 is slow to compile: include this in one file of each program.
#include <CLI/CLI.hpp>

#include <string>

#include "shared/system/error.hpp"
#include "shared/system/version.hpp"

namespace farplane::config {

// An option whose text `read` converts and stores. A BadInput from it gains the option's name.
template <typename Read>
CLI::Option* add_parsed_option(CLI::App& app, const std::string& name, const Read& read, const std::string& help) {
    const auto read_or_name = [name, read](const std::string& text) {
        try {
            read(text);
        } catch (const BadInput& error) {
            throw BadInput(name + ": " + error.what());
        }
    };
    return app.add_option_function<std::string>(name, read_or_name, help);
}

// Adds --version, and parses. False if it printed the help or the version, and the program has no more to do.
[[nodiscard]] inline bool parse_command_line(CLI::App& app, int argc, const char* const* argv) {
    app.set_version_flag("--version", app.get_name() + " " + std::string(program_version()));
    try {
        app.parse(argc, argv);
        return true;
    } catch (const CLI::Success& done) {
        app.exit(done);
        return false;
    } catch (const CLI::ParseError& error) {
        throw BadInput(std::string(error.what()) + " (see --help)");
    }
}

}  // namespace farplane::config
