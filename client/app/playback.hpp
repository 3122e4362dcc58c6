#pragma once

#include "client/app/activity.hpp"
#include "client/ui/cockpit/timeline.hpp"
#include "shared/replay/replay.hpp"

namespace farplane {

class Playback final : public Activity {
public:
    // Throws BadInput if the file is no replay, or ends before `at`.
    Playback(const Surroundings& around, const std::filesystem::path& file, Duration at);

    void handle(const InputEvent& event, std::span<const Action> pressed) override;
    Progress update(Duration elapsed, bool in_menu) override;
    void draw(const MenuPen& pen, int samples, Framebuffer& frame) override;
    void add_to(Report& report) const override;

private:
    Surroundings around_;
    Replay replay_;
    Timeline timeline_;
    std::optional<Duration> seek_to_;
};

}  // namespace farplane
