#include "shared/text/look_alike.hpp"

#include <unicode/uspoof.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <stdexcept>

#include "shared/text/clean_text.hpp"

namespace farplane::inline text {
namespace {

// It draws nothing, though Unicode counts it as a symbol.
constexpr char32_t blank_braille_cell = U'\u2800';

void throw_on_failure(UErrorCode status) {
    if (U_FAILURE(status)) throw std::runtime_error(std::string("cannot compare names: ") + u_errorName(status));
}

// Any number of threads may use it.
const USpoofChecker* spoof_checker() {
    static const auto checker = [] {
        UErrorCode status = U_ZERO_ERROR;
        std::unique_ptr<USpoofChecker, void (*)(USpoofChecker*)> opened(uspoof_open(&status), uspoof_close);
        throw_on_failure(status);
        return opened;
    }();
    return checker.get();
}

// The text must be valid UTF-8.
std::string skeleton_of(const std::string& text) {
    if (text.empty()) return {};  // ICU takes that for a mistake.
    std::string skeleton(text.size(), '\0');
    UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
    // ICU returns the size that it needs, so a second try always fits.
    while (status == U_BUFFER_OVERFLOW_ERROR) {
        status = U_ZERO_ERROR;
        const std::int32_t size =
            uspoof_getSkeletonUTF8(spoof_checker(), 0, text.data(), static_cast<std::int32_t>(text.size()),
                                   skeleton.data(), static_cast<std::int32_t>(skeleton.size()), &status);
        skeleton.resize(static_cast<std::size_t>(size));
    }
    throw_on_failure(status);
    return skeleton;
}

// A skeleton may hold capitals ("0" becomes "O"), so it is folded once more.
std::string caseless_skeleton_of(const std::string& text) {
    std::u32string characters = code_points(folded(skeleton_of(folded(text))));
    std::ranges::replace(characters, blank_braille_cell, U' ');
    return clean_text(utf8(characters), SIZE_MAX);
}

}  // namespace

Skeletons skeletons_of(std::string_view text) {
    const std::string valid = printable(text);
    return {caseless_skeleton_of(skeleton_of(valid)), caseless_skeleton_of(valid)};
}

bool look_alike(const Skeletons& a, const Skeletons& b) { return std::ranges::find_first_of(a, b) != a.end(); }

}  // namespace farplane::inline text
