#include "client/input/refocus_filter.hpp"

#include <gtest/gtest.h>

namespace farplane::input {
namespace {

using namespace std::chrono_literals;

class Refocusing : public testing::Test {
protected:
    Refocusing() { send(FocusEvent{false}); }

    bool send(const InputEvent& event, Duration since_last_frame = 10ms) {
        filter_.begin_frame(now_ += since_last_frame);
        return filter_.passes(event);
    }

private:
    RefocusFilter filter_;
    Time now_;
};

TEST_F(Refocusing, DropsOneClickBeforeOrJustAfterTheFocus) {
    EXPECT_FALSE(send(MouseButtonEvent{}));
    send(FocusEvent{true});
    EXPECT_TRUE(send(KeyEvent{}));
    EXPECT_FALSE(send(MouseButtonEvent{}));
    EXPECT_TRUE(send(MouseButtonEvent{}));
}

TEST_F(Refocusing, DropsTheClickEvenAfterASlowFrame) {
    send(FocusEvent{true});
    EXPECT_FALSE(send(MouseButtonEvent{}, 2s));
}

TEST_F(Refocusing, KeepsTheFirstClickLongAfterAltTab) {
    send(FocusEvent{true});
    send(KeyEvent{});
    EXPECT_TRUE(send(MouseButtonEvent{}, 300ms));
}

}  // namespace
}  // namespace farplane::input
