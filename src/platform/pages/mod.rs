//! Large zeroed arrays that take memory only as they are used, for HashLife's tables.
//!
//! [`Pages`] has two implementations with the same methods. An array is first *reserved* at its greatest
//! length, and then *committed* as far as it is needed.

#[cfg_attr(unix, path = "mapped.rs")]
#[cfg_attr(not(unix), path = "growing.rs")]
mod array;

use bytemuck::Pod;

pub use self::array::Pages;

impl<T: Pod> Pages<T> {
    /// Reserves and commits `length` items. Returns `None` if there is no memory.
    pub fn new(length: usize) -> Option<Self> {
        let mut pages = Self::reserve(length)?;
        pages.commit(length).map(|()| pages)
    }
}

/// Starts fetching `item` into the cache. It does nothing except on x86-64.
#[inline]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "overlapping cache misses is most of HashLife's speed")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing that the program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(
            std::ptr::from_ref(item).cast(),
        );
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
