#include "client/bots/page/report_html.hpp"

#include <fmt/format.h>

#include "client/bots/page/chart.hpp"
#include "client/bots/report/summary.hpp"

namespace farplane::bots {
namespace {

constexpr std::string_view head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { --page: #f4f6f9; --card: #fff; --ink: #18202b; --faint: #5d6877; --rule: #dfe4ea; --good: #17803d;
        --bad: #c22d2d; --c0: #1f6fd0; --c1: #d9730d; --c2: #9a8fb8 }
@media (prefers-color-scheme: dark) {
  :root { --page: #0e131a; --card: #171e28; --ink: #e3e9f1; --faint: #93a0b1; --rule: #2a3442; --good: #4cc37a;
          --bad: #ff7272; --c0: #5aa7ff; --c1: #ffa54a; --c2: #8d82ad }
}
body { max-width: 1180px; margin: 0 auto; padding: 24px; font: 15px/1.45 system-ui, sans-serif;
       background: var(--page); color: var(--ink); overflow-wrap: anywhere }
h1 { margin: 0; font-size: 24px }
header p { margin: 2px 0 16px; color: var(--faint) }
ul { display: flex; flex-wrap: wrap; gap: 8px; padding: 0; list-style: none }
li { flex: auto; padding: 8px 12px; background: var(--card); border-left: 4px solid var(--bad) }
li.good { border-color: var(--good) }
section { display: grid; gap: 16px; margin: 16px 0; align-items: start;
          grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr)) }
figure { margin: 0; padding: 12px 16px; background: var(--card); border-radius: 6px; overflow-x: auto }
figure.wide { grid-column: 1 / -1 }
figcaption { display: flex; flex-wrap: wrap; gap: 0 14px }
figcaption b { margin-right: auto }
.key::before { content: ""; display: inline-block; width: 14px; margin: 4px 6px 4px 0; border-top: 3px solid var(--c) }
.c0 { --c: var(--c0) } .c1 { --c: var(--c1) } .c2 { --c: var(--c2) }
svg text { font-size: 11px; fill: var(--faint) }
svg rect { fill: transparent } svg rect:hover { fill: #8883 }
.grid { stroke: var(--rule) }
.mark { stroke: var(--faint); stroke-dasharray: 2 4 }
.line { fill: none; stroke: var(--c); stroke-width: 2; stroke-linecap: round; stroke-linejoin: round }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: 4px 0 4px 12px; text-align: right }
td { border-top: 1px solid var(--rule) }
tr > :first-child { padding-left: 0; text-align: left }
</style>
)";

std::string escaped(std::string_view text) {
    std::string markup;
    for (const char c : text) {
        const bool is_special = std::string_view("<>&\"'").find(c) != std::string_view::npos;
        markup += is_special ? fmt::format("&#{};", int{c}) : std::string(1, c);
    }
    return markup;
}

std::string table_html(const Table& table) {
    constexpr std::size_t narrow_columns = 5;
    std::string rows;
    for (const auto& row : table) {
        const std::string_view tag = rows.empty() ? "th" : "td";
        rows += "<tr>";
        for (const std::string& cell : row) rows += fmt::format("<{0}>{1}</{0}>", tag, escaped(cell));
        rows += "</tr>\n";
    }
    return fmt::format("<figure{}><table>{}</table></figure>\n",
                       table.front().size() > narrow_columns ? " class=\"wide\"" : "", rows);
}

// When each stage gave way to the next. A search has no such marks, as its trials leave out the time between them.
std::vector<Duration> stage_changes(const Report& report) {
    if (report.capacity) return {};
    std::vector<Duration> changes;
    Duration at{};
    for (std::size_t i = 0; i + 1 < report.stages.size(); ++i) {
        at += report.stages[i].period.length;
        changes.push_back(at);
    }
    return changes;
}

std::vector<Chart> charts() {
    std::vector<Chart> all{
        {"Bots", {{"playing", "playing"}, {"refused", "refused"}, {"dropped", "dropped"}}},
        {"Traffic, Mbit/s", {{"from the server", "down_mbit"}, {"to it", "up_mbit"}}},
    };
    for (const DelayField& field : delay_fields()) {
        Chart& chart = all.emplace_back(Chart{fmt::format("{}, ms", field.title)});
        for (const char* statistic : {"p50", "p99", "max"})
            chart.lines.push_back({statistic, fmt::format("{}.{}", field.name, statistic)});
    }
    return all;
}

}  // namespace

std::string report_html(const Report& report) {
    const Summary summary = summarise(report);
    std::string page =
        fmt::format("{0}<title>Load test: {1}</title>\n<header><h1>Load test: {1}</h1><p>{2}</p></header>\n<ul>", head,
                    escaped(summary.title), escaped(summary.subtitle));
    for (const Finding& finding : summary.findings) {
        page += fmt::format("<li{}>{}</li>\n", finding.is_good ? " class=\"good\"" : "", escaped(finding.text));
    }
    page += "</ul>\n<section>";
    for (const Chart& chart : charts()) page += chart_html(chart, report.series, stage_changes(report)) + "\n";
    page += "</section>\n<section>";
    for (const Table& table : summary.tables) page += table_html(table);
    return page + "</section>\n</html>\n";
}

}  // namespace farplane::bots
