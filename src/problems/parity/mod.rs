//! Reads, answers and generates input for the parity problem. A test case is the size `n`, followed
//! by the n² numbers of a matrix. The answer says whether every row and column has an even sum, or
//! whether changing one bit would make that true.
//!
//! The generic code in `kit/` sees a case as a matrix of bytes that are 0 or 1.

mod answer;
mod function;
mod generate;
mod judges;
mod kernels;
mod printer;
mod problem;
mod read;
mod shrink;

#[cfg(test)]
pub(crate) use judges::JUDGES;
pub(crate) use problem::Parity;

use super::ProblemEntry;

pub(crate) static ENTRY: ProblemEntry = ProblemEntry {
    #[cfg(any(test, feature = "cli"))]
    judges: &judges::JUDGES,
    lend: |setup, _, job| job(&Parity::new(setup)?),
};
