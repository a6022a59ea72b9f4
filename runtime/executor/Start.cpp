// Start.cpp: sets the executor up, before any constructor of the program or its libraries runs.
#include "runtime/executor/Analysis.h"
#include "runtime/executor/Arena.h"
#include "runtime/executor/Globals.h"
#include "runtime/executor/Opaque.h"
#include "runtime/executor/Signals.h"
#include "runtime/executor/SkippedCalls.h"
#include "runtime/executor/SystemCalls.h"
#include "runtime/executor/Trace.h"
#include "runtime/executor/Watch.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <string_view>

extern "C" [[noreturn]] void __coppice_launch(int argc, char **argv, char **envp);

namespace coppice::executor {
namespace {

/// Takes the variable out of the environment, since the twin does not have it.
bool takeExecutorVariable(char **envp) {
  constexpr std::string_view kName = abi::kExecutorVariable;
  for (; *envp; ++envp) {
    const std::string_view entry = *envp;
    if (!entry.starts_with(kName) || entry.data()[kName.size()] != '=')
      continue;
    for (; *envp; ++envp)
      envp[0] = envp[1];
    return true;
  }
  return false;
}

void mapChannel() {
  const long mapped =
      systemCall(SYS_mmap, kChannelStart, sizeof(abi::Channel), PROT_READ | PROT_WRITE,
                 MAP_SHARED | MAP_FIXED_NOREPLACE, abi::kChannelDescriptor);
  if (static_cast<uint64_t>(mapped) != kChannelStart) {
    constexpr std::string_view kMessage =
        "coppice: no explorer is attached to this program; unset COPPICE_EXECUTOR\n";
    systemCall(SYS_write, STDERR_FILENO, addressOf(kMessage.data()), kMessage.size());
    exitProcess(2);
  }
  systemCall(SYS_close, abi::kChannelDescriptor);
  systemCall(SYS_mprotect, kChannelStart, offsetof(abi::Channel, turn), PROT_READ);
}

void start(int argc, char **argv, char **envp) {
  if (!takeExecutorVariable(envp))
    __coppice_launch(argc, argv, envp);
  mapChannel();
  pathLog().reasonCount = 0;
  if (!reserveAddressSpace())
    giveUp("cannot reserve address space; lift ulimit -v, and set vm.overcommit_memory to 0 or 1");
  if (!isInLibraries(addressOf(__builtin_thread_pointer())))
    giveUp(
        "libraries lie at unexpected addresses; set ulimit -s 8192 and vm.legacy_va_layout to 0");
  if (abi::__coppice_tables.version != abi::kAbiVersion)
    giveUp("the program was instrumented by another version of Coppice; build it again");

  registerGlobals();
  for (const abi::Global &global : allGlobals())
    if (global.exported)
      opaque::escape(globalAt(global.address));
  skipped::readRules();
  watch::set(watch::kChecking, analysis::checksPredictions());
  emptyArena();
  installSignalHandlers();
  interceptSystemCalls();
  readableSettings() = request().settings;
  beginPath();
  trace::describeProcess();
}

[[gnu::used, gnu::section(".preinit_array")]] void (*const kStart)(int, char **, char **) = start;

} // namespace
} // namespace coppice::executor
