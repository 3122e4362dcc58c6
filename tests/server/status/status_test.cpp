#include <gmock/gmock.h>

#include "server/status/agones.hpp"
#include "server/status/http_endpoint.hpp"
#include "server/status/metrics.hpp"
#include "server/status/overload_monitor.hpp"
#include "server/status/query_answers.hpp"
#include "shared/system/files.hpp"
#include "tests/support/connect_tcp.hpp"
#include "tests/support/error_text.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::status {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using Paths = std::vector<std::string>;

struct Agones : testing::Test {
    std::optional<std::string> sidecar(std::string_view method, const std::string& path) {
        if (!up) return std::nullopt;
        if (method == "GET") return R"({"status":{"state":")" + state + "\"" + placement + "}}";
        if (path == "/ready") state = "Ready";
        if (path == "/allocate") state = "Allocated";
        (path == "/health" ? pings : told).push_back(path);
        return "{}";
    }

    // What it told the sidecar in that while, apart from its health.
    Paths run(Duration length, std::size_t people, bool ticking = true) {
        for (const Time end = now + length; now < end; now += 500ms) {
            if (ticking) board.publish({.made = now, .people = std::vector<PersonStatus>(people)});
            life_cycle.step(board, now);
        }
        return std::exchange(told, {});
    }

    bool up = true;
    std::string state = "Scheduled";
    std::string placement;
    Paths told;
    Paths pings;
    Time now{1h};
    StatusBoard board;
    log::Log log;
    AgonesLifeCycle life_cycle{std::bind_front(&Agones::sidecar, this), 60s, log};
};

TEST_F(Agones, IsReadyOnceTheSidecarIsUpAndAllocatedWhilePeoplePlay) {
    up = false;
    EXPECT_EQ(run(5s, 0), Paths{});
    up = true;
    EXPECT_EQ(run(5min, 0), Paths{"/ready"});
    EXPECT_EQ(run(5min, 2), Paths{"/allocate"});
    EXPECT_EQ(run(59s, 0), Paths{});
    EXPECT_EQ(run(2s, 0), Paths{"/ready"});
}

TEST_F(Agones, AServerThatNobodyCameToIsHandedBack) {
    run(5min, 0);
    state = "Allocated";
    EXPECT_EQ(run(59s, 0), Paths{});
    EXPECT_EQ(run(2s, 0), Paths{"/ready"});
}

TEST_F(Agones, TheAddressIsTheNodesWithThePortThatIsCalledGame) {
    placement = R"(,"address":"","ports":[])";
    EXPECT_EQ(run(5s, 1), (Paths{"/ready", "/allocate"}));
    placement = R"(,"address":"203.0.113.7","ports":[{"name":"game","port":70000}])";
    run(5s, 1);
    EXPECT_EQ(life_cycle.address(), std::nullopt);

    placement = R"(,"address":"203.0.113.7","ports":[{"name":"rcon","port":7001},{"name":"game","port":7002}])";
    run(1s, 1);
    EXPECT_EQ(life_cycle.address(), (net::Address{net::IpAddress::ipv4(0xCB007107), 7002}));
}

TEST_F(Agones, HealthStopsWithTheTickLoop) {
    run(10s, 0);
    EXPECT_EQ(pings.size(), 20U);
    run(StatusBoard::stuck_after, 0, false);
    pings.clear();
    run(10s, 0, false);
    EXPECT_EQ(pings, Paths{});
}

struct Overload : testing::Test {
    // Each update runs and skips that many ticks. Returns the events that were logged meanwhile.
    Paths run(Duration length, std::uint64_t ticks, std::uint64_t skipped = 0) {
        for (const Time end = now + length; now < end;) {
            now += std::chrono::ceil<Duration>(Ticks(static_cast<int>(ticks + skipped)));
            monitor.record(now, ticks, skipped, Ticks(2));
        }
        return std::exchange(lines, {});
    }

    Time now;
    Paths lines;
    log::Log log{log::LogFormat::text, [this](std::string line) { lines.push_back(std::move(line)); }};
    OverloadMonitor monitor{log};
};

TEST_F(Overload, IsLoggedAtItsStartOnceAMinuteAndAtItsEnd) {
    EXPECT_EQ(run(1min, 1), Paths{});
    EXPECT_THAT(run(10s, 12, 18), testing::ElementsAre(HasSubstr("warning overloaded")));
    const Paths reminders = run(5min, 12, 18);
    EXPECT_EQ(reminders.size(), 5U);
    EXPECT_THAT(reminders.back(), HasSubstr("warning still_overloaded ticks_due=3600 late=1200 skipped=2160"));

    // A short respite is no recovery.
    EXPECT_EQ(run(20s, 1), Paths{});
    EXPECT_EQ(run(10s, 12, 18), Paths{});
    EXPECT_THAT(run(5min, 1), testing::ElementsAre(HasSubstr("info overload_over")));
}

TEST_F(Overload, CountsLateTicksButForgivesOneStumble) {
    run(10s, 2);
    run(1ms, 10);
    EXPECT_EQ(run(1min, 2), Paths{});
    EXPECT_EQ(monitor.late_ticks(), 8U);
    EXPECT_THAT(run(10s, 6), testing::ElementsAre(testing::AllOf(HasSubstr("overloaded"), HasSubstr("skipped=0"))));
}

