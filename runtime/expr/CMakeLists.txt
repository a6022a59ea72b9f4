add_library(coppice-expr STATIC
  Builders.cpp
  Conditions.cpp
  Context.cpp
  Evaluator.cpp
  Importer.cpp
  Infix.cpp
  Printer.cpp
  SimplifyArithmetic.cpp
  SimplifyBits.cpp
  SimplifyConditions.cpp
  Substitute.cpp)
target_link_libraries(coppice-expr PUBLIC coppice-llvm)
