//! Runs effects. Those on numbers take hold at once; the others are [`Deferred`].

use simworld_random::RandomExt;

use super::evaluation::cell_from;
use super::{Address, Deferred, Frame};
use crate::cause::Source;
use crate::colony::{id_of, live_id};
use crate::rules::language::{Action, Effects, Later, Variable};
use crate::{Colony, Kind, Sort, Turn};

/// The most characters that one `spawn` makes.
const MAX_SPAWN_COUNT: i64 = 10_000;

impl Colony {
    pub(crate) fn run_effects(
        &mut self,
        effects: &Effects,
        mut frame: Frame<'_>,
        turn: &mut Turn<'_>,
    ) {
        if effects.mentions_random {
            frame.salt = match turn.source {
                Source::Command(_) => turn.streams.commands.next64(),
                Source::Event(_) => turn.streams.events.next64(),
                Source::Activity(_) | Source::Engine => turn.streams.ai.next64(),
            };
        }
        for (action, condition) in &effects.actions {
            if condition
                .as_ref()
                .is_none_or(|condition| self.node(condition, &frame) != 0)
            {
                self.act(action, &frame, turn);
            }
        }
    }

    fn address(&self, variable: &Variable, frame: &Frame<'_>) -> Option<Address> {
        match variable {
            Variable::World(index) => Some(Address::World((*index).into())),
            Variable::Column(sort, column, owner) => {
                let owner = self.node(owner, frame);
                self.exists(*sort, owner)
                    .then_some(Address::Entity(*sort, owner, (*column).into()))
            }
        }
    }

    pub(crate) fn add(&mut self, address: Address, amount: i64, turn: &Turn<'_>) {
        self.write(
            address,
            self.read(address, turn.tick).saturating_add(amount),
            turn,
        );
    }

    /// Moves as much as the one end has and the other can take, so that nothing is made or lost.
    fn transfer(&mut self, from: Address, to: Address, wanted: i64, turn: &Turn<'_>) {
        let held = self.read(from, turn.tick);
        let spare = held.saturating_sub(self.bounds(from, turn.tick).0);
        let space = self
            .bounds(to, turn.tick)
            .1
            .saturating_sub(self.read(to, turn.tick));
        let amount = wanted.min(spare).min(space).max(0);
        self.write(from, held - amount, turn);
        self.add(to, amount, turn);
    }

    /// `None` if the effect is aimed at `none`, and so does nothing.
    fn act(&mut self, action: &Action, frame: &Frame<'_>, turn: &Turn<'_>) -> Option<()> {
        let value = |node| self.node(node, frame);
        match action {
            Action::Set(variable, number) => {
                self.write(self.address(variable, frame)?, value(number), turn)
            }
            Action::Add(variable, amount) => {
                self.add(self.address(variable, frame)?, value(amount), turn)
            }
            Action::Transfer(from, to, amount) => {
                self.transfer(
                    self.address(from, frame)?,
                    self.address(to, frame)?,
                    value(amount),
                    turn,
                );
            }
            Action::Alert(who) => self.alert(live_id(&self.characters, value(who))?),
            Action::AlertRoles(roles) => self.alerted_roles |= roles,
            Action::Emit {
                name,
                subject,
                value: number,
            } => {
                let subject = subject
                    .as_ref()
                    .map(|(sort, subject)| (*sort, value(subject)));
                self.emit(name, subject, value(number), turn.tick);
            }
            Action::Later(later) => self.defer(self.resolve(later, frame)?, turn),
        }
        Some(())
    }

    fn resolve(&self, later: &Later, frame: &Frame<'_>) -> Option<Deferred> {
        let value = |node| self.node(node, frame);
        Some(match later {
            Later::Spawn { role, at, count } => Deferred::Spawn {
                role: Kind::from_value(value(role))?,
                at: cell_from(value(at))?.into(),
                count: value(count).clamp(0, MAX_SPAWN_COUNT) as u16,
            },
            Later::Remove(Sort::Character, who) => Deferred::RemoveCharacter(id_of(value(who))?),
            Later::Remove(_, what) => Deferred::RemoveObject(id_of(value(what))?),
            Later::SetRole(who, role) => {
                Deferred::SetRole(id_of(value(who))?, Kind::from_value(value(role))?)
            }
            Later::Lead(who) => Deferred::Lead {
                leader: id_of(frame.this)?,
                follower: id_of(value(who))?,
            },
            Later::Start {
                who,
                activity,
                target,
            } => Deferred::Start {
                who: id_of(value(who))?,
                activity: Kind::from_value(value(activity))?,
                target: target.as_ref().map(|(sort, target)| (*sort, value(target))),
            },
            Later::Stop(who) => Deferred::Stop(id_of(value(who))?),
            Later::Lock(Some(_), room, locked) => Deferred::LockRoom(id_of(value(room))?, *locked),
            Later::Lock(None, door, locked) => {
                Deferred::LockDoor(cell_from(value(door))?.into(), *locked)
            }
            Later::Build(blueprint) => Deferred::Build(id_of(value(blueprint))?),
        })
    }
}
