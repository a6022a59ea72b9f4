; Origins reach the allocator, and only the accesses that a skipped call can affect are watched.
; RUN: %opt -load-pass-plugin %plugin -passes=coppice-instrument,verify -S %s | FileCheck %s
; RUN: sed 's/ "coppice-skippable"//' %s \
; RUN:   | %opt -load-pass-plugin %plugin -passes=coppice-instrument -S \
; RUN:   | not grep __coppice_analyses

target triple = "x86_64-pc-linux-gnu"

; CHECK: @__coppice_analyses = constant
@modified = internal global i32 0
@untouched = internal global i32 0

declare ptr @__coppice_allocate(i64, i64, i32)

; CHECK-LABEL: define internal ptr @wrapper(
; CHECK-NEXT: [[ORIGIN:%.*]] = load i32, ptr @__coppice_origin
; CHECK: store i32 [[ORIGIN]], ptr @__coppice_origin
; CHECK-NEXT: call ptr @__coppice_allocate(
define internal ptr @wrapper() {
  %block = call ptr @__coppice_allocate(i64 8, i64 8, i32 0)
  ret ptr %block
}

define internal void @skipped() "coppice-skippable" {
  store i32 1, ptr @modified
  ret void
}

; CHECK-LABEL: define i32 @main(
; CHECK: store i32 [[#FIRST:]], ptr @__coppice_origin
; CHECK-NEXT: call ptr @wrapper()
; CHECK: store i32 [[#FIRST+1]], ptr @__coppice_origin
; CHECK-NEXT: call ptr @wrapper()
; CHECK-NOT: @__coppice_watching
; CHECK: load i32, ptr @untouched
; CHECK: @__coppice_watching
; CHECK: load i32, ptr @modified
define i32 @main() {
  %first = call ptr @wrapper()
  %second = call ptr @wrapper()
  call void @skipped()
  %a = load i32, ptr @untouched
  %b = load i32, ptr @modified
  ret i32 %b
}
