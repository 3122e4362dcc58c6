#include <fmt/format.h>

#include "client/bots/compare/comparison_output.hpp"
#include "client/bots/json/report_json.hpp"
#include "client/bots/page/page.hpp"
#include "client/bots/plan/start_time.hpp"
#include "client/bots/report/junit.hpp"
#include "client/bots/report/merge.hpp"
#include "client/bots/report/report_files.hpp"
#include "client/bots/report/summary.hpp"
#include "client/bots/report/verdict.hpp"
#include "client/bots/run/load_test.hpp"
#include "client/bots/run/peers.hpp"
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
constexpr std::size_t largest_party_in_a_fleet = 4;
constexpr std::size_t most_in_a_party = 8;

constexpr const char* examples = R"(Examples:
  farplane-bots localhost --count 64 --duration 1m --html report.html
  farplane-bots game.example.org --find-capacity
  farplane-bots localhost --count 32 --latency 200ms --loss 5% --threshold 'prediction_miss_rate<1%'
  farplane-bots localhost --scenario event --server-metrics 9464 --junit event.xml --json event.json
  farplane-bots --directory 10.0.0.2 --count 1000 --threshold 'input_ack_ms.p95<200' --abort-on-fail
  farplane-bots merge east.json west.json --html both.html
  farplane-bots compare base.json new.json --html change.html

Exit codes: 0 passed, 1 no bot got in or the run was interrupted, 2 bad usage or a bad file, 99 a threshold was crossed,
the server stopped answering, or the new run of a comparison is worse.)";

enum class Format : std::uint8_t { json, html, junit };

struct Flags {
    LoadTest test;
    std::vector<std::string> servers;
    std::optional<directory::DirectoryUrl> directory;
    std::string named;
    std::vector<std::string> server_metrics;
    std::optional<std::size_t> largest_party;
    std::optional<std::uint16_t> metrics_port;
    net::IpAddress metrics_host = net::loopback_host;
    bool aborts_on_fail = false;
    std::optional<std::size_t> count;
    std::optional<Duration> duration;
    std::optional<Duration> ramp;
    Group group;
    std::optional<fs::path> scenario;

    std::vector<fs::path> reports;
    fs::path base_report;
    fs::path new_report;
    double tolerance = default_tolerance;

    std::vector<Threshold> thresholds;
    std::vector<std::pair<fs::path, Format>> outputs;
    bool quiet = false;
};

Duration parse_length(Text text) {
    const Duration length = config::parse_duration(text);
    if (length < shortest_run || length > longest_run)
        throw BadInput(fmt::format("{} is not from 100ms to 365d", text));
    return length;
}

void add_server_flags(CLI::App& app, Flags& flags) {
    auto* servers = app.add_option("servers", flags.servers,
                                   "The server to test, or several, each by its address or a farplane:// invitation; "
                                   "the port is 32000 unless given")
                        ->type_name("HOST[:PORT]");
    app.add_option("--password", flags.test.password, "The server's join password")->envname("FARPLANE_PASSWORD");
    auto* listed = config::add_parsed_option(
                       app, "--directory", [&](Text text) { flags.directory = directory::parse_directory_url(text); },
                       "Test the servers that this directory lists")
                       ->type_name("URL")
                       ->excludes(servers);
    app.add_option("--named", flags.named, "Only those of them with this in their names")
        ->type_name("TEXT")
        ->needs(listed);
    app.add_option("--server-metrics", flags.server_metrics,
                   "The server's HTTP port, HOST:PORT or URL, to report its CPU and its tick. One for each server")
        ->type_name("PLACE")
        ->allow_extra_args(false);
}

void add_pipeline_flags(CLI::App& app, Flags& flags) {
    const std::string group = "Pipelines";
    app.add_flag("--abort-on-fail", flags.aborts_on_fail, "Stop as soon as the run can no longer pass")
        ->excludes("--find-capacity")
        ->group(group);
    auto* port = app.add_option("--metrics-port", flags.metrics_port,
                                "Serve the live figures to Prometheus, at /metrics on this TCP port")
                     ->type_name("N")
                     ->group(group);
    const auto read_host = [&](Text text) {
        const std::optional<net::IpAddress> host = net::parse_ip_address(text);
        if (!host)
            throw BadInput(fmt::format("\"{}\" is not an IP address: give one of this machine's, or :: for all", text));
        flags.metrics_host = *host;
    };
    config::add_parsed_option(app, "--metrics-bind", read_host, "The address of that port (127.0.0.1), or :: for all")
        ->type_name("ADDR")
        ->needs(port)
        ->group(group);
    auto* generators = config::add_parsed_option(
                           app, "--generators", [&](Text text) { flags.test.generators = parse_generators(text); },
                           "Share the bots among these, as in east:9470,west:9470. Run the same command on each")
                           ->type_name("LIST")
                           ->group(group);
    auto* own = app.add_option("--generator", flags.test.own_generator, "Which of them this one is, from 0")
                    ->type_name("N")
                    ->needs(generators)
                    ->group(group);
    generators->needs(own);
}

