// FormatTest.cpp: the printf and scanf families against glibc.
#include "test/unit/libc/Random.h"

#include <array>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstring>

using namespace coppice::fake;

DECLARE_MODEL(snprintf);
DECLARE_MODEL(asprintf);
DECLARE_MODEL(printf);
DECLARE_MODEL(free);
extern "C" {
int MODEL(__isoc99_sscanf)(const char *, const char *, ...);
int MODEL(__sprintf_chk)(char *, int, size_t, const char *, ...);
int uncountedPrintf(const char *, ...) __asm__("__coppice_model_printf.uncounted");
}

namespace {

/// The result, errno and every byte of the buffer, as text.
template <typename Print, typename... Arguments>
std::string printed(Print print, size_t room, const std::string &format, Arguments... arguments) {
  std::string buffer(room + 1, '~');
  errno = ENOENT;
  int result = print(buffer.data(), room, format.c_str(), arguments...);
  return std::to_string(result) + " " + std::to_string(errno) + " " + buffer;
}

class Printing : public Property {
protected:
  /// Stores the output in a buffer of some size, and also only counts it.
  template <typename... Arguments> void check(const std::string &format, Arguments... arguments) {
    size_t room = below(3) == 0 ? below(12) : 100;
    ASSERT_EQ(printed(MODEL(snprintf), room, format, arguments...),
              printed(snprintf, room, format, arguments...))
        << format;
    errno = ENOENT;
    int count = snprintf(nullptr, 0, format.c_str(), arguments...);
    errno = ENOENT;
    ASSERT_EQ(MODEL(printf)(format.c_str(), arguments...), count) << format;
    ASSERT_EQ(uncountedPrintf(format.c_str(), arguments...), std::min(count, 0)) << format;
  }

  /// Passes `value` after the two numbers that stars may stand for.
  template <typename Value> void checkDirective(const std::string &conversion, Value value) {
    int width = int(below(50)) - 25, precision = int(below(30)) - 5;
    std::string start = "<%" + text("-+ #0'", 3), end = conversion + ">";
    switch (below(5)) {
    case 0: return check(start + "*.*" + end, width, precision, value);
    case 1: return check(start + "*" + end, width, value);
    case 2: return check(start + std::to_string(below(25) + 1) + end, value);
    case 3: return check(start + text("12", 2) + "." + text("012", 2) + end, value);
    default: return check(start + end, value);
    }
  }

