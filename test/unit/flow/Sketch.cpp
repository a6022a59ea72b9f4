#include "test/unit/flow/Sketch.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace coppice::test {
namespace {

using abi::Trait;
using enum abi::FlowTable::Table;

SmallVector<StringRef> partsOf(StringRef text, StringRef separators = " ") {
  SmallVector<StringRef> parts;
  SplitString(text, parts, separators);
  return parts;
}

const StringMap<uint32_t> kTraits{
    {"fork", Trait::Fork},
    {"sides", Trait::Fork | Trait::SidePoints},
    {"point", 0},
    {"writes", 0},
    {"call", Trait::Call | Trait::Direct},
    {"via", Trait::Call | Trait::Fork | Trait::Faults},
    {"opaque", Trait::Call | Trait::Faults},
    {"return", Trait::Return},
    {"stops", Trait::Call | Trait::Stops},
    {"throws", Trait::Throws},
    {"unwinds", Trait::Throws | Trait::Unwinds},
    {"jumps", Trait::Jumps},
    {"setjmp", Trait::Call | Trait::ReturnsTwice},
    {"faults", Trait::Faults},
    {"repeats", Trait::Repeats},
    {"allocates", Trait::Allocates},
    {"leaks", Trait::ChecksLeaks},
};

} // namespace

Sketch::Sketch(StringRef text) {
  tables[Lives] = {0, 2, kArrayLife, kLocations};
  tables[Periods] = {0, 0, 16};
  tables[Offsets] = {0, 0, 0, 0, 0, 0, 4, 8, 12};
  Lists sets;
  for (uint32_t location = 0; location < kLocations; ++location)
    sets.push_back({location});
  tables.setLists(Sets, sets);

  tables[FirstBlocks] = {1};
  tables[Functions] = tables[FirstInstructions] = tables[Traits] = {0};
  tables[Points] = {abi::kNoPoint};
  const SmallVector<StringRef> lines = partsOf(text, "\n");
  for (const StringRef line : lines) {
    const SmallVector<StringRef> words = partsOf(line);
    if (line.contains(':')) {
      blocks.try_emplace(words[0].drop_back(), blocks.size() + 1);
    } else if (!words.empty()) {
      if (words[0] != "unused") {
        instances[words[1]] = tables[Functions].size();
        tables[Functions].push_back(tables[FirstBlocks].size());
      }
      if (words[0] == "callback")
        append_range(callees[0], std::array{0U, instances[words[1]]});
      tables[FirstBlocks].push_back(blocks.size() + 1);
    }
  }
  for (const StringRef line : lines)
    if (line.contains(':')) {
      addBlock(line.split(':').second);
    } else if (!line.trim().empty() && !line.contains("unused")) {
      callees.emplace_back();
      writes.emplace_back();
    }

  tables[FirstBlocks].push_back(blocks.size() + 1);
  tables[FirstInstructions].push_back(tables[Traits].size());
  append_range(tables[SiteInstructions], seq<uint32_t>(tables[Traits].size()));
  tables[Relevance].resize(tables[Functions].size());
  tables[Roots] = {instances.at("main")};
  tables.setLists(Successors, successors);
  tables.setLists(Callees, callees);
  tables.setLists(Writes, writes);
}

void Sketch::addBlock(StringRef line) {
  const auto [body, next] = line.split("->");
  tables[FirstInstructions].push_back(tables[Traits].size());
  successors.emplace_back();
  for (const StringRef label : partsOf(next))
    successors.back().push_back(block(label));
  for (const StringRef instruction : partsOf(body, ";"))
    addInstruction(instruction);
}

void Sketch::addInstruction(StringRef text) {
  const SmallVector<StringRef> words = partsOf(text);
  const abi::InstructionId id = instructions[words[0]] = tables[Traits].size();
  uint32_t traits = 0, point = abi::kNoPoint;
  for (const StringRef word : drop_begin(words)) {
    const auto [key, value] = word.split('=');
    traits |= kTraits.at(key);
    if (key == "point" || key == "sides") {
      point = pointCount;
      pointCount += key == "point" ? 1 : successors.back().size();
    } else if (key == "writes") {
      append_range(writes.back(), std::array{id, static_cast<uint32_t>(std::stoul(value.str()))});
    } else if (key == "call" || key == "via" || key == "opaque") {
      append_range(callees.back(), std::array{id, key == "opaque" ? 0 : instances.at(value)});
    }
  }
  tables[Traits].push_back(traits);
  tables[Points].push_back(point);
}

std::string Sketch::section() const {
  const std::vector<uint32_t> words = tables.words();
  return {reinterpret_cast<const char *>(words.data()), words.size() * sizeof(uint32_t)};
}

pruning::ProgramSize Sketch::size() const {
  return {static_cast<uint32_t>(tables[Traits].size()), pointCount};
}

} // namespace coppice::test