void add_load_flags(CLI::App& app, Flags& flags) {
    const auto add = [&](Text name, Text value, auto read, Text help) {
        return config::add_parsed_option(app, name, read, help)->type_name(value);
    };
    LoadTest& test = flags.test;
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
    app.add_option("--party-size", flags.largest_party,
                   "Bots come in parties of one to this many (1, or 4 on several servers)")
        ->check(CLI::Range(std::size_t{1}, most_in_a_party).description(""))
        ->type_name("N");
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

void add_threshold_flag(CLI::App& app, Flags& flags) {
    config::add_parsed_option(
        app, "--threshold", [&](Text text) { flags.thresholds.push_back(parse_threshold(text)); },
        "Exit with 99 unless this holds, as in 'input_ack_ms.p99<100' or 'dropped{group=slow,stage=rush}==0'. May be "
        "repeated")
        ->trigger_on_parse()
        ->type_name("TEST")
        ->group("Results");
}

void add_output_flags(CLI::App& app, Flags& flags) {
    const auto add_output = [&](Text name, Format format, Text help) {
        config::add_parsed_option(
            app, name, [&flags, format](Text text) { flags.outputs.emplace_back(text, format); }, help)
            ->type_name("FILE")
            ->group("Results");
    };
    add_output("--json", Format::json, "Write every figure as JSON");
    add_output("--html", Format::html, "Write one page with charts");
    add_output("--junit", Format::junit, "Write JUnit XML, with a case for each thing that is judged");
    app.add_flag("--quiet", flags.quiet, "Print no progress and no summary")->group("Results");
}

CLI::App* add_merge_command(CLI::App& app, Flags& flags) {
    CLI::App* merge = app.add_subcommand("merge", "Join the JSON of generators that ran side by side");
    merge->add_option("files", flags.reports, "Their --json files")->required()->type_name("FILE");
    add_threshold_flag(*merge, flags);
    add_output_flags(*merge, flags);
    return merge;
}

CLI::App* add_compare_command(CLI::App& app, Flags& flags) {
    CLI::App* compare =
        app.add_subcommand("compare", "Exit with 99 if a new run is worse than a base run, beyond noise");
    compare->add_option("base", flags.base_report, "The --json file of the run to measure against")
        ->required()
        ->type_name("FILE");
    compare->add_option("new", flags.new_report, "That of the run to judge")->required()->type_name("FILE");
    config::add_parsed_option(
        *compare, "--tolerance", [&](Text text) { flags.tolerance = config::parse_fraction(text); },
        "A smaller change is never called real (10%)")
        ->type_name("10%");
    add_output_flags(*compare, flags);
    return compare;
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

// A search has no stages, so it leaves out a file's thresholds that are about some.
void add_own_thresholds(Scenario& scenario, const Flags& flags) {
    const auto is_of_stages = [](const Threshold& threshold) { return !threshold.selector.stages.takes_all(); };
    if (flags.test.find_capacity) std::erase_if(scenario.thresholds, is_of_stages);
    for (const Threshold& threshold : flags.thresholds) {
        if (flags.test.find_capacity && is_of_stages(threshold))
            throw BadInput(fmt::format("{}: a search has no stages", threshold.text));
        check_names(threshold, scenario);
        scenario.thresholds.push_back(threshold);
    }
    for (const Threshold& threshold : scenario.thresholds) {
        if (threshold.metric.source == MetricSource::server && flags.server_metrics.empty())
            throw BadInput(fmt::format("{}: that metric needs --server-metrics", threshold.text));
    }
}

std::vector<FleetServer> servers_of(const Flags& flags) {
    if (flags.directory) return find_servers({*flags.directory, flags.named, !flags.test.password.empty()});
    if (flags.servers.empty()) throw BadInput("name the server to test, as in farplane-bots localhost (see --help)");
    if (flags.servers.size() > max_fleet_servers)
        throw BadInput(fmt::format("a run may test {} servers", max_fleet_servers));
    std::vector<FleetServer> servers;
    servers.reserve(flags.servers.size());
    for (const std::string& text : flags.servers) servers.push_back({net::parse_invitation(text)});
    return servers;
}

LoadTest test_of(const Flags& flags) {
    LoadTest test = flags.test;
    if (!test.generators.empty() && test.own_generator >= test.generators.size())
        throw BadInput(
            fmt::format("--generator: {} is not from 0 to {}", test.own_generator, test.generators.size() - 1));
    test.scenario = scenario_of(flags);
    test.scenario.aborts_on_fail = flags.aborts_on_fail;
    add_own_thresholds(test.scenario, flags);
    test.servers = servers_of(flags);
    set_metrics_urls(test.servers, flags.server_metrics);
    test.largest_party = flags.largest_party.value_or(test.servers.size() > 1 ? largest_party_in_a_fleet : 1);
    if (flags.metrics_port) test.metrics_address = net::Address{flags.metrics_host, *flags.metrics_port};
    return test;
}

// `writers` has one for each Format. False if a file was lost.
template <typename Result>
bool save_outputs(const Result& result, std::array<std::string (*)(const Result&), 3> writers, const Flags& flags,
                  std::uint32_t run) {
    bool all_saved = true;
    for (const auto& [file, format] : flags.outputs) {
        const SaveResult saved = save_report(writers[index_of(format)](result), file, fallbacks_for(file, run));
        if (saved.notice) print_notice(*saved.notice);
        if (!saved.saved) all_saved = false;
    }
    return all_saved;
}

ExitCode conclude(const Report& report, const Flags& flags, Console& console) {
    const bool shows_summary = !flags.quiet && report.total.measured.counts.joined > 0;
    if (shows_summary) console.print(summary_text(summarise(report)));
    console.clear_progress();
    const bool saved = save_outputs(report, {report_json, report_html, report_junit}, flags, report.runs.front());

    const Verdict verdict = verdict_of(report);
    if (verdict.passed()) return saved ? ExitCode::done : ExitCode::failed;
    if (!shows_summary) print_notice(verdict.failures.front());
    return verdict.exit_code;
}

Comparison comparison_of(const Flags& flags) {
    Report base = load_report(flags.base_report);
    Report next = load_report(flags.new_report);
    try {
        return compare_reports(std::move(base), std::move(next), flags.tolerance);
    } catch (const BadInput& error) {
        throw BadInput(fmt::format("cannot compare {} and {}: {}", flags.base_report.string(),
                                   flags.new_report.string(), error.what()));
    }
}

ExitCode conclude(const Comparison& comparison, const Flags& flags, Console& console) {
    const Summary summary = summarise(comparison);
    console.print(summary_text(summary));
    const bool saved = save_outputs(comparison, {comparison_json, comparison_html, comparison_junit}, flags,
                                    comparison.next.runs.front());
    if (!comparison.is_worse()) return saved ? ExitCode::done : ExitCode::failed;
    if (flags.quiet) print_notice(summary.findings.back().text);
    return ExitCode::threshold_crossed;
}

// Reports may have taken hours to make.
void require_not_an_input(const fs::path& output, const Flags& flags) {
    std::error_code ignored;
    if (fs::equivalent(output, flags.base_report, ignored) || fs::equivalent(output, flags.new_report, ignored))
        throw BadInput(fmt::format("{} is one of the runs to compare, and would be overwritten", output.string()));
}

ExitCode run(int argc, char** argv) {
    CLI::App app("Tests a Farplane server with many real clients, and says how it felt to them.", "farplane-bots");
    app.footer(examples);
    Flags flags;
    add_server_flags(app, flags);
    add_load_flags(app, flags);
    add_pipeline_flags(app, flags);
    add_threshold_flag(app, flags);
    add_output_flags(app, flags);
    const CLI::App* const merge = add_merge_command(app, flags);
    const CLI::App* const compare = add_compare_command(app, flags);
    app.require_subcommand(0, 1);
    if (!config::parse_command_line(app, argc, argv)) return ExitCode::done;
    for (const auto& [file, format] : flags.outputs) {
        require_writable(file);
        require_not_an_input(file, flags);
    }

    Console console(flags.quiet);
    if (compare->parsed()) return conclude(comparison_of(flags), flags, console);
    if (merge->parsed()) return conclude(merge_reports(flags.reports, flags.thresholds), flags, console);
    return conclude(run_load_test(test_of(flags), console), flags, console);
}

}  // namespace
}  // namespace farplane::bots

int main(int argc, char** argv) {
    return farplane::run_program("farplane-bots", [&] { return farplane::bots::run(argc, argv); });
}
