// Leaks.cpp: looks for a block that nothing points to.
// The machine's stack is no root, since its dead slots would hide leaks; the twin has the last
// word.
#include "runtime/executor/Lanes.h"
#include "runtime/executor/Locals.h"
#include "runtime/executor/Mappings.h"
#include "runtime/executor/Path.h"
#include "runtime/executor/Reach.h"
#include "runtime/executor/Trace.h"

using namespace coppice;
using namespace coppice::executor;

namespace {

template <typename Visit> void forEachLiveBlock(Visit visit) {
  for (const Lane *lane : usedLanes())
    for (uint64_t slot = lane->first; slot < lane->top; slot += lane->slotSize)
      if (const Object object = objectAt(slot); object.kind == Object::Block && object.isLive())
        visit(object);
}

} // namespace

void __coppice_check_leaks() {
  reach::begin();
  reach::enumerateChoices(abi::__coppice_site[0]);
  const bool listed = forEachMapping([](const Mapping &mapping) {
    if (mapping.holdsProgramData())
      reach::followWordsIn(mapping.start, mapping.end - mapping.start);
  });
  if (!listed)
    return logLoss("leaks not checked without /proc", abi::__coppice_site[0]);
  for (const locals::Entry &entry : locals::entries())
    if (entry.argumentSize == 0)
      reach::follow(startInSlot(entry.address));
  forEachLiveBlock([](const Object &block) {
    if (block.record->native)
      reach::follow(block.start);
  });
  forEachLiveBlock([](const Object &block) {
    if (reach::wasFound(*block.record))
      return;
    abi::__coppice_caller[0] = block.record->site;
    faultPath(abi::Fault::Leak, block.record->site);
  });
  trace::record(abi::Traced::Done);
}
