#include "client/audio/mixer.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace farplane::audio {
namespace {

struct Loudness {
    double left = 0;
    double right = 0;
    int peak = 0;
};

Loudness listen(Mixer& mixer, std::size_t frames = sample_rate / 4) {
    std::vector<std::int16_t> samples(2 * frames);
    mixer.mix(samples);
    Loudness heard;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        (i % 2 ? heard.right : heard.left) += std::pow(samples[i], 2) / static_cast<double>(frames);
        heard.peak = std::max(heard.peak, std::abs(samples[i]));
    }
    return {std::sqrt(heard.left), std::sqrt(heard.right), heard.peak};
}

Loudness shot_from(Vec3 offset) {
    Mixer mixer;
    mixer.play(Sound::light_shot, offset);
    return listen(mixer);
}

TEST(Sounds, EachIsAudibleAndBeginsAndEndsWithoutAClick) {
    for (std::size_t i = 0; i < sound_count; ++i) {
        const std::vector<float> samples = synthesise(static_cast<Sound>(i)).samples;
        EXPECT_GT(std::ranges::max(samples), 0.05) << i;
        EXPECT_LT(std::abs(samples.front()), 0.001) << i;
        EXPECT_LT(std::abs(samples.back()), 0.001) << i;
    }
}

TEST(Synthesiser, ANoteHasItsPitch) {
    const std::vector<float> second = render_notes(std::array{Note{Wave::sine, 440, 440, 1, 0.5F}});
    int rises = 0;
    for (std::size_t i = 1; i < second.size(); ++i) rises += second[i - 1] < 0 && second[i] >= 0;
    EXPECT_NEAR(rises, 440, 1);
}

TEST(Mixer, AShotSoundsOnItsOwnSide) {
    const Loudness right = shot_from({300_fx, {}, {}});
    const Loudness left = shot_from({-300_fx, {}, {}});
    const Loudness ahead = shot_from({{}, {}, 300_fx});
    EXPECT_GT(right.right, 4 * right.left);
    EXPECT_GT(left.left, 4 * left.right);
    EXPECT_EQ(ahead.left, ahead.right);
}

TEST(Mixer, AShotFadesWithDistanceAndIsNotHeardAcrossTheWorld) {
    EXPECT_GT(shot_from({{}, {}, 100_fx}).left, 3 * shot_from({{}, {}, 2000_fx}).left);
    EXPECT_EQ(shot_from({32000_fx, 32000_fx, 32000_fx}).peak, 0);
}

TEST(Mixer, FallsSilentOnceItsSoundsHaveEnded) {
    Mixer mixer;
    mixer.play(Sound::explosion);
    mixer.set_hum({1, 1});
    EXPECT_GT(listen(mixer).peak, 3000);
    mixer.set_hum({});
    std::ignore = listen(mixer, 2 * sample_rate);
    EXPECT_EQ(listen(mixer).peak, 0);
}

TEST(Mixer, ACrowdOfFarShotsDoesNotDrownANearOne) {
    Mixer mixer;
    for (int i = 0; i < 500; ++i) mixer.play(Sound::light_shot, Vec3{-11000_fx, {}, {}});
    mixer.play(Sound::heavy_shot, Vec3{70_fx, {}, {}});
    for (int i = 0; i < 500; ++i) mixer.play(Sound::light_shot, Vec3{-11000_fx, {}, {}});
    const Loudness heard = listen(mixer);
    EXPECT_GT(heard.right, 2 * heard.left);
}

TEST(Mixer, AHeapOfExplosionsStaysUnderTheVolume) {
    Mixer mixer;
    mixer.set_volumes({.master = 0.5F});
    for (int i = 0; i < 100; ++i) mixer.play(Sound::large_explosion);
    const int peak = listen(mixer).peak;
    EXPECT_GT(peak, 16000);
    EXPECT_LE(peak, 16384);
}

}  // namespace
}  // namespace farplane::audio
