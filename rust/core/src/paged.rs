//! A flat vector that is hashed page by page.

use alloc::vec::Vec;
use core::cell::Cell;
use core::ops::{Deref, Index, IndexMut, Range};
use core::slice::SliceIndex;

use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::codec;
use crate::digested::LazyDigest;

/// Makes room in steps of an eighth. The vectors that hold a whole world are too large to double.
fn reserve_gently<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve_exact(more + items.len() / 8);
    }
}

/// A vector that remembers a digest for every `PAGE` items, so that hashing it costs in
/// proportion to what changed. It is saved as a plain vector.
#[derive(Clone, Debug)]
pub struct Paged<T, const PAGE: usize = 64> {
    items: Vec<T>,
    digests: Vec<Cell<Option<u64>>>,
}

impl<T, const PAGE: usize> Paged<T, PAGE> {
    /// Adds an item at the end.
    pub fn push(&mut self, item: T) {
        let page = self.items.len() / PAGE;
        reserve_gently(&mut self.items, 1);
        self.items.push(item);
        self.digests.truncate(page);
        self.digests.push(Cell::new(None));
    }

    /// Adds copies of `item` until there are at least `length` items.
    #[inline]
    pub fn grow(&mut self, length: usize, item: T)
    where
        T: Clone,
    {
        if let Some(more @ 1..) = length.checked_sub(self.items.len()) {
            self.extend_by(more, item);
        }
    }

    #[cold]
    fn extend_by(&mut self, more: usize, item: T)
    where
        T: Clone,
    {
        self.digests.truncate(self.items.len() / PAGE);
        reserve_gently(&mut self.items, more);
        self.items.resize(self.items.len() + more, item);
        self.digests
            .resize(self.items.len().div_ceil(PAGE), Cell::new(None));
    }

    /// The item at `index`, to be changed.
    #[inline]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.digests.get(index / PAGE)?.set(None);
        self.items.get_mut(index)
    }

    /// A run of items, to be changed.
    #[inline]
    pub fn range_mut(&mut self, range: Range<usize>) -> &mut [T] {
        for digest in &self.digests[range.start / PAGE..range.end.div_ceil(PAGE)] {
            digest.set(None);
        }
        &mut self.items[range]
    }

    /// Every item, to be changed.
    pub fn all_mut(&mut self) -> &mut [T] {
        self.range_mut(0..self.items.len())
    }
}

impl<T, const PAGE: usize> Default for Paged<T, PAGE> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T, const PAGE: usize> From<Vec<T>> for Paged<T, PAGE> {
    fn from(items: Vec<T>) -> Self {
        let digests = items.chunks(PAGE).map(|_| Cell::new(None)).collect();
        Self { items, digests }
    }
}

impl<T, const PAGE: usize> Deref for Paged<T, PAGE> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T, I: SliceIndex<[T]>, const PAGE: usize> Index<I> for Paged<T, PAGE> {
    type Output = I::Output;

    #[inline]
    fn index(&self, index: I) -> &I::Output {
        &self.items[index]
    }
}

impl<T, const PAGE: usize> IndexMut<usize> for Paged<T, PAGE> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.digests[index / PAGE].set(None);
        &mut self.items[index]
    }
}

struct PageDigests<'a, T, const PAGE: usize>(&'a Paged<T, PAGE>);

impl<T: Serialize, const PAGE: usize> Serialize for PageDigests<'_, T, PAGE> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pages = self.0.digests.iter().zip(self.0.items.chunks(PAGE));
        serializer.collect_seq(pages.map(|(digest, page)| LazyDigest(digest, page)))
    }
}

/// Encodes as the vector of items does, page by page.
struct Pages<'a, T, const PAGE: usize>(&'a Paged<T, PAGE>);

impl<T: Serialize, const PAGE: usize> Serialize for Pages<'_, T, PAGE> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut pages = serializer.serialize_tuple(1 + self.0.digests.len())?;
        pages.serialize_element(&(self.0.items.len() as u64))?;
        for (digest, items) in self.0.digests.iter().zip(self.0.items.chunks(PAGE)) {
            pages.serialize_element(&codec::Page::new(digest.get(), items))?;
        }
        pages.end()
    }
}

impl<T: Serialize, const PAGE: usize> Serialize for Paged<T, PAGE> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        codec::serialize_with_digest(serializer, &PageDigests(self), &self.items, &Pages(self))
    }
}

impl<'de, T: Deserialize<'de>, const PAGE: usize> Deserialize<'de> for Paged<T, PAGE> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from)
    }
}
