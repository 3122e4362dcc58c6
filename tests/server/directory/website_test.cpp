#include "server/directory/website.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "server/directory/gzip.hpp"
#include "shared/net/invitation.hpp"

namespace farplane::directory {
namespace {

using namespace std::chrono_literals;
using service::HttpRequest;
using testing::HasSubstr;
using testing::Not;

constexpr Time start = Time() + 1h;
const net::PublicKey key = net::key_pair_from_seed(1).public_key;

DirectoryReport report_of(int servers, const std::string& text = "Friday") {
    Catalog::Rows rows;
    for (int i = 0; i < servers; ++i) {
        const net::Address address{net::IpAddress::ipv4(0xC0000201), static_cast<std::uint16_t>(1000 + i)};
        const Description description{{text, text, text, text, 2, i}, {text}};
        rows.push_back(std::make_shared<const CatalogRow>(ListedServer{key, {address}, true, description}));
    }
    return {start, std::make_shared<const Catalog>(rows), rows.size() + 1};
}

HttpRequest get(std::string path, std::string_view from = "203.0.113.1", std::string forwarded = {}) {
    return {std::move(path), net::parse_ip_address(from).value(), {}, {{"x-forwarded-for", std::move(forwarded)}}};
}

TEST(Website, NamesStayTextOnThePage) {
    Website website({.title = "<u>"});
    website.publish(report_of(1, R"("><script>'&)"));
    HttpRequest request = get("/");
    request.headers["host"] = "\"><script>";
    const std::string page = *website.answer(request, start).body;
    EXPECT_THAT(page, HasSubstr("<bdi>&#34;&#62;&#60;script&#62;&#39;&#38;</bdi>"));
    EXPECT_THAT(page, Not(HasSubstr("<script")));
    EXPECT_THAT(page, Not(HasSubstr("<u>")));
}

TEST(Website, AJoinLinkHasTheAddressTheKeyAndThisDirectory) {
    const auto link_with = [](const WebsiteSettings& settings) {
        Website website(settings);
        website.publish(report_of(1));
        HttpRequest request = get("/");
        request.headers["host"] = "example.org:32100";
        const std::string page = *website.answer(request, start).body;
        return net::parse_invitation(page.substr(page.find("href=\"farplane:")));
    };
    EXPECT_EQ(link_with({}), (net::Invitation{{{"192.0.2.1", 1000}}, key, "", "http://example.org:32100"}));
    EXPECT_EQ(link_with({.url = parse_directory_url("https://example.net/x")}).directory, "https://example.net/x");
}

TEST(Website, ALimitGivesTheBusiestAndTheTotal) {
    Website website({});
    website.publish(report_of(1100));
    HttpRequest request = get("/servers.json");
    EXPECT_EQ(parse_listing(*website.answer(request, start).body).servers.size(), 1100U);
    request.parameters["limit"] = "2";
    const Listing head = parse_listing(*website.answer(request, start).body);
    ASSERT_EQ(head.servers.size(), 2U);
    EXPECT_EQ(head.servers[0].description.info.players, 1099);
    EXPECT_EQ(head.total, 1100U);
    for (const char* bad : {"0", "1001", "-1", "x"}) {
        request.parameters["limit"] = bad;
        EXPECT_EQ(website.answer(request, start).status, 400);
    }
    EXPECT_EQ(std::ranges::count(*website.answer(get("/servers.txt"), start).body, '\n'), 1024);
    EXPECT_THAT(*website.answer(get("/"), start).body, HasSubstr("These are the busiest 200."));
}

TEST(Website, TheWholeListingIsMadeOnceAndFollowsChanges) {
    Website website({});
    website.publish(report_of(3));
    const auto first = website.answer(get("/servers.json"), start).body;
    EXPECT_EQ(website.answer(get("/servers.json"), start + 1min).body, first);
    website.publish(report_of(4));
    EXPECT_EQ(parse_listing(*website.answer(get("/servers.json"), start + 1min).body).total, 4U);
}

TEST(Website, CompressesOnlyForThoseWhoAccept) {
    for (const char* header : {"gzip", "br, gzip, zstd;q=0", "gzip;q=0.5"}) EXPECT_TRUE(accepts_gzip(header)) << header;
    for (const char* header : {"", "br", "gzip;q=0", "gzip; q=0.0, br;q=1"})
        EXPECT_FALSE(accepts_gzip(header)) << header;
}

TEST(Website, BelievesOnlyItsProxiesAboutTheClient) {
    const std::vector proxies = {net::parse_cidr("10.0.0.0/8")};
    const auto client = [&](std::string_view from, std::string forwarded) {
        return to_string(client_of(get("/", from, std::move(forwarded)), proxies));
    };
    EXPECT_EQ(client("203.0.113.1", "192.0.2.1"), "203.0.113.1");
    EXPECT_EQ(client("10.0.0.1", "192.0.2.1"), "192.0.2.1");
    EXPECT_EQ(client("10.0.0.1", "192.0.2.66, 192.0.2.1:4711, 10.0.0.2"), "192.0.2.1");
    EXPECT_EQ(client("10.0.0.1", "2001:db8::1"), "2001:db8::1");
    EXPECT_EQ(client("10.0.0.1", "192.0.2.66, unknown"), "10.0.0.1");
    EXPECT_EQ(client("10.0.0.1", ""), "10.0.0.1");
}

TEST(Website, LimitsEachClientButNotTheHealthCheck) {
    Website website({.proxies = {net::parse_cidr("10.0.0.1")}});
    website.publish(report_of(2));
    const auto status = [&](const HttpRequest& request, Duration later = {}) {
        return website.answer(request, start + later).status;
    };
    for (int i = 0; i < 100; ++i) EXPECT_EQ(status(get("/servers.txt")), 200);
    EXPECT_EQ(status(get("/servers.txt", "203.0.113.1", "192.0.2.9")), 429);
    EXPECT_EQ(status(get("/servers.txt", "10.0.0.1", "203.0.113.1")), 429);
    EXPECT_EQ(status(get("/servers.txt", "10.0.0.1", "192.0.2.9")), 200);
    EXPECT_EQ(status(get("/healthz")), 200);
    EXPECT_EQ(status(get("/servers.txt"), 1s), 200);
    EXPECT_EQ(status(get("/healthz"), 5s), 503);

    const std::string metrics = *website.answer(get("/metrics"), start).body;
    EXPECT_THAT(metrics, HasSubstr("farplane_directory_limited_requests_total 2\n"));
    EXPECT_THAT(metrics, HasSubstr("farplane_directory_servers{listed=\"false\"} 1\n"));
}

}  // namespace
}  // namespace farplane::directory
