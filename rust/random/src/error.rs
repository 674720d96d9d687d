/// Why a draw or a generator's state was refused. A refused draw leaves the generator as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RandomError {
    /// `select_range(a, b)` was called with `a > b`.
    #[error("the range is empty: its start, {start}, is greater than its end, {end}")]
    EmptyRange {
        /// The first argument.
        start: u128,
        /// The second argument.
        end: u128,
    },
    /// A weighted choice had no weight above zero.
    #[error("there is nothing to choose: at least one weight must be above zero")]
    NoWeight,
    /// The weights of a choice add up to more than `u128::MAX`.
    #[error("the weights add up to more than 128 bits can hold")]
    WeightOverflow,
    /// The state has no bit set that the generator uses.
    #[error("the state is all zero, so the generator would only ever give zero")]
    ZeroState,
    /// A saved Mersenne Twister has the wrong number of words for its parameter set.
    #[error("the state has {found} words, and this generator needs {expected}")]
    StateLength {
        /// The size of the generator's state.
        expected: usize,
        /// The size of the saved state.
        found: usize,
    },
    /// A saved Mersenne Twister's position is past its last word.
    #[error("the position, {position}, is past the end of the state")]
    StatePosition {
        /// The saved position.
        position: u32,
    },
}
