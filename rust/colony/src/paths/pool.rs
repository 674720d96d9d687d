//! Keeps one copy of each distinct value, however many places and roles use it.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Index;

/// Names a value in a pool. Ids depend on history, so they may be compared only for equality.
pub type Id = u32;
/// The value for a square with nothing in it, which every pool holds.
pub const EMPTY: Id = 0;

struct Entry<K> {
    key: Arc<K>,
    users: u32,
}

/// Values that are pure functions of their keys, counted by their users.
pub struct Pool<K, V> {
    ids: BTreeMap<Arc<K>, Id>,
    entries: Vec<Entry<K>>,
    values: Vec<V>,
    free: Vec<Id>,
}

impl<K: Clone + Ord, V: Default> Pool<K, V> {
    pub fn new(empty: K) -> Self {
        let empty = Arc::new(empty);
        Self {
            ids: BTreeMap::from([(empty.clone(), EMPTY)]),
            entries: vec![Entry {
                key: empty,
                users: 0,
            }],
            values: vec![V::default()],
            free: Vec::new(),
        }
    }

    pub fn key(&self, id: Id) -> &K {
        &self.entries[id as usize].key
    }

    /// Adds a user of the key's value, which `make` supplies if the pool lacks it.
    pub fn acquire(&mut self, key: &K, make: impl FnOnce() -> V) -> Id {
        if let Some(&id) = self.ids.get(key) {
            return self.share(id);
        }
        let key = Arc::new(key.clone());
        let (entry, value) = (
            Entry {
                key: key.clone(),
                users: 1,
            },
            make(),
        );
        let id = if let Some(id) = self.free.pop() {
            (self.entries[id as usize], self.values[id as usize]) = (entry, value);
            id
        } else {
            // Values are large, and a map has few more after its first reading.
            if self.values.len() == self.values.capacity() {
                self.values.reserve_exact(self.values.len() / 4);
            }
            self.entries.push(entry);
            self.values.push(value);
            self.values.len() as Id - 1
        };
        self.ids.insert(key, id);
        id
    }

    /// Adds a user.
    pub fn share(&mut self, id: Id) -> Id {
        self.entries[id as usize].users += u32::from(id != EMPTY);
        id
    }

    /// Removes a user. `true` if it was the last, and the value is gone.
    pub fn release(&mut self, id: Id) -> bool {
        if id == EMPTY {
            return false;
        }
        let entry = &mut self.entries[id as usize];
        entry.users -= 1;
        if entry.users == 0 {
            self.ids.remove(&entry.key);
            self.values[id as usize] = V::default();
            self.free.push(id);
        }
        entry.users == 0
    }

    /// How many values are in use.
    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.ids.len()
    }
}

impl<K, V> Index<Id> for Pool<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, id: Id) -> &V {
        &self.values[id as usize]
    }
}
