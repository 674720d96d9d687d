//! Seeded random number generators.

#![no_std]
#![forbid(unsafe_code)]

mod error;
mod extension;
mod generator;
mod keyed;
mod splitmix;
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
pub use unsigned::Unsigned;
pub use warp::warp_words;
pub use xoshiro::Xoshiro256StarStar;
