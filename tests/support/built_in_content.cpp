#include "tests/support/built_in_content.hpp"

#include "shared/bake/baker.hpp"

namespace farplane {

const content::ContentPack& built_in_pack() {
    static const content::ContentPack pack = bake::bake_content();
    return pack;
}

sim::Rules built_in_rules(const sim::RoundSetup& setup) { return sim::make_rules(built_in_pack().content, setup); }

}  // namespace farplane
