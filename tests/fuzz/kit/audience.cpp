#include "tests/fuzz/kit/audience.hpp"

#include <bitset>

#include "client/view/view.hpp"
#include "shared/pilot/pilot.hpp"

namespace farplane::fuzz {
namespace {

view::View& view() {
    static view::View view{render::Font()};
    return view;
}

}  // namespace

void show(const sight::Sight& sight, std::uint8_t variety) {
    (void)pilot::Pilot(pilot::Skill::ace, variety).fly(sight);
    if (variety == 0) return;

    constexpr std::chrono::milliseconds elapsed{100};
    const std::bitset<8> bits(variety);
    const view::ViewSettings settings{.camera = bits[0] ? view::PilotCamera::chase : view::PilotCamera::cockpit};
    const auto camera = static_cast<view::SpectatorCamera>(variety % view::spectator_camera_names.size());
    view().update(sight, {elapsed, elapsed}, settings, {.camera = camera, .map = bits[2]});
    if (!(variety & with_picture)) return;
    render::Framebuffer frame({320, 200});
    view().draw(sight, settings, {.scoreboard = bits[3]}, frame);
}

void clear_the_screen() { view().forget(); }

}  // namespace farplane::fuzz
