//! The colony as its users meet it: commands, scenarios and rules, through `Simulation`.

mod activities;
mod bad_rules;
mod blueprints;
mod commands;
mod effects;
mod events;
mod explaining;
mod expressions;
mod extension;
mod generated;
mod including;
mod map;
mod odd_rules;
mod prison;
mod queues;
mod random_play;
mod replacing_rules;
mod rooms;
mod scenarios;
mod support;
mod typed_files;
mod walking;
mod zoo;
