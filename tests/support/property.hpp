#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <utility>

namespace farplane {

namespace property_detail {
void expect_property(const rc::detail::Property& property, int cases);
}

// Runs a RapidCheck property on a fixed seed, and fails the current test with the shrunken counterexample.
template <typename Property>
void check_property(Property&& property, int cases = 500) {
    property_detail::expect_property(rc::detail::toProperty(std::forward<Property>(property)), cases);
}

}  // namespace farplane
