#include "server/directory/website.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "server/directory/gzip.hpp"
#include "server/directory/metrics.hpp"
#include "server/directory/page.hpp"
#include "server/service/metrics_builder.hpp"
#include "shared/config/parse_number.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::directory {
namespace {

using service::HttpRequest;
using service::HttpResponse;

constexpr int requests_per_second = 5;
constexpr int request_burst = 100;

// The loop reports several times in this period unless it is stuck.
constexpr Duration max_report_age = std::chrono::seconds(5);

// The game reads no more from a plain list.
constexpr std::size_t max_plain_list_lines = 1024;

// A listing takes time in proportion to its length to make, so a long one is kept for longer: 2 s at 10,000 servers.
constexpr Duration listing_age_per_server = std::chrono::microseconds(200);

constexpr std::size_t max_forwarded_address_bytes = 64;

std::optional<net::IpAddress> parse_forwarded_address(std::string_view text) {
    // Some proxies add the client's port.
    try {
        return net::parse_ip_address(net::parse_host_and_port(clean_text(text, max_forwarded_address_bytes)).host);
    } catch (const BadInput&) {
        return std::nullopt;
    }
}

std::string url_from_host_header(const HttpRequest& request) {
    try {
        return to_string(parse_directory_url(fmt::format("http://{}", request.header("host"))));
    } catch (const BadInput&) {
        return {};
    }
}

}  // namespace

net::IpAddress client_of(const HttpRequest& request, std::span<const net::Cidr> proxies) {
    const auto is_proxy = [&](const net::IpAddress& host) {
        return std::ranges::any_of(proxies, [&](const net::Cidr& range) { return range.contains(host); });
    };
    net::IpAddress client = request.remote;
    std::string_view hops = request.header("x-forwarded-for");
    while (is_proxy(client) && !hops.empty()) {
        const std::size_t comma = hops.rfind(',');
        const bool is_only_hop = comma == std::string_view::npos;
        const std::optional<net::IpAddress> hop = parse_forwarded_address(is_only_hop ? hops : hops.substr(comma + 1));
        if (!hop) break;
        client = *hop;
        hops = hops.substr(0, is_only_hop ? 0 : comma);
    }
    return client;
}

Website::Website(WebsiteSettings settings)
    : settings_(std::move(settings)), limit_(requests_per_second, request_burst) {}

void Website::publish(DirectoryReport report) {
    // The old report leaves with the argument, so its catalog is freed after the lock is.
    const std::scoped_lock lock(mutex_);
    std::swap(report_, report);
}

DirectoryReport Website::latest() const {
    const std::scoped_lock lock(mutex_);
    return report_;
}

bool Website::allow(const HttpRequest& request, Time now) {
    const net::IpAddress client = client_of(request, settings_.proxies);
    const std::scoped_lock lock(mutex_);
    const bool allowed = limit_.allow(net::client_range(client), now);
    if (!allowed) ++limited_requests_;
    return allowed;
}

HttpResponse Website::answer(const HttpRequest& request, Time now) {
    // These two are cheap, and must still work while a neighbour of the monitor is over its limit.
    if (request.path == "/healthz") {
        const bool healthy = now - latest().made < max_report_age;
        return healthy ? HttpResponse::plain(200, "ok") : HttpResponse::plain(503, "the directory's loop is stuck");
    }
    if (request.path == "/metrics") {
        return HttpResponse::of(to_metrics(latest(), limited_requests_), service::metrics_content_type);
    }

    if (!allow(request, now)) {
        HttpResponse response = HttpResponse::plain(429, "too many requests from this address: wait a second");
        response.headers = {{"Retry-After", "1"}};
        return response;
    }
    if (request.path == "/") return page(request);
    if (request.path == "/servers.json") return listing(request, now);
    if (request.path == "/servers.txt") {
        return HttpResponse::of(latest().catalog->plain_list(max_plain_list_lines), "text/plain; charset=utf-8");
    }
    return HttpResponse::not_found();
}

HttpResponse Website::listing(const HttpRequest& request, Time now) {
    HttpResponse response{.content_type = "application/json",
                          .headers = {{"Access-Control-Allow-Origin", "*"}, {"Vary", "Accept-Encoding"}}};
    if (const auto given = request.parameters.find("limit"); given != request.parameters.end()) {
        const auto limit = config::parse_number<std::size_t>(given->second, 1, max_listing_limit);
        if (!limit) return HttpResponse::plain(400, fmt::format("limit must be from 1 to {}", max_listing_limit));
        response.body = std::make_shared<const std::string>(latest().catalog->json(*limit));
        return response;
    }
    const bool gzipped = accepts_gzip(request.header("accept-encoding"));
    if (gzipped) response.headers.emplace_back("Content-Encoding", "gzip");
    response.body = whole_listing(gzipped, now);
    return response;
}

HttpResponse::Body Website::whole_listing(bool gzipped, Time now) {
    const std::scoped_lock lock(whole_listing_mutex_);
    const std::shared_ptr<const Catalog> catalog = latest().catalog;
    WholeListing& whole = whole_listing_;
    const bool is_current = whole.catalog == catalog;
    const bool is_recent =
        whole.catalog && now - whole.made < listing_age_per_server * static_cast<int>(whole.catalog->size());
    if (!is_current && !is_recent) {
        whole = {catalog, now, std::make_shared<const std::string>(catalog->json(catalog->size()))};
    }
    if (gzipped && !whole.gzipped) whole.gzipped = std::make_shared<const std::string>(gzip(*whole.plain));
    return gzipped ? whole.gzipped : whole.plain;
}

HttpResponse Website::page(const HttpRequest& request) const {
    const std::string own_url = settings_.url ? to_string(*settings_.url) : url_from_host_header(request);
    HttpResponse response =
        HttpResponse::of(page_html(*latest().catalog, settings_.title, own_url), "text/html; charset=utf-8");
    response.headers = {{"Content-Security-Policy", std::string(page_security_policy)}, {"Cache-Control", "no-cache"}};
    return response;
}

}  // namespace farplane::directory
