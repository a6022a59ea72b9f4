#include "runtime/executor/SkippedCalls.h"

#include "runtime/executor/Path.h"
#include "runtime/executor/Recovery.h"
#include "runtime/executor/Snapshot.h"
#include "runtime/executor/Tables.h"
#include "runtime/executor/Trace.h"

#include <algorithm>
#include <utility>

extern "C" {
coppice::executor::skipped::Registers *__coppice_skip_registers;
[[noreturn]] void __coppice_skip_return();
}

// The entry leaves the stack and the arguments as they are, so it serves any signature, and
// unwinders see the real caller. Register r11 is free at a call.
asm(R"(
  .text
  .globl __coppice_skip_entry, __coppice_skip_return
__coppice_skip_entry:
  mov __coppice_skip_registers(%rip), %r11
  mov %rsp, 8(%r11)
  mov %rbx, 16(%r11)
  mov %rbp, 24(%r11)
  mov %r12, 32(%r11)
  mov %r13, 40(%r11)
  mov %r14, 48(%r11)
  mov %r15, 56(%r11)
  jmp *(%r11)
__coppice_skip_return:
  mov __coppice_skip_registers(%rip), %r11
  mov 8(%r11), %rsp
  mov 16(%r11), %rbx
  mov 24(%r11), %rbp
  mov 32(%r11), %r12
  mov 40(%r11), %r13
  mov 48(%r11), %r14
  mov 56(%r11), %r15
  xor %eax, %eax
  xor %edx, %edx
  ret
)");

namespace coppice::executor::skipped {

using namespace abi;

namespace {

struct Rule {
  uint64_t address;
  uint32_t line;
  uint32_t number;
};

struct RulesState {
  List<Rule, kMaxSkipRules> rules;
  Progress saved;
};

RulesState &state() { return stateOwnedBy<RulesState>(Owner::SkipRules); }

const Rule *ruleFor(uint64_t address, SiteId site) {
  auto &rules = state().rules;
  for (const Rule *rule = std::ranges::lower_bound(rules, address, {}, &Rule::address);
       rule != rules.end() && rule->address == address; ++rule)
    if (rule->line == 0 || rule->line == tables::sites()[site].place.line)
      return rule;
  return nullptr;
}

/// Returns the ticket for the call's result.
uint32_t end(const Outcome *halt) {
  Progress &now = progress();
  now.inside = false;
  trace::endSkip();
  __coppice_skipping[0] = now.ended + 1 < kMostCalls;
  // Before the first input there is nothing to hold back.
  if (!hasTakenInput())
    return 0;
  ++now.ended;
  return recovery::addCall(now.rule, now.site, halt) ? now.ended : 0;
}

} // namespace

void readRules() {
  const Chopping &chopping = request().chopping;
  for (const Skippable *entry = __coppice_skippable; entry && entry->address != 0; ++entry)
    for (uint32_t i = 0; i < std::min(chopping.ruleCount, kMaxSkipRules); ++i)
      if (chopping.rules[i].function == entry->function)
        state().rules.push({entry->address, chopping.rules[i].line, i});
  std::ranges::sort(state().rules, {},
                    [](const Rule &rule) { return std::pair(rule.address, rule.number); });
  __coppice_skip_registers = &progress().registers;
  __coppice_skipping[0] = !state().rules.empty();
}

void noteStackLevel(uint64_t level) {
  // A hook's frame address lies just below its return address.
  if (level + sizeof level >= progress().registers.stack)
    recovery::recoverIfItMayUnwind(end(nullptr));
}

void abandon(const Outcome &halt) {
  trace::abandon();
  freezeCoverage();
  if (halt.ending == Ending::OutOfFuel)
    refillFuel();
  progress().ticket = end(&halt);
  __coppice_release(progress().depth);
  std::fill_n(__coppice_results, kArgumentSlots, 0);
  __coppice_skip_return();
}

void save() { state().saved = progress(); }

void reset() {
  progress() = state().saved;
  recovery::reset();
}

} // namespace coppice::executor::skipped

namespace coppice::abi {

using namespace executor;
using skipped::progress;

uint32_t __coppice_skipping[1];

uint32_t __coppice_skip(const void *function, SiteId site, uint32_t instruction) {
  const skipped::Rule *rule = skipped::ruleFor(addressOf(function), site);
  if (!rule)
    return false;
  trace::beginSkip(instruction);
  progress() = {.registers = {rule->address, 0, {}},
                .inside = true,
                .ended = progress().ended,
                .rule = rule->number,
                .site = site,
                .depth = __coppice_depth[0],
                .ticket = 0};
  __coppice_skipping[0] = false;
  return true;
}

uint32_t __coppice_resume() {
  const uint32_t ticket = progress().inside ? skipped::end(nullptr) : progress().ticket;
  recovery::recoverIfItMayUnwind(ticket);
  return ticket;
}

void __coppice_need(uint32_t ticket) { recovery::needResult(ticket); }

} // namespace coppice::abi
