#include <gmock/gmock.h>

#include "client/bots/json/report_json.hpp"
#include "client/bots/page/page.hpp"
#include "client/bots/report/junit.hpp"
#include "client/bots/report/merge.hpp"
#include "client/bots/report/report_files.hpp"
#include "client/bots/report/verdict.hpp"
#include "shared/system/files.hpp"
#include "tests/support/error_text.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::bots {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Reports : public testing::Test {
protected:
    // Ten bots that were served in full.
    static Report healthy_run(std::uint32_t run, Duration start = 0s, std::chrono::seconds length = 60s) {
        const auto bot_seconds = static_cast<std::uint64_t>(10 * length.count());
        Period period{.length = length};
        Counts& counts = period.measured.counts;
        counts.joined = 10;
        counts.playing_us = counts.snapshots_due_us = bot_seconds * 1'000'000;
        counts.snapshots_sent = bot_seconds * 30;
        period.measured.generator_late.add(1ms, bot_seconds * 30);
        return {.runs = {run},
                .servers = {{"game.example.org:32000", "Pit", net::key_pair_from_seed(1).public_key}},
                .started = Date(std::chrono::floor<Date::duration>(24h + start)),
                .total = period,
                .groups = {{"all", 10, "fight", "unimpaired"}},
                .stages = {{"all", 10, period}}};
    }

    static void add_acks(Report& report, Duration delay, std::uint64_t count) {
        report.total.measured.input_ack.add(delay, count);
        report.series.add(0s, {.length = 1s, .measured = report.total.measured});
    }

    fs::path save(const Report& report) {
        return folder.write(std::to_string(report.runs[0]) + ".json", report_json(report));
    }

    Report merge(const Report& a, const Report& b) { return merge_reports(std::vector{save(a), save(b)}); }

    std::string merge_error(const Report& a, const Report& b) {
        return error_text([&] { merge(a, b); });
    }

    ScratchFolder folder;
};

TEST_F(Reports, MergingAddsHistogramsInsteadOfAveraging) {
    Report slow = healthy_run(1, 2s);
    add_acks(slow, 500ms, 20);
    slow.total.overloaded = true;
    slow.total.measured.refusals["full"] = {3, "the server is full"};
    slow.thresholds = {parse_threshold("input_ack_ms.p95<20")};
    Report fast = healthy_run(2);
    add_acks(fast, 10ms, 980);
    const Report merged = merge(slow, fast);

    EXPECT_NEAR(*value_of("input_ack_ms.p95", merged.total), 10, 0.1);
    EXPECT_EQ(*value_of("input_ack_ms.p99", merged.total), 500);
    EXPECT_TRUE(verdict_of(merged).passed());
    EXPECT_EQ(merged.thresholds.at(0).text, "input_ack_ms.p95<20");
    EXPECT_TRUE(merged.total.overloaded);
    EXPECT_EQ(merged.total.length, 62s);
    EXPECT_EQ(merged.total.measured.refusals.at("full").count, 3);
    EXPECT_EQ(merged.stages.at(0).count, 20);
    EXPECT_EQ(merged.series.slices.at(0).measured.input_ack.count(), 980);
    EXPECT_EQ(merged.series.slices.at(2).measured.input_ack.count(), 20);
}

