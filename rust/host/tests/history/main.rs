//! Saves, replays, seeking and the search for divergences.

mod bad_files;
mod check;
mod comparing;
mod disk;
mod forge;
mod replays;
mod saves;
mod support;
