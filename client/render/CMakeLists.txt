find_package(hwy REQUIRED)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)
pkg_check_modules(fribidi REQUIRED IMPORTED_TARGET GLOBAL fribidi)
target_link_libraries(${LAYER} PRIVATE hwy::hwy PNG::PNG TBB::tbb PkgConfig::fribidi PkgConfig::utf8proc)

# SSSE3 lacks the 32-bit multiply and maximum that every kernel leans on. The kernels need 128-bit vectors, so the
# fallback is Highway's emulation of them; the GCC bug for which it is off by default is in MulHigh, which they avoid.
target_compile_definitions(${LAYER} PUBLIC HWY_DISABLED_TARGETS=HWY_SSSE3 HWY_BROKEN_EMU128=0)

# Left to itself, GCC packs neighbouring fields into vectors in the scalar setup code, and the reloads stall.
target_compile_options(${LAYER} PRIVATE -fno-tree-slp-vectorize)
