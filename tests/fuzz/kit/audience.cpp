#include "tests/fuzz/kit/audience.hpp"

#include <bitset>

#include "client/view/view.hpp"
#include "shared/pilot/pilot.hpp"

namespace farplane::fuzz {
namespace {

View& view() {
    static View view{Font()};
    return view;
}

}  // namespace

void show(const Sight& sight, std::uint8_t variety) {
    (void)Pilot(Skill::ace, variety).fly(sight);
    if (variety == 0) return;

    constexpr std::chrono::milliseconds elapsed{100};
    const std::bitset<8> bits(variety);
    const ViewSettings settings{.camera = bits[0] ? PilotCamera::chase : PilotCamera::cockpit};
    const auto camera = static_cast<SpectatorCamera>(variety % spectator_camera_names.size());
    view().update(sight, {elapsed, elapsed}, settings, {.camera = camera, .map = bits[2]});
    if (!(variety & with_picture)) return;
    Framebuffer frame({320, 200});
    view().draw(sight, settings, {.scoreboard = bits[3]}, frame);
}

void clear_the_screen() { view().forget(); }

}  // namespace farplane::fuzz
