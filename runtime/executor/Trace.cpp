#include "runtime/executor/Trace.h"

#include "runtime/executor/Build.h"
#include "runtime/executor/Globals.h"
#include "runtime/executor/Lanes.h"
#include "runtime/executor/Mappings.h"
#include "runtime/executor/Shadow.h"
#include "runtime/executor/SkippedCalls.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

namespace coppice::executor::trace {
namespace {

abi::TraceLog &log() { return pathLog().trace; }

/// Writing to the program's data, even the same value, would cost the restore a page.
void turn(bool on) {
  if (isOn() == on)
    return;
  abi::__coppice_tracing[0] = on;
  watch::set(watch::kTracing, on);
}

void allow(uint32_t records) {
  const auto room = static_cast<uint64_t>(std::to_address(log().records.end()) - state().next);
  state().end = state().next + std::min<uint64_t>(records, room);
}

void describeMapping(const Mapping &mapping) {
  if (!mapping.writable && (mapping.start < kLanesStart || isInLibraries(mapping.start)))
    record(Traced::ReadOnly, mapping.end - mapping.start, mapping.start);
}

} // namespace

void abandon() {
  turn(false);
  state().isWhole = false;
  state().skip = nullptr;
  state().firstDecision = 0;
}

void begin() {
  const auto [limit, firstDecision] = request().trace;
  state().next = log().records.data();
  allow(abi::kMaxTraceRecords);
  state().firstDecision = limit != 0 ? firstDecision : 0;
  state().isWhole = limit != 0;
  state().skip = nullptr;
  turn(limit != 0 && firstDecision == 0);
}

void describeProcess() {
  if (!isOn())
    return;
  const uint64_t *symbols = abi::__coppice_symbols;
  for (const uint64_t symbol : std::span(symbols + 1, symbols[0]))
    record(Traced::Symbol, symbol);
  forEachMapping(describeMapping);
  // The models read these often, and opaque code does not know of them.
  record(Traced::ReadOnly, sizeof(coppice_settings), addressOf(&readableSettings()));

  uint64_t gap = addressOf(__executable_start);
  const auto endGap = [&](uint64_t end) {
    if (gap < end)
      record(Traced::Unbounded, end - gap, gap);
  };
  for (const abi::Global &global : allGlobals()) {
    endGap(global.address);
    record(Traced::Global, global.size, global.address, global.padding, global.origin);
    gap = global.address + global.size + global.padding;
  }
  endGap(addressOf(_end));
  record(Traced::Unbounded, kLibrariesEnd - kLibrariesStart, kLibrariesStart);
}

void nearSnapshot() {
  const auto note = [](const Mapping &mapping) {
    state().sharesMapping |= mapping.shared && mapping.holdsProgramData();
  };
  if (isOn() && !forEachMapping(note))
    state().sharesMapping = true;
}

void passSnapshot() {
  constexpr uint64_t kOdd = 0x9e3779b97f4a7c15;
  state().layout =
      addressOf(__builtin_frame_address(0)) * kOdd ^ addressOf(__builtin_thread_pointer());
  if (skipped::inside())
    abandon();
  record(Traced::Snapshot, 0, 0, 0, state().sharesMapping);
  allow(request().trace.limit);
}

void decision(uint32_t number) {
  if (number != 0 && number == state().firstDecision)
    turn(true);
  record(Traced::Decision, number);
}

void beginSkip(uint32_t instruction) {
  record(Traced::Skip, 0, 0, instruction);
  state().skip = isOn() ? state().next - 1 : nullptr;
}

void leaveOutSkippedCall() {
  if (!isOn())
    return;
  if (!state().skip)
    return abandon();
  state().skip->detail = 1;
  state().next = state().skip + 1;
  turn(false);
}

void endSkip() {
  if (std::exchange(state().skip, nullptr))
    turn(true);
}

void finish() {
  log().count = state().next - log().records.data();
  log().whole = state().isWhole && (isOn() || !state().skip);
  log().layout = state().layout;
}

uint64_t peek(uint64_t address, unsigned size) {
  // A crash in here would look the same for all of the program's loads.
  for (const uint64_t byte : {address, address + size - 1}) {
    const uint64_t page = alignDown(byte, kPageSize);
    auto &known = state().readable[page / kPageSize % std::size(state().readable)];
    if (isInLanes(page) || (known.page == page && known.epoch == path().epoch))
      continue;
    if (!isReadable(page + sizeof page))
      return 0;
    known = {page, path().epoch};
  }
  uint64_t value = 0;
  std::memcpy(&value, pointerTo(address), size);
  return value;
}

void bytes(uint64_t address, uint64_t size) {
  for (uint64_t done = 0; done < size && isOn(); done += abi::kBytesPerRecord) {
    uint64_t words[2]{};
    std::memcpy(words, pointerTo(address + done), std::min(size - done, abi::kBytesPerRecord));
    record(Traced::Bytes, words[0], words[1]);
  }
}

void target(Traced kind, uint64_t pointer, const Object &object) {
  const abi::Region region = object.record                   ? abi::Region::Object
                             : object.kind == Object::Null   ? abi::Region::Null
                             : object.kind == Object::Unused ? abi::Region::Unused
                                                             : abi::Region::Unbounded;
  record(kind, pointer, object.start, 0, static_cast<uint32_t>(region));
}

void birth(uint64_t start, const Record &object) {
  if (!isOn())
    return;
  const Label size = object.sizeLabel != 0 ? build::resize(object.sizeLabel, 32) : 0;
  record(Traced::Birth, object.size, start, size, object.origin);
  if (size != 0)
    record(Traced::Capacity, object.capacity, object.proven);
}

void clobber(const Object &object) {
  if (object.record)
    record(Traced::Clobber, object.record->capacity, object.start);
}

/// Reached through data, since code that named them would move them into the binary.
static char **volatile programNames[] = {&program_invocation_name, &program_invocation_short_name};

static void tellContents(uint64_t address, uint64_t size) {
  if (size > abi::kMostScannedBytes || shadow::holdsLiveLabel(address, size))
    return record(Traced::Clobber, size, address);
  for (const uint64_t end = address + size; address < end; address += sizeof(uint64_t)) {
    const unsigned count = std::min(end - address, sizeof(uint64_t));
    record(Traced::Known, peek(address, count), address, 0, count);
  }
}

template <typename T> static void tellValue(const T &variable) {
  tellContents(addressOf(&variable), sizeof(T));
}

/// Opaque code may have written to any block that it allocated, and to any of its variables. The
/// models go on to read a few of those, to report a failure.
static void regainControl() {
  for (uint32_t sizeClass = 0; sizeClass < abi::kBlocks.classes; ++sizeClass)
    if (const Lane &lane = nativeLane(sizeClass); lane.top != lane.first)
      record(Traced::Clobber, lane.top - lane.first, lane.first);
  tellValue(errno);
  for (char **name : programNames)
    tellValue(*name);
}

} // namespace coppice::executor::trace

