#include <fmt/format.h>

#include "client/bots/page/report_html.hpp"
#include "client/bots/plan/start_time.hpp"
#include "client/bots/report/merge.hpp"
#include "client/bots/report/report_files.hpp"
#include "client/bots/report/report_json.hpp"
#include "client/bots/report/summary.hpp"
#include "client/bots/report/verdict.hpp"
#include "client/bots/run/load_test.hpp"
#include "shared/config/choice.hpp"
#include "shared/config/command_line.hpp"
#include "shared/config/quantity.hpp"

namespace farplane::bots {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Text = const std::string&;

constexpr std::size_t default_count = 16;
constexpr Duration default_duration = 30s;
constexpr Duration shortest_run = 100ms;
constexpr Duration longest_run = std::chrono::days(365);
constexpr int most_threads = 256;
constexpr std::size_t default_search_limit = 2048;
constexpr Duration default_trial_length = 10s;

constexpr const char* examples = R"(Examples:
  farplane-bots localhost --count 64 --duration 1m --html report.html
  farplane-bots game.example.org --find-capacity
  farplane-bots localhost --count 32 --latency 200ms --loss 5% --threshold 'prediction_miss_rate<1%'
  farplane-bots localhost --scenario event --json event.json
  farplane-bots merge east.json west.json --html both.html

Exit codes: 0 passed, 1 no bot got in or the run was interrupted, 2 bad usage or a bad file, 99 a threshold was crossed
or the server stopped answering.)";

struct Flags {
    LoadTest test;
    std::optional<std::size_t> count;
    std::optional<Duration> duration;
    std::optional<Duration> ramp;
    Group group;
    std::optional<fs::path> scenario;
    std::vector<fs::path> reports;

    std::vector<Threshold> thresholds;
    std::vector<std::pair<fs::path, std::string (*)(const Report&)>> outputs;
    bool quiet = false;
};

Duration parse_length(Text text) {
    const Duration length = config::parse_duration(text);
    if (length < shortest_run || length > longest_run)
        throw BadInput(fmt::format("{} is not from 100ms to 365d", text));
    return length;
}

void add_load_flags(CLI::App& app, Flags& flags) {
    const auto add = [&](Text name, Text value, auto read, Text help) {
        return config::add_parsed_option(app, name, read, help)->type_name(value);
    };
    LoadTest& test = flags.test;
    add(
        "server", "HOST[:PORT]", [&](Text text) { test.server = net::parse_invitation(text); },
        "The server to test, or a farplane:// invitation to it; the port is 32000 unless given");
    app.add_option("--password", test.password, "The server's join password")->envname("FARPLANE_PASSWORD");
    app.add_option("--count", flags.count, "Bots (16). It scales a scenario to this peak, and bounds a search (2048)")
        ->check(CLI::Range(std::size_t{1}, max_bots).description(""))
        ->type_name("N");
    add(
        "--duration", "30s", [&](Text text) { flags.duration = parse_length(text); },
        "Length of the run, ramp included (30s), or of each step of a search (10s). It scales a scenario");
    auto* ramp = add(
        "--ramp", "5s", [&](Text text) { flags.ramp = config::parse_duration(text); },
        "Spread the joins over this long (250 a second)");
    auto* behaviour = add(
        "--behaviour,--behavior", "NAME",
        [&](Text text) { flags.group.behaviour = static_cast<Behaviour>(config::parse_choice(text, behaviour_names)); },
        "fight (the default), crowd, roam, idle or churn");
    add(
        "--skill", "NAME",
        [&](Text text) {
            flags.group.skill = static_cast<pilot::Skill>(config::parse_choice(text, pilot::skill_names()));
        },
        "rookie, veteran (the default) or ace");
    add(
        "--light", "90%", [&](Text text) { flags.group.light = config::parse_fraction(text); },
        "This share of the bots decode only their own ships. They load the server alike, for less CPU here");
    add(
        "--scenario", "FILE", [&](Text text) { flags.scenario = text; },
        "Stages, groups and thresholds; or smoke, ramp, crowd, churn, soak or event")
        ->excludes(ramp)
        ->excludes(behaviour);
    auto* search =
        app.add_flag("--find-capacity", test.find_capacity, "Raise the load until a threshold breaks")->excludes(ramp);
    add(
        "--start-at", "TIME", [&](Text text) { test.start_at = parse_start_time(text, date_now()); },
        "Wait until 14:30, 2027-01-31T14:30:00Z or a Unix time, all in UTC")
        ->excludes(search);
    app.add_option("--seed", test.seed, "Of the pilots and the bad links (1)")->type_name("N");
    app.add_option("--threads", test.threads, "One for each 256 bots, up to the number of cores, unless given")
        ->check(CLI::Range(1, most_threads).description(""))
        ->type_name("N");
    for (const net::LinkSetting& setting : net::link_settings()) {
        add(
            fmt::format("--{}", setting.name), std::string(setting.example),
            [&](Text text) { setting.set(flags.group.link, text); }, std::string(setting.help))
            ->group("Bad link");
    }
}

