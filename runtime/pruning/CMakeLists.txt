add_subdirectory(flow)
add_subdirectory(trace)
