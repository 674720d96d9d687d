//! Storage for entities, with ids that never come to mean another entity.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::marker::PhantomData;
use core::num::NonZeroU32;
use core::ops::{Index, IndexMut};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Digested, Paged};

/// A slot is retired at this generation, which keeps ids under 2^53, where JSON keeps them whole.
const LAST_GENERATION: u32 = (1 << 21) - 1;

/// Names one entity of an [`Arena<T>`]. As a number it is `generation * 2^32 + slot + 1`, so the
/// first entities are 1, 2, 3 and so on, and none is 0. Ids are ordered by slot, then generation.
pub struct Id<T> {
    number: NonZeroU32,
    generation: u32,
    entity: PhantomData<fn() -> T>,
}

impl<T> Id<T> {
    fn new(slot: u32, generation: u32) -> Self {
        Self {
            number: NonZeroU32::MIN.saturating_add(slot),
            generation,
            entity: PhantomData,
        }
    }

    /// The id with this number, if it is one that an id can have.
    pub fn from_bits(bits: u64) -> Option<Self> {
        let slot = (bits as u32).checked_sub(1)?;
        Some(Self::new(slot, (bits >> 32) as u32))
    }

    /// The id as a number.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.number.get())
    }

    /// The entity's place in its arena, for tables kept beside it. A later entity may reuse it.
    #[inline]
    pub fn slot(self) -> usize {
        self.number.get() as usize - 1
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.to_bits() == other.to_bits()
    }
}

impl<T> Eq for Id<T> {}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.number, self.generation).cmp(&(other.number, other.generation))
    }
}

impl<T> fmt::Display for Id<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.to_bits())
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{self}")
    }
}

impl<T> Serialize for Id<T> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.to_bits())
    }
}

impl<'de, T> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bits = u64::deserialize(deserializer)?;
        Self::from_bits(bits).ok_or_else(|| D::Error::custom(format_args!("{bits} is not an id")))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Slot<T> {
    generation: u32,
    entity: Option<T>,
}

/// A generational arena.
///
/// Iteration is in slot order. A new entity takes the slot that was freed last, or else a new one
/// at the end. Both orders are state, and survive saving and loading.
#[derive(Clone, Debug, Serialize)]
pub struct Arena<T> {
    slots: Paged<Slot<T>>,
    free: Digested<Vec<u32>>,
    count: u32,
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Arena<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (slots, free, count) = <(Paged<Slot<T>>, Vec<u32>, u32)>::deserialize(deserializer)?;
        let mut is_taken: Vec<_> = slots.iter().map(|slot| slot.entity.is_some()).collect();
        let is_counted = is_taken.iter().filter(|taken| **taken).count() as u64 == u64::from(count);
        let take = |&slot: &u32| {
            is_taken
                .get_mut(slot as usize)
                .is_some_and(|taken| !core::mem::replace(taken, true))
        };
        if is_counted
            && free.iter().all(take)
            && slots.iter().all(|slot| slot.generation <= LAST_GENERATION)
        {
            Ok(Self {
                slots,
                free: free.into(),
                count,
            })
        } else {
            Err(D::Error::custom(
                "an arena's count, free slots or generations are impossible",
            ))
        }
    }
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self {
            slots: Paged::default(),
            free: Digested::default(),
            count: 0,
        }
    }
}

impl<T> Arena<T> {
    /// Stores an entity and returns its id.
    pub fn insert(&mut self, entity: T) -> Id<T> {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot {
                generation: 0,
                entity: None,
            });
            self.slots.len() as u32 - 1
        });
        self.count += 1;
        let place = &mut self.slots[slot as usize];
        place.entity = Some(entity);
        Id::new(slot, place.generation)
    }

    /// Takes an entity out. Its id is never valid again.
    pub fn remove(&mut self, id: Id<T>) -> Option<T> {
        self.get(id)?;
        self.count -= 1;
        let place = &mut self.slots[id.slot()];
        if place.generation < LAST_GENERATION {
            place.generation += 1;
            self.free.push(id.slot() as u32);
        }
        place.entity.take()
    }

    /// The entity, if it is still there.
    #[inline]
    pub fn get(&self, id: Id<T>) -> Option<&T> {
        let place = self.slots.get(id.slot())?;
        place
            .entity
            .as_ref()
            .filter(|_| place.generation == id.generation)
    }

    /// The entity, to be changed, if it is still there.
    #[inline]
    pub fn get_mut(&mut self, id: Id<T>) -> Option<&mut T> {
        let place = self.slots.get_mut(id.slot())?;
        place
            .entity
            .as_mut()
            .filter(|_| place.generation == id.generation)
    }

    /// Whether the id was once in use and no longer is.
    pub fn has_removed(&self, id: Id<T>) -> bool {
        let is_past = |place: &Slot<T>| {
            id.generation < place.generation
                || id.generation == LAST_GENERATION
                    && place.generation == LAST_GENERATION
                    && place.entity.is_none()
        };
        self.slots.get(id.slot()).is_some_and(is_past)
    }

    /// The id of the entity that is in a slot now.
    #[inline]
    pub fn id_at(&self, slot: usize) -> Option<Id<T>> {
        let place = self.slots.get(slot)?;
        place
            .entity
            .as_ref()
            .map(|_| Id::new(slot as u32, place.generation))
    }

    /// Every entity, in slot order.
    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> + Clone {
        self.slots.iter().enumerate().filter_map(|(slot, place)| {
            Some((
                Id::new(slot as u32, place.generation),
                place.entity.as_ref()?,
            ))
        })
    }

    /// Every id, in slot order.
    pub fn ids(&self) -> impl Iterator<Item = Id<T>> + Clone {
        self.iter().map(|(id, _)| id)
    }

    /// How many entities there are.
    pub fn len(&self) -> usize {
        self.count as usize
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// One more than the highest slot ever used.
    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }
}

impl<T> Index<Id<T>> for Arena<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, id: Id<T>) -> &T {
        self.get(id).expect("the entity has been removed")
    }
}

impl<T> IndexMut<Id<T>> for Arena<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        self.get_mut(id).expect("the entity has been removed")
    }
}
