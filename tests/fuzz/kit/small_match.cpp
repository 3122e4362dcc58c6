#include "tests/fuzz/kit/small_match.hpp"

#include "shared/bake/baker.hpp"
#include "shared/system/folders.hpp"
#include "tests/support/raw_peer.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::fuzz {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::string_view tetrahedron = R"(
v 30 30 30
v 30 -30 -30
v -30 30 -30
v -30 -30 30
f 1 2 3
f 1 4 2
f 1 3 4
f 2 4 3
)";

constexpr std::string_view arena = R"(
title = "Small"
description = "A little of everything."
radius = 3000
base_distance = 3000
cradle = "base"
capital_ship = "capital"
field = [{form = "ball", outer = 2000, count = 4, smallest = 80, largest = 300}]
landmark = [{structure = "wreck", position = [0, 0, 0], angles = [0, 10, 0]}]
[sky]
rock = ["#5c6470", "#c0ccd8"]
nebula = ["#128890", "#a0fff0"]
haze = ["#2a44b8", "#a0b8ff"]
planet = ["#2868b8", "#e0f4ff"]
seed = 23
nebula_cover = 0.55
ambient = 0.3
toward_sun = [-5, 3, -1]
sun_radius = 1.4
sun_colour = "steel"
toward_planet = [1, -4, 4]
planet_radius = 30
planet_rings = false
)";

content::ContentPack bake_small_pack() {
    const ScratchFolder mod;
    for (const fs::path& file : fs::directory_iterator(assets_folder() / "meshes")) {
        if (file.extension() == ".obj") mod.write("meshes" / file.filename(), tetrahedron);
    }
    for (const fs::path& file : fs::directory_iterator(assets_folder() / "arenas")) {
        mod.write("arenas" / file.filename(), arena);
    }
    return bake::bake_content(std::array{mod.path()});
}

void pass_on(RawPeer& from, RawPeer& to, net::Bytes& record) {
    if (!to.peer) return;
    for (std::uint8_t channel = 0; channel < net::channel_count; ++channel) {
        for (const net::Bytes& message : std::exchange(from.heard[channel], {})) {
            append(record, {channel, message});
            to.send(static_cast<net::Channel>(channel), message);
        }
    }
}

}  // namespace

const std::shared_ptr<const content::ContentPack>& small_pack() {
    static const auto pack = std::make_shared<const content::ContentPack>(bake_small_pack());
    return pack;
}

std::shared_ptr<const content::Library> small_library() {
    return std::make_shared<const content::Library>(content::Library{small_pack(), {}});
}

match::MatchSettings small_match(sim::ModeId mode) { return {.max_players = 6, .fill = 4, .rotation = {{mode}}}; }

// The session plays through a relay that holds the keys of both its connections.
Conversation overhear(sim::ModeId mode, bool spectate, Duration length) {
    constexpr net::Address relay{MatchRig::address.host, 1};
    MatchRig rig(small_match(mode), small_library());
    RawPeer as_server(rig.network.listen(relay, 1));
    RawPeer as_client(rig.network.client());
    as_client.transport.connect(std::array{MatchRig::address}, rig.now);
    rig.store.add(small_pack()->hash, small_pack()->bytes);
    RigPlayer& player = rig.players.emplace_back();
    player.session = std::make_unique<session::Session>(
        rig.network.client(),
        session::SessionOptions{
            .server = {relay}, .identity = net::key_pair_from_seed(1), .name = "Ann", .spectate = spectate},
        rig.store, rig.now);
    player.next_frame = rig.now;
    player.fly_with_ai(pilot::Skill::ace, 1);

    Conversation heard;
    const auto relay_all = [&] {
        pass_on(as_server, as_client, heard.to_server);
        pass_on(as_client, as_server, heard.to_client);
        as_server.update(rig.now);
        as_client.update(rig.now);
        return player.playing();
    };
    require(rig.run_until(relay_all), "the session gets in");
    player.session->say(sight::ChatChannel::all, "hello");
    player.session->set_choices({.ready = true});
    rig.run_until([&] { return !relay_all(); }, length);
    return heard;
}

}  // namespace farplane::fuzz
