#pragma once

#include <optional>

#include "client/view/camera/camera_state.hpp"
#include "shared/sight/sight.hpp"

namespace farplane::view {

// How long ago the round was decided, in seconds. Only for a Sight of its results.
[[nodiscard]] Fixed time_in_results(const sight::Sight& sight);

// Whether the round is decided and its ending has been watched for long enough, so that the scores may cover it.
[[nodiscard]] bool scores_are_due(const sight::Sight& sight);

// A slow pass along the sunlit side of the capital ship whose loss ended the round. Nothing before the results, or if
// the round ended otherwise.
[[nodiscard]] std::optional<CameraState> results_camera(const sight::Sight& sight);

}  // namespace farplane::view
