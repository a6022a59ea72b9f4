// Analysis.cpp: answers from the tables of abi/Analyses.h. What takes a search is kept for good, in
// memory that no restore touches.
#include "runtime/executor/Analysis.h"

#include "runtime/executor/Path.h"

#include <algorithm>
#include <cstring>

extern "C" [[gnu::weak]] const uint32_t __coppice_analyses[];

uint32_t coppice::abi::__coppice_origin[1];

namespace coppice::executor::analysis {
namespace {

using abi::BitSpan;
using enum abi::AnalysisTable::Table;

static_assert(kUnknownMemory == abi::kUnknownLocation && kInputsMade == abi::kInputsLocation);

constexpr uint32_t kMostFunctions = 1 << 22;
constexpr uint32_t kMostNodes = 1 << 27;
constexpr uint32_t kBuckets = 1 << 20;
constexpr uint64_t kStoreWords = uint64_t{1} << 28;

/// The criterion is a location, or this.
constexpr uint32_t kResult = UINT32_MAX;

/// Each is null until it is needed, and stays so if the store is full.
struct FunctionFacts {
  uint64_t *reach;
  uint64_t *modified;
  uint64_t *haltNodes;
};

struct Memo {
  uint32_t function, criterion;
  const uint64_t *sites;
};

struct AnalysisState {
  bool loaded;
  abi::AnalysisTables tables;
  uint32_t memoCount;
  uint64_t storeUsed;
  FunctionFacts functions[kMostFunctions];
  Memo memos[kBuckets];
  uint32_t stack[kMostNodes];
  uint64_t scratch[BitSpan::wordsFor(kMostNodes)];
  uint64_t everything[BitSpan::wordsFor(kMostNodes)];
  uint64_t store[kStoreWords];
};

AnalysisState &state() { return stateOwnedBy<AnalysisState>(Owner::Analysis); }

const abi::AnalysisTables &tables() {
  AnalysisState &own = state();
  if (!own.loaded) {
    own.tables = abi::AnalysisTables::at(__coppice_analyses);
    if (own.tables[Cycles].size() > kMostFunctions ||
        own.tables.listCount(Dependences) > kMostNodes)
      giveUp("the program is too large for --skip; leave it out");
    own.loaded = true;
  }
  return own.tables;
}

uint64_t nodeWords() { return BitSpan::wordsFor(tables().listCount(Dependences)); }
uint64_t firstSiteWord() { return tables()[FirstNodes].back() / 64; }
uint64_t siteWords() { return nodeWords() - firstSiteWord(); }

/// Zeroed, or null if the store is full.
uint64_t *take(uint64_t words) {
  if (words > kStoreWords - state().storeUsed)
    return nullptr;
  state().storeUsed += words;
  return state().store + state().storeUsed - words;
}

/// Always sound, and so the answer when there is no room for a better one.
Slice everything() {
  std::memset(state().everything, 0xff, siteWords() * sizeof(uint64_t));
  return {state().everything};
}

abi::FunctionSearch searchIn(uint32_t function) { return {tables(), function, state().stack}; }

uint64_t *reachOf(uint32_t function) {
  uint64_t *&known = state().functions[function].reach;
  if (uint64_t *reach = known ? nullptr : take(BitSpan::wordsFor(tables()[Functions].size()))) {
    searchIn(function).findReach({reach}, request().settings.failing_allocations != 0);
    known = reach;
  }
  return known;
}

uint64_t *modifiedBy(uint32_t function) {
  uint64_t *&known = state().functions[function].modified;
  if (known)
    return known;
  uint64_t *reach = reachOf(function);
  uint64_t *modified = reach ? take(BitSpan::wordsFor(tables()[Offsets].size())) : nullptr;
  if (!modified)
    return nullptr;
  const uint64_t setWords = BitSpan::wordsFor(tables().listCount(Sets));
  std::fill_n(state().scratch, setWords + BitSpan::wordsFor(tables()[Cycles].size()), 0);
  searchIn(function).findUses(Writes, {reach}, {state().scratch}, {state().scratch + setWords},
                              {modified});
  return known = modified;
}

uint64_t *haltNodesOf(uint32_t function) {
  uint64_t *&known = state().functions[function].haltNodes;
  if (known)
    return known;
  uint64_t *reach = reachOf(function);
  uint64_t *nodes = reach ? take(nodeWords()) : nullptr;
  if (nodes)
    searchIn(function).sliceHalts({reach}, {nodes});
  return known = nodes;
}

Slice compute(uint32_t function, uint32_t criterion) {
  const uint64_t *halts = haltNodesOf(function);
  if (!halts)
    return everything();
  uint64_t *nodes = state().scratch;
  std::copy_n(halts, nodeWords(), nodes);
  criterion == kResult ? searchIn(function).sliceResult({nodes})
                       : searchIn(function).sliceLocation(criterion, {nodes});

  const uint64_t *sites = nodes + firstSiteWord();
  if (std::equal(sites, sites + siteWords(), halts + firstSiteWord()))
    return {halts + firstSiteWord()};
  uint64_t *kept = take(siteWords());
  if (!kept)
    return everything();
  std::copy_n(sites, siteWords(), kept);
  return {kept};
}

Slice sliceFor(uint32_t function, uint32_t criterion) {
  for (uint32_t i = (function * 0x9e3779b1 + criterion) * 0x85ebca6b >> 12;; ++i) {
    Memo &memo = state().memos[i % kBuckets];
    if (memo.sites && (memo.function != function || memo.criterion != criterion))
      continue;
    if (!memo.sites && state().memoCount == kBuckets / 2)
      return everything();
    if (!memo.sites) {
      memo = {function, criterion, compute(function, criterion).bits};
      ++state().memoCount;
    }
    return {memo.sites};
  }
}

bool isPredicted(abi::AnalysisTables::Words sets, Location location) {
  return std::ranges::any_of(sets, [&](uint32_t set) {
    return set == abi::kAnySet || std::ranges::binary_search(tables().list(Sets, set), location);
  });
}

bool arePredicted(abi::AnalysisTables::Words sets, Locations fields) {
  for (Location field = fields.first; field < fields.end; ++field)
    if (!isPredicted(sets, field))
      return false;
  return true;
}

bool isPredicted(const Object &object, uint64_t address, uint64_t size, bool writes, SiteId site) {
  const auto sets = tables().list(writes ? PredictedWrites : PredictedReads, site);
  // Variadic arguments and the settings count as constants.
  if (!object.record)
    return isPredicted(sets, kUnknownMemory) || isPredicted(sets, abi::kConstantLocation);
  // Such a write is about to crash.
  if (writes && object.record->origin == abi::kConstantOrigin)
    return true;
  // Bytes that run from one element into the next touch two ranges of fields.
  const abi::Fields fields(tables(), object.record->origin);
  const uint64_t offset = fields.fold(address - object.start);
  const uint64_t head = fields.period != 0 ? std::min(size, fields.period - offset) : size;
  return arePredicted(sets, fieldsOf(object, offset, head)) &&
         (head == size || arePredicted(sets, fieldsOf(object, 0, size - head)));
}

} // namespace

bool checksPredictions() {
  return __coppice_analyses != nullptr && !tables()[PredictedReads].empty();
}

Locations fieldsOf(const Object &object, uint64_t offset, uint64_t size) {
  return abi::Fields(tables(), object.record->origin).overlapping(offset, size);
}

Location lifeOf(const Object &object) { return tables()[Lives][object.record->origin]; }

bool mayModify(uint32_t function, Location location) {
  uint64_t *modified = modifiedBy(function);
  return !modified || BitSpan{modified}.has(location);
}

bool mayUnwind(uint32_t function) { return tables()[Unwinds][function] != 0; }

Slice sliceForLocation(uint32_t function, Location location) {
  return sliceFor(function, location);
}

Slice sliceForResult(uint32_t function) { return sliceFor(function, kResult); }

Slice sliceForHalts(uint32_t function) {
  const uint64_t *nodes = haltNodesOf(function);
  return nodes ? Slice{nodes + firstSiteWord()} : everything();
}

void checkPrediction(uint64_t address, uint64_t size, bool writes, SiteId site) {
  if (!isPredicted(objectAt(address), address, size, writes, site))
    logLoss("access outside the analyses' prediction", site);
}

} // namespace coppice::executor::analysis
