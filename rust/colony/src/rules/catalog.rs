//! The named kinds that a rules file defines, and the small numbers that stand for them.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::marker::PhantomData;
use core::num::NonZeroU8;
use core::ops::Index;

use serde::{Deserialize, Serialize};

/// Stands for one entry of a [`Catalog<T>`]. It holds only as long as the rules do.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Kind<T>(NonZeroU8, #[serde(skip)] PhantomData<fn() -> T>);

impl<T> Kind<T> {
    /// The most kinds in a catalog.
    pub const LIMIT: usize = u8::MAX as usize;

    pub(crate) fn at(index: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add(index as u8), PhantomData)
    }

    /// From its value in an expression, where 0 is `none`.
    pub(crate) fn from_value(value: i64) -> Option<Self> {
        NonZeroU8::new(value as u8).map(|number| Self(number, PhantomData))
    }

    #[inline]
    pub(crate) fn value(self) -> i64 {
        self.0.get().into()
    }

    /// Its place in the catalog, from 0.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0.get()) - 1
    }
}

impl<T> Clone for Kind<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Kind<T> {}

impl<T> PartialEq for Kind<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Kind<T> {}

impl<T> PartialOrd for Kind<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Kind<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> fmt::Debug for Kind<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "kind {}", self.index())
    }
}

/// The kinds of one sort, in the order of their names, whatever their order in the file.
#[derive(Clone, Debug)]
pub struct Catalog<T> {
    names: Vec<String>,
    entries: Vec<T>,
}

impl<T> Catalog<T> {
    /// The kind with this name.
    pub fn find(&self, name: &str) -> Option<Kind<T>> {
        self.names
            .iter()
            .position(|known| known == name)
            .map(Kind::at)
    }

    /// The name of a kind.
    pub fn name(&self, kind: Kind<T>) -> &str {
        &self.names[kind.index()]
    }

    /// Every name, in order.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Every kind with its entry, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Kind<T>, &T)> {
        self.entries
            .iter()
            .enumerate()
            .map(|(index, entry)| (Kind::at(index), entry))
    }

    /// How many kinds there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

impl<T> Index<Kind<T>> for Catalog<T> {
    type Output = T;

    #[inline]
    fn index(&self, kind: Kind<T>) -> &T {
        &self.entries[kind.index()]
    }
}

impl<T> FromIterator<(String, T)> for Catalog<T> {
    fn from_iter<I: IntoIterator<Item = (String, T)>>(pairs: I) -> Self {
        let (names, entries) = pairs.into_iter().unzip();
        Self { names, entries }
    }
}
