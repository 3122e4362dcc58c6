#include "tests/fuzz/kit/fuzzer.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "shared/system/files.hpp"

namespace farplane::fuzz {

void require(bool holds, std::string_view what) {
    if (holds) return;
    fmt::print(stderr, "It does not hold that {}.\n", what);
    std::abort();
}

std::vector<Frame> frames_of(net::ByteView input, std::size_t most) {
    std::vector<Frame> frames;
    for (net::WireReader reader(input); !reader.rest().empty() && frames.size() < most;) {
        const std::uint8_t kind = reader.u8();
        const std::size_t size = reader.u16();
        if (!reader.ok()) break;
        frames.push_back({kind, reader.raw(std::min(size, reader.rest().size()))});
    }
    return frames;
}

void append(net::Bytes& input, const Frame& frame) {
    require(frame.bytes.size() <= UINT16_MAX, "a frame's length fits its field");
    net::WireWriter writer;
    writer.u8(frame.kind).u16(static_cast<std::uint16_t>(frame.bytes.size())).raw(frame.bytes);
    input.insert(input.end(), writer.bytes().begin(), writer.bytes().end());
}

}  // namespace farplane::fuzz

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    using namespace farplane;
    const std::filesystem::path corpus = (*argv)[*argc - 1];
    if (!is_directory(corpus)) return 0;
    int number = 0;
    for (const net::Bytes& input : fuzz::genuine_inputs()) {
        write_file(corpus / fmt::format("genuine-{}", ++number), chars_of(input));
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    farplane::fuzz::try_input(std::as_bytes(std::span(data, size)));
    return 0;
}
