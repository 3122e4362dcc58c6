// Times a frame against Mesa's llvmpipe. Usage: bench_frame [SEED]. Without one it picks a new seed.

#include <fmt/format.h>
#include <hwy/targets.h>

#include <cmath>
#include <functional>
#include <random>
#include <utility>

#include "client/render/present.hpp"
#include "client/render/renderer.hpp"
#include "shared/mesh/asteroid.hpp"
#include "shared/system/clock.hpp"
#include "shared/system/error.hpp"
#include "tests/bench/frame/rival/llvmpipe.hpp"

namespace farplane::bench {
namespace {

using namespace std::chrono_literals;
using Job = std::function<void()>;
using Stopwatch = Duration (*)();

constexpr render::Size classic{320, 200};
constexpr render::Size full_hd{1920, 1080};
constexpr render::Size ultra_hd{3840, 2160};

Duration wall_time() { return Clock::now().time_since_epoch(); }

// Each job's median time in milliseconds. They take turns, so that a busy spell slows them alike.
std::vector<double> race(SeededScene& seeded, const std::vector<Job>& jobs, Stopwatch now = thread_cpu_time,
                         Duration turn = 15ms) {
    constexpr int rounds = 8;
    constexpr int least_frames_per_turn = 3;
    std::vector<std::vector<Duration>> times(jobs.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t job = 0; job < jobs.size(); ++job) {
            jobs[job]();
            const Duration end = now() + turn;
            for (int frame = 0; frame < least_frames_per_turn || now() < end; ++frame) {
                seeded.set_frame(static_cast<int>(times[job].size()));
                const Duration start = now();
                jobs[job]();
                times[job].push_back(now() - start);
            }
        }
    }
    std::vector<double> medians;
    for (std::vector<Duration>& samples : times) {
        std::ranges::sort(samples);
        medians.push_back(std::chrono::duration<double, std::milli>(samples[samples.size() / 2]).count());
    }
    return medians;
}

// Of the pixels that either covers, the percentage more than one shade apart.
double percent_different(const render::Framebuffer& ours, const render::Framebuffer& theirs) {
    int covered = 0;
    int different = 0;
    for (std::size_t i = 0; i < ours.pixels().size(); ++i) {
        covered += (ours.pixels()[i] | theirs.pixels()[i]) != 0;
        different += std::abs(ours.pixels()[i] - theirs.pixels()[i]) > 1;
    }
    return 100.0 * different / covered;
}

std::string label(const SeededScene& seeded, render::Size size) {
    return fmt::format("{} {}x{}", seeded.name, size.width, size.height);
}

struct Contender {
    Contender(const SeededScene& scene, render::Size size) : seeded(scene), frame(size) {}

    // `targets` narrows Highway's choice; 0 leaves it free.
    Job job(render::RenderOptions options = {}, std::int64_t targets = 0) {
        return [this, options, targets] {
            if (std::exchange(current_targets(), targets) != targets) hwy::SetSupportedTargetsForTest(targets);
            counts = renderer.draw(seeded.scene, options, frame);
        };
    }
    static std::int64_t& current_targets() {
        static std::int64_t targets = 0;
        return targets;
    }

