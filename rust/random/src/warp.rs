use crate::Unsigned;
use crate::splitmix::absorb;

/// Mixes `bytes` into a generator's `state`: the usual body of [`Generator::warp`](crate::Generator::warp).
///
/// Every word comes to depend on every byte and on the length, and the last word is never left
/// zero. No bytes change nothing.
pub fn warp_words<W: Unsigned>(state: &mut [W], bytes: &[u8]) {
    if bytes.is_empty() || state.is_empty() {
        return;
    }
    let mut digest = absorb(0, bytes.len() as u64);
    // Each piece goes into a word of its own, so a large state keeps more than the digest's 64 bits.
    let pieces = bytes.chunks(W::BYTES.min(8));
    for (piece, index) in pieces.zip((0..state.len()).cycle()) {
        let value = piece
            .iter()
            .rfold(0, |value, &byte| value << 8 | u64::from(byte));
        digest = absorb(digest, value);
        stir(&mut state[index], digest);
    }
    for word in state.iter_mut() {
        digest = absorb(digest, 0);
        stir(word, digest);
    }
    if let Some(last) = state.last_mut() {
        *last = W::ONE.max(*last);
    }
}

/// Hashes rather than XORs, so that warping twice with the same bytes does not undo it.
fn stir<W: Unsigned>(word: &mut W, digest: u64) {
    let old: u128 = (*word).into();
    // Unrotated, a zero word would become the next digest, and the next stir would cancel it.
    let low = absorb(digest.rotate_left(32), old as u64);
    let high = absorb(low, (old >> 64) as u64);
    *word = W::truncate(u128::from(high) << 64 | u128::from(low));
}
