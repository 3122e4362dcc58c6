#pragma once

#include <span>

#include "client/render/font.hpp"
#include "client/render/scene.hpp"
#include "client/tools/subject.hpp"

namespace farplane::tools {

// Axes and spheres go into the scene, where the subject hides the parts that are inside or behind it.
void add_guide_lines(std::span<const Guide> guides, const Matrix& transform, render::Scene& scene);

// Points and labels are drawn over the finished picture, at the panel's scale.
void draw_guide_marks(std::span<const Guide> guides, const Matrix& transform, const render::Camera& camera,
                      const render::Canvas& canvas, const render::Font& font, int scale);

}  // namespace farplane::tools
