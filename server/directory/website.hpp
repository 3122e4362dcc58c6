#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/directory/client_rate_limit.hpp"
#include "server/directory/directory.hpp"
#include "server/service/http_server.hpp"
#include "shared/directory/directory_url.hpp"

namespace farplane::directory {

struct WebsiteSettings {
    std::string title = "Farplane servers";
    std::optional<DirectoryUrl> url;  // Without one, it is taken from each request.
    std::vector<net::Cidr> proxies;   // Only these are believed about whom a request is from.
};

// The peer, unless that is a proxy: then the last address in X-Forwarded-For that is not one. Each proxy adds its own
// peer at the end, so whatever comes before that address is the client's own claim.
[[nodiscard]] net::IpAddress client_of(const service::HttpRequest& request, std::span<const net::Cidr> proxies);

// The directory's HTTP side. Any thread may call it.
class Website {
public:
    explicit Website(WebsiteSettings settings);

    void publish(DirectoryReport report);
    [[nodiscard]] service::HttpResponse answer(const service::HttpRequest& request, Time now);

private:
    // The whole of /servers.json can be megabytes, so each form is made when it is first asked for, and then shared.
    struct WholeListing {
        std::shared_ptr<const Catalog> catalog;
        Time made;
        service::HttpResponse::Body plain;
        service::HttpResponse::Body gzipped;
    };

    [[nodiscard]] DirectoryReport latest() const;
    [[nodiscard]] bool allow(const service::HttpRequest& request, Time now);
    [[nodiscard]] service::HttpResponse listing(const service::HttpRequest& request, Time now);
    [[nodiscard]] service::HttpResponse::Body whole_listing(bool gzipped, Time now);
    [[nodiscard]] service::HttpResponse page(const service::HttpRequest& request) const;

    WebsiteSettings settings_;

    mutable std::mutex mutex_;  // Guards the next two. It is never held for long, since publish() takes it.
    DirectoryReport report_;
    ClientRateLimit limit_;

    std::atomic<std::uint64_t> limited_requests_ = 0;

    std::mutex whole_listing_mutex_;
    WholeListing whole_listing_;
};

}  // namespace farplane::directory
