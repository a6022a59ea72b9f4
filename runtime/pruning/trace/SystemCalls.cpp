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
  // No hash stands for what opaque code has asked of the kernel, or for anything after that.
  const History &history = steps.history();
  const StepId writer = history.writers(kKernel, 1, history.now())[0];
  const bool isUnknown =
      sharesMapping || (writer >= history.start() && history[writer].kind == StepKind::Clobber);
  if (isUnknown)
    steps.barrier();
  else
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
  if (!isUnknown)
    steps.store({kKernel}, steps.constant(kernel));
  while (applyEffect(/*clobbers=*/true))
    continue;
  reader.take(Traced::Done);
  setResult(operation, steps.constant(result.value));
}

} // namespace coppice::pruning
