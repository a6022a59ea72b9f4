// SliceNeeds.cpp: passes a need on to the steps that gave the value, or to a location at the cut.
#include "runtime/pruning/facts/Slice.h"

namespace coppice::pruning {

void Slice::needValue(StepId id, Need need) {
  if (id == 0)
    return;
  const Step &step = history[id];
  if (step.kind == StepKind::Constant)
    return;
  if (need & kPinned && step.isSymbolic() && pinning != Pinning::Everything)
    return fail(Result::NeedsMorePins);
  // A formula cannot mention a value that is not known.
  if (step.flags & kUnknown)
    need |= kPinned;

  Need &mark = id >= cut ? marks[id - cut] : earlier[id];
  if ((mark | need) == mark)
    return;
  if (mark == 0 && step.slot != 0 && wants.slices())
    liveness.addRegister(id);
  mark |= need;
  if (id >= cut)
    return;
  if (step.slot == 0 || step.width > 64)
    return fail(Result::Blocked);
  const Word word = wordOfRegister(step.slot);
  const ByteMask mask = maskOfWidth(step.width);
  const Contents contents = step.isSymbolic()       ? Contents{.symbolic = mask}
                            : step.flags & kUnknown ? Contents{}
                                                    : Contents{step.value, mask};
  needLeaf({word, mask, need, Valued::None, cut, 0}, contents);
}

void Slice::needExtent(const Step &access, Need need) {
  constexpr ByteMask kOrigin = 0xf0;
  if (access.b == 0)
    return;
  need |= kPinned;
  Need &mark = earlier[access.b];
  if ((mark | need) == mark)
    return;
  mark |= need;
  const Word word = wordOf(history[access.b].address);
  forEachWriter(history, word, 0xff, access.b + 1, [&](StepId writer, ByteMask bytes) {
    const Contents contents = state.writtenBy(writer, word, bytes);
    if (bytes & kOrigin || contents.symbolic == 0)
      needWord({word, bytes, need, contents.known == bytes ? Valued::All : Valued::None,
                access.b + 1, contents.value});
  });
}

void Slice::needRange(uint64_t address, std::span<const uint8_t> bytes, StepId time, Need need) {
  const Step &read = history[time];
  const Valued valued =
      read.kind == StepKind::Load && !read.isSymbolic() ? Valued::All : Valued::Concrete;
  while (!bytes.empty()) {
    const unsigned offset = address % kWordSize;
    const size_t count = std::min<size_t>(bytes.size(), kWordSize - offset);
    std::array<uint8_t, kWordSize> word{};
    std::ranges::copy(bytes.first(count), word.begin() + offset);
    needWord({wordOf(address), static_cast<ByteMask>(maskOfWidth(8 * count) << offset), need,
              valued, time, std::bit_cast<uint64_t>(word)});
    address += count;
    bytes = bytes.subspan(count);
  }
}

void Slice::needWord(const Read &first) {
  if (isRegister(first.word)) {
    const StepId definition = history.definition(registerAt(first.word));
    if (definition == 0)
      return fail(Result::Blocked);
    return needValue(definition, needOfSource(first, definition));
  }
  // A chain of copies can be long, so those go by a list.
  for (reads.assign(1, first); !reads.empty();) {
    const Read read = reads.back();
    reads.pop_back();
    visits += 2;
    forEachWriter(history, read.word, read.mask, read.time, [&](StepId writer, ByteMask bytes) {
      if (mayHoldSkippedWrite(history, wants.flow, read.word, bytes, writer, read.time))
        return fail(Result::Blocked);
      if (wants.slices())
        liveness.addBytes(read.word, bytes, writer, read.time);
      Read part = read;
      part.mask = bytes;
      needWritten(part, writer);
    });
  }
}

void Slice::needWritten(Read read, StepId writer) {
  if (writer < cut) {
    Contents contents = state.writtenBy(writer, read.word, read.mask);
    if (const ByteMask unknown = read.mask & ~(contents.known | contents.symbolic);
        unknown != 0 && read.valued != Valued::None) {
      state.learn(writer, read.word, unknown, read.value);
      contents = state.writtenBy(writer, read.word, read.mask);
    }
    return needLeaf(read, contents);
  }

  const Step &step = history[writer];
  marks[writer - cut] |= read.need & ~(kPinned | kLoose);
  if (step.kind == StepKind::Clobber)
    return fail(Result::Blocked);
  if (step.kind != StepKind::Move)
    return needValue(step.c, needOfSource(read, step.c));

  const uint64_t source = history.sourceOf(writer) + (read.word - step.address);
  const unsigned shift = source % kWordSize;
  const unsigned mask = unsigned{read.mask} << shift;
  const abi::Bits value = abi::Bits{read.value} << 8 * shift;
  for (const unsigned half : {0, 1})
    if (const auto bytes = static_cast<ByteMask>(mask >> 8 * half); bytes != 0)
      reads.push_back({wordOf(source) + kWordSize * half, bytes, read.need, read.valued, writer,
                       static_cast<uint64_t>(value >> 64 * half)});
}

/// What a need for some bytes asks of the step that gave them.
Slice::Need Slice::needOfSource(const Read &read, StepId source) {
  const Step &step = history[source];
  const bool isComputed = source >= cut && step.kind != StepKind::Constant;
  return withEqualities(read,
                        step.isSymbolic() || (read.need & kLoose && isComputed) ? read.mask : 0);
}

/// These bytes must have their values. In a formula that is a condition, and no pin.
Slice::Need Slice::withEqualities(const Read &read, ByteMask bytes) {
  if (bytes == 0 || !(read.need & (kPinned | kLoose)) || pinning == Pinning::Everything)
    return read.need;
  if (read.valued != Valued::All)
    fail(Result::NeedsMorePins);
  equalities.push_back({read.word, bytes, read.time, read.value});
  return read.need & ~(kPinned | kLoose);
}

void Slice::needLeaf(const Read &read, Contents contents) {
  const bool isNeeded = read.need & (kPinned | kLoose);
  if (!isNeeded && variables.varies(read.word))
    return;
  if (isNeeded && (contents.known | contents.symbolic) != read.mask)
    return fail(Result::Blocked);
  if (!(withEqualities(read, contents.symbolic) & kPinned))
    contents.symbolic = 0;
  if ((contents.known | contents.symbolic) == 0)
    return;
  Pin &pin = leaves.try_emplace(read.word, Pin{.word = read.word, .loose = true}).first->second;
  pin.value |= contents.value;
  pin.mask |= contents.known;
  pin.held |= contents.symbolic;
  pin.firm |= (read.need & kFirm) != 0;
  pin.loose &= !(read.need & kPinned);
}

} // namespace coppice::pruning