TEST(Metrics, TheTickHistogramIsCumulative) {
    StatusReport report;
    for (const Duration cost : {Duration(900us), Duration(1ms), Duration(17ms), Duration(1s)})
        report.costs.wall.add(cost);
    report.transport.dropped(net::Drop::bad_cookie) = 7;
    const std::string text = to_metrics(report, {});
    EXPECT_THAT(text, HasSubstr("farplane_tick_seconds_bucket{le=\"0.001\"} 2\n"));
    EXPECT_THAT(text, HasSubstr("farplane_tick_seconds_bucket{le=\"0.25\"} 3\n"));
    EXPECT_THAT(text, HasSubstr("farplane_tick_seconds_bucket{le=\"+Inf\"} 4\n"));
    EXPECT_THAT(text, HasSubstr("farplane_drops_total{cause=\"bad_cookie\"} 7\n"));
}

TEST(QueryAnswers, ListTheBestPlayersOfTheLatestReport) {
    StatusBoard board;
    QueryAnswers answers(board);
    EXPECT_EQ(answers.answer(net::A2sQuery::players)[0].size(), 6U);

    StatusReport report;
    for (int i = 0; i < 300; ++i) report.people.push_back({{.name = "p" + std::to_string(i), .score = {.points = i}}});
    board.publish(report);
    std::string reply;
    for (const net::Bytes& part : answers.answer(net::A2sQuery::players)) reply += chars_of(part).substr(12);
    EXPECT_THAT(reply, HasSubstr("p299"));
    EXPECT_THAT(reply, HasSubstr("p45"));
    EXPECT_THAT(reply, testing::Not(HasSubstr("p44")));
}

// The whole response. The server closes the connection after it.
std::string get(const HttpEndpoint& endpoint, const std::string& path, const std::string& headers = "") {
    const auto stream = connect_tcp(endpoint.address());
    (void)stream->send(bytes_of("GET " + path + " HTTP/1.1\r\n" + headers + "\r\n"));
    std::string response;
    net::Bytes block(1024);
    while (const auto size = stream->receive(block)) response += chars_of(block).substr(0, *size);
    return response;
}

TEST(PrivateServer, TellsOnlyItsOwnMachineWhoPlays) {
    StatusBoard board;
    board.publish({.is_private = true, .people = {{{.name = "RealName"}}}});
    QueryAnswers answers(board);
    EXPECT_EQ(answers.answer(net::A2sQuery::players).front().size(), 6U);

    const ScratchFolder records;
    const HttpEndpoint endpoint({net::loopback_host, 0}, board, records.path());
    EXPECT_THAT(get(endpoint, "/status"), HasSubstr("RealName"));
    EXPECT_THAT(get(endpoint, "/status", "X-Forwarded-For: 203.0.113.7\r\n"),
                testing::AllOf(HasSubstr("roster"), testing::Not(HasSubstr("RealName"))));
    EXPECT_THAT(get(endpoint, "/metrics"), testing::Not(HasSubstr("RealName")));
    EXPECT_THAT(get(endpoint, "/leaderboard"), HasSubstr("HTTP/1.1 200"));
    EXPECT_THAT(get(endpoint, "/leaderboard", "X-Forwarded-For: 203.0.113.7\r\n"), HasSubstr("HTTP/1.1 403"));
}

TEST(Leaderboard, IsEmptyAtFirstAndNamesWhatIsWrongWithARequest) {
    const StatusBoard board;
    const ScratchFolder records;
    const HttpEndpoint endpoint({net::loopback_host, 0}, board, records.path());
    EXPECT_THAT(get(endpoint, "/leaderboard"), HasSubstr(R"("players": [])"));
    EXPECT_THAT(get(endpoint, "/leaderboard?limit=0"), HasSubstr("limit must be a whole number from 1 to 200"));
    EXPECT_THAT(get(endpoint, "/leaderboard?by=kils"), HasSubstr("kills"));
    EXPECT_THAT(get(endpoint, "/leaderboard?key=Ann"), HasSubstr("HTTP/1.1 400"));
    records.write("records.db", std::string(5000, 'x'));
    EXPECT_THAT(get(endpoint, "/leaderboard"), HasSubstr("HTTP/1.1 503"));
}

TEST(HttpEndpoint, HealthFailsWhenTheTickLoopIsStuckAndThePortIsNotShared) {
    StatusBoard board;
    const ScratchFolder records;
    const HttpEndpoint endpoint({net::loopback_host, 0}, board, records.path());
    board.publish({.made = Clock::now() + 1h});
    EXPECT_THAT(get(endpoint, "/healthz"), HasSubstr("HTTP/1.1 200"));
    board.publish({.made = Clock::now() - StatusBoard::stuck_after});
    EXPECT_THAT(get(endpoint, "/healthz"), HasSubstr("HTTP/1.1 503"));
    EXPECT_THAT(error_text<Failure>([&] { HttpEndpoint(endpoint.address(), board, records.path()); }),
                HasSubstr("already in use"));
}

}  // namespace
}  // namespace farplane::status
