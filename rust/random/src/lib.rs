//! Seeded random number generators.

#![no_std]
#![forbid(unsafe_code)]
