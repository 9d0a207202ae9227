//! [`Pages`] on Windows and in browsers, where reserved memory counts as used: a `Vec` that grows when
//! committed.
//!
//! The methods are documented in `mapped.rs`.

#![expect(clippy::unnecessary_wraps, clippy::unused_self, reason = "the functions match those of `mapped`")]

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

pub struct Pages<T> {
    items: Vec<T>,
    max_length: usize,
}

impl<T: Pod> Pages<T> {
    pub fn reserve(max_length: usize) -> Option<Self> {
        Some(Self { items: Vec::new(), max_length })
    }

    pub fn reserved(&self) -> usize {
        self.max_length
    }

    pub fn commit(&mut self, length: usize) -> Option<()> {
        let length = length.clamp(self.items.len(), self.max_length);
        // Doubling the allocation keeps the copying rare, though the array is committed a little at a time.
        let allocated = length.next_power_of_two().min(self.max_length);
        self.items.try_reserve_exact(allocated - self.items.len()).ok()?;
        self.items.resize(length, T::zeroed());
        Some(())
    }

    pub fn clear(&mut self) -> Option<()> {
        self.items.fill(T::zeroed());
        Some(())
    }

    pub fn with_huge_pages_after(self, _small: usize) -> Self {
        self
    }

    pub fn release_from(&mut self, _first: usize) {}
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
