//! State that remembers its digest until it is next changed.

use core::cell::Cell;
use core::ops::{Deref, DerefMut};

use serde::ser::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::codec;

/// A part of the state that rarely changes. It is saved as `T` is, and hashed only after a change.
///
/// Any mutable access counts as a change. `T` must not be changeable through `&T`.
#[derive(Clone, Debug, Default)]
pub struct Digested<T> {
    value: T,
    digest: Cell<Option<u64>>,
}

impl<T> From<T> for Digested<T> {
    fn from(value: T) -> Self {
        Self {
            value,
            digest: Cell::new(None),
        }
    }
}

impl<T> Deref for Digested<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Digested<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.digest.set(None);
        &mut self.value
    }
}

impl<T: Serialize> Serialize for Digested<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digest = LazyDigest(&self.digest, &self.value);
        codec::serialize_with_digest(serializer, &digest, &self.value, &self.value)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Digested<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::from)
    }
}

/// Serializes as the remembered digest of a value, working it out first if need be.
pub(crate) struct LazyDigest<'a, T: ?Sized>(pub &'a Cell<Option<u64>>, pub &'a T);

impl<T: Serialize + ?Sized> Serialize for LazyDigest<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digest = match self.0.get() {
            Some(digest) => digest,
            None => codec::digest(self.1).map_err(S::Error::custom)?,
        };
        self.0.set(Some(digest));
        serializer.serialize_u64(digest)
    }
}
