add_library(coppice-trace STATIC
  Accesses.cpp
  Audit.cpp
  Calls.cpp
  Code.cpp
  History.cpp
  Lifetimes.cpp
  Machine.cpp
  Objects.cpp
  OpaqueCode.cpp
  Operations.cpp
  Primitives.cpp
  Replay.cpp
  StepWriter.cpp
  SymbolicAddresses.cpp
  SystemCalls.cpp
  Writes.cpp)
target_link_libraries(coppice-trace PUBLIC coppice-llvm)
