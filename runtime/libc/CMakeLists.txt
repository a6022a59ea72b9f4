# Compiles the models to unoptimised bitcode and joins them into models.bc.

# -O2 makes the front end emit lifetime markers and leave out optnone; no pass runs.
set(flags -O2 -Xclang -disable-llvm-passes -fno-builtin -fno-strict-aliasing -fPIC
    -fexceptions -gline-tables-only -Wall -Wextra -Werror -Wno-bitwise-instead-of-logical
    -D_GNU_SOURCE -U_FORTIFY_SOURCE
    -D__NO_INLINE__ -D__NO_CTYPE -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR})

# Sets `result` to the modules of the sources that match the remaining arguments.
function(compile_models result compiler standard)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  foreach(source IN LISTS sources)
    file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
    string(REPLACE / - stem ${name})
    set(module ${CMAKE_CURRENT_BINARY_DIR}/${stem}.${standard}.bc)
    add_custom_command(OUTPUT ${module}
      COMMAND ${compiler} -std=${standard} ${flags} -MD -MF ${module}.d -emit-llvm -c ${source}
              -o ${module}
      DEPENDS ${source} DEPFILE ${module}.d COMMENT "Building model ${name}" VERBATIM)
    list(APPEND modules ${module})
  endforeach()
  set(${result} ${modules} PARENT_SCOPE)
endfunction()

compile_models(c_modules ${CMAKE_C_COMPILER} gnu17 *.c io/*.c)
compile_models(cxx_modules ${CMAKE_CXX_COMPILER} gnu++20 cxx/*.cpp)
# Some members, such as stringstream::str, had other signatures before C++20.
compile_models(older_modules ${CMAKE_CXX_COMPILER} gnu++17 cxx/Instances.cpp)
list(APPEND cxx_modules ${older_modules})

# Only expands the INLINE helpers. No pass here may turn a branch into a select, or drop a load.
add_custom_command(OUTPUT c.bc
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-link ${c_modules} -o c-plain.bc
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/opt "-passes=function(mem2reg),always-inline"
          c-plain.bc -o c.bc
  DEPENDS ${c_modules} COMMENT "Linking the C models" VERBATIM)

add_custom_command(OUTPUT cxx.bc
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-link ${cxx_modules} -o cxx-unnamed.bc
  COMMAND ${CMAKE_COMMAND} -DTOOLS=${LLVM_TOOLS_BINARY_DIR} -DINPUT=cxx-unnamed.bc -DOUTPUT=cxx.bc
          -P ${CMAKE_CURRENT_SOURCE_DIR}/cxx/NameModels.cmake
  DEPENDS ${cxx_modules} cxx/NameModels.cmake COMMENT "Linking the C++ models" VERBATIM)

add_custom_command(OUTPUT ${COPPICE_LIB_DIR}/models.bc
  COMMAND ${CMAKE_COMMAND} -E make_directory ${COPPICE_LIB_DIR}
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-link c.bc cxx.bc -o ${COPPICE_LIB_DIR}/models.bc
  DEPENDS c.bc cxx.bc COMMENT "Linking models.bc" VERBATIM)
add_custom_target(coppice-models ALL DEPENDS ${COPPICE_LIB_DIR}/models.bc)
