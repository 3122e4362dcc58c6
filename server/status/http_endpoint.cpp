#include "server/status/http_endpoint.hpp"

#include <functional>

#include "server/service/metrics_builder.hpp"
#include "server/status/leaderboard_page.hpp"
#include "server/status/metrics.hpp"
#include "server/status/status_json.hpp"

namespace farplane::status {
namespace {

using service::HttpRequest;
using service::HttpResponse;

constexpr std::size_t http_threads = 8;

// A proxy on this machine passes on the requests of strangers, and says so in a header.
bool is_from_this_machine(const HttpRequest& request) {
    const auto& headers = request.headers;
    const bool proxied =
        headers.contains("forwarded") || headers.contains("x-forwarded-for") || headers.contains("x-real-ip");
    return request.remote.is_loopback() && !proxied;
}

std::string status_for(const HttpRequest& request, StatusReport report) {
    if (report.is_private && !is_from_this_machine(request)) {
        for (PersonStatus& person : report.people) person.entry.name.clear();
    }
    return to_json(report);
}

HttpResponse answer_request(const StatusBoard& board, const std::filesystem::path& records_folder,
                            const HttpRequest& request) {
    if (request.path == "/leaderboard") {
        if (board.latest()->is_private && !is_from_this_machine(request)) {
            return HttpResponse::plain(403, "this server does not tell strangers who plays on it");
        }
        return answer_leaderboard(request, records_folder);
    }
    if (request.path == "/metrics") {
        return HttpResponse::of(to_metrics(*board.latest(), Clock::now()), service::metrics_content_type);
    }
    if (request.path == "/status") return HttpResponse::of(status_for(request, *board.latest()), "application/json");
    if (request.path != "/healthz") return HttpResponse::not_found();
    if (!board.healthy(Clock::now())) return HttpResponse::plain(503, "the tick loop is stuck");
    return HttpResponse::plain(200, "ok");
}

}  // namespace

HttpEndpoint::HttpEndpoint(net::Address local, const StatusBoard& board, const std::filesystem::path& records_folder)
    : HttpServer(local, http_threads, std::bind_front(answer_request, std::cref(board), records_folder)) {}

}  // namespace farplane::status
