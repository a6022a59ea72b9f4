; A program that takes too much work is analysed more coarsely, and still soundly.
; RUN: %opt -load-pass-plugin %plugin -disable-output \
; RUN:   '-passes=print<coppice-sizes>,print<coppice-points-to>' %s | FileCheck %s

; Only skipping is worth any amount of work. Otherwise the last resort is that all may alias.
; RUN: sed 's/ "coppice-skippable"//' %s | %opt -load-pass-plugin %plugin -disable-output \
; RUN:   '-passes=print<coppice-sizes>,print<coppice-calls>,print<coppice-flow>' \
; RUN:   | FileCheck %s --check-prefix=QUICK

; CHECK: precision: no fields
; CHECK: load: {a+?, b+?}
; QUICK: precision: no objects
; QUICK: <opaque> calls {callee}
; QUICK: main calls {<opaque>}
; QUICK: function callee
; QUICK-NEXT: writes {<unknown>}
@a = internal global i32 0
@b = internal global i32 0
@pair = internal global { ptr, ptr } { ptr @a, ptr @b }
@hook = internal global ptr @callee

define internal void @callee() {
  store i32 1, ptr @a
  ret void
}

define i32 @main() "coppice-skippable" {
  %target = load ptr, ptr @hook
  call void %target()
  %first = load ptr, ptr @pair
  %value = load i32, ptr %first
  ret i32 %value
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"coppice.analysis-work", i32 1}
