target_link_libraries(${BENCH} PRIVATE client_view bench_rival tests_support)
