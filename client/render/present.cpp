#include "client/render/present.hpp"

#include <png.h>

#include <bit>
#include <cstring>

#include "shared/system/error.hpp"

namespace farplane::render {
namespace {

constexpr std::size_t bytes_per_pixel = 4;
using RgbaTable = std::array<std::uint32_t, std::tuple_size_v<Palette>>;

RgbaTable rgba_table(const Palette& palette) {
    RgbaTable table{};
    std::ranges::transform(palette, table.begin(), [](mesh::Rgb colour) {
        return std::bit_cast<std::uint32_t>(std::array<std::uint8_t, 4>{colour.red, colour.green, colour.blue, 255});
    });
    return table;
}

void put(std::uint8_t* row, std::size_t x, std::uint32_t rgba) {
    std::memcpy(row + x * bytes_per_pixel, &rgba, sizeof rgba);
}

void expand_row(std::span<const PaletteIndex> indices, const RgbaTable& table, std::uint8_t* out) {
#pragma GCC unroll 8
    for (std::size_t x = 0; x < indices.size(); ++x) put(out, x, table[indices[x]]);
}

// Alternate channels are summed together, each with a byte to spare.
void average_rows(const PaletteIndex* upper, const PaletteIndex* lower, std::size_t width, const RgbaTable& table,
                  std::uint8_t* out) {
    constexpr std::uint64_t channels = 0x00FF00FF00FF00FF;
    const auto spread = [&table](PaletteIndex index) {
        return (table[index] | std::uint64_t{table[index]} << 24) & channels;
    };
    for (std::size_t x = 0; x < width; ++x) {
        const std::uint64_t sum =
            spread(upper[2 * x]) + spread(upper[2 * x + 1]) + spread(lower[2 * x]) + spread(lower[2 * x + 1]);
        const std::uint64_t mean = (sum + 0x0002000200020002) >> 2 & channels;
        put(out, x, static_cast<std::uint32_t>(mean | mean >> 24));
    }
}

}  // namespace

void present(const Framebuffer& frame, const Palette& palette, RgbaImage& image, int samples) {
    const auto width = static_cast<std::size_t>(frame.width() / samples);
    const std::size_t bytes_per_row = width * bytes_per_pixel;
    const int rows = frame.height() / samples;
    image.size = {frame.width() / samples, rows};
    image.bytes.resize(bytes_per_row * static_cast<std::size_t>(rows));

    const RgbaTable table = rgba_table(palette);
    std::uint8_t* out = image.bytes.data();
    for (int y = 0; y < rows; ++y, out += bytes_per_row) {
        if (samples == supersampling) {
            average_rows(frame.row(2 * y), frame.row(2 * y + 1), width, table, out);
        } else {
            expand_row({frame.row(y), width}, table, out);
        }
    }
}

std::string encode_png(const RgbaImage& image) {
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(image.size.width),
                  .height = static_cast<png_uint_32>(image.size.height),
                  .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string file(size, '\0');
    if (png_image_write_to_memory(&png, file.data(), &size, 0, image.bytes.data(), 0, nullptr) == 0) {
        throw Failure(std::string("cannot make a PNG: ") + png.message);
    }
    file.resize(size);
    return file;
}

}  // namespace farplane::render