void add_report_flags(CLI::App& app, Flags& flags) {
    const auto add_output = [&](Text name, std::string (*format)(const Report&), Text help) {
        config::add_parsed_option(
            app, name, [&flags, format](Text text) { flags.outputs.emplace_back(text, format); }, help)
            ->type_name("FILE")
            ->group("Results");
    };
    config::add_parsed_option(
        app, "--threshold", [&](Text text) { flags.thresholds.push_back(parse_threshold(text)); },
        "Exit with 99 unless this holds, as in 'input_ack_ms.p99<100'. May be repeated")
        ->trigger_on_parse()
        ->type_name("TEST")
        ->group("Results");
    add_output("--json", report_json, "Write every figure as JSON");
    add_output("--html", report_html, "Write one page with charts over time");
    app.add_flag("--quiet", flags.quiet, "Print no progress and no summary")->group("Results");
}

Scenario scenario_of(const Flags& flags) {
    const bool search = flags.test.find_capacity;
    Scenario scenario = flags.scenario
                            ? load_scenario(*flags.scenario, flags.group)
                            : Scenario{std::string(behaviour_names[index_of(flags.group.behaviour)]), {flags.group}};
    if (flags.scenario && !search) {
        if (flags.count) scale_count(scenario, *flags.count);
        if (flags.duration) scale_duration(scenario, *flags.duration);
        return scenario;
    }
    const LoadStage stage{.name = "all",
                          .count = flags.count.value_or(search ? default_search_limit : default_count),
                          .duration = flags.duration.value_or(search ? default_trial_length : default_duration),
                          .ramp = flags.ramp};
    if (stage.ramp > stage.duration) {
        throw BadInput(fmt::format("--ramp is longer than --duration ({}), which includes it",
                                   config::format_duration(stage.duration)));
    }
    scenario.stages = {stage};
    return scenario;
}

Report test_server(Flags& flags, Console& console) {
    if (flags.test.server.addresses.empty())
        throw BadInput("name the server to test, as in farplane-bots localhost (see --help)");
    Scenario& scenario = flags.test.scenario = scenario_of(flags);
    scenario.thresholds.insert(scenario.thresholds.end(), flags.thresholds.begin(), flags.thresholds.end());
    return run_load_test(flags.test, console);
}

// False if a report was lost.
bool save_reports(const Report& report, const Flags& flags) {
    bool all_saved = true;
    for (const auto& [file, format] : flags.outputs) {
        const SaveResult result = save_report(format(report), file, fallbacks_for(file, report));
        if (result.notice) print_notice(*result.notice);
        if (!result.saved) all_saved = false;
    }
    return all_saved;
}

ExitCode run(int argc, char** argv) {
    CLI::App app("Tests a Farplane server with many real clients, and says how it felt to them.", "farplane-bots");
    app.footer(examples);
    Flags flags;
    add_load_flags(app, flags);
    add_report_flags(app, flags);
    CLI::App* merge = app.add_subcommand("merge", "Join the JSON of generators that ran side by side");
    merge->add_option("files", flags.reports, "Their --json files")->required()->type_name("FILE");
    add_report_flags(*merge, flags);
    if (!config::parse_command_line(app, argc, argv)) return ExitCode::done;
    for (const auto& [file, format] : flags.outputs) require_writable(file);

    Console console(flags.quiet);
    const Report report =
        merge->parsed() ? merge_reports(flags.reports, flags.thresholds) : test_server(flags, console);
    const bool shows_summary = !flags.quiet && report.total.measured.counts.joined > 0;
    if (shows_summary) console.print(summary_text(summarise(report)));
    console.clear_progress();
    const bool saved = save_reports(report, flags);

    const Verdict verdict = verdict_of(report);
    if (verdict.passed()) return saved ? ExitCode::done : ExitCode::failed;
    if (!shows_summary) print_notice(verdict.failures.front());
    return verdict.exit_code;
}

}  // namespace
}  // namespace farplane::bots

int main(int argc, char** argv) {
    return farplane::run_program("farplane-bots", [&] { return farplane::bots::run(argc, argv); });
}
