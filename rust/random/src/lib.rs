//! Seeded random number generators: the same seed gives the same numbers on every machine.
//!
//! Use [`Xoshiro256StarStar`] for a stream that is saved, and [`Keyed`] for work whose order must
//! not matter. Draw through [`RandomExt`]. None of them is for secrets.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod error;
mod extension;
mod generator;
mod keyed;
mod splitmix;
mod twister;
mod uniform;
mod unsigned;
mod warp;
mod xoshiro;

pub use error::RandomError;
pub use extension::RandomExt;
pub use generator::Generator;
pub use keyed::Keyed;
pub use rand_core;
pub use splitmix::SplitMix64;
pub use twister::{
    MersenneTwister, Mt19937, Mt19937_64, Mt19937_64Parameters, Mt19937Parameters,
    TwisterParameters,
};
pub use unsigned::Unsigned;
pub use warp::warp_words;
pub use xoshiro::Xoshiro256StarStar;

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/random.md")]
struct Manual;
