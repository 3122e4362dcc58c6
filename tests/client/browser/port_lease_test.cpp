#include "client/browser/port_lease.hpp"

#include <gtest/gtest.h>

namespace farplane::browser {
namespace {

using namespace std::chrono_literals;
using State = PortMappingStatus::State;

const Time start;
const net::Address outside{net::loopback_host, 32000};

TEST(PortLease, OutlivesAFailedRenewalAndAsksAgainInAMinute) {
    PortLease lease;
    lease.granted({outside}, start);
    EXPECT_EQ(lease.next_request(), start + 30min);
    lease.request_failed("no answer", start + 30min);
    EXPECT_EQ(lease.status().state, State::mapped);
    EXPECT_EQ(lease.status().public_address, outside);
    EXPECT_EQ(lease.next_request(), start + 31min);
}

TEST(PortLease, IsLostOnlyWhenItRunsOutAndCanComeBack) {
    PortLease lease;
    lease.granted({outside}, start);
    lease.request_failed("no answer", start + 59min);
    EXPECT_EQ(lease.status().state, State::mapped);
    lease.request_failed("no answer", start + 60min);
    EXPECT_EQ(lease.status().state, State::failed);
    EXPECT_EQ(lease.status().problem, "no answer");
    lease.granted({outside}, start + 61min);
    EXPECT_EQ(lease.status().state, State::mapped);
}

TEST(PortLease, APermanentOneNeverRunsOut) {
    PortLease lease;
    lease.granted({.public_address = outside, .permanent = true}, start);
    lease.request_failed("no answer", start + 100h);
    EXPECT_EQ(lease.status().state, State::mapped);
}

TEST(PortLease, AFirstRefusalIsReportedAtOnce) {
    PortLease lease;
    lease.request_failed("refused", start);
    EXPECT_EQ(lease.status().state, State::failed);
}

}  // namespace
}  // namespace farplane::browser
