// Infix.cpp: each operand that is an operation gets brackets, so no precedence is needed.
#include "runtime/expr/Infix.h"

#include <llvm/ADT/StringExtras.h>

#include <map>
#include <optional>

namespace coppice::expr {
namespace {

constexpr unsigned kMostDepth = 6;

struct Bytes {
  uint32_t first, count;
};

/// The bytes of a little-endian number, if that is all that the expression is.
std::optional<Bytes> bytesOf(const Expr *node) {
  if (node->op() == Op::Input)
    return Bytes{node->byte(), 1};
  if (node->op() != Op::Concat)
    return std::nullopt;
  const auto high = bytesOf(node->operand(0)), low = bytesOf(node->operand(1));
  if (!high || !low || high->first != low->first + low->count)
    return std::nullopt;
  return Bytes{low->first, low->count + high->count};
}

/// `whole == value`, which the simplifier has split into an equality for each byte.
struct SplitEquality {
  const Expr *whole = nullptr; ///< Null if it is some neighbouring input bytes.
  Bytes bytes{};
  uint64_t value = 0;
};

std::optional<SplitEquality> splitEqualityOf(const Expr *node) {
  SplitEquality found;
  std::map<uint32_t, uint64_t> bytes;
  for (llvm::SmallVector<const Expr *> pending{node}; !pending.empty();) {
    const Expr *part = pending.pop_back_val();
    if (part->op() == Op::And && part->width() == 1 && pending.size() < sizeof found.value) {
      llvm::append_range(pending, part->operands());
      continue;
    }
    if (part->op() != Op::Eq || !part->operand(1)->isConstant() || part->operand(0)->width() != 8)
      return std::nullopt;
    const Expr *byte = part->operand(0);
    const Expr *whole =
        byte->op() == Op::Extract && byte->lowBit() % 8 == 0 ? byte->operand(0) : nullptr;
    if ((!whole && byte->op() != Op::Input) || (!bytes.empty() && whole != found.whole) ||
        !bytes.emplace(whole ? byte->lowBit() / 8 : byte->byte(), part->operand(1)->value()).second)
      return std::nullopt;
    found.whole = whole;
  }
  found.bytes = {bytes.begin()->first, static_cast<uint32_t>(bytes.size())};
  if (!llvm::is_contained({2U, 4U, 8U}, found.bytes.count) ||
      bytes.rbegin()->first != found.bytes.first + found.bytes.count - 1 ||
      (found.whole && found.whole->width() != 8 * found.bytes.count))
    return std::nullopt;
  for (const auto &[index, value] : bytes)
    found.value |= value << 8 * (index - found.bytes.first);
  return found;
}

const char *symbolOf(Op op, bool isBit, bool negated) {
  switch (op) {
  case Op::Sub:
  case Op::FSub: return "-";
  case Op::Mul:
  case Op::FMul: return "*";
  case Op::UDiv:
  case Op::SDiv:
  case Op::FDiv: return "/";
  case Op::URem:
  case Op::SRem: return "%";
  case Op::And: return isBit ? "&&" : "&";
  case Op::Or: return isBit ? "||" : "|";
  case Op::Xor: return "^";
  case Op::Shl: return "<<";
  case Op::LShr:
  case Op::AShr: return ">>";
  case Op::Eq:
  case Op::FEq: return negated ? "!=" : "==";
  case Op::Ult:
  case Op::Slt:
  case Op::FLt: return negated ? ">=" : "<";
  default: return "+";
  }
}

class Writer {
public:
  explicit Writer(llvm::function_ref<std::string(uint32_t, uint32_t)> name) : name(name) {}

  std::string write(const Expr *node, unsigned depth, bool isUnsigned = false) const {
    if (node->isConstant())
      return isUnsigned || node->width() <= 8 ? std::to_string(static_cast<uint64_t>(node->value()))
                                              : std::to_string(static_cast<int64_t>(
                                                    abi::toSigned(node->value(), node->width())));
    if (const auto bytes = bytesOf(node))
      return name(bytes->first, bytes->count);
    if (depth > kMostDepth)
      return "...";
    if (node->op() != Op::Extract && node->operands().size() == 1)
      return write(node->operand(0), depth);
    const bool negated = node->isNot();
    const Expr *positive = negated ? node->operand(0) : node;
    const std::optional<SplitEquality> split = splitEqualityOf(positive);
    if (negated && !split && !abi::isComparison(positive->op()))
      return "!" + write(positive, depth + 1);
    const std::string text =
        split ? equality(*split, negated, depth + 1) : operation(positive, negated, depth + 1);
    return depth == 0 ? text : "(" + text + ")";
  }

private:
  std::string equality(const SplitEquality &split, bool negated, unsigned depth) const {
    return (split.whole ? write(split.whole, depth) : name(split.bytes.first, split.bytes.count)) +
           (negated ? " != " : " == ") + std::to_string(split.value);
  }

  std::string operation(const Expr *node, bool negated, unsigned depth) const {
    const bool isUnsigned = node->op() == Op::Ult;
    const auto operand = [&](unsigned index) {
      return write(node->operand(index), depth, isUnsigned);
    };
    switch (node->op()) {
    case Op::Extract:
      return operand(0) + (node->lowBit() == 0 ? "" : " >> " + std::to_string(node->lowBit())) +
             " & 0x" + llvm::utohexstr(abi::maskOf(std::min(node->width(), 64U)), true);
    case Op::Concat:
      return operand(0) + " << " + std::to_string(node->operand(1)->width()) +
             (node->operand(1)->is(0) ? "" : " | " + operand(1));
    case Op::Ite: return operand(0) + " ? " + operand(1) + " : " + operand(2);
    default:
      return operand(0) + " " + symbolOf(node->op(), node->width() == 1, negated) + " " +
             operand(1);
    }
  }

  llvm::function_ref<std::string(uint32_t, uint32_t)> name;
};

} // namespace

std::string toInfix(const Expr *root,
                    llvm::function_ref<std::string(uint32_t first, uint32_t count)> name) {
  return Writer(name).write(root, 0);
}

} // namespace coppice::expr
