#pragma once

#include <string>
#include <vector>

#include "client/render/framebuffer.hpp"

namespace farplane::view {

// A piece of text that the HUD drew, or with no text, a bar.
struct TranscriptEntry {
    std::string text;
    render::Rect box;  // in dots
    render::PaletteIndex colour = 0;
};

// What a frame's HUD says and where, for a program that cannot read the picture.
using Transcript = std::vector<TranscriptEntry>;

}  // namespace farplane::view
