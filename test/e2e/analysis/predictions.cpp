// The same for containers, virtual calls, exceptions and streams.
// RUN: %coppice run --prune none --quiet --check-analyses --sym-stdin 1 -o %t.out %s
// RUN: %check-run %t.out bugs=0 'paths.run>=2'
// RUN: not grep "analyses' prediction" %t.out/summary.json
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

struct Named {
  virtual ~Named() = default;
  std::string name = "a name that does not fit in place";
};

struct Counter {
  virtual void add(int) = 0;
  int total = 0;
};

struct Both : Named, Counter {
  void add(int amount) override {
    if (amount == 'x')
      throw std::runtime_error(name);
    total += name.size();
  }
};

int main() {
  std::vector<std::unique_ptr<Named>> owners;
  std::map<std::string, Counter *> counters;
  for (const char *key : {"one", "two", "three"}) {
    owners.push_back(std::make_unique<Both>());
    counters[key] = dynamic_cast<Counter *>(owners.back().get());
  }
  const std::function<void(int)> add = [&](int amount) { counters.at("two")->add(amount); };
  try {
    add(std::getchar());
  } catch (const std::exception &error) {
    return error.what()[0];
  }
}
