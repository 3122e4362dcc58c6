#pragma once

#include <gtest/gtest.h>

#include "client/browser/server_browser.hpp"
#include "tests/support/web_site.hpp"

namespace farplane::browser {

// Runs a search to its end.
inline SearchResults search(const ServerSources& sources) {
    ServerSearch running(sources);
    SearchResults results;
    EXPECT_TRUE(eventually([&] {
        running.update(results);
        return results.finished;
    }));
    return results;
}

}  // namespace farplane::browser
