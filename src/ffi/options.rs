//! The options structs, which grow at their ends, and the choices in them.

use super::diagnostic::refusal;
use super::rows::non_null;
use super::rules::{gridsolve_sudoku_rules, read_variant};
use super::status::*;
use crate::problems::sudoku::Techniques;
use crate::sudoku::grid::cell_count;
use crate::sudoku::{Difficulty, Options, Rules, Symmetry};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// Defined in `cbindgen.toml`, since Rust has no `volatile`.
pub type gridsolve_cancel_flag = i32;

/// Raises the flag, which ends the calls that watch it. The store is atomic, so this is the way to
/// do it from another thread, and it is safe in a signal handler. Set the flag to 0 again while no
/// call watches it. O(1).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_cancel(flag: *mut gridsolve_cancel_flag) -> gridsolve_status {
    guard(|| {
        non_null(flag)?;
        // SAFETY: the caller's contract, and the pointer is aligned.
        unsafe { AtomicI32::from_ptr(flag) }.store(1, Relaxed);
        Ok(())
    })
}

pub const GRIDSOLVE_SYMMETRY_NONE: i32 = 0;
pub const GRIDSOLVE_SYMMETRY_ROTATE_90: i32 = 1;
pub const GRIDSOLVE_SYMMETRY_ROTATE_180: i32 = 2;
/// Left and right.
pub const GRIDSOLVE_SYMMETRY_MIRROR: i32 = 3;
/// In the main diagonal.
pub const GRIDSOLVE_SYMMETRY_DIAGONAL: i32 = 4;

pub const GRIDSOLVE_DIFFICULTY_ANY: i32 = 0;
/// Naked and hidden singles suffice.
pub const GRIDSOLVE_DIFFICULTY_SINGLES: i32 = 1;
/// Needs pointing or claiming.
pub const GRIDSOLVE_DIFFICULTY_LOCKED_CANDIDATES: i32 = 2;
/// Needs a naked or hidden pair, triple or quad.
pub const GRIDSOLVE_DIFFICULTY_SUBSETS: i32 = 3;
/// Needs an x-wing, a swordfish or a jellyfish.
pub const GRIDSOLVE_DIFFICULTY_FISH: i32 = 4;
/// None of the above suffices.
pub const GRIDSOLVE_DIFFICULTY_SEARCH: i32 = 5;

/// Techniques: those up to fish.
pub const GRIDSOLVE_TECHNIQUES_BASIC: i32 = 0;
/// Techniques: also wings, uniqueness and chains, in the order of their scores. Only for plain 9x9.
pub const GRIDSOLVE_TECHNIQUES_ALL: i32 = 1;

#[repr(C)]
pub struct gridsolve_sudoku_options {
    /// sizeof(gridsolve_sudoku_options).
    struct_size: usize,
    /// Once it is raised, the call ends soon with GRIDSOLVE_CANCELLED.
    cancel: *const gridsolve_cancel_flag,
    /// The most guesses for one puzzle, past which the status is GRIDSOLVE_BUDGET_SPENT. A guess
    /// takes from 0.1 microseconds at plain 9x9 to some 20 at 25x25. How many a puzzle needs may
    /// change between releases.
    /// Default: no bound.
    budget: u64,
    /// The threads that a batch may use, or a long plain 9x9 count without a budget, the caller's
    /// included. Default: the caller's only.
    threads: u32,
    /// 1 for the lexicographically smallest solution. Default: any, which may differ between calls.
    smallest: u32,
    /// The rules of a grid whose box_size is 0. Any other call refuses them.
    rules: *const gridsolve_sudoku_rules,
    /// Rating: a GRIDSOLVE_TECHNIQUES_ constant.
    pub(super) techniques: i64,
}

/// An options struct, of which another release knows more fields or fewer.
pub(super) trait Growing {
    const FIELD_OFFSETS: &[usize];
}

/// Implements [`Growing`], and does not compile if a field is left out.
macro_rules! growing_struct {
    ($name:ident: $($field:ident)*) => {
        impl $crate::ffi::options::Growing for $name {
            const FIELD_OFFSETS: &[usize] = {
                let _ = |$name { $($field: _),* }| ();
                &[$(std::mem::offset_of!($name, $field)),*]
            };
        }
    };
}
pub(super) use growing_struct;

growing_struct!(gridsolve_sudoku_options: struct_size cancel budget threads smallest rules techniques);

/// Reads an options struct of any release: missing fields are zero, and unknown ones must be.
///
/// # Safety
/// `options` is null, or starts with its own size. All zeros are a valid `T`.
#[inline]
pub(super) unsafe fn read_options<T: Growing>(options: *const T) -> Checked<T> {
    /// No release will have a larger struct, so this is an uninitialised size.
    const LARGEST: usize = 4096;

    let mut known = std::mem::MaybeUninit::<T>::zeroed();
    // SAFETY: `size` bytes are readable, no more than a `T` is written, and zeros are valid.
    unsafe {
        if !options.is_null() {
            let size = options.cast::<usize>().read_unaligned();
            let splits_field = size < size_of::<T>() && !T::FIELD_OFFSETS.contains(&size);
            if size > LARGEST || !size.is_multiple_of(4) || splits_field {
                return Err(Refusal(GRIDSOLVE_BAD_ARGUMENT));
            }
            let bytes = std::slice::from_raw_parts(options.cast::<u8>(), size);
            let (ours, newer) = bytes.split_at(size.min(size_of::<T>()));
            if newer.iter().any(|&byte| byte != 0) {
                return Err(Refusal(GRIDSOLVE_BAD_ARGUMENT));
            }
            known.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(ours.as_ptr(), ours.len());
        }
        Ok(known.assume_init())
    }
}

