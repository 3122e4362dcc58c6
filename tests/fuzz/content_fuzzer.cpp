// A content pack from any server. One that is accepted must also play and draw.

#include "shared/system/error.hpp"
#include "tests/fuzz/kit/audience.hpp"
#include "tests/fuzz/kit/small_match.hpp"
#include "tests/support/watched_match.hpp"

namespace farplane::fuzz {
namespace {

// A pack carries no scripts: they stay on the server.
void fly_without_script(AiMatch& match, Ticks time) {
    for (; time > Ticks{}; --time) {
        match.fly();
        match.step_world();
    }
}

}  // namespace

void try_input(net::ByteView input) {
    content::ContentPack pack;
    try {
        pack = content::open_content({input.begin(), input.end()});
    } catch (const BadInput&) {
        return;
    }
    // The hash stands in for a choice that the pack has no byte for.
    const auto mode = static_cast<sim::ModeId>(pack.hash[0] % pack.content->modes.size());
    const auto arena = static_cast<ArenaId>(pack.hash[1] % pack.content->arenas.size());
    WatchedMatch match({.mode = mode, .arena = arena}, 4, pack.content);
    fly_without_script(match, Ticks(2));
    match.gather_new_ships(300_fx);
    fly_without_script(match, Ticks(20));
    clear_the_screen();
    show(match.sight(ShipId{}), pack.hash[2] < 4 ? pack.hash[3] | with_picture : 0);
}

std::vector<net::Bytes> genuine_inputs() { return {small_pack()->bytes}; }

}  // namespace farplane::fuzz
