// SystemCalls.cpp: the models' simplest requests to the kernel. Since the environment is fixed, an
// answer follows from the request and from all earlier ones, for which the word kKernel stands.
#include "runtime/pruning/trace/Machine.h"

#include <llvm/ADT/Hashing.h>

namespace coppice::pruning {

void Machine::callSystem(const Operation &operation) {
  while (applyEffect(/*clobbers=*/false))
    continue;
  if (endsByCutOff())
    return;
  steps.fix(steps.load({kKernel}, 64, kernel), kernel);
  llvm::hash_code request = llvm::hash_combine(kernel, operation.instruction);
  for (const abi::Operand name : code.listOf(operation)) {
    const StepId argument = operand(name);
    reader.expect(!steps[argument].isSymbolic(), "a system call depends on the input");
    steps.hold(argument);
    request = llvm::hash_combine(request, steps[argument].value);
  }
  const Record result = reader.take(Traced::Value);
  if (reader.peek() == Traced::String) {
    const Record name = reader.take(Traced::String);
    if (!isMemory(name.address, name.value))
      return;
    steps.hold(scan({name.address}, name.value));
    request = llvm::hash_combine(request, llvm::ArrayRef(bytes).take_front(name.value));
  }

  kernel = request;
  steps.store({kKernel}, steps.constant(kernel));
  while (applyEffect(/*clobbers=*/true))
    continue;
  reader.take(Traced::Done);
  setResult(operation, steps.constant(result.value));
}

} // namespace coppice::pruning
