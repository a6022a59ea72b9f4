coppice_unit_test(flow
  SOURCES DistancesTest.cpp FlowTest.cpp RelevanceTest.cpp Sketch.cpp
          ${PROJECT_SOURCE_DIR}/passes/analysis/TableData.cpp
  LIBRARIES coppice-flow)
