// ControlHooks.cpp: the hooks for branches and checks, and the variables of the call protocol.
#include "runtime/executor/Decide.h"
#include "runtime/executor/Tables.h"
#include "runtime/executor/Trace.h"

namespace coppice::abi {

using namespace executor;

Label __coppice_arguments[kArgumentSlots];
Label __coppice_results[kArgumentSlots];
const void *__coppice_sources[kArgumentSlots];
const VariadicSlot *__coppice_slots[1];
const void *__coppice_callee[1];
SiteId __coppice_caller[1];
SiteId __coppice_site[1];
int64_t __coppice_fuel[1];

[[gnu::noinline, clang::preserve_most]] static void branch(Label condition, uint32_t taken,
                                                           SiteId site) {
  if (agrees(condition, taken, site))
    branchOn(condition, site);
  trace::record(Traced::Value, taken);
}

void __coppice_branch(Label condition, uint32_t taken, SiteId site) {
  if (condition == 0 && trace::isAllThatWatches())
    trace::append(Traced::Value, taken);
  else
    branch(condition, taken, site);
}

void __coppice_dispatch(Label selector, uint64_t value, SiteId site) {
  if (agrees(selector, value, site))
    decideSwitch(selector, value, site);
  if (trace::isOn())
    trace::record(Traced::Side, value, 0, tables::sideOf(site, value));
}

void __coppice_guard(Label condition, uint32_t holds, uint32_t fault, SiteId site) {
  if (agrees(condition, holds, site))
    decide(EventKind::Check, condition, site);
  trace::record(Traced::Value, holds);
  if (!holds)
    faultPath(static_cast<Fault>(fault), site);
}

void __coppice_jump(Label target, uint64_t value, SiteId site) {
  enumerate(target, value, site);
  trace::record(Traced::Value, value);
}

void __coppice_lose(Label operand, SiteId site) {
  if (live(operand))
    logLoss(tables::lossAt(site), site);
}

void __coppice_starve(SiteId site) { endPath(Ending::OutOfFuel, site); }

} // namespace coppice::abi
