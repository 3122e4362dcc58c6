#pragma once

#include <gmock/gmock.h>

#include <mutex>

#include "server/admin/admin.hpp"
#include "server/arranged/organiser.hpp"
#include "server/records/records.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/match_rig.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::admin {

inline net::KeyPair key_of(const std::string& name) { return net::key_pair_from_seed(std::hash<std::string>()(name)); }

// A match with an admin called Root and a moderator called Mod. Its clock waits for the disk.
struct AdminRig {
    // The rig's clock starts an hour after this.
    static constexpr log::WallTime new_year = std::chrono::sys_days(std::chrono::year(2030) / 1 / 1);

    explicit AdminRig(const ScratchFolder& data) : folder(data) {
        rig.match.add_observer(records);
        rig.before_server = [this] {
            admin.finish_saving();
            admin.step(rig.now, new_year + rig.now.time_since_epoch());
        };
    }

    // Runs until they are in or turned away.
    RigPlayer& arrive(const std::string& name, const net::IpAddress& host = net::any_host) {
        RigPlayer& player = rig.connect({.identity = key_of(name), .name = name}, {}, host);
        rig.run_until([&] { return player.playing() || player.session->end(); });
        return player;
    }

    std::string run(std::string_view line) {
        std::string reply = admin.run({"console", "host"}, line);
        rig.run(std::chrono::milliseconds(200));
        return reply + admin.take_late_reply("console");
    }

    // What the server says to them next.
    std::string chat(RigPlayer& player, std::string_view text) {
        player.chat.clear();
        player.session->say(sight::ChatChannel::all, text);
        rig.run(std::chrono::milliseconds(1500));
        return heard_by(player);
    }

    static std::string heard_by(const RigPlayer& player) {
        std::string heard;
        for (const sight::ChatLine& line : player.chat) heard += line.text + "\n";
        return heard;
    }

    static std::string fate(const RigPlayer& player) {
        return player.session->end() ? player.session->end()->why : "in";
    }

    std::vector<std::string> logged() {
        const std::scoped_lock lock(log_mutex);
        return log_lines;
    }

    const ScratchFolder& folder;
    const sim::Content& content = *built_in_pack().content;
    settings::ServerSettings settings{.match = MatchRig::endless(),
                                      .admins = {key_of("Root").public_key},
                                      .moderators = {key_of("Mod").public_key},
                                      .data_dir = folder.path()};
    MatchRig rig{settings.match};
    std::mutex log_mutex;
    std::vector<std::string> log_lines;
    log::Log log{log::LogFormat::text, [this](std::string line) {
                     const std::scoped_lock lock(log_mutex);
                     log_lines.push_back(std::move(line));
                 }};
    net::Invitation invitation{.addresses = {{"example.org", 32001}}, .key = key_of("Server").public_key};
    std::optional<replay::ReplayPosition> recorded;
    records::Records records{rig.match, settings, [] { return std::nullopt; }, log};
    arranged::Organiser organiser{rig.match, settings, log};
    Admin admin{{.match = rig.match,
                 .log = log,
                 .settings = settings,
                 .change_settings =
                     [this](settings::ServerSettings changed) {
                         rig.match.change_settings((settings = std::move(changed)).match);
                     },
                 .invitation = [this] { return invitation; },
                 .replay_position = [this] { return recorded; },
                 .records = &records,
                 .organiser = &organiser,
                 .files = ModerationFiles(folder.path(), log),
                 .votes = Votes(rig.match, settings.address_limit)}};
};

struct WithDataFolder : testing::Test {
    ScratchFolder data_folder;
};

struct Admins : WithDataFolder, AdminRig {
    Admins() : AdminRig(data_folder) {}
};

}  // namespace farplane::admin
