target_link_libraries(${TEST} PRIVATE shared_net)