  uint64_t number() { return (bits() >> below(64)) * (below(8) != 0) * (below(3) != 0 ? 1 : -1); }
};
INSTANTIATE_TEST_SUITE_P(Routes, Printing, testing::Bool());

TEST_P(Printing, Integers) {
  for (int round = 0; round < kRounds && !HasFailure(); ++round)
    checkDirective(oneOf<std::string>({"", "", "hh", "h", "l", "ll", "z", "j", "t", "q"}) +
                       "diuoxXbB"[below(8)],
                   number());
}

TEST_P(Printing, TextAndPointers) {
  for (int round = 0; round < kRounds / 8 && !HasFailure(); ++round) {
    std::string string = text("ab%\xff", 12);
    checkDirective("s", below(8) != 0 ? string.c_str() : nullptr);
    checkDirective("c", int(below(300)));
    checkDirective("lc", int(below(140)));
    checkDirective(below(2) != 0 ? "ls" : "S", oneOf<const wchar_t *>({L"", L"wide", nullptr}));
    checkDirective("p", number());
    checkDirective(oneOf<std::string>({"%", "m", "y", "!"}), 0);
  }
}

TEST_P(Printing, Reals) {
  for (int round = 0; round < kRounds / 8 && !HasFailure(); ++round) {
    auto value = oneOf<double>({0, -0.0, 1.5, -1e10, 1e-7, double(below(9999)) / 7, NAN, INFINITY});
    checkDirective({"eEfFgGaA"[below(8)]}, value);
    checkDirective({'L', "efga"[below(4)]}, static_cast<long double>(value));
  }
}

TEST_P(Printing, NumberedArguments) {
  check("%3$s %1$d %2$.2f %1$x", 42, 2.5, "last");
  check("%4$*1$.*3$s|%2$Lg", 9, 1.25L, 2, "text");
}

TEST_P(Printing, BadFormats) {
  for (const char *format : {"a%", "a%-5", "a%l", "a%99999999999d", "a%.99999999999d"})
    check(format, 1);
  check("%ls", L"caf\xe9");
}

TEST_P(Printing, FindsDirectivesAnywhereInLongText) {
  for (int round = 0; round < kRounds / 8; ++round) {
    const std::string format = text("ab$&\xa5", 20) + "%d" + text("s n", 20) + "%%%-*.*s%zu" +
                               text("ld", 20) + oneOf<std::string>({"", "%", "%l", "%ls"});
    check(format, 1, 4, 2, "text", size_t{3}, L"caf\xe9");
  }
}

TEST_P(Printing, StoresTheCountEvenIfTheResultIsUnused) {
  int count = -1;
  std::array<signed char, 2> small{-1, -1};
  EXPECT_GE(uncountedPrintf("%5d%s%n!%hhn", 1, "ab", &count, small.data()), 0);
  EXPECT_EQ(count, 7);
  EXPECT_EQ(small, (std::array<signed char, 2>{8, -1}));
}

TEST_P(Printing, AllocatesExactly) {
  for (int width : {0, 1, 63, 64, 65, 1000}) {
    char *string = nullptr;
    ASSERT_EQ(MODEL(asprintf)(&string, "%*s", width, ""), width);
    EXPECT_EQ(string, std::string(width, ' '));
    EXPECT_EQ(executor().blocks.at(string), width + 1U);
    MODEL(free)(string);
  }
}

TEST_P(Printing, CheckingFormAborts) {
  std::array<char, 4> buffer{};
  EXPECT_EQ(MODEL(__sprintf_chk)(buffer.data(), 1, buffer.size(), "%d", 123), 3);
  EXPECT_THROW(MODEL(__sprintf_chk)(buffer.data(), 1, buffer.size(), "%d", 1234), Faulted);
}

/// The result, and the bytes of the four targets.
template <typename Scan>
std::string scanned(Scan scan, const std::string &input, const std::string &format) {
  constexpr size_t kTarget = 400;
  alignas(16) std::array<char, 4 * kTarget> targets{};
  targets.fill('~');
  char *at = targets.data();
  int result =
      scan(input.c_str(), format.c_str(), at, at + kTarget, at + 2 * kTarget, at + 3 * kTarget);
  std::string text = std::to_string(result);
  for (size_t i = 0; i < targets.size(); i += kTarget) {
    std::string target(at + i, kTarget);
    text += "|" + target.substr(0, target.find_last_not_of('~') + 1);
  }
  return text;
}

PROPERTY_SUITE(Scanning);

TEST_P(Scanning, Strings) {
  const std::vector<std::string> conversions{
      "d",  "hhd", "hi", "li", "u",  "llu", "o", "x",     "zX",     "p",     "n",      "f",
      "lf", "Lg",  "c",  "s",  "ls", "lc",  "%", "[a-f]", "[^,\n]", "[]0-]", "[z-a1]", "y"};
  const std::vector<std::string> words{" ",     "\n",
                                       ",",     "-",
                                       "+",     "0",
                                       "0x",    "1",
                                       "7",     "9",
                                       "42",    "f",
                                       "a",     "e",
                                       "E5",    ".",
                                       "inf",   "inity",
                                       "nan",   "in",
                                       "p",     "%",
                                       "z",     "]",
                                       "(nil)", "99999999999999999999"};
  for (int round = 0; round < kRounds * 2; ++round) {
    std::string format;
    for (size_t count = below(3) + 1; count > 0; --count)
      format += oneOf<std::string>({"", "", "", " ", ","}) + (below(6) == 0 ? "%*" : "%") +
                oneOf<std::string>({"", "", "", "1", "2", "3", "6"}) + oneOf(conversions);
    format += "%n";
    std::string input = phrase(words, 5);
    ASSERT_EQ(scanned(MODEL(__isoc99_sscanf), input, format), scanned(sscanf, input, format))
        << "format '" << format << "' on '" << input << "'";
  }
}

TEST_P(Scanning, NumberedAndAllocatedTargets) {
  char *word = nullptr;
  int number = 0;
  ASSERT_EQ(MODEL(__isoc99_sscanf)("12 some words", "%2$d %1$ms", &word, &number), 2);
  EXPECT_EQ(number, 12);
  EXPECT_STREQ(word, "some");
  EXPECT_EQ(executor().blocks.at(word), sizeof "some");
  MODEL(free)(word);
}

} // namespace
