//! Runs plain code with the vector instructions that the processor turns out to have.
//!
//! The work, and all that it calls, must be marked `#[inline(always)]`. Rust fuses no multiply and
//! add, so no bit of a result depends on the processor.

/// With AVX2, if there is any.
#[inline(always)]
pub fn with_vectors<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has just been found to support AVX2.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// With AVX-512, if there is any. That pays only for long stretches of vector arithmetic.
#[inline(always)]
pub fn with_widest_vectors<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512bw") {
        #[target_feature(enable = "avx512bw")]
        fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has just been found to support AVX-512.
        return unsafe { with_avx512(work) };
    }
    with_vectors(work)
}
