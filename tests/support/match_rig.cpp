#include "tests/support/match_rig.hpp"

#include <algorithm>
#include <iterator>

#include <stdexcept>

#include "tests/support/built_in_content.hpp"

namespace farplane {

using namespace std::chrono_literals;

namespace {

std::shared_ptr<const content::Library> or_built_in(std::shared_ptr<const content::Library> library) {
    if (library) return library;
    return built_in_library();
}

}  // namespace

void RigPlayer::fly_with_ai(pilot::Skill skill, std::uint64_t seed, pilot::Orders orders) {
    steer = [pilot = std::make_shared<pilot::Pilot>(skill, seed, orders)](session::Session& flown) {
        return pilot->fly(flown.sight(pilot->scope_wanted()));
    };
}

match::MatchSettings MatchRig::endless() { return {.round = {.score_limit = 1'000'000, .time_limit = 24h}}; }

MatchRig::MatchRig(const match::MatchSettings& settings, std::shared_ptr<const content::Library> library,
                   Tick first_tick)
    : network(settings.round.seed),
      transport(network.listen(address, std::min(settings.max_players + 32, net::max_transport_peers)),
                net::key_pair_from_seed(0)),
      match(transport, or_built_in(std::move(library)), settings, first_tick),
      seeds_(settings.round.seed) {}

RigPlayer& MatchRig::connect(session::SessionOptions options, const net::LinkConditions& link,
                             const net::IpAddress& host) {
    options.server = {address};
    if (options.identity.public_key == net::PublicKey{}) options.identity = net::key_pair_from_seed(seeds_.next());
    std::unique_ptr<net::MemoryClient> end = network.client(link, host);
    RigPlayer& player = players.emplace_back();
    player.link = end.get();
    player.session = std::make_unique<session::Session>(std::move(end), std::move(options), store, now);
    player.next_frame = now + 1us * seeds_.below(33'333);
    return player;
}

RigPlayer& MatchRig::join(const std::string& name, const net::LinkConditions& link) {
    RigPlayer& player = connect({.name = name}, link);
    if (!run_until([&] { return player.playing(); }, 60s)) {
        throw std::runtime_error(name + " did not get in: " + player.session->status());
    }
    return player;
}

void MatchRig::run(Duration length) {
    run_until([] { return false; }, length);
}

bool MatchRig::run_until(const std::function<bool()>& done, Duration limit) {
    for (const Time end = now + limit; !done(); step()) {
        if (now >= end) return false;
    }
    return true;
}

void MatchRig::step() {
    now += 2ms;
    if (now >= server_wakes) {
        if (before_server) before_server();
        server_wakes = match.update(now);
        if (after_server) after_server();
    }
    for (RigPlayer& player : players) {
        if (!player.session || now < player.next_frame) continue;
        player.next_frame += player.frame;
        player.session->update(now, [&] { return player.steer ? player.steer(*player.session) : sim::Input{}; });
        player.chat.insert(player.chat.end(), player.session->chat().begin(), player.session->chat().end());
        std::ranges::copy(player.session->debriefs(), std::back_inserter(player.debriefs));
    }
}

}  // namespace farplane
