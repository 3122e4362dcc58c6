# The seeded scenes and llvmpipe's drawing of them, which other benchmarks measure themselves against too.
pkg_check_modules(osmesa REQUIRED IMPORTED_TARGET GLOBAL osmesa)
add_library(bench_rival STATIC rival/llvmpipe.cpp rival/scenes.cpp)
target_link_libraries(bench_rival PUBLIC client_render PRIVATE PkgConfig::osmesa)

find_package(hwy REQUIRED)
target_link_libraries(${BENCH} PRIVATE bench_rival hwy::hwy)
