#include "client/bots/plan/fleet.hpp"

#include <gmock/gmock.h>

#include <map>

#include "client/bots/json/reading_json.hpp"
#include "client/bots/plan/bot_plan.hpp"
#include "client/bots/run/live_metrics.hpp"
#include "client/bots/run/peers.hpp"
#include "shared/protocol/refusal.hpp"
#include "tests/support/error_text.hpp"

namespace farplane::bots {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST(BotPlan, PartiesStayTogetherAndServersFillInProportion) {
    const std::vector<Group> groups{{.light = 1}};
    const std::vector<BotPlan> plans = plan_bots(groups, 400, {.room = {30, 10}, .largest_party = 4, .generators = 2});
    std::map<std::size_t, int> party_sizes;
    double on_the_smaller = 0;
    for (std::size_t number = 0; number < plans.size(); ++number) {
        const BotPlan& plan = plans[number];
        on_the_smaller += static_cast<double>(plan.server);
        EXPECT_NEAR(on_the_smaller, static_cast<double>(number + 1) / 4, 4);
        if (!plan.party) continue;
        EXPECT_EQ(plan.server, plans[*plan.party].server);
        ++party_sizes[*plan.party];
    }
    EXPECT_GT(party_sizes.size(), 80);
    for (const auto& [party, size] : party_sizes) EXPECT_THAT(size, testing::AnyOf(2, 3, 4));
    EXPECT_EQ(std::ranges::count(plans, false, &BotPlan::is_light), 4) << "one for each generator on each server";
}

directory::ListedServer listed(const std::string& name, const char* host, int players) {
    return {
        .key = net::key_pair_from_seed(name.size()).public_key,
        .addresses = {{*net::parse_ip_address(host), 32000}},
        .direct = true,
        .description = {{.name = name, .protocol = protocol::protocol_version, .players = players, .max_players = 16}}};
}

TEST(Fleet, OnlyServersThatTheUserHasChosenAndABotCouldJoinAreTested) {
    directory::Listing listing{{listed("Staging 1", "192.0.2.1", 6), listed("Staging, full", "192.0.2.2", 16),
                                listed("A stranger's", "192.0.2.3", 0), listed("Staging, inside", "10.0.0.1", 0),
                                listed("Staging, locked up", "192.0.2.4", 0)}};
    listing.servers.back().description.info.has_password = true;
    FleetQuery query{directory::parse_directory_url("https://example.org")};
    const auto error = [&] {
        return error_text<std::runtime_error>([&] { (void)choose_servers(listing, query, false); });
    };
    EXPECT_THAT(error(), HasSubstr("may list servers that are not yours"));
    EXPECT_EQ(choose_servers(listing, query, true).size(), 3);

    query.named = "STAGING";
    const std::vector<FleetServer> chosen = choose_servers(listing, query, false);
    ASSERT_EQ(chosen.size(), 1);
    EXPECT_EQ(chosen[0].invitation.addresses.at(0).host, "192.0.2.1");
    EXPECT_EQ(chosen[0].invitation.key, listing.servers[0].key);
    EXPECT_EQ(chosen[0].room, 10);

    query.named = "locked";
    EXPECT_THAT(error(), HasSubstr("\"Staging, locked up\" needs a --password"));
    query.named = "live";
    EXPECT_THAT(error(), HasSubstr("none is named \"live\""));
}

TEST(Fleet, MetricsAreAtAPortAnAddressOrAUrl) {
    std::vector<FleetServer> servers{{net::parse_invitation("a.example.org")},
                                     {net::parse_invitation("[2001:db8::1]:7")}};
    set_metrics_urls(servers, std::vector<std::string>{"9464"});
    EXPECT_EQ(servers[0].metrics_url, "http://a.example.org:9464/metrics");
    EXPECT_EQ(servers[1].metrics_url, "http://[2001:db8::1]:9464/metrics");

    set_metrics_urls(servers, std::vector<std::string>{"10.0.0.1:80/", "https://example.org/b/m"});
    EXPECT_EQ(servers[0].metrics_url, "http://10.0.0.1:80/metrics");
    EXPECT_EQ(servers[1].metrics_url, "https://example.org/b/m");

    EXPECT_THAT(error_text([&] { set_metrics_urls(servers, std::vector<std::string>{"10.0.0.1:80"}); }),
                HasSubstr("give one for each server"));
    EXPECT_THAT(error_text([&] { set_metrics_urls(servers, std::vector<std::string>{"file:///m", "1"}); }),
                HasSubstr("must start with http"));
}

TEST(Generators, EachNeedsAPortOfItsOwn) {
    EXPECT_EQ(parse_generators("east:9470,[::1]:9471").at(1), (net::HostAndPort{"::1", 9471}));
    const auto error = [](const char* text) { return error_text([&] { (void)parse_generators(text); }); };
    EXPECT_THAT(error("east,west"), HasSubstr("\"east\" needs a TCP port"));
    EXPECT_THAT(error("east:1,east:1"), HasSubstr("listed twice"));
    EXPECT_THAT(error("east:1"), HasSubstr("list from 2 to 32"));
}

Reading sample_reading() {
    Measurements measured;
    measured.counts.joins = 3;
    measured.input_ack.add(50ms, 7);
    measured.drops["kicked"] = {1, "enough"};
    return {
        .period = {.length = 1s, .measured = measured, .by_group = {{"a \"b\"", measured}}, .by_server = {measured}},
        .servers = {{.playing = 3, .silence = 20ms, .server_name = "Pit"}}};
}

TEST(Generators, AddUpEachOthersReadings) {
    Reading other = sample_reading();
    other.servers[0].silence = 5ms;
    other.interrupted = true;
    Reading sum = sample_reading();
    sum += parse_reading(reading_json(other), 1);
    EXPECT_EQ(sum.period.length, 1s);
    EXPECT_EQ(sum.period.by_group.at("a \"b\"").input_ack.count(), 14);
    EXPECT_EQ(sum.period.by_server.at(0).drops.at("kicked").count, 2);
    EXPECT_EQ(sum.status().playing, 6);
    EXPECT_EQ(sum.status().silence, 5ms);
    EXPECT_TRUE(sum.interrupted);

    EXPECT_THAT(error_text<Failure>([&] { (void)parse_reading(reading_json(other), 2); }),
                HasSubstr("of other servers"));
    EXPECT_THAT(error_text<Failure>([] { (void)parse_reading("<html>", 1); }), HasSubstr("cannot be read"));
}

TEST(LiveMetrics, CountFromZeroForEachGroup) {
    LiveMetrics live({"a \"b\""}, {"pit:32000"});
    EXPECT_THAT(live.text(), HasSubstr("farplane_bots_joins_total{group=\"a \\\"b\\\"\"} 0\n"));

    const Report so_far{
        .total = sample_reading().period, .stages = {{"rush"}}, .thresholds = {parse_threshold("joins>5")}};
    live.publish(sample_reading(), so_far, 4);
    live.publish(sample_reading(), so_far, 4);
    for (const char* line :
         {R"(farplane_bots_joins_total{group="a \"b\""} 6)", R"(farplane_bots_playing{server="pit:32000"} 3)",
          R"(farplane_bots_input_ack_seconds_bucket{group="a \"b\"",le="0.04"} 0)",
          R"(farplane_bots_input_ack_seconds_bucket{group="a \"b\"",le="0.055"} 14)",
          R"(farplane_bots_stage_info{stage="rush"} 1)", R"(farplane_bots_threshold_holds{threshold="joins>5"} 0)"}) {
        EXPECT_THAT(live.text(), HasSubstr(line));
    }
}

}  // namespace
}  // namespace farplane::bots
