//! The build-time determinism check.
