//! Pages for Windows and browsers, where memory that is set aside counts as used.

#![expect(clippy::unnecessary_wraps, clippy::unused_self, reason = "the functions match those of `mapped`")]

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

pub struct Pages<T> {
    items: Vec<T>,
    most: usize,
}

impl<T: Pod> Pages<T> {
    pub fn reserve(most: usize) -> Option<Self> {
        Some(Self { items: Vec::new(), most })
    }

    pub fn reserved(&self) -> usize {
        self.most
    }

    pub fn commit(&mut self, length: usize) -> Option<()> {
        let length = length.clamp(self.items.len(), self.most);
        self.items.try_reserve_exact(length - self.items.len()).ok()?;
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
