// DiffTest.cpp: the forms that git and `diff -u` write, and text that is neither.
#include "driver/cli/Diff.h"

#include <gtest/gtest.h>

namespace coppice::driver {
namespace {

/// "PATH LINE=TEXT LINE=TEXT;" for each file, or else the error.
std::string added(llvm::StringRef diff) {
  auto files = parseDiff(diff);
  if (!files)
    return toString(files.takeError());
  std::string result;
  for (const ChangedFile &file : *files) {
    result += file.path;
    for (const ChangedFile::Line &line : file.added)
      result += " " + std::to_string(line.number) + "=" + line.text;
    result += ";";
  }
  return result;
}

TEST(DiffTest, NumbersTheAddedLinesOfEachHunk) {
  EXPECT_EQ(added("diff --git a/a.c b/a.c\nindex 1..2 100644\n--- a/a.c\n+++ b/a.c\n"
                  "@@ -3,4 +3,5 @@ int f() {\n x\n-y\n+p\n+q\n\n z\n"
                  "@@ -20 +21 @@\n-r\n\\ No newline at end of file\n+s\n"
                  "\\ No newline at end of file\n"),
            "b/a.c 4=p 5=q 21=s;");
}

TEST(DiffTest, TakesNoLineOfAHunkForAHeader) {
  EXPECT_EQ(added("--- a.c\n+++ a.c\n@@ -1,2 +1,2 @@\n--- x;\n+++ y;\n @@ z\n"), "a.c 1=++ y;;");
}

TEST(DiffTest, PassesOverTheWordsOfACommit) {
  EXPECT_EQ(added("Subject: fix\n\n+++ no\n@@ nor this\n---\n a.c | 1 +\n\n"
                  "--- a/a.c\n+++ b/a.c\n@@ -1,0 +2 @@\n+x\n-- \n2.39.2\n"),
            "b/a.c 2=x;");
}

TEST(DiffTest, ReadsEachSpellingOfAName) {
  for (const auto &[header, name] :
       {std::pair{"new/a b.c\t2024-01-01 10:00:00.0 +0000", "new/a b.c"},
        {"b/a b.c\t", "b/a b.c"},
        {"\"new/a b.c\"\t2024-01-01", "new/a b.c"},
        {R"("b/caf\303\251\t\"\\.c")", "b/café\t\"\\.c"}})
    EXPECT_EQ(added("--- old\n+++ " + std::string(header) + "\n@@ -0,0 +1 @@\n+x\n"),
              std::string(name) + " 1=x;");
}

TEST(DiffTest, AcceptsCarriageReturns) {
  EXPECT_EQ(added("--- a/a.c\r\n+++ b/a.c\r\n@@ -1,2 +1,3 @@\r\n x\r\n\r\n+y\r\r\n"), "b/a.c 3=y;");
}

TEST(DiffTest, FollowsRenamesAndLeavesOutFilesThatGainNothing) {
  EXPECT_EQ(added("diff --git a/p.c b/q.c\nsimilarity index 100%\nrename from p.c\nrename to q.c\n"
                  "diff --git a/r.c b/s.c\nrename from r.c\nrename to s.c\n"
                  "--- a/r.c\n+++ b/s.c\n@@ -1 +1 @@\n-x\n+y\n"
                  "--- a/gone.c\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n"
                  "Binary files a/i.png and b/i.png differ\n"
                  "--- /dev/null\n+++ b/new.c\n@@ -0,0 +1,2 @@\n+x\n+y"),
            "b/s.c 1=y;b/new.c 1=x 2=y;");
  EXPECT_EQ(added("diff --git a/p.c b/p.c\nold mode 100644\nnew mode 100755\n"), "");
  EXPECT_EQ(added(""), "");
}

TEST(DiffTest, NamesWhatIsWrong) {
  for (const auto &[hunk, start] :
       {std::pair{"@@ -1,2 +1,3 @@\n x\n", "line 4: the diff ends inside"},
        {"@@ -1,2 +1 @@\n+x\n+y\n", "line 5: the hunk does not have"},
        {"@@ -1,2 +1,2 @@\n x\ndiff --git\n", "line 5: the hunk does not have"},
        {"@@ -1 +99999999999 @@\n", "line 3: a hunk must begin"},
        {"@@@ -1 -1 +1 @@@\n", "line 3: this is the combined diff"}}) {
    const std::string message = added(std::string("--- a\n+++ b\n") + hunk);
    EXPECT_TRUE(message.starts_with(start)) << message;
  }
  EXPECT_TRUE(added("1c1\n< x\n---\n> y\n").starts_with("it is not a unified diff"));
}

} // namespace
} // namespace coppice::driver
