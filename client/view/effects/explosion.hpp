#pragma once

#include <span>

#include "client/view/motion.hpp"
#include "client/view/stage.hpp"

namespace farplane {

struct Explosion {
    Moment begins{};
    Pose pose;
    Vec3 velocity;
    Fixed radius;                  // of what blew up; at most 1,000
    const Shape* shape = nullptr;  // breaks into its own polygons
    Ramp livery = Ramp::grey;
    std::uint64_t seed = 0;

    // A larger one is slower.
    [[nodiscard]] Fixed pace() const { return std::clamp(sqrt(40_fx / radius), 0.3_fx, 1.5_fx); }
    [[nodiscard]] Fixed age(Moment now) const { return seconds(now - begins) * pace(); }
    [[nodiscard]] bool is_over(Moment now) const { return age(now) >= last_age; }

    static constexpr Fixed last_age = 2.6_fx;
};

// The more of the view they fill together, the more restrained each one is, so that a great battle stays readable.
void show_explosions(ViewStage& stage, std::span<const Explosion> explosions, Moment now);

inline constexpr std::chrono::milliseconds impact_time{350};

// A flash and a spray of sparks where a bolt struck something solid.
void show_impact(ViewStage& stage, Vec3 position, Vec3 outward, Ramp ramp, Moment struck, Moment now);

}  // namespace farplane
