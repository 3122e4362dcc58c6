target_link_libraries(${BENCH} PRIVATE shared_directory)
