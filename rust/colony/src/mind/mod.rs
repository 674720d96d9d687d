//! What characters choose to do, and how they go about it.
//!
//! A task is chosen (`choice`), its target found (`search`, `candidate`, `standing`) and claimed
//! (`task`); the character walks there, perhaps queues (`queueing`), and does it (`progress`).

mod candidate;
mod choice;
mod deciding;
mod finding;
mod orders;
mod progress;
mod queueing;
mod search;
mod standing;
mod task;

pub(crate) use choice::{Rating, Standing};
pub(crate) use finding::{Found, Miss};
pub use task::{Phase, Purpose, Task};
