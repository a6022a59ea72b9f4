# `coppice build` makes the subject, so it needs all that the driver finds beside itself.
set(subject ${CMAKE_CURRENT_SOURCE_DIR}/Inputs/subject.cpp)
add_custom_command(OUTPUT subject
  COMMAND ${CMAKE_COMMAND} -E env XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache
          $<TARGET_FILE:coppice> build -o subject ${subject}
  DEPENDS ${subject} coppice coppice-plugin coppice-executor coppice-launch coppice-replay
          coppice-twin-runtime coppice-models ${COPPICE_LIB_DIR}/models.bc
  COMMENT "Building the replay's test subject")
add_custom_target(trace-subject DEPENDS subject)

coppice_unit_test(trace SOURCES ReplayTest.cpp WritesTest.cpp LIBRARIES coppice-explorer)
target_compile_definitions(trace-test PRIVATE SUBJECT="${CMAKE_CURRENT_BINARY_DIR}/subject")
add_dependencies(trace-test trace-subject)
