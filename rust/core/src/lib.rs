//! The deterministic tick, commands, journal and hash.

#![no_std]
#![forbid(unsafe_code)]
