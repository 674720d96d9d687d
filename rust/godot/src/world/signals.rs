//! Signals wait in a queue until the node is no longer borrowed, so that handlers can call back in.

use std::collections::VecDeque;

use godot::global::Error as Status;
use godot::prelude::*;
use simworld_host::colony::Event;
use simworld_host::core::{Fault, Tick};
use simworld_host::{Notice, Simulation, Value, table};

use super::SimWorld;
use crate::convert::to_variant;
use crate::names::Names;

pub enum Signal {
    Notice(Notice),
    Ticked(Tick),
    WorldReset,
    Faulted(Fault),
    ReplayFinished,
    Autosaved(String, Status),
    Diverged(Box<Value>),
}

impl Signal {
    fn name(&self) -> &'static str {
        match self {
            Self::Notice(Notice::Applied(..)) => "command_applied",
            Self::Notice(Notice::Rejected(..)) => "command_rejected",
            Self::Notice(Notice::Event(Event::CharacterSpawned(_))) => "character_spawned",
            Self::Notice(Notice::Event(Event::CharacterRemoved(_))) => "character_removed",
            Self::Notice(Notice::Event(Event::Happened(_))) => "event_occurred",
            Self::Ticked(_) => "ticked",
            Self::WorldReset => "world_reset",
            Self::Faulted(_) => "faulted",
            Self::ReplayFinished => "replay_finished",
            Self::Autosaved(..) => "autosaved",
            Self::Diverged(_) => "diverged",
        }
    }

    fn arguments(self) -> Vec<Value> {
        match self {
            Self::Notice(Notice::Applied(ticket, outcome)) => {
                vec![Value::of(&ticket), table! { "id": outcome.id.unwrap_or(0) }]
            }
            Self::Notice(Notice::Rejected(ticket, why)) => {
                let [code, message] = [why.code, why.message].map(Value::Text);
                vec![Value::of(&ticket), code, message]
            }
            Self::Notice(Notice::Event(
                Event::CharacterSpawned(id) | Event::CharacterRemoved(id),
            )) => vec![Value::of(&id)],
            Self::Notice(Notice::Event(Event::Happened(event))) => vec![Value::of(&event)],
            Self::Ticked(tick) => vec![Value::of(&tick)],
            Self::WorldReset | Self::ReplayFinished => Vec::new(),
            Self::Autosaved(path, status) => vec![Value::Text(path), Value::of(&status.ord())],
            Self::Diverged(report) => vec![*report],
            Self::Faulted(fault) => vec![Value::Text(fault.to_string())],
        }
    }
}

#[derive(Default)]
pub struct Outbox {
    waiting: VecDeque<Signal>,
    names: Names<StringName>,
    /// Signals found to have no connection since a handler last ran.
    unheard: Vec<&'static str>,
    /// How many handlers are running, one inside the other.
    depth: u32,
}

impl Outbox {
    pub fn push(&mut self, signal: Signal) {
        self.waiting.push_back(signal);
    }

    pub fn take_notices(&mut self, simulation: &mut dyn Simulation) {
        let notices = simulation.notices().drain(..);
        self.waiting.extend(notices.map(Signal::Notice));
    }

    /// Drops the signals that are about the world.
    pub fn clear(&mut self) {
        self.waiting
            .retain(|signal| matches!(signal, Signal::Autosaved(..)));
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The next signal that anything is connected to. Those before it are dropped unbuilt.
    fn next_heard(&mut self, node: &Object) -> Option<(StringName, Signal)> {
        self.unheard.clear();
        while let Some(signal) = self.waiting.pop_front() {
            let text = signal.name();
            if !self.unheard.contains(&text) {
                let name = self.names.get(text, StringName::from);
                if node.has_connections(name) {
                    return Some((name.clone(), signal));
                }
                self.unheard.push(text);
            }
        }
        None
    }
}

impl SimWorld {
    /// Emits all that wait. Returns `false` if a handler freed the node, which must then be left
    /// alone.
    pub(super) fn emit_signals(this: &mut Gd<Self>) -> bool {
        let mut node = this.clone().upcast::<Object>();
        loop {
            let Some((name, signal)) = this.bind_mut().outbox.next_heard(&node) else {
                return true;
            };
            let arguments: Vec<_> = signal.arguments().iter().map(to_variant).collect();
            this.bind_mut().outbox.depth += 1;
            node.emit_signal(&name, &arguments);
            if !this.is_instance_valid() {
                return false;
            }
            this.bind_mut().outbox.depth -= 1;
        }
    }
}
