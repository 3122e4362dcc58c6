#pragma once

namespace farplane::platform {

// Throws Failure unless a window can be opened. SFML would abort instead.
void require_display();

}  // namespace farplane::platform
