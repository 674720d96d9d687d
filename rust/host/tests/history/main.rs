//! Saves, replays, seeking and the search for divergences.

mod bad_files;
mod check;
mod comparing;
mod disk;
mod forge;
mod over_time;
mod replays;
mod saves;
mod support;
