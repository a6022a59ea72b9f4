; RUN: %opt -load-pass-plugin %plugin -passes=coppice-instrument,verify -S %s | FileCheck %s

target triple = "x86_64-pc-linux-gnu"

; Each address that the code uses as a value is a symbol; a direct callee is not.
; CHECK: @__coppice_symbols = global { i64, [2 x ptr] } { i64 2, [2 x ptr] [ptr @counter, ptr @callback] }
; After its version, the header counts 7 constants, 4 functions, 14 operations, 6 edges and a phi on
; each of 2 edges. The first constant and the first edge are not used.
; CHECK: @__coppice_code_tables = {{.*}} c"{{\\..}}\00\00\00\07\00\00\00\04\00\00\00\0E\00\00\00
; CHECK-SAME: {{^}}\06\00\00\00\02\00\00\00
; CHECK-SAME: section "coppice_code_tables"
@counter = internal global i32 0

declare i32 @unknown(ptr)

; A replay works out a branch that input cannot reach, so only the other needs a hook.
; CHECK-LABEL: @branches(
; CHECK-NOT: @__coppice_branch
; CHECK: br i1 %more,
; CHECK: load i32, ptr @__coppice_tracing
; CHECK: @__coppice_load(
; CHECK: load i32, ptr @__coppice_tracing
; CHECK: @__coppice_branch(
define internal void @branches() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 9
  br i1 %more, label %loop, label %test
test:
  %v = load i32, ptr @counter
  %zero = icmp eq i32 %v, 0
  br i1 %zero, label %done, label %done
done:
  ret void
}

; CHECK-LABEL: @unsupported(
; CHECK: %sum = fadd x86_fp80
; CHECK: load i32, ptr @__coppice_tracing
; CHECK: lshr i80 %{{.*}}, 64
; CHECK: @__coppice_note(
define internal x86_fp80 @unsupported(x86_fp80 %x) {
  %sum = fadd x86_fp80 %x, %x
  ret x86_fp80 %sum
}

; An arrival names its instruction.
; CHECK-LABEL: @opaque(
; CHECK: %r = call i32 @unknown(
; CHECK: @__coppice_arrive(i32 12)
; CHECK: @__coppice_note(
define internal i32 @opaque() {
  %r = call i32 @unknown(ptr @callback)
  ret i32 %r
}

; CHECK-LABEL: @callback(
; CHECK: @__coppice_begin(i32 3,
; CHECK: @__coppice_note(
define internal i32 @callback(i32 %x) {
  ret i32 %x
}
