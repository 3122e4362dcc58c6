#include "client/audio/grooves.hpp"

#include <array>

#include "client/audio/notation.hpp"
#include "shared/math/index_of.hpp"

namespace farplane::audio {
namespace {

using enum Instrument;

// clang-format off

Groove title_groove() {
    return {.gain = 0.85F,
            .leads = {brass, horn, flute},
            .bass = {soft_bass, {"1-----1-3---1---", "1-------3-----4-", "1--1--1-3---4-3-"}},
            .figure = {harp, {"1-3-4-5-6-5-4-3-", "1-2-3-4-5-4-3-2-", "1-3-5-3-4-6-5-3-"}},
            //         kick                snare               hat                 tom
            .drums = {{"7.......6.......", "....4..24...4.22", "",                 ""},
                      {"7.....5.6.......", "....5.......5...", "3.2.3.2.3.2.3.2.", ""},
                      {"",                 "............3.23", "",                 "7.....4.6......."}},
            .fills = {{"7.......6.......", "....4.2233445566", "",                 "............6.7."}},
            .has_cymbal = true};
}

Groove calm_groove() {
    return {.pace = 0.72F,
            .gain = 0.7F,
            .leads = {flute, bell, horn},
            .bass = {soft_bass, {"1---------------", "1-------3-------", "1-----------3---"}},
            .figure = {harp, {"1---3---4---5---", "1-3-5-------4---", "1-2-3-4-6-------", "4---3-----5-3---",
                              "1-----3-----5---"}},
            .drums = {{}},
            .fills = {{}}};
}

Groove tension_groove() {
    return {.pace = 0.9F,
            .leads = {horn, reed, flute},
            .melody = MelodyRule::fragments,
            .melody_shift = -octave,
            .bass = {hard_bass, {"1.1.1.1.1.1.1.1.", "1-.1-.1.1-.1-.1.", "1-....1.1-....1.", "1..1..1...1.1..."}},
            .figure = {pluck, {"4..3..4...3.4...", "1.3.1.4.1.3.1.5.", "..4...4...4..3.4", "4.4...3.4.4...2."}},
            //         kick                snare               hat                 tom
            .drums = {{"6..4............", "",                 "..3...3...3...3.", ""},
                      {"6.......5.......", "",                 "4.2.3.2.4.2.3.22", "..............4."},
                      {"",                 "............2.22", "3...3...3...3...", "6.....4...4....."}},
            .fills = {{"6.......5.......", "........11223344", "",                 ""},
                      {"6...............", "",                 "3.3.3.3.........", "........4..5..6."}}};
}

Groove battle_groove() {
    return {.gain = 0.9F,
            .leads = {brass, reed, horn},
            .bass = {hard_bass, {"1-1-1-1-1-1-4-3-", "1-.11-.11-.13-4-", "1--1--1-4--3--1-", "1-4-1-4-1-4-3-4-",
                                 "1-11.11-1-11.34-"}},
            .figure = {pluck, {"1.3.4.3.5.3.4.3.", "4.43.4.34.43.5.4", "1234.3.21234.5.4", "4..4..5.4..3..2.",
                               "6.4.3.4.5.4.3.4."}},
            //         kick                snare               hat                 tom
            .drums = {{"8.......8.6.....", "....7.......7...", "5.3.5.3.5.3.5.3.", ""},
                      {"8..6..7...7.....", "....7..2....7..3", "5.3.5.3.5.3.5.33", ""},
                      {"8...7...8...7...", "..336.3...336.33", "",                 "......5.......5."},
                      {"8.....7.8.......", "....7.......7.3.", "5.335.335.335.33", "..........5....."}},
            .fills = {{"8.......8.......", "....7...5.556677", "5.3.5.3.........", ""},
                      {"8.....7.........", "....7.........77", "5.3.5.3.........", "........76.76..."}},
            .has_cymbal = true};
}

Groove climax_groove() {
    return {.pace = 1.08F,
            .leads = {brass, reed},
            .melody = MelodyRule::always_full,
            .bass = {hard_bass, {"1-111-111-114-33", "1111411111114131", "1-41-41-1-41-43-", "1-1-4-1-1-4-3-4-"}},
            .figure = {pluck, {"1345134513456543", "4534534534534565", "6543654365436545", "1436143614365436"}},
            //         kick                snare               hat                 tom
            .drums = {{"9...8...9...8.6.", "....8.......8..4", "6343634363436343", "..........5....."},
                      {"9.6...8.9.6...8.", "....8..3.3..8...", "6.446.446.446.44", "...5.......5...."},
                      {"9..7..8.9..7..8.", "....8.......8.44", "6363636363636363", "..5.......5...5."}},
            .fills = {{"9...8...9...9...", "4.556.5566778899", "",                 "..6...6...7...8."},
                      {"9..8..8.9.......", "....8.......8899", "6363636.........", "........8877...."}},
            .has_cymbal = true};
}

Groove victory_groove() {
    return {.leads = {brass},
            .melody = MelodyRule::always_full,
            .bass = {soft_bass, {"1--11-1-1-------"}},
            .figure = {harp, {"123456765-------"}},
            //         kick                snare               hat                 tom
            .drums = {{"8.......8.......", "6..45.5.7...3344", "",                 "7.......7......."}},
            .fills = {{"9...............", "8...............", "",                 "9..............."}},
            .has_cymbal = true};
}

Groove defeat_groove() {
    return {.gain = 0.8F,
            .leads = {horn},
            .melody_shift = -octave,
            .bass = {soft_bass, {"1---------------"}},
            .figure = {bell, {"1---------------"}},
            .drums = {{.tom = "6.........3.4..."}},
            .fills = {{.tom = "5..............."}}};
}

// clang-format on

}  // namespace

const Groove& groove_for(Mood mood) {
    // In the order of the moods.
    static const std::array grooves{Groove{},        title_groove(),  calm_groove(),    tension_groove(),
                                    battle_groove(), climax_groove(), victory_groove(), defeat_groove()};
    return grooves.at(index_of(mood));
}

}  // namespace farplane::audio
