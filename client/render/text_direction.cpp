#include "client/render/text_direction.hpp"

#include <fribidi.h>
#include <utf8proc.h>

#include <algorithm>
#include <vector>

#include "shared/text/clean_text.hpp"

namespace farplane::render {
namespace {

bool is_right_to_left(char32_t character) {
    constexpr char32_t first_hebrew = U'\u0590';
    return character >= first_hebrew && FRIBIDI_IS_RTL(fribidi_get_bidi_type(character)) != 0;
}

}  // namespace

std::u32string in_drawing_order(std::u32string line) {
    if (std::ranges::none_of(line, is_right_to_left)) return line;
    const std::vector<FriBidiChar> logical(line.begin(), line.end());
    std::vector<FriBidiChar> visual(logical.size());
    FriBidiParType direction = FRIBIDI_PAR_ON;  // that of the first letter
    const auto length = static_cast<FriBidiStrIndex>(logical.size());
    if (fribidi_log2vis(logical.data(), length, &direction, visual.data(), nullptr, nullptr, nullptr) == 0) return line;
    return {visual.begin(), visual.end()};
}

bool reads_right_to_left(std::string_view line) {
    for (const char32_t character : code_points(line)) {
        if (FRIBIDI_IS_LETTER(fribidi_get_bidi_type(character)) != 0) return is_right_to_left(character);
    }
    return false;
}

std::string isolated(std::string_view name) {
    if (std::ranges::none_of(code_points(name), is_right_to_left)) return std::string(name);
    constexpr char32_t first_strong_isolate = FRIBIDI_CHAR_FSI;
    constexpr char32_t end_of_isolate = FRIBIDI_CHAR_PDI;
    return utf8(first_strong_isolate + code_points(name) + end_of_isolate);
}

Spacing spacing_of(char32_t character) {
    const FriBidiCharType type = fribidi_get_bidi_type(character);
    const bool selects_a_variant = character >= U'\uFE00' && character <= U'\uFE0F';
    const bool is_a_control = FRIBIDI_IS_EXPLICIT_OR_BN(type) != 0 || FRIBIDI_IS_ISOLATE(type) != 0;
    if (selects_a_variant || is_a_control) return Spacing::invisible;
    // Unifont draws the vowel signs of Indian scripts to lie over their letters too.
    const bool is_vowel_sign = utf8proc_category(static_cast<utf8proc_int32_t>(character)) == UTF8PROC_CATEGORY_MC;
    if (type == FRIBIDI_TYPE_NSM || is_vowel_sign) return Spacing::mark;
    return type == FRIBIDI_TYPE_AL ? Spacing::joined : Spacing::apart;
}

}  // namespace farplane::render
