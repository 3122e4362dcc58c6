#include "client/platform/picture.hpp"

#include <png.h>

#include <string>

#include "shared/system/error.hpp"
#include "shared/system/files.hpp"

namespace farplane {

// SFML 2.5 encodes only straight into a file, and does not notice a full disk.
void save_png(const std::filesystem::path& file, const Picture& picture) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(picture.size.width),
                    .height = static_cast<png_uint_32>(picture.size.height),
                    .format = PNG_FORMAT_RGBA,
                    .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string encoded(size, '\0');
    if (!png_image_write_to_memory(&image, encoded.data(), &size, 0, picture.rgba.data(), 0, nullptr)) {
        throw Failure(file.string() + ": cannot encode the picture: " + static_cast<const char*>(image.message));
    }
    encoded.resize(size);
    write_file(file, encoded);
}

}  // namespace farplane
