#include "client/app/listen_server.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "client/app/identity.hpp"
#include "client/app/quick_play.hpp"
#include "client/ui/pages/pages.hpp"
#include "shared/content/library.hpp"
#include "shared/sim/data/missions.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::app {
namespace {

constexpr std::size_t min_seats = 16;
constexpr Fixed vast_radius = 8000_fx;
constexpr Ticks hosted_warm_up = std::chrono::minutes(2);

sim::ModeId chosen_mode(const ui::LocalMatchOptions& game, const sim::Content& content) {
    return sim::find_mode(content, game.mode).value_or(sim::ModeId{});
}

// One arena, or each in turn from one that the seed picks. Vast ones come last: the first fight should be close by.
std::vector<match::RotationEntry> rotation_of(const ui::LocalMatchOptions& game, const sim::Content& content,
                                              std::uint64_t seed) {
    const sim::ModeId mode = chosen_mode(game, content);
    if (const auto arena = sim::own_arena(content[mode])) return {{mode, *arena}};
    if (const auto arena = sim::find_arena(content, game.arena)) return {{mode, *arena}};
    const std::vector<ArenaId> arenas = sim::listed_arenas(content);
    std::vector<match::RotationEntry> rotation(arenas.size());
    const std::size_t first = seed % rotation.size();
    for (std::size_t i = 0; i < rotation.size(); ++i) {
        rotation[i] = {mode, arenas[(first + i) % arenas.size()]};
    }
    std::ranges::stable_partition(
        rotation, [&](const match::RotationEntry& entry) { return content[entry.arena].radius < vast_radius; });
    return rotation;
}

// Whoever goes on from the school comes to the first story that they have not won, and not to the first lesson again.
void follow_school_with_story(settings::ServerSettings& settings, const ui::UiState& ui) {
    const sim::Content& content = *ui.content;
    const match::RotationEntry first = settings.match.rotation.front();
    const std::optional<sim::Mission>& mission = content[first.mode].mission;
    const sim::Mode* const story = ui::next_story(ui);
    if (!mission || mission->kind != sim::MissionKind::school || story == nullptr) return;

    const sim::ModeId mode = sim::find_mode(content, story->name).value_or(first.mode);
    settings.match.rotation = {first, {mode, sim::own_arena(*story).value_or(first.arena), first.rule_set}};
    settings.rotation.entries.push_back({story->name, "", first.rule_set});
}

settings::ServerSettings solo_settings(const GameContext& context, const ui::LocalMatchOptions& game,
                                       const net::PublicKey& player) {
    const sim::Content& content = *context.ui.content;
    const auto ships = static_cast<std::size_t>(game.ships);
    const std::uint64_t seed = context.options.seed.value_or(net::secure_random());
    settings::ServerSettings settings{.match = {.name = "Solo",
                                                .max_players = std::max(ships, min_seats),
                                                .fill = ships,
                                                .fill_skill = game.skill,
                                                .rotation = rotation_of(game, content, seed),
                                                .round = {.seed = seed,
                                                          .score_limit = game.score_limit,
                                                          .time_limit = std::chrono::minutes(game.minutes),
                                                          .friendly_fire = game.friendly_fire,
                                                          .difficulty = game.difficulty,
                                                          .people_against_ai = game.people_against_ai},
                                                .checkpoint = game.checkpoint},
                                      .address = {net::loopback_host, 0},
                                      .admins = {player}};
    const std::string rule_set = context.ui.library->find_rule_set(game.rule_set) != nullptr ? game.rule_set : "";
    for (match::RotationEntry& entry : settings.match.rotation) entry.rule_set = rule_set;
    settings.mods = context.options.mods;

    // An admin's /set or /reload plans the rotation anew from this.
    settings.rotation.entries = {
        {content[chosen_mode(game, content)].name, sim::find_arena(content, game.arena) ? game.arena : "", rule_set}};
    follow_school_with_story(settings, context.ui);
    if (context.ui.settings.record) settings.record = context.files.replays();
    if (!context.options.record.empty()) settings.record = context.options.record;
    return settings;
}

// Each round that the player has ever finished moves the first mode on, so short visits see them all too.
settings::ServerSettings solo_settings(const GameContext& context, const ui::PlaySolo& solo,
                                       const net::PublicKey& player) {
    settings::ServerSettings settings = solo_settings(context, solo.game, player);
    const sim::Content& content = *context.ui.content;
    const std::vector<sim::ModeId> modes = quick_play_modes(content, context.ui.career.totals.rounds);
    if (!solo.is_quick_play || modes.empty()) return settings;

    const std::vector<match::RotationEntry> arenas = std::exchange(settings.match.rotation, {});
    for (std::size_t round = 0; round < modes.size() * arenas.size(); ++round)
        settings.match.rotation.push_back({modes[round % modes.size()], arenas[round % arenas.size()].arena});
    settings.rotation.entries.clear();
    for (const sim::ModeId mode : modes) settings.rotation.entries.push_back({content[mode].name, "", ""});
    settings.match.round.time_limit = quick_play_time_limit;
    return settings;
}

settings::ServerSettings hosted_settings(const GameContext& context, const ui::HostGame& host,
                                         const net::PublicKey& player) {
    settings::ServerSettings settings = solo_settings(context, host.game, player);
    const std::string& name = context.ui.settings.name;
    settings.match.name = (name.empty() ? "Pilot" : name) + "'s game";
    settings.match.password = host.password;
    settings.match.round.warm_up = hosted_warm_up;
    settings.address = {net::any_host, host.port};
    settings.address_limit.private_only = !host.internet;
    if (host.internet) settings.directories = host.directories;
    settings.listed = host.listed;
    settings.data_dir = context.files.hosting();
    return settings;
}

std::string_view short_answer(host::Verdict verdict) {
    using enum host::Verdict;
    switch (verdict) {
    case checking: return "Checking…";
    case local_only: return "On this network";
    case unverified: return "Not known";
    case open:
    case punching: return "Yes";
    case blocked: break;
    }
    return "No";
}

}  // namespace

