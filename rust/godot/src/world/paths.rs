//! Asking the way.

use godot::prelude::*;
use simworld_host::colony::{Catalog, Colony, Kind, Role};
use simworld_host::{ValueError, table};

use super::SimWorld;
use crate::convert::{to_cell, to_dictionary, to_text, to_vector};

#[godot_api(secondary)]
impl SimWorld {
    /// The way that a role would walk: both ends and each turning cell. Legs are straight or
    /// diagonal. Empty if there is no way.
    #[func]
    fn find_path(&self, from: Vector3i, to: Vector3i, role: GString) -> Array<Vector3i> {
        let mut path = self.path.borrow_mut();
        let is_found = self.walker(&role).is_some_and(|(colony, role)| {
            colony.find_path(to_cell(from), to_cell(to), role, &mut path)
        });
        if !is_found {
            return Array::new();
        }
        let turns: Vec<_> = path.iter().copied().map(to_vector).collect();
        turns.as_slice().into()
    }

    /// Whether a role can walk between two cells. It is much quicker than [method find_path].
    #[func]
    fn can_reach(&self, from: Vector3i, to: Vector3i, role: GString) -> bool {
        self.walker(&role)
            .is_some_and(|(colony, role)| colony.can_reach(to_cell(from), to_cell(to), role))
    }

    /// The nearest object of a kind that has a free slot which the role can walk to: its `id`, and
    /// the `path` to that slot. Empty if there is none.
    #[func]
    fn find_nearest_object(&self, from: Vector3i, kind: GString, role: GString) -> VarDictionary {
        let mut path = self.path.borrow_mut();
        let found = self.walker(&role).and_then(|(colony, role)| {
            let kind = self.named("object", &colony.rules().objects, &kind)?;
            let id = colony.find_nearest_object(to_cell(from), kind, role, &mut path)?;
            Some(table! { "id": id, "path": *path })
        });
        to_dictionary(&found.unwrap_or_default())
    }
}

impl SimWorld {
    pub(super) fn walker(&self, role: &GString) -> Option<(&Colony, Kind<Role>)> {
        let colony = self.started()?.colony();
        Some((colony, self.named("role", &colony.rules().roles, role)?))
    }

    fn named<T>(&self, sort: &str, catalog: &Catalog<T>, name: &GString) -> Option<Kind<T>> {
        let name = to_text(name);
        let unknown = || ValueError::unknown(sort, &name, catalog.names());
        self.check(catalog.find(&name).ok_or_else(unknown))
    }
}
