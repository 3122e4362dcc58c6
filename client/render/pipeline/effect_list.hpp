#pragma once

#include <variant>

#include "client/render/pipeline/bands.hpp"
#include "client/render/pipeline/facet.hpp"
#include "client/render/pipeline/touched_cells.hpp"
#include "client/render/pipeline/view_volume.hpp"
#include "client/render/scene.hpp"

namespace farplane::render {

struct BlendedFacet {
    Facet facet;
    Blend blend = Blend::opaque;
};

// A glow on the screen.
struct Disc {
    static constexpr int radius_bits = 24;

    Rect box;
    // How far the centre of the box's top left pixel is from the disc's, and each pixel moves, as parts of the radius.
    Point offset;
    Point step;
    PixelWord depth = 0;
    mesh::Ramp ramp = mesh::Ramp::grey;
    Glow::Shape shape = Glow::Shape::soft;
    std::int32_t peak_level = 0;
};

using Effect = std::variant<BlendedFacet, Disc>;

// A scene's glows, lines and loose polygons, projected and sorted.
class EffectList {
public:
    void build(const Scene& scene, const ViewVolume& view, BandLayout bands);

    [[nodiscard]] int count() const { return static_cast<int>(effects_.size()); }

    [[nodiscard]] const TouchedCells& touched() const { return touched_; }

    // From back to front.
    [[nodiscard]] std::span<const Effect* const> in_band(int band) const { return bins_[band]; }

private:
    struct Entry {
        PixelWord key;
        std::uint32_t index;
        int first_row;
        int last_row;
    };

    void add(const Glow& glow, const ViewVolume& view);
    void add(const Line& line, const ViewVolume& view);
    void add(const Polygon& polygon, const ViewVolume& view);
    void add_triangle(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c, Blend blend,
                      const SubpixelGrid& grid);
    void add_facet(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c, Point fourth, Blend blend,
                   const SubpixelGrid& grid);
    void keep(const Effect& effect, std::int32_t depth, Rect box);

    std::vector<Effect> effects_;
    std::vector<Entry> order_;
    std::vector<Entry> scratch_;
    Bins<const Effect*> bins_;
    TouchedCells touched_;
};

}  // namespace farplane::render
