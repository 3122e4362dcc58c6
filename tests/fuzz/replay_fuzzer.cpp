// Replay files. Checksums would stop nearly every change at the door, so most inputs are chunks before their packing.

#include <fstream>

#include "server/match/recorder.hpp"
#include "shared/replay/chunk_file.hpp"
#include "shared/replay/replay.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"
#include "tests/fuzz/kit/audience.hpp"
#include "tests/fuzz/kit/small_match.hpp"
#include "tests/support/built_in_modes.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::fuzz {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using replay::ChunkLocation, replay::ChunkReader, replay::ChunkType, replay::ChunkWriter;

constexpr std::size_t most_chunks = 12;

fs::path new_file() {
    static const ScratchFolder folder;
    const fs::path file = folder.path() / "match.fpr";
    fs::remove(file);
    return file;
}

// A frame's kind is its chunk's type, and its first byte the chunk's ticks.
void write_chunks(const fs::path& file, net::ByteView input) {
    ChunkWriter writer(file);
    for (const Frame& frame : frames_of(input, most_chunks)) {
        net::WireReader reader(frame.bytes);
        const Ticks ticks(reader.u8());
        const std::string_view body = chars_of(reader.rest());
        writer.write(replay::pack_chunk({static_cast<ChunkType>(frame.kind), ticks, {{body.begin(), body.end()}}}));
    }
}

void watch(const fs::path& file, std::uint8_t variety) {
    (void)replay::summarise_replay(file);
    replay::Replay playing(file);
    clear_the_screen();
    for (int step = 0; step < 4; ++step) {
        playing.advance(playing.summary().length / 4);
        show(playing.sight(), variety);
    }
    playing.seek(playing.summary().length / 3);
}

}  // namespace

void try_input(net::ByteView input) {
    const fs::path file = new_file();
    if (chars_of(input).starts_with("FPREPLAY")) {
        std::ofstream(file) << chars_of(input);
    } else {
        write_chunks(file, input);
    }
    try {
        watch(file, replay::fnv1a(input) % 256 == 0 ? with_picture : 0);
    } catch (const BadInput&) {
        return;
    }
}

std::vector<net::Bytes> genuine_inputs() {
    std::vector<net::Bytes> inputs;
    for (const sim::ModeId mode : {built_in_mode::deathmatch, built_in_mode::capture, built_in_mode::assault}) {
        const fs::path file = new_file();
        {
            std::optional<match::Recorder> recorder(std::in_place, replay::RecordSettings{file});
            MatchRig rig(small_match(mode), small_library());
            rig.match.add_observer(*recorder);
            rig.join("Ann").session->say(sight::ChatChannel::all, "hello");
            rig.run(mode == built_in_mode::deathmatch ? 9s : 1s);
        }
        inputs.push_back(net::WireWriter().raw(bytes_of(read_file(file, replay::max_chunk_bytes))).bytes());
        inputs.emplace_back();
        ChunkReader reader(file);
        while (const std::optional<ChunkLocation> place = reader.next()) {
            net::WireWriter frame;
            frame.u8(static_cast<std::uint8_t>(place->ticks.count()));
            frame.raw(std::as_bytes(std::span<const std::uint8_t>(reader.load(*place))));
            append(inputs.back(), {static_cast<std::uint8_t>(place->type), frame.bytes()});
        }
    }
    return inputs;
}

}  // namespace farplane::fuzz
