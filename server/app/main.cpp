#include <fmt/format.h>

#include "server/app/dedicated_server.hpp"
#include "server/service/process.hpp"
#include "shared/config/command_line.hpp"

namespace farplane::app {
namespace {

constexpr std::string_view examples =
    R"(Each setting is also a variable and a key of the file: --max-players, FARPLANE_MAX_PLAYERS, max_players.
Flags win over variables, and variables over the file. Type `help` into a running server for its commands.
SIGHUP reloads the settings and mods, SIGUSR1 stops after this round, and SIGTERM stops now.

Examples:
  farplane-server --name "Friday night" --fill 8
  farplane-server --rotation teams,capture --max-players 64 --password-file secret.txt
  farplane-server --config server.toml --http-port 9464 --check-config)";

void add_setting(CLI::App& app, const settings::Setting& setting, settings::SettingSources& sources) {
    const bool is_switch = setting.type == settings::Setting::Type::boolean;
    const auto store = [&sources, is_switch, name = std::string(setting.name)](const CLI::results_t& words) {
        sources.flags[name] = is_switch && words.back().empty() ? CLI::results_t{"true"} : words;
        return true;
    };
    const std::vector<std::string> defaults = setting.get();
    const bool has_default = !defaults.empty() && !defaults[0].empty();
    app.add_option(setting.flag(), store, std::string(setting.help) + (has_default ? " (" + defaults[0] + ")" : ""))
        ->type_name(std::string(setting.placeholder) + (setting.is_list() ? ",..." : ""))
        ->expected(is_switch ? 0 : 1, 1)
        ->take_all();
}

ExitCode run(int argc, const char* const* argv) {
    settings::SettingSources sources{.variables = service::variables_starting("FARPLANE_")};
    std::string file = sources.variables["FARPLANE_CONFIG"];
    sources.variables.erase("FARPLANE_CONFIG");
    bool only_check = false;

    CLI::App app("The dedicated server of Farplane", "farplane-server");
    app.footer(std::string(examples));
    app.add_option("--config", file, "A TOML file of settings")->type_name("FILE");
    app.add_flag("--check-config", only_check,
                 "Check that the server could start, print its settings and what its mods do, and stop");
    settings::ServerSettings defaults;
    for (const settings::Setting& setting : settings::settings_of(defaults)) add_setting(app, setting, sources);
    if (!config::parse_command_line(app, argc, argv)) return ExitCode::done;

    if (!file.empty()) sources.file = file;
    if (only_check) {
        fmt::print("{}", check_configuration(sources));
    } else {
        run_dedicated_server(sources);
    }
    return ExitCode::done;
}

}  // namespace
}  // namespace farplane::app

int main(int argc, char** argv) {
    return farplane::run_program("farplane-server", [&] { return farplane::app::run(argc, argv); });
}
