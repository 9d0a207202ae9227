//! Large arrays that start as zeros and take memory only where they are touched.

use std::{
    marker::PhantomData,
    ops::{Deref, DerefMut},
};

use bytemuck::Pod;
use memmap2::{MmapMut, MmapOptions};

pub struct Pages<T> {
    map: MmapMut,
    items: PhantomData<T>,
}

impl<T: Pod> Pages<T> {
    /// `None` if the system will not set aside that much.
    pub fn new(length: usize) -> Option<Self> {
        let map =
            MmapOptions::new().len(length.checked_mul(size_of::<T>())?).no_reserve_swap().map_anon().ok()?;
        Some(Self { map, items: PhantomData })
    }

    /// Asks for huge pages past the first `small` items. Look-ups land all over these arrays, and with
    /// small pages most of them miss the address cache too; but a small pattern should stay small.
    pub fn with_huge_pages_after(self, small: usize) -> Self {
        #[cfg(target_os = "linux")]
        if let Some(rest) = self.map.len().checked_sub(small * size_of::<T>()) {
            // It is only advice, and all works without it.
            self.map.advise_range(memmap2::Advice::HugePage, small * size_of::<T>(), rest).ok();
        }
        #[cfg(not(target_os = "linux"))]
        let _ = small;
        self
    }

    /// Gives the memory of the items from `first` on back to the system. They may become zeros.
    #[cfg_attr(not(unix), expect(clippy::unused_self, reason = "only Unix can"))]
    pub fn release_from(&mut self, first: usize) {
        #[cfg(unix)]
        {
            // A multiple of every page size in use.
            let start = (first * size_of::<T>()).next_multiple_of(1 << 16);
            if let Some(rest) = self.map.len().checked_sub(start) {
                #[expect(
                    unsafe_code,
                    reason = "without it, memory freed by a collection would count against the cap"
                )]
                // SAFETY: `&mut self` rules out references into the map, and zeros are a valid `T`.
                unsafe { self.map.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, start, rest) }
                    .ok();
            }
        }
        #[cfg(not(unix))]
        let _ = first;
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.map)
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.map)
    }
}

/// Starts fetching `item` into the cache.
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
