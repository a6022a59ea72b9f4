// TraceReader.h: hands out the records of a trace in order, and remembers the first thing that was
// wrong. After that it gives only zeros, so its user need not look until an instruction is done.
#pragma once

#include "runtime/pruning/trace/Trace.h"

namespace coppice::pruning {

class TraceReader {
public:
  using Traced = abi::Traced;

  static constexpr const char *kMismatch = "the trace disagrees with the code";

  void open(const Trace &opened) {
    trace = opened;
    restart();
  }
  void restart() {
    next = trace.records.data();
    end = next + trace.records.size();
    trouble = nullptr;
  }
  const Trace &source() const { return trace; }

  Traced peek() const { return next != end ? next->kind : Traced::None; }
  bool isAtEnd() const { return next == end; }
  /// The next record, which stays the next.
  abi::TraceRecord look() const { return next != end ? *next : abi::TraceRecord{}; }

  abi::TraceRecord take(Traced kind) {
    if (peek() == kind && next != end)
      return *next++;
    fail(next == end ? "the trace ends early" : kMismatch);
    return {};
  }

  /// Moves to the first record of that kind and value.
  bool seek(Traced kind, uint64_t value) {
    restart();
    while (next != end && (next->kind != kind || next->value != value))
      ++next;
    return expect(next != end, "the trace does not hold the point to go on from");
  }

  bool isLabel(abi::Label label, unsigned width) {
    return expect(label < trace.nodes.size() && trace.nodes[label].width == width);
  }

  bool expect(bool condition, const char *otherwise = kMismatch) {
    if (!condition)
      fail(otherwise);
    return condition;
  }
  void fail(const char *why) {
    if (!trouble)
      trouble = why;
    next = end;
  }
  /// Null if all is well.
  const char *problem() const { return trouble; }

private:
  Trace trace;
  const abi::TraceRecord *next = nullptr;
  const abi::TraceRecord *end = nullptr;
  const char *trouble = nullptr;
};

} // namespace coppice::pruning
