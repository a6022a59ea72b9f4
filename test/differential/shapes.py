"""The pieces of C that scenarios are made of.

`$` stands for a name of the piece's own, and `@word` for what `Generator.filler` gives. There is
one statement to a line, and every body has braces. A line that can fault says when, in a comment
of the form `// KIND if CONDITION`, from which the truth is computed.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Carrier:
    """State that takes a difference between two prefixes into their common suffix.

    `change` runs under a guard, and `relay` later on every path. `value` is then 0 if nothing was
    changed, and else mostly not. Both may run several times, and in any order.
    """

    change: str
    value: str = "$"
    declare: str = "static int $;"
    start: str = ""
    relay: str = ""
    is_local: bool = False  # `start` declares it, so only the scenario's own function sees it.


@dataclass(frozen=True)
class Hazard:
    """A bug in code that harmless inputs cover too. `$_bad` is 1 for few inputs, and else 0."""

    use: str
    declare: str = ""
    start: str = ""
    change: str = ""
    relay: str = ""


def function(head: str, *body: str) -> str:
    return "\n".join([f"static {head} {{", *body, "}", ""])


def when(condition: str, *body: str) -> str:
    return "\n".join([f"if ({condition}) {{", *body, "}"])


def counted(bound: str, *body: str) -> str:
    return "\n".join([f"for (int i = 0; i < {bound}; i++) {{", *body, "}"])


def switch(value: str, *cases: str) -> str:
    """The last case is the default."""
    labels = [*(f"case {number}:" for number in range(len(cases) - 1)), "default:"]
    return "\n".join([f"switch ({value}) {{",
                      *(f"{label}\n{case}\nbreak;" for label, case in zip(labels, cases)), "}"])


ARMED = "static int $, $_armed;\n"
ARM = "$_armed = @value;"
PAIR = "struct $_pair { long pad[3]; int low, high; };\nstatic struct $_pair $;\n"

VALUES = [
    Carrier("$ = @value;"),
    Carrier("$ += @small;"),
    Carrier("$ = ($ * 3 + @value) & 7;", relay="$ ^= $ >> 1;"),
    # Most paths write the value that it had already.
    Carrier("$_set(@small);", start="$_set(0);",
            declare="static int $;\n" + function("void $_set(int to)", "$ = to;")),
    Carrier("$_half = @value;", "(int)($_half * 2.0)", "static double $_half;"),
    Carrier(ARM, declare=ARMED, relay="$ = $_armed ? 2 : 0;"),
]

REGISTERS = [
    Carrier("$ = @value;", declare="", start="int $ = 0;", is_local=True),
    Carrier("$++;", "($ + chatter())", declare="", start="int $ = 0;", is_local=True),
    Carrier("$ = @small;", "$_keep($)", start="int $ = 0;", is_local=True,
            declare=function("int $_keep(int held)", "chatter();", "return held;")),
    Carrier("$_turns += @small;", declare="", start="int $ = 0, $_turns = 0;", is_local=True,
            relay="while ($ < $_turns) {\n@noise\n$++;\n}"),
    Carrier("$_armed = 1;", declare="", start="int $ = 0, $_armed = 0;", is_local=True,
            relay="$ = $_armed && @likely;"),
    Carrier("$_last = @small;", declare="", start="int $ = 0, $_last = 0;", is_local=True,
            relay=counted("3", "int swapped = $;", "$ = $_last;", "$_last = swapped;", "@noise")),
]

MEMORY = [
    Carrier("$_put(&$, @value);", start="int $ = 0;", is_local=True,
            declare=function("void $_put(int *place, int to)", "*place = to;")),
    Carrier("$_aim = &$;", declare="static int $, $_other, *$_aim = &$_other;",
            relay="*$_aim = @small;"),
    Carrier("$_aim = &$_other;", declare="static int $ = 1, $_other, *$_aim = &$;",
            relay="*$_aim = 0;"),
    Carrier("$_aim = &$_one;", "*$_aim", "static int $_zero, $_one = 1, *$_aim = &$_zero;"),
    Carrier("$_at = 2;", "$[2]", "static int $[4], $_at;", relay="$[$_at] = @small;"),
    Carrier("$[@byte & 3] = @small;", "$[1]", "static char $[4];"),
    Carrier("$[2] = @value;", "$[@byte >> 6]", "static short $[4];"),
    Carrier("$.bytes[1] = @value;", "($.word >> 8)",
            "static union { unsigned word; unsigned char bytes[4]; } $;", relay="$.bytes[0] = 9;"),
    Carrier("$.word = @value << 16;", "$.halves[1]",
            "static union { unsigned word; short halves[2]; } $;", relay="$.halves[0] = -1;"),
    Carrier("$.middle = @value;", "$.middle", "static struct { unsigned low : 3, middle : 3; } $;",
            relay="$.low = @value;"),
    Carrier("$[1] = @value;", "$[2]", "static char $[4];", relay="memmove($ + 1, $, 3);"),
    Carrier("$_size = @value;", "$[1]", "static char $[4];\nstatic int $_size;",
            relay="memset($, 2, $_size + 1);"),
    Carrier("$_size = 1;", "$[2]", "static char $[4] = {0, 0, 3}, $_zeros[4];\n"
            "static int $_size = 4;", relay="memcpy($, $_zeros, $_size);"),
    Carrier("$_first.high = @value;", "$.high", PAIR + "static struct $_pair $_first;",
            relay="$ = $_first;"),
    Carrier("$[1] = @value;", "$[1]", "static char *$;", start="$ = calloc(2, 1);",
            relay="$ = realloc($, 2 + @small);"),
    Carrier("$_push();", "$_length()",
            "static struct $_node { struct $_node *next; } *$;\n"
            + function("void $_push(void)", "struct $_node *node = malloc(sizeof *node);",
                       "node->next = $;", "$ = node;")
            + function("int $_length(void)", "int length = 0;",
                       "for (struct $_node *node = $; node; node = node->next) {", "length++;", "}",
                       "return length;")),
    # Two objects from one site, which the analyses cannot tell apart.
    Carrier("$_aim = $;", "*$", "static int *$, *$_aim;\n"
            + function("int *$_make(void)", "return calloc(1, sizeof(int));"),
            start="$ = $_make();\n$_aim = $_make();", relay="*$_aim = @small;"),
]

CONTROL = [
    Carrier(ARM, declare=ARMED, relay=when("$_armed", "$ = 1;")),
    Carrier(ARM, declare=ARMED, relay=when("$_armed", when("@likely", "$ = 2;"))),
    Carrier(ARM, relay=when("$_armed", "$_outer(&$);"),
            declare=ARMED + function("void $_inner(int *place)", "*place = 1;")
            + function("void $_outer(int *place)", "$_inner(place);")),
    Carrier(ARM, relay="$_try();",
            declare=ARMED + function("void $_try(void)", when("!$_armed", "return;"), "$ = 3;")),
    Carrier(ARM, declare=ARMED, relay=switch("$_armed", "sink++;", "$ = 2;", "$ = 1;")),
    Carrier("$_armed += @small;", declare=ARMED, relay=counted("$_armed", "$++;")),
    Carrier("$_armed += @small;", "$_depth($_armed)",
            ARMED + function("int $_depth(int left)", when("left == 0", "return chatter();"),
                             "return 1 + $_depth(left - 1);")),
    Carrier("$_action = $_set;", relay="$_action();", start="$_set();\n$ = 0;",
            declare="static int $;\n" + function("void $_set(void)", "$ = 1;")
            + function("void $_idle(void)", "sink++;") + "static void (*$_action)(void) = $_idle;"),
    Carrier(ARM, "$_table[$_armed & 1]()",
            ARMED + function("int $_zero(void)", "return chatter();")
            + function("int $_one(void)", "return chatter() + 1;")
            + "static int (*$_table[])(void) = {$_zero, $_one};"),
    Carrier(ARM, relay="$_try();",
            declare=ARMED + "static jmp_buf $_out;\n"
            + function("void $_leave(void)", "@noise", when("$_armed", "longjmp($_out, 1);"))
            + function("void $_try(void)", "$ = 1;",
                       when("setjmp($_out) == 0", "$_leave();", "$ = 0;"))),
    Carrier("$ = @value;", "$_last(2, 7, $)",
            "static int $;\n"
            + function("int $_last(int count, ...)", "va_list list;", "int last = 0;",
                       "va_start(list, count);", "chatter();",
                       counted("count", "last = va_arg(list, int);"), "va_end(list);",
                       "return last;")),
    Carrier("$.low = @value;", "$_swap($).high",
            PAIR + function("struct $_pair $_swap(struct $_pair pair)", "chatter();",
                            "pair.high = pair.low;", "return pair;")),
]

# Native code gets no symbolic data, since that would be a loss.
LIBRARY = [
    Carrier('strcpy($, "xy");', "(int)strlen($)", "static char $[4];"),
    Carrier("$[1] = 'n' + @value;", '(strcmp($, "on") != 0)', 'static char $[] = "on";'),
    Carrier("$[2] = ':';", "(strchr($, ':') != NULL)", 'static char $[] = "path";'),
    Carrier(ARM, "($_text[1] - '0')", ARMED + 'static char $_text[8] = "#0";',
            relay='snprintf($_text, sizeof $_text, "#%d", $_armed);'),
    Carrier("$[1] = '0' + @value;", "(int)strtol($, NULL, 10)", 'static char $[] = " 0";'),
    Carrier('sink = strtol("99999999999999999999", NULL, 10) > 0;', "(errno == ERANGE)", ""),
    Carrier("$[0] = @value;", "$[2]", relay="qsort($, 3, sizeof *$, $_order);",
            declare="static int $[3];\n"
            + function("int $_order(const void *left, const void *right)",
                       "return *(const int *)left - *(const int *)right;")),
    Carrier("native_store(&$, @small);"),
    Carrier("$_armed = @small;", declare=ARMED, relay="native_store(&$, $_armed);"),
    Carrier("$ = @small;", "native_double($)"),
    Carrier("native_remember(@small);", "native_recall()", ""),
]

CARRIERS = [VALUES, REGISTERS, MEMORY, CONTROL, LIBRARY]

RELEASE = "static char *$;\n" + function(
    "void $_release(char *block)", "free(block); // double-free if is_freed(block)")
ALLOCATE = "$_release(malloc(1));\n$ = calloc(4, 1);"
TWO_BLOCKS = "static char *$[2];"
FREE_SECOND = "$[0] = calloc(1, 1);\n$[1] = calloc(1, 1);\nfree($[1]);"

HAZARDS = [
    Hazard("sink = $[3 + $_bad]; // out-of-bounds if $_bad", "static int $[4];"),
    Hazard("char $[4] = {0};\n$[4 * $_bad] = 1; // out-of-bounds if $_bad"),
    Hazard("memset($, 0, 4 + $_bad); // out-of-bounds if $_bad", "static char *$;",
           "$ = malloc(4);"),
    Hazard("sink = 60 / (1 - $_bad); // division-by-zero if $_bad"),
    Hazard("sink = *$[$_bad]; // null-dereference if $_bad",
           "static int $_cell, *$[2] = {&$_cell};"),
    Hazard("assert(!$_bad); // assertion if $_bad"),
    Hazard(when("$_bad", "abort(); // abort if 1")),
    Hazard("sink = *$[$_bad]; // use-after-free if $_bad", TWO_BLOCKS, FREE_SECOND),
    # In the rest, only the size or the life of an object tells the prefixes apart.
    Hazard("$[1 + $_bad] = 1; // out-of-bounds if 1 + $_bad >= size_of($)",
           "static char *$;\nstatic int $_size = 6;", "$ = malloc(6);", "$_size = 1 + @small;",
           "$ = realloc($, $_size);"),
    Hazard("$[3 * $_bad] = 1; // out-of-bounds if 3 * $_bad >= size_of($)", "static char *$;",
           "$ = malloc(4);", "$ = malloc(1 + @value);"),
    Hazard(when("@likely", "sink = $[1]; // use-after-free if is_freed($)"), RELEASE, ALLOCATE,
           "$_release($);"),
    Hazard(when("@likely", "$_release($);"), RELEASE, ALLOCATE, "$_release($);"),
    Hazard(when("@likely", "sink = *$; // null-dereference if !$"),
           "static int $_cell, *$ = &$_cell;", change="$ = NULL;"),
]

# Branches on the input that decide nothing: they multiply prefixes, and make checkpoints.
NOISE = [
    when("@likely", "sink++;"),
    when("@likely", "sink += @byte;"),
    when("@linked", "sink--;"),
    "if (@likely) {\nsink = 1;\n} else {\nsink ^= @byte;\n}",
    "chatter();",
    counted("2", when("@byte >> (i + @small) & 1", "scratch[i] = 1;")),
    switch("@byte >> @small & 3", "sink++;", "scratch[1]++;", "sink--;"),
    counted("(@byte >> 6)", "scratch[i] += i;"),
    counted("4", "scratch[i] = sink + i;"),
]

HALTS = [
    when("@guard", "exit(0);"),
    when("@guard", "_exit(0);"),
    when("@guard", "give_up();"),
    "coppice_assume(!(@guard));",
    when("@likely", "coppice_assume(@linked);"),
]

# Ways to run `$_part`, a function that holds some steps: what is declared, and the statement.
CALLS = [
    ("", "$_part();"),
    ("", counted("2", "$_part();")),
    ("static void (*$_pointer)(void) = $_part;", "$_pointer();"),
    ("", "native_call($_part);"),
    (function("void $_descend(int depth)", when("depth == 0", "$_part();", "return;"),
              "$_descend(depth - 1);"), "$_descend(@byte >> 7);"),
    ("", switch("@byte >> @small & 3", "$_part();", "sink++;", "$_part();")),
]

# How `a` is read at the start, and how `b` is read later, if it is not by then.
READS = [
    ("unsigned char both[2] = {0};\nread(0, both, 2);\na = both[0];\nb = both[1];", ""),
    ("a = getchar();\nb = getchar();", ""),
    ("read(0, &a, 1);", "read(0, &b, 1);"),
    ("a = getchar();", "fread(&b, 1, 1, stdin);"),
    ("a = getchar();\n" + when("@likely", "getchar();"), "b = getchar();"),
    ("a = getchar();\n" + when("@likely", "ungetc(@small, stdin);"), "b = getchar();"),
]

PRELUDE = """#include "scenario.h"

static unsigned char a, b;
static int sink, scratch[4];
"""
CHATTER = function("int chatter(void)", when("@likely", "sink++;"), "return 0;")
GIVE_UP = function("void give_up(void)", "sink++;", "exit(1);")
