add_library(coppice-flow STATIC Distances.cpp Flow.cpp Graph.cpp Joins.cpp Relevance.cpp Validation.cpp)
target_link_libraries(coppice-flow PUBLIC coppice-llvm)
