#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "client/audio/instruments.hpp"

namespace farplane::audio {

// A hall, as a feedback delay network: four delay lines, each of which feeds all four.
class Reverb {
public:
    Reverb();

    [[nodiscard]] StereoSample next(float input);

private:
    struct DelayLine {
        std::vector<float> samples;
        std::size_t position = 0;
        float damped = 0;
    };

    std::array<DelayLine, 4> lines_;
};

}  // namespace farplane::audio
