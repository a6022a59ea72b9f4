// Analysis.h: what the static analyses say about the running program.
#pragma once

#include "coppice/abi/Analyses.h"
#include "runtime/executor/Object.h"

namespace coppice::executor::analysis {

/// Whether the binary has the tables of the checking mode. The rest may be called only if it has
/// those, or a skippable function.
bool checksPredictions();

/// A field of all the objects from one origin, or their being alive. They are numbered from 0.
using Location = uint32_t;

/// Memory without known bounds, and the hidden state of opaque code.
inline constexpr Location kUnknownMemory = 0;
/// How many input objects of each name were made.
inline constexpr Location kInputsMade = 1;

using abi::Locations;

/// At least the fields that the bytes overlap. The object has a record, but may be dead.
Locations fieldsOf(const Object &object, uint64_t offset, uint64_t size);

/// Freeing or shrinking the object modifies this.
Location lifeOf(const Object &object);

/// Functions are numbered as in the program tables.
bool mayModify(uint32_t function, Location location);

/// Whether an exception or a longjmp can leave a call of the function.
bool mayUnwind(uint32_t function);

/// The sites, in a function and all that it calls, that can affect a criterion. It is closed under
/// data and control dependence, and holds every explicit halt and every way of unwinding.
/// A site at which nothing can ever be logged, such as a branch on constants, is in no slice.
struct Slice {
  const uint64_t *bits;

  bool has(SiteId site) const { return bits[site / 64] >> site % 64 & 1; }
  bool operator==(const Slice &) const = default;
};

/// Each is computed on first use, and stays valid for the executor's life.
Slice sliceForLocation(uint32_t function, Location location);
Slice sliceForResult(uint32_t function);
Slice sliceForHalts(uint32_t function);

/// The checking mode: logs a loss unless the analyses predicted this access at the site.
void checkPrediction(uint64_t address, uint64_t size, bool writes, SiteId site);

} // namespace coppice::executor::analysis