namespace coppice::abi {

using namespace executor;

uint32_t __coppice_tracing[1];

void __coppice_note(uint64_t low, uint64_t high) { trace::record(Traced::Value, low, high); }

void __coppice_begin(uint32_t function, uint32_t tracked) {
  if (!tracked && trace::isOn())
    trace::regainControl();
  trace::record(Traced::Entry, 0, 0, function, tracked);
}

void __coppice_arrive(uint32_t instruction) {
  if (!trace::isOn())
    return;
  trace::regainControl();
  trace::record(Traced::Arrival, 0, addressOf(__builtin_frame_address(0)), instruction);
}

void __coppice_consult(uint64_t result, const void *name, const void *answer, uint64_t size) {
  const int number = errno;
  trace::record(Traced::Value, result);
  if (name) {
    const uint64_t length = std::strlen(static_cast<const char *>(name)) + 1;
    trace::record(Traced::String, length, addressOf(name));
    trace::bytes(addressOf(name), length);
  }
  if (result == UINT64_MAX)
    trace::tellValue(errno);
  else if (size != 0)
    trace::tellContents(addressOf(answer), size);
  trace::record(Traced::Done);
  errno = number;
}

void __coppice_touch(const void *pointer) {
  if (trace::isOn())
    trace::clobber(objectAt(addressOf(pointer)));
}

} // namespace coppice::abi
