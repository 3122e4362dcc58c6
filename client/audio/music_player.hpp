#pragma once

#include <span>
#include <vector>

#include "client/audio/arranger.hpp"
#include "client/audio/reverb.hpp"

namespace farplane::audio {

// Synthesises the arranger's bars as they fall due. The same seed and moods give the same samples.
class MusicPlayer {
public:
    explicit MusicPlayer(std::uint64_t seed) : arranger_(seed) {}

    // Within a fight, a new mood waits for the next bar. Any other cuts in after a breath.
    void render(Mood mood, std::span<StereoSample> out);

private:
    void begin_step();

    Arranger arranger_;
    Mood mood_ = Mood::silence;
    Bar bar_;
    int step_ = steps_per_bar;  // the next to begin
    std::size_t samples_to_step_ = 0;
    std::uint64_t notes_played_ = 0;
    std::vector<InstrumentVoice> voices_;
    std::vector<float> reverb_send_;
    Reverb reverb_;
};

}  // namespace farplane::audio
