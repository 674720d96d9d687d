//! One module for each task.

pub mod bench;
pub mod build;
pub mod cross;
pub mod edit;
mod end_to_end;
pub mod export;
pub mod generate;
pub mod new;
pub mod package;
pub mod play;
pub mod test;
mod window;