    const SeededScene& seeded;
    render::Framebuffer frame;
    render::Renderer renderer;
    render::RenderCounts counts;
};

void against_llvmpipe(std::span<SeededScene> scenes) {
    const std::int64_t best = hwy::SupportedAndGeneratedTargets().front();
    const std::int64_t second = (hwy::SupportedTargets() & HWY_AVX2) != 0 ? HWY_AVX2 : best;
    fmt::print("{}; one thread; median ms of CPU time\n\n", Llvmpipe(scenes.front(), classic).version());
    fmt::print("{:20}{:>10}{:>9}{:>9}{:>7}{:>9}{:>7}{:>9}{:>7}{:>9}{:>8}\n", "", "triangles", "llvmpipe",
               hwy::TargetName(best), "ratio", hwy::TargetName(second), "ratio", "gouraud", "sort", "scanline",
               "differ");
    std::array<double, 2> products{1, 1};
    for (const render::Size size : {classic, full_hd}) {
        for (SeededScene& seeded : scenes) {
            Llvmpipe rival(seeded, size);
            Contender ours(seeded, size);
            const std::vector<double> ms = race(seeded, {[&] { rival.draw(); }, ours.job(), ours.job({}, second),
                                                         ours.job({.shading = render::Shading::gouraud}),
                                                         ours.job({.depth = render::DepthMethod::sort}),
                                                         ours.job({.depth = render::DepthMethod::scanline})});
            seeded.set_frame(0);
            ours.job()();
            const int sent = rival.draw();
            if (std::abs(sent - ours.counts.triangles) * 100 > sent)
                throw Failure("the two were given different triangles");
            fmt::print("{:20}{:10}{:9.2f}{:9.3f}{:6.1f}x{:9.3f}{:6.1f}x{:8.2f}x{:6.2f}x{:8.2f}x{:7.2f}%\n",
                       label(seeded, size), ours.counts.triangles, ms[0], ms[1], ms[0] / ms[1], ms[2], ms[0] / ms[2],
                       ms[3] / ms[1], ms[4] / ms[1], ms[5] / ms[1], percent_different(ours.frame, rival.picture()));
            products = {products[0] * ms[0] / ms[1], products[1] * ms[0] / ms[2]};
        }
    }
    const double root = 1.0 / static_cast<double>(2 * scenes.size());
    fmt::print("{:48}{:6.1f}x{:15.1f}x\n", "geometric mean", std::pow(products[0], root), std::pow(products[1], root));
}

void with_two_threads(std::span<SeededScene> scenes) {
    constexpr Duration long_turn = 100ms;  // A worker that has just woken may share its waker's core for a while.
    fmt::print("\n{:20}{:>10}{:>10}{:>7}   median ms on the wall clock\n", "", "1 thread", "2 threads", "gain");
    for (const render::Size size : {full_hd, ultra_hd}) {
        for (SeededScene& seeded : scenes) {
            Contender one(seeded, size);
            Contender two(seeded, size);
            const std::vector<double> ms = race(seeded, {one.job(), two.job({.threads = 2})}, wall_time, long_turn);
            fmt::print("{:20}{:10.2f}{:10.2f}{:6.2f}x\n", label(seeded, size), ms[0], ms[1], ms[0] / ms[1]);
        }
    }
}

void one_large_model(std::uint64_t seed) {
    constexpr int detail = 7;
    const render::Model model{mesh::Mesh(mesh::make_asteroid(seed, detail, 500_fx))};
    SeededScene seeded("one model");
    seeded.scene.lighting = {.ambient = 0.2_fx, .sun = {-z_axis, 0.7_fx}};
    seeded.scene.objects.push_back({.model = &model, .transform = Matrix::translation(z_axis * 1000_fx)});
    Contender ours(seeded, full_hd);
    render::RgbaImage image;
    const render::Palette palette = render::standard_palette();
    const std::vector<double> ms = race(seeded, {ours.job(), ours.job({.shading = render::Shading::gouraud}),
                                                 [&] { render::present(ours.frame, palette, image); }});
    fmt::print("\nOne model of {} triangles at 1920x1080: {:.2f} ms flat, {:.2f} ms Gouraud\n", ours.counts.triangles,
               ms[0], ms[1]);
    fmt::print("Palette to RGBA at 1920x1080, which no time above includes: {:.2f} ms\n", ms[2]);
}

}  // namespace
}  // namespace farplane::bench

int main(int argc, char** argv) {
    using namespace farplane;
    using namespace farplane::bench;
    return run_program("bench_frame", [&] {
        const std::uint64_t seed = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : std::random_device()() % 100'000;
        fmt::print("Seed {}; ", seed);
        std::array scenes{dogfight(seed), armada(seed), hull(seed)};
        against_llvmpipe(scenes);
        with_two_threads(scenes);
        one_large_model(seed);
        return ExitCode::done;
    });
}
