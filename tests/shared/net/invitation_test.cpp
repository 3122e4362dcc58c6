#include "shared/net/invitation.hpp"

#include <gmock/gmock.h>

#include "tests/support/error_text.hpp"

namespace farplane::net {
namespace {

using testing::HasSubstr;

const std::string digits = "8f40c5adb68f25624ae5b214ea767a6ec94d829d3d7b5e1ad1ba6f3e2138285f";
const std::string sample =
    "farplane://203.0.113.7:32000/at=%5B2001:db8::7%5D:32001/at=example.org:32000/party=Zo%C3%AB%27s%20%2A%2F5"
    "/dir=https:%2F%2Fexample.org%2Fa%5Fb/key=" +
    digits;
const Invitation whole{.addresses = {{"203.0.113.7", 32000}, {"2001:db8::7", 32001}, {"example.org", 32000}},
                       .key = parse_public_key(digits),
                       .party = "Zoë's */5",
                       .directory = "https://example.org/a_b"};

std::string refusal_of(const std::string& text) {
    return error_text([&] { (void)parse_invitation(text); });
}

TEST(Invitation, IsWrittenWithNothingThatAShellOrMarkupActsOn) {
    EXPECT_EQ(to_string(whole), sample);
    EXPECT_EQ(parse_invitation(sample), whole);
    EXPECT_EQ(to_string(Invitation{.addresses = {{"::1", 5}}}), "farplane://[::1]:5");
}

TEST(Invitation, AValueThatEndsLikeTheStartOfALinkReadsBack) {
    Invitation invitation = whole;
    invitation.party = "Farplane:";
    invitation.directory = "https://example.org/farplane:";
    EXPECT_EQ(parse_invitation(to_string(invitation)), invitation);
}

TEST(Invitation, SurvivesBeingPasted) {
    const std::string wrapped =
        sample.substr(0, 20) + "\r\n> " + sample.substr(20, 140) + "\n    " + sample.substr(160);
    const std::string escaped = sample.substr(0, 31) + "\\" + sample.substr(31);
    const std::string with_invisible_break = sample.substr(0, 50) + "\u200B" + sample.substr(50);
    const std::vector<std::string> pasted = {" " + sample + "\n",
                                             "<" + sample + ">",
                                             "'" + sample + "'",
                                             "`" + sample + "`",
                                             "\u201C" + sample + "\u201D",
                                             "Come on: " + sample + ". Be quick!",
                                             "[join](" + sample + ")",
                                             "[" + sample + "](" + sample + ")",
                                             sample + "/",
                                             sample + "?utm_source=chat",
                                             "Farplane" + sample.substr(8),
                                             wrapped,
                                             escaped,
                                             with_invisible_break};
    for (const std::string& text : pasted) {
        EXPECT_TRUE(holds_link(text)) << text;
        EXPECT_EQ(parse_invitation(text), whole) << text;
    }
}

TEST(Invitation, MayBeOnlyAnAddress) {
    const Invitation plain{.addresses = {{"example.org", 32000}}};
    for (const char* text : {"example.org", "farplane://example.org", "FARPLANE://EXAMPLE.ORG:32000/",
                             "try farplane://example.org, at eight", "(farplane://example.org:32000)."}) {
        EXPECT_EQ(parse_invitation(text), plain) << text;
    }
    EXPECT_EQ(parse_invitation("farplane://%5B::1%5D:7").addresses.at(0), (HostAndPort{"::1", 7}));
    EXPECT_FALSE(holds_link("farplane:32000"));
    EXPECT_EQ(parse_invitation("farplane:7").addresses.at(0), (HostAndPort{"farplane", 7}));
}

TEST(Invitation, ThatIsCutShortInAnyFieldIsRefused) {
    for (std::size_t length = sample.find("/at=") + 2; length < sample.size(); ++length) {
        EXPECT_THAT(refusal_of(sample.substr(0, length)), HasSubstr("copy all of it")) << length;
    }
}

TEST(Invitation, IgnoresTheFieldsOfLaterVersions) {
    EXPECT_EQ(parse_invitation("farplane://a/relay=b/key=" + digits),
              (Invitation{.addresses = {{"a"}}, .key = whole.key}));
}

TEST(Invitation, IsBoundedAndItsTextIsCleaned) {
    const auto with = [](const std::string& fields) { return "farplane://a" + fields + "/key=" + digits; };
    EXPECT_THAT(refusal_of(with("/at=b/at=c/at=d/at=e/at=f/at=g/at=h/at=i")), HasSubstr("8 addresses"));
    EXPECT_THAT(refusal_of(with("/party=" + std::string(65, 'x'))), HasSubstr("64 bytes"));
    EXPECT_THAT(refusal_of(with("/dir=file:%2F%2F%2Fetc")), HasSubstr("http://"));
    EXPECT_THAT(refusal_of(with("/dir=http:%2F%2Fa%0Ab")), HasSubstr("http://"));
    EXPECT_THAT(refusal_of(with("/party=%G1")), HasSubstr("hexadecimal"));
    EXPECT_THAT(refusal_of(with(":0")), HasSubstr("the port"));
    EXPECT_THAT(refusal_of(sample + std::string(max_invitation_bytes, ' ')), HasSubstr("bytes"));
    EXPECT_EQ(parse_invitation(with("/party=a%1B%0Ab")).party, "a b");
}

}  // namespace
}  // namespace farplane::net
