#include "shared/http/http_client.hpp"

#include <gmock/gmock.h>

#include "tests/support/error_text.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/web_site.hpp"

namespace farplane::http {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Limits limits{.max_bytes = 100};

std::string failure_of(const std::string& url, const Limits& within = limits, const std::stop_token& stop = {}) {
    return error_text<Failure>([&] { std::ignore = get(url, within, stop); });
}

TEST(HttpGet, KeepsTheEscapesOfARedirectToAnotherSite) {
    WebSite moved({ok("list")});
    WebSite site({redirect(moved.url("/our%20list?signature=a%2Bb%3D&c=d+e"))});
    EXPECT_EQ(get(site.url("?list=1%2B1#top"), limits), "list");
    EXPECT_THAT(site.request_lines(), ElementsAre("GET /?list=1%2B1 HTTP/1.1"));
    EXPECT_THAT(moved.request_lines(), ElementsAre("GET /our%20list?signature=a%2Bb%3D&c=d+e HTTP/1.1"));
}

TEST(HttpGet, FollowsRelativeRedirects) {
    WebSite site({redirect("new.txt"), redirect("../c/"), redirect("?page=2"), ok("list")});
    EXPECT_EQ(get(site.url("/a/b/old.txt"), limits), "list");
    EXPECT_THAT(site.request_lines(), ElementsAre("GET /a/b/old.txt HTTP/1.1", "GET /a/b/new.txt HTTP/1.1",
                                                  "GET /a/c/ HTTP/1.1", "GET /a/c/?page=2 HTTP/1.1"));
}

TEST(HttpGet, EscapesAPastedSpaceAndNothingTwice) {
    WebSite site({ok("")});
    EXPECT_EQ(get(site.url("/our list%21"), limits), "");
    EXPECT_THAT(site.request_lines(), ElementsAre("GET /our%20list%21 HTTP/1.1"));
}

TEST(HttpGet, TakesABodyUpToTheLimit) {
    const WebSite site({ok(std::string(100, 'x')), ok(std::string(101, 'x'))});
    EXPECT_EQ(get(site.url(), limits).size(), 100U);
    EXPECT_EQ(failure_of(site.url()), "larger than the limit of 100 bytes");
}

TEST(HttpGet, GivesUpOnARedirectLoop) {
    const WebSite site(std::vector(6, redirect("/again")));
    EXPECT_EQ(failure_of(site.url()), "the site redirects more than 5 times");
}

TEST(HttpGet, NeverReadsALocalFile) {
    const ScratchFolder folder;
    const std::string file = "file://" + folder.write("list", "one").string();
    const WebSite site({redirect(file)});
    EXPECT_THAT(failure_of(site.url()), HasSubstr("other than HTTP"));
    EXPECT_THAT(error_text([&] { std::ignore = get(file, limits); }), HasSubstr("must start with http"));
}

TEST(HttpGet, LeavesASilentSiteAtTheTimeLimitOrWhenStopped) {
    const WebSite silent({});
    EXPECT_EQ(failure_of(silent.url(), {.total_timeout = 50ms}), "the site is too slow");
    std::stop_source stop;
    stop.request_stop();
    EXPECT_THAT(failure_of(silent.url(), {.total_timeout = 1h}, stop.get_token()), HasSubstr("aborted"));
}

TEST(HttpPost, SendsJsonAndReturnsAResponseOfAnyStatus) {
    WebSite site({response("429 Too Many Requests\r\nRetry-After: 7", "slow down")});
    const Response answer = post_json(site.url("/hook"), R"({"a":1})", limits);
    EXPECT_EQ(answer.status, 429);
    EXPECT_EQ(answer.headers.at("retry-after"), "7");
    EXPECT_EQ(answer.body, "slow down");
    EXPECT_THAT(site.requests(), ElementsAre(testing::AllOf(testing::StartsWith("POST /hook "),
                                                            HasSubstr("Content-Type: application/json"),
                                                            testing::EndsWith(R"({"a":1})"))));
}

TEST(HttpPost, FollowsNoRedirect) {
    const WebSite site({redirect("/elsewhere")});
    EXPECT_EQ(post_json(site.url(), "{}", limits).status, 302);
}

}  // namespace
}  // namespace farplane::http
