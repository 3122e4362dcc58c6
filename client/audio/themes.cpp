#include "client/audio/themes.hpp"

namespace farplane::audio {
namespace {

// Each line of a melody is two bars.
// clang-format off

const std::vector<Theme> title_themes{
    {"Farplane", 104, {
        {"D C G D Bm G Asus A",
         "D5:6 A4:2 D5:2 E5:2 F#5:4 | G5:6 E5:2 C5:8 |"
         "B4:4 D5:4 G5:4 F#5:2 E5:2 | F#5:12 r:4 |"
         "F#5:6 D5:2 B4:4 D5:4 | G5:6 A5:2 B5:8 |"
         "A5:6 E5:2 D5:4 E5:4 | C#5:4 E5:4 A4:8"},
        {"G A F#m Bm Em G C A",
         "B4:4 D5:2 E5:2 G5:8 | A5:4 G5:2 F#5:2 E5:8 |"
         "A4:4 C#5:2 E5:2 F#5:8 | F#5:4 E5:2 C#5:2 D5:8 |"
         "G4:4 B4:2 D5:2 E5:4 G5:4 | B5:6 A5:2 G5:4 D5:4 |"
         "E5:6 G5:2 C6:4 B5:4 | A5:12 r:4"},
        {"Bb C D D Bb C Dsus D",
         "F5:6 D5:2 Bb4:4 D5:4 | G5:6 E5:2 C5:4 E5:4 |"
         "A5:6 F#5:2 D5:2 E5:2 F#5:4 | A5:12 r:4 |"
         "Bb5:6 A5:2 F5:4 D5:4 | E5:4 G5:4 C6:8 |"
         "A5:4 G5:4 D5:4 G5:4 | F#5:4 E5:2 F#5:2 D5:8"},
    }},
};

const std::vector<Theme> fight_themes{
    {"Vanguard", 132, {
        {"Dm Dm Bb C Dm F Gm A",
         "D5:3 D5:1 A4:2 D5:2 F5:4 E5:2 D5:2 | A5:6 G5:2 F5:4 D5:4 |"
         "F5:3 F5:1 D5:2 F5:2 Bb5:4 A5:2 F5:2 | G5:12 r:4 |"
         "D5:3 D5:1 A4:2 D5:2 F5:4 G5:4 | A5:6 Bb5:2 C6:4 A5:4 |"
         "Bb5:4 A5:2 G5:2 D5:4 G5:4 | E5:6 C#5:2 A4:8"},
        {"F C Gm Dm Bb F Asus A",
         "C5:4 F5:4 A5:8 | G5:6 F5:2 E5:4 C5:4 |"
         "Bb4:4 D5:4 G5:8 | F5:6 E5:2 D5:4 A4:4 |"
         "D5:4 F5:4 Bb5:6 A5:2 | A5:4 G5:2 F5:2 C5:8 |"
         "D5:6 E5:2 A5:8 | E5:4 D5:2 C#5:2 E5:8"},
        {"Gm Dm Eb Bb Gm Bb C A",
         "G4:2 Bb4:2 D5:4 r:2 D5:2 C5:2 Bb4:2 | A4:6 D5:2 F5:8 |"
         "G4:2 Bb4:2 Eb5:4 r:2 Eb5:2 F5:2 G5:2 | F5:6 D5:2 Bb4:8 |"
         "D5:2 G5:2 Bb5:4 r:2 Bb5:2 A5:2 G5:2 | F5:6 G5:2 F5:4 D5:4 |"
         "E5:6 F5:2 G5:4 C6:4 | A5:12 r:4"},
    }},
    {"Long Dark", 120, {
        {"Am F C G Am F Dm E",
         "E5:8 A5:4 G5:2 E5:2 | F5:6 E5:2 C5:8 |"
         "E5:4 G5:4 C6:4 B5:2 G5:2 | D5:12 r:4 |"
         "E5:8 A5:4 B5:2 C6:2 | A5:6 G5:2 F5:8 |"
         "D5:4 F5:4 A5:4 F5:2 D5:2 | E5:8 G#4:4 B4:4"},
        {"Dm Am Dm Am F G Esus E",
         "F5:2 E5:2 D5:4 A4:4 D5:4 | E5:2 D5:2 C5:4 A4:8 |"
         "F5:2 G5:2 A5:4 D5:4 F5:4 | E5:6 D5:2 C5:8 |"
         "A4:2 C5:2 F5:4 A5:8 | B4:2 D5:2 G5:4 B5:8 |"
         "A5:8 E5:4 A5:4 | G#5:12 r:4"},
        {"C G Am Em F C Dm E",
         "G4:6 C5:2 E5:6 G5:2 | G5:6 D5:2 B4:8 |"
         "A4:6 C5:2 E5:6 A5:2 | G5:6 E5:2 B4:8 |"
         "C5:6 F5:2 A5:6 C6:2 | G5:4 E5:4 C5:4 E5:4 |"
         "F5:6 E5:2 D5:4 A4:4 | B4:12 r:4"},
    }},
    {"Slingshot", 144, {
        {"Em Em C D Em Em Am B",
         "B4:2 E5:2 r:2 E5:2 G5:3 F#5:3 E5:2 | B5:6 A5:2 G5:4 E5:4 |"
         "C5:2 E5:2 r:2 E5:2 G5:3 A5:3 G5:2 | F#5:6 E5:2 D5:8 |"
         "B4:2 E5:2 r:2 E5:2 G5:3 A5:3 B5:2 | B5:4 A5:2 G5:2 E5:8 |"
         "A5:3 G5:3 E5:2 C5:4 E5:4 | F#5:4 D#5:4 B4:8"},
        {"G D Am Em C G Bsus B",
         "D5:6 G5:6 B5:4 | A5:6 F#5:6 D5:4 |"
         "C5:6 E5:6 A5:4 | G5:6 F#5:2 E5:8 |"
         "E5:6 G5:6 C6:4 | B5:6 G5:6 D5:4 |"
         "E5:6 F#5:2 B5:8 | F#5:4 E5:2 D#5:2 B4:4 r:4"},
        {"Am Em Am Bm C D Em Em",
         "A4:2 A4:2 C5:2 A4:2 E5:4 D5:2 C5:2 | B4:2 B4:2 E5:2 B4:2 G5:8 |"
         "A4:2 A4:2 C5:2 E5:2 A5:4 G5:2 E5:2 | F#5:6 D5:2 B4:8 |"
         "G5:3 E5:3 C5:2 E5:4 G5:4 | A5:3 F#5:3 D5:2 F#5:4 A5:4 |"
         "B5:8 G5:4 F#5:4 | E5:12 r:4"},
    }},
    {"Iron Tide", 112, {
        {"Cm Cm Ab G Cm Eb Fm G",
         "C5:4 C5:3 C5:1 G4:4 C5:2 D5:2 | Eb5:6 D5:2 C5:8 |"
         "Eb5:4 Eb5:3 Eb5:1 C5:4 Eb5:2 F5:2 | G5:6 D5:2 B4:8 |"
         "G5:4 G5:3 G5:1 Eb5:4 G5:2 Ab5:2 | Bb5:6 G5:2 Eb5:8 |"
         "Ab5:4 G5:2 F5:2 C5:4 F5:4 | D5:8 G4:4 r:4"},
        {"Ab Bb Gm Cm Fm Db Gsus G",
         "C5:8 Eb5:4 Ab5:4 | F5:8 D5:4 Bb4:4 |"
         "Bb4:8 D5:4 G5:4 | Eb5:6 D5:2 C5:8 |"
         "Ab4:4 C5:4 F5:6 G5:2 | Ab5:6 F5:2 Db5:8 |"
         "C5:4 D5:4 G5:8 | B4:6 C5:2 D5:8"},
        {"Eb Bb Cm Gm Ab Eb Fm G",
         "G5:6 F5:2 Eb5:2 F5:2 G5:4 | F5:6 D5:2 Bb4:8 |"
         "Eb5:6 D5:2 C5:2 D5:2 Eb5:4 | D5:6 Bb4:2 G4:8 |"
         "Ab4:2 C5:2 Eb5:4 Ab5:6 Bb5:2 | G5:6 Bb5:2 G5:4 Eb5:4 |"
         "F5:4 Ab5:4 C6:4 Ab5:4 | G5:12 r:4"},
    }},
    {"Ring Runner", 138, {
        {"Gm C Gm C Bb F Gm D",
         "G4:2 Bb4:2 D5:2 G5:4 F5:2 D5:4 | E5:6 C5:2 G4:8 |"
         "G4:2 Bb4:2 D5:2 G5:4 A5:2 Bb5:4 | G5:6 E5:2 C5:8 |"
         "F5:2 D5:2 F5:2 Bb5:4 A5:2 F5:4 | A5:6 F5:2 C5:8 |"
         "D5:2 G5:2 A5:2 Bb5:4 A5:2 G5:4 | F#5:8 D5:4 r:4"},
        {"Eb F Bb Gm Cm F Dsus D",
         "G5:4 Eb5:2 G5:2 Bb5:8 | A5:4 F5:2 A5:2 C6:8 |"
         "Bb5:6 A5:2 F5:4 D5:4 | G5:12 r:4 |"
         "Eb5:4 C5:2 Eb5:2 G5:8 | F5:4 C5:2 F5:2 A5:8 |"
         "G5:6 A5:2 G5:4 D5:4 | F#5:4 A5:4 D5:8"},
        {"Gm F Eb F Gm F Eb D",
         "D5:3 D5:3 Bb4:2 D5:4 r:4 | C5:3 C5:3 A4:2 C5:4 r:4 |"
         "Bb4:3 Bb4:3 G4:2 Bb4:4 Eb5:4 | C5:6 D5:2 F5:8 |"
         "G5:3 G5:3 D5:2 G5:4 r:4 | A5:3 A5:3 F5:2 A5:4 r:4 |"
         "Bb5:3 Bb5:3 G5:2 Eb5:4 G5:4 | A5:8 F#5:4 D5:4"},
    }},
    {"Cold Sun", 126, {
        {"Bm G D A Bm G Em F#",
         "F#5:6 B4:2 D5:4 F#5:4 | G5:6 F#5:2 D5:8 |"
         "F#5:6 A4:2 D5:4 F#5:4 | E5:6 D5:2 C#5:8 |"
         "F#5:6 B4:2 D5:4 B5:4 | B5:6 A5:2 G5:8 |"
         "G5:4 F#5:2 E5:2 B4:4 E5:4 | C#5:8 A#4:4 r:4"},
        {"Em Bm C Bm Em G F#sus F#",
         "E5:2 F#5:2 G5:8 E5:4 | D5:2 E5:2 F#5:8 B4:4 |"
         "C5:2 D5:2 E5:8 G5:4 | F#5:12 r:4 |"
         "G5:2 A5:2 B5:8 G5:4 | D5:2 E5:2 G5:8 B5:4 |"
         "B5:8 F#5:4 C#5:4 | A#4:4 C#5:4 F#5:8"},
        {"D A Em Bm G D A F#",
         "A4:4 D5:2 E5:2 F#5:4 A5:4 | A5:4 E5:4 C#5:8 |"
         "G4:4 B4:2 D5:2 E5:4 G5:4 | F#5:4 D5:4 B4:8 |"
         "B4:4 D5:2 F#5:2 G5:4 B5:4 | A5:6 G5:2 F#5:4 D5:4 |"
         "E5:6 F#5:2 E5:4 C#5:4 | F#5:12 r:4"},
    }},
    {"Wingmen", 128, {
        {"F Eb Bb F Dm Bb Csus C",
         "F5:4 C5:2 F5:2 A5:6 F5:2 | G5:4 Eb5:2 G5:2 Bb5:8 |"
         "Bb5:3 A5:1 G5:2 F5:2 D5:4 F5:4 | C5:12 r:4 |"
         "D5:4 A4:2 D5:2 F5:6 A5:2 | Bb5:4 F5:2 D5:2 F5:8 |"
         "G5:6 F5:2 C5:4 F5:4 | E5:4 G5:4 C5:8"},
        {"Dm Am Bb F Gm Dm Eb C",
         "A5:6 F5:2 D5:6 E5:2 | E5:6 C5:2 A4:8 |"
         "Bb4:2 C5:2 D5:2 F5:2 Bb5:8 | A5:6 G5:2 F5:8 |"
         "G5:6 D5:2 Bb4:6 D5:2 | F5:6 E5:2 D5:8 |"
         "Eb5:2 F5:2 G5:2 Bb5:2 G5:8 | G5:4 E5:4 C5:4 r:4"},
        {"Db Eb Fm Fm Db Eb Csus C",
         "Ab4:4 Db5:4 F5:6 Db5:2 | Bb4:4 Eb5:4 G5:6 Eb5:2 |"
         "Ab5:6 G5:2 F5:4 C5:4 | F5:12 r:4 |"
         "F5:4 Ab5:4 F5:4 Db5:4 | G5:4 Bb5:4 G5:4 Eb5:4 |"
         "C6:8 G5:4 F5:4 | E5:12 r:4"},
    }},
    {"Undertow", 150, {
        {"Em F Em Dm Em F G Em",
         "E5:4 r:2 E5:2 B4:2 E5:2 G5:4 | F5:6 E5:2 C5:4 A4:4 |"
         "E5:4 r:2 E5:2 G5:2 A5:2 B5:4 | A5:6 F5:2 D5:8 |"
         "B5:4 r:2 B5:2 G5:2 E5:2 G5:4 | A5:6 C6:2 A5:4 F5:4 |"
         "G5:4 D5:4 B4:4 D5:4 | E5:12 r:4"},
        {"Am G F Em Am G F E",
         "A5:8 E5:4 C5:4 | G5:8 D5:4 B4:4 |"
         "F5:8 C5:4 A4:4 | B4:6 C5:2 B4:8 |"
         "C5:4 E5:4 A5:4 C6:4 | B5:6 A5:2 G5:8 |"
         "A5:6 G5:2 F5:8 | E5:8 G#5:4 B5:4"},
        {"C Dm Em Em C Dm F F",
         "G4:3 C5:3 E5:2 G5:4 E5:4 | A4:3 D5:3 F5:2 A5:4 F5:4 |"
         "B4:3 E5:3 G5:2 B5:8 | G5:4 F5:4 E5:4 r:4 |"
         "C6:3 G5:3 E5:2 C5:4 E5:4 | A5:3 F5:3 D5:2 A4:4 D5:4 |"
         "C5:6 F5:6 A5:4 | A5:4 G5:4 F5:8"},
    }},
};

const std::vector<Theme> victory_themes{
    {"Colours Flying", 126, {
        {"C F Ab Bb C C",
         "G4:2 C5:2 E5:2 G5:2 C6:6 G5:2 | A5:3 A5:1 F5:2 A5:2 C6:8 |"
         "Ab5:3 Ab5:1 Eb5:2 Ab5:2 C6:8 | Bb5:3 Bb5:1 F5:2 Bb5:2 D6:8 |"
         "C6:6 G5:2 E5:4 G5:4 | C6:16"},
    }},
    {"Homeward", 116, {
        {"D G Em A D D",
         "A4:3 A4:1 D5:2 F#5:2 A5:8 | B5:6 A5:2 G5:4 D5:4 |"
         "E5:3 E5:1 G5:2 A5:2 B5:8 | A5:4 E5:4 A5:4 C#6:4 |"
         "D6:6 A5:2 F#5:4 A5:4 | D6:16"},
    }},
};

const std::vector<Theme> defeat_themes{
    {"Adrift", 84, {
        {"Dm Gm A Dm",
         "A5:6 G5:2 F5:4 D5:4 | D5:6 C5:2 Bb4:8 |"
         "A4:4 C#5:4 E5:4 C#5:4 | D5:16"},
    }},
    {"Empty Hangar", 80, {
        {"Cm Ab Fm Cm",
         "G5:8 Eb5:4 D5:4 | C5:6 Eb5:2 Ab4:8 |"
         "Ab4:4 C5:4 F5:4 D5:4 | C5:16"},
    }},
};

// clang-format on

}  // namespace

std::span<const Theme> themes_for(Mood mood) {
    if (is_fight(mood)) return fight_themes;
    if (mood == Mood::title) return title_themes;
    if (mood == Mood::victory) return victory_themes;
    if (mood == Mood::defeat) return defeat_themes;
    return {};
}

}  // namespace farplane::audio
