#include "client/bots/measure/disconnects.hpp"

#include <fmt/format.h>

#include "shared/protocol/refusal.hpp"

namespace farplane::bots {

void count_disconnect(DisconnectsByCause& disconnects, std::string_view cause, std::string_view why) {
    Disconnects& counted = disconnects[std::string(cause)];
    if (counted.count == 0) counted.why = why;
    ++counted.count;
}

bool has_shut_down(const DisconnectsByCause& disconnects) {
    return disconnects.contains(std::string(name_of(protocol::Refusal::shutdown))) ||
           disconnects.contains(std::string(name_of(protocol::Refusal::restart)));
}

bool is_configured_limit(std::string_view cause) { return cause == "full" || cause == "address_limit"; }

std::string cure_for(std::string_view cause, std::string_view own_host) {
    if (cause == "full") return "start the server with a higher --max-players";
    if (cause == "address_limit") {
        return fmt::format("start the server with --trusted {} (behind a NAT, the address that it sees)", own_host);
    }
    if (cause == "password_needed" || cause == "wrong_password") return "give the server's password with --password";
    if (cause == "locked_out") return "wait a minute, then give the server's password with --password";
    if (cause == "wrong_key") return "it is not the one in the invitation, so get a new one with the server's `invite`";
    if (cause == "version") return "run the farplane-bots of the server's own release";
    if (cause == "not_admitted")
        return "bots have new keys each run, so test a server without an allow-list or a ban on this address";
    if (cause == "busy") return "the server is short of CPU, so use fewer bots or give it more cores";
    if (cause == "handshake") return "the server could not keep up with the joins, so try a longer --ramp";
    return {};
}

std::string explain(const DisconnectsByCause::value_type& entry, std::string_view own_host) {
    const auto& [cause, counted] = entry;
    const std::string cure = cure_for(cause, own_host);
    return cure.empty() ? counted.why : fmt::format("{}: {}", counted.why, cure);
}

}  // namespace farplane::bots
