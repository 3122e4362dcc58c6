#include "shared/bake/mesh_import/texture.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "shared/system/error.hpp"

namespace farplane::bake::mesh_import {
namespace {

constexpr int channels_in_rgba = 4;

int texel_at(double coordinate, Wrap wrap, int size) {
    if (!std::isfinite(coordinate)) return 0;
    double inside = 0;
    switch (wrap) {
    case Wrap::repeat: inside = coordinate - std::floor(coordinate); break;
    case Wrap::clamp: inside = std::clamp(coordinate, 0.0, 1.0); break;
    case Wrap::mirror: inside = std::abs(coordinate - 2 * std::round(coordinate / 2)); break;
    }
    return std::min(static_cast<int>(inside * size), size - 1);
}

}  // namespace

Image::Image(std::string_view file, std::size_t max_texels) : rgba_(nullptr, stbi_image_free) {
    const auto* const bytes = reinterpret_cast<const stbi_uc*>(file.data());
    const auto size = static_cast<int>(file.size());
    int channels = 0;
    if (stbi_info_from_memory(bytes, size, &width_, &height_, &channels) == 0) {
        throw BadInput("is not a PNG, JPEG, TGA or BMP image");
    }
    height_ = std::abs(std::max(height_, -max_image_side - 1));  // A BMP that is stored top down gives it negative.
    if (width_ <= 0 || height_ == 0) throw BadInput("has no pixels");
    if (width_ > max_image_side || height_ > max_image_side) {
        throw BadInput(fmt::format("is {}x{}, and the limit is {} pixels a side", width_, height_, max_image_side));
    }
    if (texels() > max_texels) throw BadInput("takes the model's images past their limit of pixels in all");
    rgba_.reset(stbi_load_from_memory(bytes, size, &width_, &height_, &channels, channels_in_rgba));
    if (!rgba_) throw BadInput("is damaged or cut short");
}

std::size_t Image::texels() const { return static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_); }

Colour Image::at(int x, int y) const {
    const std::span texel(rgba_.get() + (std::ptrdiff_t{y} * width_ + x) * channels_in_rgba, channels_in_rgba);
    Colour colour = from_rgb({texel[0], texel[1], texel[2]});
    colour.alpha = static_cast<float>(texel[3] / byte_white);
    return colour;
}

Uv Texture::transformed(Uv corner) const {
    const Uv scaled{corner.u * scale.u, corner.v * scale.v};
    const double sine = std::sin(rotation);
    const double cosine = std::cos(rotation);
    return {scaled.u * cosine + scaled.v * sine + offset.u, scaled.v * cosine - scaled.u * sine + offset.v};
}

Colour Texture::at(Uv place) const {
    return image->at(texel_at(place.u, wrap_u, image->width()), texel_at(place.v, wrap_v, image->height()));
}

}  // namespace farplane::bake::mesh_import