ListenServer::ListenServer(const GameContext& context, const ui::PlaySolo& solo, const net::PublicKey& player)
    : server_(
          solo_settings(context, solo, player), context.ui.library, net::random_key_pair(),
          context.options.until_end ? host::HostedServer::Pacing::by_caller : host::HostedServer::Pacing::real_time),
      is_solo_(true) {}

ListenServer::ListenServer(const GameContext& context, const ui::HostGame& host, const net::PublicKey& player)
    : server_(hosted_settings(context, host, player), context.ui.library,
              load_hosting_key(context.files, context.ui.notices)),
      is_solo_(false) {
    if (host.internet) mapping_.emplace(server_.address().port);
}

void ListenServer::update(ui::CurrentMatch& match, bool in_menu) {
    if (const auto why = server_.failure()) throw Failure("the server has stopped: " + *why);
    match.pauses = is_solo_;
    match.is_host = !is_solo_;
    server_.set_paused(is_solo_ && in_menu);
    if (!is_solo_) update_reach(match);
}

void ListenServer::update_reach(ui::CurrentMatch& match) {
    using State = browser::PortMapping::Status::State;
    const browser::PortMapping::Status router = mapping_ ? mapping_->status() : browser::PortMapping::Status{};
    if (mapping_) {
        host::PortMapping mapping{.asking = router.state == State::asking};
        if (router.state == State::mapped) mapping.address = router.public_address;
        server_.set_port_mapping(mapping);
    }

    host::Reachability reachability = server_.reachability();
    const bool is_in_doubt =
        reachability.verdict == host::Verdict::unverified || reachability.verdict == host::Verdict::blocked;
    if (is_in_doubt && router.state == State::failed) reachability.summary += fmt::format(" Also, {}.", router.problem);
    match.invitation = reachability.invitation;
    match.reach = {.verdict = std::string(name_of(reachability.verdict)),
                   .answer = std::string(short_answer(reachability.verdict)),
                   .summary = printable(reachability.summary)};
}

}  // namespace farplane::app
