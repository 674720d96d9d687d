//! Floats from integer draws. Only exactly rounded operations and `libm` are used, so that a seed
//! gives the same floats on every machine.

use godot::builtin::{AnyArray, Variant};

/// The bits of a double's significand: integers below 2 to this power are exact.
pub const EXACT_BITS: u32 = f64::MANTISSA_DIGITS;

/// One of the 2^53 evenly spaced floats in `0.0..1.0`.
pub fn unit(word: u64) -> f64 {
    (word >> (u64::BITS - EXACT_BITS)) as f64 / (1u64 << EXACT_BITS) as f64
}

/// Blends rather than scaling `to - from`, which overflows for the widest ranges.
pub fn between(from: f64, to: f64, share: f64) -> f64 {
    (from * (1.0 - share) + to * share).clamp(from.min(to), from.max(to))
}

/// A standard normal value from two uniform ones, by the Box-Muller transform.
pub fn normal(radius: f64, angle: f64) -> f64 {
    (-2.0 * libm::log(1.0 - radius)).sqrt() * libm::cos(std::f64::consts::TAU * angle)
}

/// Integers in the proportions of `weights`, rounded up so that no positive weight is lost.
pub fn whole_weights(weights: &AnyArray) -> Result<Vec<u64>, String> {
    let read = |(index, weight): (usize, Variant)| match weight.try_to_relaxed::<f64>() {
        Ok(number) if (0.0..f64::INFINITY).contains(&number) => Ok(number),
        _ => Err(format!(
            "weights[{index}] must be a finite number of 0 or more, but is {weight:?}"
        )),
    };
    let weights: Vec<f64> = weights
        .iter_shared()
        .enumerate()
        .map(read)
        .collect::<Result<_, _>>()?;
    let largest = weights.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let scale = (1u64 << EXACT_BITS) as f64;
    Ok(weights
        .iter()
        .map(|weight| (weight / largest * scale).ceil() as u64)
        .collect())
}
