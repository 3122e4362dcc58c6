#include "client/audio/music_player.hpp"

#include <algorithm>
#include <utility>

#include "client/audio/sound.hpp"

namespace farplane::audio {
namespace {

constexpr std::size_t breath_samples = sample_rate / 5;
constexpr float seconds_per_minute = 60;
constexpr int note_gap_samples = sample_rate / 50;  // so that a repeated note is heard as two

}  // namespace

void MusicPlayer::render(Mood mood, std::span<StereoSample> out) {
    if (!share_themes(std::exchange(mood_, mood), mood)) {
        for (InstrumentVoice& voice : voices_) voice.let_go();
        step_ = steps_per_bar;
        samples_to_step_ = voices_.empty() ? 0 : breath_samples;
    }
    std::ranges::fill(out, StereoSample{});
    reverb_send_.assign(out.size(), 0);
    for (std::size_t done = 0; done < out.size();) {
        if (samples_to_step_ == 0) begin_step();
        const std::size_t count = std::min(samples_to_step_, out.size() - done);
        for (InstrumentVoice& voice : voices_) {
            voice.add_to(out.subspan(done, count), std::span(reverb_send_).subspan(done, count));
        }
        samples_to_step_ -= count;
        done += count;
    }
    std::erase_if(voices_, [](const InstrumentVoice& voice) { return voice.is_over(); });
    for (std::size_t i = 0; i < out.size(); ++i) {
        const StereoSample echo = reverb_.next(reverb_send_[i]);
        out[i].left += echo.left;
        out[i].right += echo.right;
    }
}

void MusicPlayer::begin_step() {
    if (step_ == steps_per_bar) {
        bar_ = arranger_.next_bar(mood_);
        step_ = 0;
    }
    const auto step_samples =
        static_cast<int>(sample_rate * seconds_per_minute / (bar_.beats_per_minute * steps_per_beat));
    for (const PlayedNote& note : bar_.notes) {
        if (note.step != step_) continue;
        const int held = note.length * step_samples - note_gap_samples;
        voices_.emplace_back(note.instrument, hertz_of(note.pitch), note.gain, held, ++notes_played_);
    }
    samples_to_step_ = static_cast<std::size_t>(step_samples);
    ++step_;
}

}  // namespace farplane::audio
