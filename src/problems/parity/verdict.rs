//! Prints a matrix's answer.

use super::judges::Dialect;
use crate::parity::Verdict;
use crate::stream::Result;
use crate::stream::writer::Writer;

#[inline(always)]
pub(super) fn write_verdict(writer: &mut Writer, verdict: Verdict, dialect: Dialect) -> Result<()> {
    let Verdict::ChangeBit { row, col } = verdict else {
        // One copy of a fixed size spares a branch that no predictor can learn.
        let (text, len) =
            if verdict == Verdict::Even { (b"OK\n     ", 3) } else { (b"Corrupt\n", 8) };
        writer.reserve(8)?.copy_from_slice(text);
        writer.commit(len);
        return Ok(());
    };
    if dialect.space_before_cell {
        writer.put(b"Change bit (")?
    } else {
        writer.put(b"Change bit(")?
    }
    writer.put_number((row as u64).wrapping_add(1))?;
    writer.put(b",")?;
    writer.put_number((col as u64).wrapping_add(1))?;
    writer.put(b")\n")
}
