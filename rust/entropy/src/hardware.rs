//! The one place that knows a processor's generator. To add a target, give it a branch in `detect`.

/// One try at a word from the processor. `None` means that it had none ready.
pub(crate) type Hardware = fn() -> Option<u64>;

/// The processor's generator, if it has one.
pub(crate) fn detect() -> Option<Hardware> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("rdrand") {
        // SAFETY: the processor has just said that it has the instruction.
        #[allow(unsafe_code)]
        return Some(|| unsafe { rdrand() });
    }
    None
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "rdrand")]
fn rdrand() -> Option<u64> {
    let mut word = 0;
    (std::arch::x86_64::_rdrand64_step(&mut word) == 1).then_some(word)
}
