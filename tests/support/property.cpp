#include "tests/support/property.hpp"

#include <sstream>

namespace farplane::property_detail {

void expect_property(const rc::detail::Property& property, int cases) {
    rc::detail::TestParams params;
    params.seed = 32000;
    params.maxSuccess = cases;
    const auto result = rc::detail::checkProperty(property, {}, params);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

}  // namespace farplane::property_detail
