#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "shared/bake/mesh_import/colour.hpp"

namespace farplane::bake::mesh_import {

inline constexpr int max_image_side = 8192;

// A place in an image: (0, 0) is its top left corner, and (1, 1) its bottom right.
struct Uv {
    double u = 0;
    double v = 0;
};

// OBJ and PLY count v from the bottom.
[[nodiscard]] inline Uv from_bottom_left(Uv uv) { return {uv.u, 1 - uv.v}; }

// A PNG, JPEG, TGA or BMP file, decoded.
class Image {
public:
    // Throws BadInput, whose message can follow the image's name. The size is checked before anything is decoded.
    Image(std::string_view file, std::size_t max_texels);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] std::size_t texels() const;
    [[nodiscard]] Colour at(int x, int y) const;

private:
    int width_ = 0;
    int height_ = 0;
    std::unique_ptr<std::uint8_t, void (*)(void*)> rgba_;
};

// What lies beyond an image's edge.
enum class Wrap : std::uint8_t { repeat, clamp, mirror };

// An image, and how it is laid over a mesh.
struct Texture {
    const Image* image = nullptr;  // A material that has no such texture has no image.
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;

    // A corner's Uv is scaled, turned counter-clockwise by so many radians, and moved, in that order.
    Uv scale{1, 1};
    double rotation = 0;
    Uv offset;

    [[nodiscard]] Uv transformed(Uv corner) const;

    // The texel at a place that has been transformed.
    [[nodiscard]] Colour at(Uv place) const;
};

}  // namespace farplane::bake::mesh_import
