#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "client/audio/mixer.hpp"

namespace farplane::audio {
namespace {

using testing::ElementsAre;

constexpr std::array written_moods{Mood::title, Mood::battle, Mood::victory, Mood::defeat};

double seconds_of(const Bar& bar) { return 4 * 60 / bar.beats_per_minute; }

std::vector<std::int16_t> mixed(Mixer& mixer, double seconds) {
    std::vector<std::int16_t> samples(2 * static_cast<std::size_t>(seconds * sample_rate));
    mixer.mix(samples);
    return samples;
}

double decibels(std::span<const std::int16_t> samples) {
    double sum = 0;
    for (const std::int16_t sample : samples) sum += std::pow(sample / 32768.0, 2);
    return 10 * std::log10(sum / static_cast<double>(samples.size()) + 1e-12);
}

TEST(Notation, ReadsPitchesChordsAndPatterns) {
    EXPECT_THAT(read_melody("A4:6 r:2 C#5:4 Bb3:4 | C4:16"),
                ElementsAre(ElementsAre(WrittenNote{0, 6, 69}, WrittenNote{8, 4, 73}, WrittenNote{12, 4, 58}),
                            ElementsAre(WrittenNote{0, 16, 60})));
    const Chord d_minor = read_chords("Dm").at(0);
    EXPECT_THAT((std::array{d_minor.tone(0, 60), d_minor.tone(1, 60), d_minor.tone(2, 60), d_minor.tone(3, 60)}),
                ElementsAre(62, 65, 69, 74));
    EXPECT_THAT(read_pattern("1--.3..........4"),
                ElementsAre(WrittenNote{0, 3, 0}, WrittenNote{4, 1, 2}, WrittenNote{15, 1, 3}));
    EXPECT_NEAR(hertz_of(60), 261.63, 0.01);
    EXPECT_THROW(std::ignore = read_melody("A4:15"), std::invalid_argument);
    EXPECT_THROW(std::ignore = read_chords("H"), std::invalid_argument);
}

TEST(Themes, EachBarBeginsOnANoteOfItsChordAndSoDoesEachLongNote) {
    for (const Mood mood : written_moods) {
        for (const Theme& theme : themes_for(mood)) {
            for (const Section& section : theme.sections) {
                const std::vector<Chord> chords = read_chords(section.chords);
                const auto bars = read_melody(section.melody);
                ASSERT_EQ(bars.size(), chords.size()) << theme.name;
                for (std::size_t bar = 0; bar < bars.size(); ++bar) {
                    for (const WrittenNote& note : bars[bar]) {
                        if (note.step > 0 && note.length <= steps_per_beat) continue;
                        EXPECT_TRUE(chords[bar].has(note.pitch)) << section.chords << ", bar " << bar + 1;
                    }
                }
            }
        }
    }
}

TEST(Arranger, AnHourInOneMoodHardlyRepeatsAPhrase) {
    for (const Mood mood : {Mood::calm, Mood::tension, Mood::battle, Mood::climax}) {
        Arranger arranger(1);
        std::set<std::vector<PlayedNote>> different;
        std::size_t phrases = 0;
        for (double seconds = 0; seconds < 3600; ++phrases) {
            std::vector<PlayedNote> phrase;
            for (int i = 0; i < 8; ++i) {
                const Bar bar = arranger.next_bar(mood);
                phrase.insert(phrase.end(), bar.notes.begin(), bar.notes.end());
                seconds += seconds_of(bar);
            }
            different.insert(phrase);
        }
        EXPECT_GE(different.size() * 100, phrases * 97) << static_cast<int>(mood);
    }
}

TEST(Arranger, AThemeGoesOnThroughAChangeOfMood) {
    const auto strings_of = [](Bar bar) {
        std::erase_if(bar.notes, [](const PlayedNote& note) { return note.instrument != Instrument::strings; });
        for (PlayedNote& note : bar.notes) note.gain = 0;
        return bar.notes;
    };
    Arranger steady(2);
    Arranger changing(2);
    for (int bar = 0; bar < 30; ++bar) {
        const Mood mood = bar % 3 == 0 ? Mood::calm : Mood::battle;
        EXPECT_EQ(strings_of(steady.next_bar(Mood::tension)), strings_of(changing.next_bar(mood))) << bar;
    }
}

TEST(Arranger, AnEndingPlaysOnceWithinTheResults) {
    for (const Mood mood : {Mood::victory, Mood::defeat}) {
        for (std::uint64_t seed = 0; seed < 8; ++seed) {
            Arranger arranger(seed);
            double sounding = 0;
            for (int i = 0; i < 40; ++i) {
                if (const Bar bar = arranger.next_bar(mood); !bar.notes.empty()) sounding += seconds_of(bar);
            }
            EXPECT_NEAR(sounding, 12, 1);
        }
    }
}

TEST(Music, GrowsLouderFromCalmToClimaxAndLeavesRoomForEffects) {
    double last = -45;
    for (const Mood mood : {Mood::calm, Mood::battle, Mood::climax}) {
        Mixer mixer(3);
        mixer.set_mood(mood);
        const double level = decibels(mixed(mixer, 2));
        EXPECT_GT(level, last + 1);
        last = level;
    }
    EXPECT_LT(last, -15);
}

TEST(Music, IsTheSameHoweverTheDeviceDividesIt) {
    Mixer whole(4);
    Mixer divided(4);
    whole.set_mood(Mood::climax);
    divided.set_mood(Mood::climax);
    std::vector<std::int16_t> joined;
    for (int i = 0; i < 25; ++i) std::ranges::copy(mixed(divided, 0.02), std::back_inserter(joined));
    EXPECT_TRUE(joined == mixed(whole, 0.5));
}

TEST(Volumes, EachSilencesItsOwnPartAndNoOther) {
    const auto level = [](const Volumes& volumes, std::optional<Sound> sound) {
        Mixer mixer;
        mixer.set_volumes(volumes);
        if (sound) mixer.play(*sound);
        mixer.set_mood(sound ? Mood::silence : Mood::battle);
        return decibels(mixed(mixer, 0.1));
    };
    EXPECT_LT(level({.music = 0}, std::nullopt), -100);
    EXPECT_LT(level({.effects = 0}, Sound::explosion), -100);
    EXPECT_LT(level({.radio = 0}, Sound::missile_warning), -100);
    EXPECT_GT(level({.effects = 0, .radio = 0}, std::nullopt), -40);
    EXPECT_GT(level({.music = 0, .radio = 0}, Sound::explosion), -40);
    EXPECT_GT(level({.effects = 0, .music = 0}, Sound::missile_warning), -40);
}

// The cue is turned almost off, so what is measured is the rest.
TEST(Radio, ACueDucksTheRestAndThenLetsItBack) {
    Mixer plain;
    Mixer cued;
    for (Mixer* mixer : {&plain, &cued}) {
        mixer->set_volumes({.radio = 1e-6F});
        mixer->set_mood(Mood::battle);
        mixer->set_hum({1, 1});
    }
    const auto difference = [&](double seconds) {
        const double ducked = decibels(mixed(cued, seconds));
        return ducked - decibels(mixed(plain, seconds));
    };
    cued.play(Sound::radio_order);
    std::ignore = difference(0.1);
    EXPECT_NEAR(difference(0.65), -9, 0.5);
    std::ignore = difference(0.8);
    EXPECT_NEAR(difference(0.2), 0, 0.3);
}

TEST(Radio, ACueIsNeitherStolenByACrowdNorPiledOnItself) {
    Mixer once;
    Mixer crowded;
    crowded.set_volumes({.effects = 0});
    once.play(Sound::radio_help);
    for (int i = 0; i < 100; ++i) {
        crowded.play(Sound::radio_help);
        crowded.play(Sound::large_explosion);
    }
    EXPECT_TRUE(mixed(once, 0.2) == mixed(crowded, 0.2));
}

}  // namespace
}  // namespace farplane::audio
