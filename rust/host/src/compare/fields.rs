//! The fields in which two states differ. It knows them only by their serde derives.

use std::collections::BTreeMap;

use serde::Serialize;
use simworld_core::codec::CodecError;
use simworld_core::{Fault, Game, SectionVisitor, State};

use super::{Difference, Divergence};
use crate::Value;

/// So that one section that differs everywhere does not hide the others.
const MAX_PER_SECTION: usize = 20;

impl Divergence {
    /// Adds the differences between two states.
    pub(crate) fn with_fields<G: Game>(
        mut self,
        left: &State<G>,
        right: &State<G>,
    ) -> Result<Self, Fault> {
        for (ours, theirs) in left.sections()?.into_iter().zip(right.sections()?) {
            if ours != theirs {
                let [left, right] = [section(left, ours.name)?, section(right, ours.name)?];
                if left == right {
                    // The remembered digest of a part has missed a change that was made through `&`.
                    let [left, right] =
                        [ours, theirs].map(|side| Value::Text(format!("{:016x}", side.digest)));
                    self.compare(&format!("{} (only its digest)", ours.name), &left, &right);
                }
                self.compare(ours.name, &left, &right);
            }
        }
        Ok(self)
    }

    /// Adds the differences between two values called `name`.
    pub(crate) fn compare(&mut self, name: &str, left: &Value, right: &Value) {
        let room = self.differences.len() + MAX_PER_SECTION;
        Walk { found: self, room }.values(name, None, left, right);
    }
}

/// One section as a value. The others are left alone, since a map can be very large.
fn section<G: Game>(state: &State<G>, name: &'static str) -> Result<Value, CodecError> {
    struct Pick(&'static str, Value);

    impl SectionVisitor for Pick {
        fn visit<T: Serialize + ?Sized>(
            &mut self,
            name: &'static str,
            value: &T,
        ) -> Result<(), CodecError> {
            if name == self.0 {
                self.1 = Value::of(value);
            }
            Ok(())
        }
    }

    let mut pick = Pick(name, Value::Nil);
    state.visit_sections(&mut pick)?;
    Ok(pick.1)
}

struct Walk<'a> {
    found: &'a mut Divergence,
    room: usize,
}

impl Walk<'_> {
    fn values(&mut self, path: &str, entity: Option<u64>, left: &Value, right: &Value) {
        match (left, right) {
            _ if left == right => {}
            (Value::List(left), Value::List(right)) => self.lists(path, entity, left, right),
            (Value::Table(ours), Value::Table(theirs)) => {
                // Maps may have many keys. The first side's order is kept.
                let mut unmatched: BTreeMap<_, _> =
                    theirs.iter().map(|(key, value)| (key, value)).collect();
                let pairs: Vec<_> = ours
                    .iter()
                    .map(|(key, value)| (key, value, unmatched.remove(key).unwrap_or(&Value::Nil)))
                    .collect();
                let added = unmatched
                    .into_iter()
                    .map(|(key, value)| (key, &Value::Nil, value));
                for (key, left, right) in pairs.into_iter().chain(added) {
                    self.values(
                        &format!("{path}.{}", key.escape_debug()),
                        entity,
                        left,
                        right,
                    );
                }
            }
            _ if self.found.differences.len() == self.room => self.found.omitted += 1,
            _ => self.found.differences.push(Difference {
                field: path.into(),
                entity,
                left: left.clone(),
                right: right.clone(),
            }),
        }
    }

    fn lists(&mut self, path: &str, entity: Option<u64>, left: &[Value], right: &[Value]) {
        for index in 0..left.len().max(right.len()) {
            let [left, right] = [left, right].map(|items| items.get(index).unwrap_or(&Value::Nil));
            if left == right {
                continue;
            }
            match (
                path.strip_suffix(".slots"),
                occupant(index, left),
                occupant(index, right),
            ) {
                (Some(arena), Some((id, left)), Some((other, right))) if id == other => {
                    self.values(&format!("{arena}[#{id}]"), Some(id), left, right);
                }
                (Some(arena), ours, theirs) if ours.is_some() || theirs.is_some() => {
                    if let Some((id, only)) = ours {
                        self.values(&format!("{arena}[#{id}]"), Some(id), only, &Value::Nil);
                    }
                    if let Some((id, only)) = theirs {
                        self.values(&format!("{arena}[#{id}]"), Some(id), &Value::Nil, only);
                    }
                }
                _ => self.values(&format!("{path}[{index}]"), entity, left, right),
            }
        }
    }
}

/// The id and the fields of the entity, if this is the slot of an arena that holds one.
fn occupant(index: usize, slot: &Value) -> Option<(u64, &Value)> {
    match (slot.field("generation")?, slot.field("entity")?) {
        (_, Value::Nil) => None,
        (&Value::Int(generation), entity) => {
            Some((((generation as u64) << 32) + index as u64 + 1, entity))
        }
        _ => None,
    }
}
