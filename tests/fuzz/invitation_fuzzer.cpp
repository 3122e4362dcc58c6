// Links, as they are pasted or clicked.

#include "shared/net/invitation.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"
#include "tests/fuzz/kit/fuzzer.hpp"

namespace farplane::fuzz {

void try_input(net::ByteView input) {
    net::Invitation invitation;
    try {
        invitation = net::parse_invitation(chars_of(input));
    } catch (const BadInput& error) {
        require(printable(error.what()) == error.what(), "an error is one printable line");
        return;
    }
    require(!invitation.addresses.empty() && invitation.addresses.size() <= net::Invitation::max_addresses,
            "the addresses are bounded");
    require(printable(invitation.party) == invitation.party, "a party is printable");
    require(net::parse_invitation(to_string(invitation)) == invitation, "an invitation reads back");
}

std::vector<net::Bytes> genuine_inputs() {
    const std::string link = to_string(net::Invitation{.addresses = {{"example.org", 32000}, {"2001:db8::7", 4}},
                                                       .key = net::key_pair_from_seed(1).public_key,
                                                       .party = "Zoë's wing",
                                                       .directory = "https://example.org/farplane?udp=192.0.2.1"});
    std::vector<net::Bytes> inputs;
    for (const std::string& text : {link, "Join <" + link + ">!", std::string("farplane://[::1]:32000/")}) {
        inputs.emplace_back(bytes_of(text).begin(), bytes_of(text).end());
    }
    return inputs;
}

}  // namespace farplane::fuzz
