#include "client/app/tool_flags.hpp"

int main(int argc, char** argv) {
    using namespace farplane;
    return run_program("farplane", [&] {
        CLI::App app("Farplane: dogfights in space, for 1 to 1,024 pilots.", "farplane");
        app.require_subcommand(1);
        Command command;
        add_tool_commands(app, command);
        return parse_command_line(app, argc, argv) ? command() : ExitCode::done;
    });
}
