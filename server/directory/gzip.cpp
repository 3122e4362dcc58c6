#include "server/directory/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include "shared/system/error.hpp"

namespace farplane::directory {

bool accepts_gzip(std::string_view accept_encoding) {
    const std::size_t start = accept_encoding.find("gzip");
    if (start == std::string_view::npos) return false;
    const std::string_view item = accept_encoding.substr(start, accept_encoding.find(',', start) - start);
    const bool has_weight = item.find("q=") != std::string_view::npos;
    return !has_weight || item.find_first_of("123456789") != std::string_view::npos;
}

std::string gzip(std::string_view text) {
    constexpr int window_bits_for_gzip = MAX_WBITS + 16;
    constexpr int default_memory_level = 8;
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, window_bits_for_gzip, default_memory_level,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        throw Failure("cannot compress: out of memory");
    }
    std::string compressed(deflateBound(&stream, static_cast<uLong>(text.size())), '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(text.data());
    stream.avail_in = static_cast<uInt>(text.size());
    stream.next_out = reinterpret_cast<Bytef*>(compressed.data());
    stream.avail_out = static_cast<uInt>(compressed.size());

    // With room for the bound, one call finishes.
    deflate(&stream, Z_FINISH);
    compressed.resize(stream.total_out);
    compressed.shrink_to_fit();
    deflateEnd(&stream);
    return compressed;
}

}  // namespace farplane::directory
