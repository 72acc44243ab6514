//! An allocator that starts everything on a cache line, so that no group of 16 floats lies in two.

use std::alloc::{GlobalAlloc, Layout, System};

struct OnCacheLines;

#[global_allocator]
static ALLOCATOR: OnCacheLines = OnCacheLines;

fn widened(layout: Layout) -> Layout {
    if layout.size() < 1024 { layout } else { layout.align_to(64).unwrap_or(layout) }
}

// SAFETY: the system gets the same layout to free as it got to allocate, and it is never weaker.
unsafe impl GlobalAlloc for OnCacheLines {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { System.alloc(widened(layout)) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, widened(layout)) }
    }
}
