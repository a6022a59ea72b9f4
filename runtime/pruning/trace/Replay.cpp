// Replay.cpp: the public face of the Machine.
#include "runtime/pruning/trace/Replay.h"

#include "runtime/pruning/trace/Machine.h"

namespace coppice::pruning {

llvm::Expected<Replay> Replay::create(llvm::StringRef section, uint32_t stepLimit) {
  auto code = Code::parse(section);
  if (!code)
    return code.takeError();
  return Replay(std::make_unique<Machine>(std::move(*code), stepLimit));
}

Replay::Replay(std::unique_ptr<Machine> machine) : machine(std::move(machine)) {}
Replay::Replay(Replay &&) noexcept = default;
Replay &Replay::operator=(Replay &&) noexcept = default;
Replay::~Replay() = default;

const History &Replay::history() const { return machine->steps.history(); }

abi::SourceLine Replay::lineOf(abi::InstructionId instruction) const {
  const auto &lines = machine->code.lines;
  return instruction < lines.size() ? lines[instruction] : abi::SourceLine{};
}

std::span<const Checkpoint> Replay::checkpoints() const { return machine->checkpoints; }

void Replay::rewind(size_t checkpoint) { machine->rewind(checkpoint + 1); }
void Replay::rewindAll() { machine->rewind(0); }

bool Replay::needsStartUp() const { return machine->startUp == Machine::StartUp::Missing; }
bool Replay::isHopeless() const { return machine->startUp == Machine::StartUp::Failed; }

bool Replay::follow(const Trace &trace) { return machine->follow(trace); }
Replay::Stop Replay::advance(Pauses pauses) { return machine->advance(pauses); }
void Replay::rewindToPause(StepId time) { machine->rewindToPause(time); }

llvm::StringRef Replay::problem() const { return machine->reader.problem(); }
bool Replay::foundMismatch() const { return problem() == TraceReader::kMismatch; }

} // namespace coppice::pruning
