coppice_unit_test(pruning
  SOURCES DecisionTreeTest.cpp
  LIBRARIES coppice-pruning)