TEST_F(Reports, MergingRefusesWhatIsNoReportOrCountsTwice) {
    const auto error = [](const std::vector<fs::path>& files) {
        return error_text([&] { (void)merge_reports(files); });
    };
    const fs::path good = save(healthy_run(1));
    EXPECT_THAT(error({good, good}), HasSubstr("it would count twice"));
    EXPECT_THAT(error({good, folder.write("a.json", "{\"kills\": 3}")}), HasSubstr("a.json: not a report"));
    EXPECT_THAT(error({folder.write("b.json", "{\"format\": 3}")}), HasSubstr("another version"));
    EXPECT_THAT(error({folder.write("c.json", std::string(100'000, '['))}), HasSubstr("nested more than 64 levels"));
}

TEST_F(Reports, MergingRefusesRunsOfDifferentServers) {
    const auto error_with = [&](const auto& change) {
        Report other = healthy_run(2);
        change(other);
        return merge_error(healthy_run(1), other);
    };
    EXPECT_THAT(error_with([](Report& r) { r.servers[0].key = net::key_pair_from_seed(2).public_key; }),
                HasSubstr("different keys"));
    EXPECT_THAT(error_with([](Report& r) { r.servers[0].name = "Belt"; }), HasSubstr("different servers"));
    EXPECT_THAT(error_with([](Report& r) { r.servers[0].address = "game.example.org:32001"; }),
                HasSubstr("different servers"));
    EXPECT_EQ(error_with([](Report& r) { r.servers[0].address = "10.0.0.5:32000"; }), "no error")
        << "one server, another address";

    const auto elsewhere_without_a_key = [](Report& r) {
        r.servers[0].address = "10.0.0.5:32000";
        r.servers[0].key.reset();
    };
    EXPECT_THAT(error_with(elsewhere_without_a_key), HasSubstr("different servers"));
}

TEST_F(Reports, MergingRefusesRunsThatWereNotSideBySide) {
    EXPECT_THAT(merge_error(healthy_run(1), healthy_run(2, 5min)), HasSubstr("they started 5m apart"));
    EXPECT_THAT(merge_error(healthy_run(1), healthy_run(2, 7s)), HasSubstr("they started 7s apart"));
    EXPECT_THAT(merge_error(healthy_run(1), healthy_run(2, 0s, 10s)), HasSubstr("they ended 50s apart"));
    EXPECT_EQ(merge_error(healthy_run(1), healthy_run(2, 5s)), "no error");
}

TEST_F(Reports, MergingRefusesARunThatNoBotGotInto) {
    Report empty = healthy_run(2);
    empty.total.measured = {};
    EXPECT_THAT(merge_error(healthy_run(1), empty), HasSubstr("2.json: cannot merge: no bot got in"));
}

TEST_F(Reports, APartThatFailedOrWasCutShortFailsTheWhole) {
    Report cut_short = healthy_run(2, 0s, 3s);
    cut_short.interrupted = true;
    EXPECT_EQ(verdict_of(merge(healthy_run(1), cut_short)).exit_code, ExitCode::failed);

    Report outage = healthy_run(2);
    outage.failures = {"the server shut down 59s into the run"};
    EXPECT_THAT(verdict_of(merge(healthy_run(1), outage)).failures,
                ElementsAre(HasSubstr("2.json, the server shut down")));

    Report too_few = healthy_run(2);
    too_few.thresholds = {parse_threshold("joined>=15")};
    EXPECT_THAT(verdict_of(merge(healthy_run(1), too_few)).failures,
                ElementsAre(HasSubstr("2.json, joined>=15 broke: 10")));
}

TEST_F(Reports, MergingJudgesEachFilesCountsAgainstItsOwnThresholds) {
    Report east = healthy_run(1);
    Report west = healthy_run(2);
    east.thresholds = west.thresholds = {parse_threshold("joined==10"), parse_threshold("playing<=10")};
    const Report both = merge_reports(std::vector{save(east), save(west)}, std::vector{parse_threshold("joined==20")});
    EXPECT_THAT(verdict_of(both).failures, testing::IsEmpty());
    EXPECT_THAT(summary_text(summarise(both)), HasSubstr("Passed joined==10 in 2 files"));

    Report north = healthy_run(3);
    north.thresholds = {parse_threshold("joined==30")};
    const Report all = load_report(save(merge(both, north)));
    EXPECT_THAT(verdict_of(all).failures, ElementsAre(HasSubstr("3.json, joined==30 broke: 10")));
    EXPECT_EQ(all.checks_of_parts.size(), 6);
}

TEST_F(Reports, MergingKeepsEachGroupAndEachServer) {
    const auto fleet_run = [](std::uint32_t run, const std::string& group, std::uint64_t kills_on_pit,
                              bool pit_is_first) {
        Report report = healthy_run(run);
        report.groups[0].name = group;
        report.servers.push_back({"game.example.org:32001", "Belt", net::key_pair_from_seed(2).public_key});
        report.total.by_server.resize(2);
        report.total.measured.counts.kills = report.total.by_server[0].counts.kills = kills_on_pit;
        if (pit_is_first) return report;
        std::ranges::reverse(report.servers);
        std::ranges::reverse(report.total.by_server);
        return report;
    };
    const std::vector files{save(fleet_run(1, "near", 3, true)), save(fleet_run(2, "far", 4, false))};
    const Report merged = merge_reports(files, std::vector{parse_threshold("kills{group=far}==4")});
    EXPECT_THAT(verdict_of(merged).failures, testing::IsEmpty());
    EXPECT_EQ(value_of("kills", merged.total.of_server(0)), 7);
    EXPECT_EQ(value_of("kills", merged.total.of_server(1)), 0);

    EXPECT_THAT(error_text([&] { (void)merge_reports(files, std::vector{parse_threshold("kills{group=mid}>0")}); }),
                HasSubstr("there is no group \"mid\""));
    EXPECT_THAT(merge_error(fleet_run(1, "near", 0, true), healthy_run(2)), HasSubstr("different numbers of servers"));
}

TEST_F(Reports, JunitHasACaseForEachThreshold) {
    Report report = healthy_run(1);
    report.scenario = "a\"b\xEF\xBF\xBF";
    report.stopped_early = "of <this>";
    report.thresholds = {parse_threshold("joined==10"), parse_threshold("kills>0"),
                         parse_threshold("kills{stage=late}>0")};
    const std::string xml = report_junit(report);
    EXPECT_THAT(
        xml,
        HasSubstr(R"(timestamp="1970-01-02T00:00:00" tests="4" failures="2" errors="0" skipped="1" time="60.000")"));
    EXPECT_THAT(xml,
                HasSubstr("<testcase name=\"joined==10\" classname=\"load test a&#34;b\xEF\xBF\xBD\" time=\"0\"/>"));
    EXPECT_THAT(xml, HasSubstr(R"(<failure type="failed" message="kills&#62;0 broke: 0">)"));
    EXPECT_THAT(xml, Not(HasSubstr("<this>")));
}

TEST_F(Reports, ThePageDrawsAThresholdOverItsOwnStageOnly) {
    Report report = healthy_run(1);
    add_acks(report, 100ms, 1);
    report.stages = {{"calm", 10, {.length = 30s}, 0s}, {"rush", 10, {.length = 30s}, 30s}};
    report.thresholds = {parse_threshold("input_ack_ms.p95{stage=rush}<200")};
    const std::string page = report_html(report);

    // The plot runs from 48 to 458 across, and has its top at 24.
    EXPECT_THAT(page, HasSubstr(R"(<path class="level c3" d="M253.0 24.0H458.0"/>)"));
    for (const char* text : {">p95{stage=rush}&#60;200</span>", ">rush</text>", ">p95</span>", "<td>unimpaired</td>"})
        EXPECT_THAT(page, HasSubstr(text));
}

TEST_F(Reports, OneWrittenByTheFirstReleaseStillMerges) {
    const fs::path old = fs::path(REPORT_FIXTURES) / "lossy_link_1.0.json";
    Report twin = load_report(old);
    twin.runs = {1};
    twin.servers[0].key = net::key_pair_from_seed(1).public_key;
    const Report merged = merge_reports(std::vector{old, save(twin)}, std::vector{parse_threshold("joined==4")});
    EXPECT_EQ(merged.total.measured.counts.snapshots, 2 * 53);
    EXPECT_THAT(verdict_of(merged).failures, testing::IsEmpty());
}

// The file says "passed": true. Its bots played for 9.37 s in all, which is 281 snapshots, and got 104.
TEST_F(Reports, OneThatTheFirstReleasePassedWithAKilledServerNowFails) {
    const Report merged = merge_reports(std::vector{fs::path(REPORT_FIXTURES) / "killed_server_1.0.json"});
    EXPECT_THAT(verdict_of(merged).failures, ElementsAre("server_stall_rate<5% broke: 62.99%"));
}

TEST_F(Reports, OneThatCannotBeSavedGoesToTheFirstFallbackThatWorks) {
    const fs::path blocked = folder.write("a file", "") / "report.json";
    const fs::path spare = folder.path() / "spare.json";
    const SaveResult rescued = save_report("figures", blocked, std::vector{blocked, spare});
    EXPECT_TRUE(rescued.saved);
    EXPECT_THAT(rescued.notice.value_or(""), HasSubstr("Not a directory, so the report went to " + spare.string()));
    EXPECT_EQ(read_file(spare, 100), "figures");

    EXPECT_FALSE(save_report("figures", blocked, std::vector{blocked}).saved);
    EXPECT_FALSE(save_report("figures", spare, {}).notice);
}

TEST_F(Reports, AServersWordsStayTextInThePage) {
    Report report = healthy_run(1);
    add_acks(report, 1ms, 1);
    report.servers[0].name = "</title><script>alert(\"&\")</script>";
    report.total.measured.drops["kicked"] = {1, "<img src=x>"};
    report.stages.push_back({"<u>", 1, {.length = 1s}, 0s});
    report.groups.push_back({"<u>", 1});
    report.total.measured.server.tick_stage_us["<u>"] = 1;
    const std::string page = report_html(report);
    for (const char* markup : {"<script", "<img", "<u>", "nan"}) EXPECT_THAT(page, Not(HasSubstr(markup)));
    EXPECT_THAT(page, HasSubstr("&#60;script&#62;alert(&#34;&#38;&#34;)"));
}

}  // namespace
}  // namespace farplane::bots
