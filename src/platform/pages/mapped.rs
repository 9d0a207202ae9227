//! [`Pages`] on Unix: an anonymous memory mapping, whose pages take memory only once they are touched.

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
    /// Reserves address space for `length` items. Returns `None` if the system refuses.
    pub fn reserve(length: usize) -> Option<Self> {
        let map =
            MmapOptions::new().len(length.checked_mul(size_of::<T>())?).no_reserve_swap().map_anon().ok()?;
        Some(Self { map, items: PhantomData })
    }

    pub fn reserved(&self) -> usize {
        self.len()
    }

    /// Makes the first `length` items usable, or all that were reserved if that is fewer. Returns `None` if
    /// there is no memory.
    #[expect(clippy::unnecessary_wraps, clippy::unused_self, reason = "a mapping needs no committing")]
    pub fn commit(&mut self, _length: usize) -> Option<()> {
        Some(())
    }

    /// Makes every item zero.
    pub fn clear(&mut self) -> Option<()> {
        Self::reserve(self.len()).map(|fresh| *self = fresh)
    }

    /// Asks for transparent huge pages after the first `small` items. Look-ups land all over these arrays,
    /// and with ordinary pages most would miss the TLB. The start is left alone so that a small pattern stays
    /// small.
    pub fn with_huge_pages_after(self, small: usize) -> Self {
        #[cfg(target_os = "linux")]
        if let Some(rest) = self.map.len().checked_sub(small * size_of::<T>()) {
            // This is only advice, so a failure can be ignored.
            self.map.advise_range(memmap2::Advice::HugePage, small * size_of::<T>(), rest).ok();
        }
        #[cfg(not(target_os = "linux"))]
        let _ = small;
        self
    }

    /// Gives the memory of the items from `first` on back to the system. They may become zeros.
    pub fn release_from(&mut self, first: usize) {
        // 64 KiB is a multiple of every common page size.
        let start = (first * size_of::<T>()).next_multiple_of(1 << 16);
        if let Some(rest) = self.map.len().checked_sub(start) {
            #[expect(
                unsafe_code,
                reason = "without it, memory freed by a collection would count against the cap"
            )]
            // SAFETY: `&mut self` rules out references into the map, and zeros are a valid `T`.
            unsafe { self.map.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, start, rest) }.ok();
        }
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
