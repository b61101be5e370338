//! What this machine offers for speed. Nothing here changes a result.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

const UNKNOWN: u8 = 0;
const PLAIN: u8 = 1;
#[cfg(target_arch = "x86_64")]
const SPECIAL: u8 = 2;
static INSTRUCTIONS: AtomicU8 = AtomicU8::new(UNKNOWN);

/// How many threads can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// From now on, only the code that any processor can run is used. It is for checking that both agree.
pub fn forgo_special_instructions() {
    INSTRUCTIONS.store(PLAIN, Relaxed);
}

/// Runs `work`, compiled to use wide vectors and bit-counting instructions if the processor has them.
#[inline(always)]
pub fn with_best_instructions<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,popcnt,lzcnt,bmi1,bmi2")]
        fn fast<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        #[cold]
        fn detect() -> bool {
            use std::arch::is_x86_feature_detected as has;
            let found =
                has!("avx2") && has!("popcnt") && has!("lzcnt") && has!("bmi1") && has!("bmi2");
            INSTRUCTIONS.store(if found { SPECIAL } else { PLAIN }, Relaxed);
            found
        }

        let known = INSTRUCTIONS.load(Relaxed);
        if known == SPECIAL || (known == UNKNOWN && detect()) {
            // SAFETY: the processor has been seen to have these features.
            return unsafe { fast(work) };
        }
    }
    work()
}

/// Starts to bring `item` into the cache.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it accesses no memory.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(
            std::ptr::from_ref(item).cast(),
        );
    }
    _ = item;
}

/// Asks for large pages under memory that has not been touched, so that random access misses the TLB less.
pub fn prefer_large_pages<T>(memory: &mut [std::mem::MaybeUninit<T>]) {
    #[cfg(target_os = "linux")]
    {
        const LARGE_PAGE: usize = 2 << 20;
        let (bytes, start) = (size_of_val(memory), memory.as_mut_ptr().cast::<u8>());
        let skipped = start.align_offset(LARGE_PAGE);
        if let Some(length) = bytes.checked_sub(skipped) {
            // SAFETY: the range lies within `memory`, and this advice does not change its contents.
            unsafe {
                libc::madvise(
                    start.add(skipped).cast(),
                    length / LARGE_PAGE * LARGE_PAGE,
                    libc::MADV_HUGEPAGE,
                )
            };
        }
    }
    _ = memory;
}
