#include "client/app/online_join.hpp"

#include "client/browser/server_order.hpp"

namespace farplane::app {

bool OnlineJoin::choose(const browser::SearchResults& results, Duration elapsed) {
    if (servers_) return true;
    searched_ += elapsed;
    if (!browser::is_time_to_choose(results, searched_)) return false;

    servers_ = browser::best_servers(results.servers, max_tries);
    why_none_ = "No server was found that has room, runs this version and needs no password.";
    if (!results.problems.empty()) why_none_ += " " + results.problems.front() + ".";
    return true;
}

std::optional<browser::ServerEntry> OnlineJoin::take_next() {
    if (!servers_ || tried_ == servers_->size()) return std::nullopt;
    return (*servers_)[tried_++];
}

void OnlineJoin::record_failure(const std::string& error) {
    why_none_ = "None of the best servers let you in. The last try: " + error + ".";
}

}  // namespace farplane::app