/// # Safety
/// `flag` is null, or stays valid during `'a`.
#[inline]
pub(super) unsafe fn cancel_flag<'a>(
    flag: *const gridsolve_cancel_flag,
) -> Checked<Option<&'a AtomicI32>> {
    if !flag.is_aligned() {
        return Err(Refusal(GRIDSOLVE_BAD_ARGUMENT));
    }
    // SAFETY: an `AtomicI32` has the layout of an `i32`, and this one is only ever loaded.
    Ok(unsafe { flag.cast::<AtomicI32>().as_ref() })
}

/// The options of a function that picks one solution of a plain 9×9 puzzle.
///
/// # Safety
/// The caller's contract for an options pointer, during `'a`.
#[inline]
pub(super) unsafe fn solving_options<'a>(
    options: *const gridsolve_sudoku_options,
) -> Checked<Options<'a>> {
    // SAFETY: the caller's contract. The struct holds only integers and nullable pointers.
    unsafe { read_options(options)?.without_rules()?.for_solving() }
}

impl gridsolve_sudoku_options {
    #[inline]
    pub(super) fn without_rules(self) -> Checked<Self> {
        if self.rules.is_null() { Ok(self) } else { Err(Refusal(GRIDSOLVE_BAD_ARGUMENT)) }
    }

    /// The rules that a `box_size` stands for: for 0, these options'.
    ///
    /// # Safety
    /// The caller's contract for the rules, during `'a`.
    pub(super) unsafe fn rules<'a>(&self, box_size: usize) -> Checked<Rules<'a>> {
        match (box_size, self.rules.is_null()) {
            // SAFETY: the caller vouches for them.
            (0, false) => unsafe { read_variant(self.rules) }
                .and_then(|variant| variant.rules(9))
                .map_err(|failure| refusal(failure.cause)),
            (_, true) => Ok(cell_count(box_size).map(|_| Rules::with_boxes([box_size; 2]))?),
            _ => Err(Refusal(GRIDSOLVE_BAD_ARGUMENT)),
        }
    }

    /// # Safety
    /// As for [`Self::bounds`].
    #[inline]
    pub(super) unsafe fn for_solving<'a>(&self) -> Checked<Options<'a>> {
        let (smallest, threads) = (flag(self.smallest)?, self.threads as usize);
        // SAFETY: the same contract.
        Ok(Options { smallest, threads, ..unsafe { self.bounds() }? })
    }

    /// For a function to which only the budget and the cancel flag apply.
    ///
    /// # Safety
    /// The cancel flag is null, or stays valid during `'a`.
    #[inline]
    pub(super) unsafe fn bounds<'a>(&self) -> Checked<Options<'a>> {
        // SAFETY: the caller vouches for it.
        let cancel = unsafe { cancel_flag(self.cancel) }?;
        Ok(Options { budget: nonzero(self.budget), cancel, ..Options::default() })
    }
}

pub(super) fn nonzero<T: Default + PartialEq>(value: T) -> Option<T> {
    Some(value).filter(|value| *value != T::default())
}

/// Only 0 and 1 are taken, so that other values can get a meaning later.
pub(super) fn flag(value: u32) -> Checked<bool> {
    (value <= 1).then_some(value == 1).ok_or(Refusal(GRIDSOLVE_BAD_ARGUMENT))
}

pub(super) fn symmetry(constant: i32) -> Checked<Symmetry> {
    Ok(match constant {
        GRIDSOLVE_SYMMETRY_NONE => Symmetry::None,
        GRIDSOLVE_SYMMETRY_ROTATE_90 => Symmetry::Rotate90,
        GRIDSOLVE_SYMMETRY_ROTATE_180 => Symmetry::Rotate180,
        GRIDSOLVE_SYMMETRY_MIRROR => Symmetry::Mirror,
        GRIDSOLVE_SYMMETRY_DIAGONAL => Symmetry::Diagonal,
        _ => return Err(Refusal(GRIDSOLVE_BAD_ARGUMENT)),
    })
}

pub(super) fn difficulty_constant(difficulty: Difficulty) -> i32 {
    match difficulty {
        Difficulty::Singles => GRIDSOLVE_DIFFICULTY_SINGLES,
        Difficulty::LockedCandidates => GRIDSOLVE_DIFFICULTY_LOCKED_CANDIDATES,
        Difficulty::Subsets => GRIDSOLVE_DIFFICULTY_SUBSETS,
        Difficulty::Fish => GRIDSOLVE_DIFFICULTY_FISH,
        Difficulty::Search => GRIDSOLVE_DIFFICULTY_SEARCH,
    }
}

pub(super) fn difficulty(constant: i32) -> Checked<Option<Difficulty>> {
    match Difficulty::ALL.into_iter().find(|&known| difficulty_constant(known) == constant) {
        None if constant != GRIDSOLVE_DIFFICULTY_ANY => Err(Refusal(GRIDSOLVE_BAD_ARGUMENT)),
        found => Ok(found),
    }
}

pub(super) fn techniques(constant: i64) -> Checked<Techniques> {
    match i32::try_from(constant) {
        Ok(GRIDSOLVE_TECHNIQUES_BASIC) => Ok(Techniques::Basic),
        Ok(GRIDSOLVE_TECHNIQUES_ALL) => Ok(Techniques::All),
        _ => Err(Refusal(GRIDSOLVE_BAD_ARGUMENT)),
    }
}
