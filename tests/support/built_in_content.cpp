#include "tests/support/built_in_content.hpp"

#include "shared/bake/baker.hpp"

namespace farplane {

const ContentPack& built_in_pack() {
    static const ContentPack pack = bake_content();
    return pack;
}

Rules built_in_rules(const RoundSetup& setup) { return make_rules(built_in_pack().content, setup); }

}  // namespace farplane
