coppice_unit_test(explorer
  SOURCES LogTest.cpp PacerTest.cpp PartsTest.cpp Scripted.cpp SearchTest.cpp VerdictsTest.cpp
  LIBRARIES coppice-explorer)
