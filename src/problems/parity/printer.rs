//! Prints the answer for each parity matrix, with the wording that the chosen judge expects.

use super::judges::Dialect;
use crate::kit::around::{Around, Frame};
use crate::kit::text::{Template, Text};
use crate::parity::Verdict;
use crate::stream::Result;
use crate::stream::writer::Writer;

/// A prepared answer line that can be printed without branching on the verdict. The CPU cannot
/// predict which of the three verdicts comes next, and one mispredicted branch costs as much as
/// solving a small matrix.
#[derive(Clone, Copy)]
struct ShortLine {
    /// The text with its line end. A `0` holds the place of the row number and of the column
    /// number.
    bytes: [u8; Self::ROOM],
    len: u8,
    /// The offsets in `bytes` of the row's digit and the column's digit. If the line lacks one of
    /// these numbers, its offset is `SPARE`.
    digits: [u8; 2],
}

impl ShortLine {
    const ROOM: usize = 32;
    /// An offset past the end of every line. A digit that is written there is never printed.
    const SPARE: u8 = Self::ROOM as u8 - 1;

    /// Prepares the line for `template`. Returns `None` if the line is too long, or uses the same
    /// placeholder twice.
    fn of(template: &Template) -> Option<Self> {
        let mut line = Self { bytes: [b'0'; Self::ROOM], len: 0, digits: [Self::SPARE; 2] };
        for (piece, name) in template.pieces() {
            let end = usize::from(line.len) + piece.len();
            line.bytes[..Self::ROOM - 2].get_mut(line.len.into()..end)?.copy_from_slice(piece);
            line.len = end as u8 + 1;
            match name {
                Some(name) if line.digits[name] != Self::SPARE => return None,
                Some(name) => line.digits[name] = end as u8,
                None => line.bytes[end] = b'\n',
            }
        }
        Some(line)
    }

    /// Prints the line. `place` is the row and the column of the bit, counted from 0. Both must be
    /// less than 9, so that each is printed as one digit.
    #[inline(always)]
    fn put(&self, writer: &mut Writer, place: [usize; 2]) -> Result<()> {
        let output = writer.reserve(Self::ROOM)?;
        output.copy_from_slice(&self.bytes);
        for (offset, index) in self.digits.into_iter().zip(place) {
            output[usize::from(offset) % Self::ROOM] = b'1' + index as u8;
        }
        writer.commit(self.len.into());
        Ok(())
    }
}

pub(crate) struct Printer<'a> {
    dialect: &'a Dialect,
    change: Template<'a>,
    /// The prepared lines for the verdicts even, change a bit and corrupt, in that order. This is
    /// `None` unless all three lines can be prepared.
    short_lines: Option<[ShortLine; 3]>,
    /// Prints the text around each answer, such as a title.
    frame: Frame<'a>,
    has_frame: bool,
}

impl<'a> Printer<'a> {
    pub fn new(dialect: &'a Dialect, around: &'a Around) -> Self {
        let change = Template::new(&dialect.change, &["{row}", "{column}"]);
        let plain = |text: &Text| ShortLine::of(&Template::new(text, &[]));
        let short_lines =
            || Some([plain(&dialect.even)?, ShortLine::of(&change)?, plain(&dialect.corrupt)?]);
        Self {
            dialect,
            short_lines: short_lines(),
            change,
            frame: Frame::new(around),
            has_frame: !around.is_empty(),
        }
    }

    #[inline(always)]
    pub fn put(&mut self, writer: &mut Writer, verdict: Verdict) -> Result<()> {
        if self.has_frame {
            self.frame.open(writer)?;
        }
        let kind = match verdict {
            Verdict::Even => 0,
            Verdict::ChangeBit { .. } => 1,
            Verdict::Corrupt => 2,
        };
        let place = if let Verdict::ChangeBit { row, col } = verdict { [row, col] } else { [0, 0] };
        match &self.short_lines {
            Some(lines) if place[0].max(place[1]) < 9 => lines[kind].put(writer, place)?,
            _ => self.put_any_line(writer, verdict)?,
        }
        if self.has_frame {
            self.frame.count_up();
            self.frame.close(writer)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn put_any_line(&self, writer: &mut Writer, verdict: Verdict) -> Result<()> {
        match verdict {
            Verdict::Corrupt => self.dialect.corrupt.put_line(writer),
            Verdict::Even => self.dialect.even.put_line(writer),
            Verdict::ChangeBit { row, col } => self
                .change
                .put_line(writer, &[row, col].map(|index| (index as u64).wrapping_add(1))),
        }
    }
}

#[test]
fn printing_a_verdict_matches_plain_replacement_of_its_placeholders() {
    let pieces = ["{row}", "{column}", "{case}", "Change bit", " (", ",", "é"];
    crate::testing::for_all(300, 1..9_usize, |count, random| {
        let [even, corrupt, change] = [1, 1, count]
            .map(|count| String::from_iter((0..count).map(|_| pieces[random.below(pieces.len())])));
        let dialect = &Dialect {
            even: Text::new(&even),
            corrupt: Text::new(&corrupt),
            change: Text::new(&change),
            ..super::JUDGES.built_in[0].dialect
        };
        let [row, col] = [(); 2].map(|()| random.below(12));
        let printer = &mut Printer::new(dialect, &Around::NOTHING);
        let writer = &mut Writer::in_memory(Vec::new());
        for verdict in [Verdict::ChangeBit { row, col }, Verdict::Even, Verdict::Corrupt] {
            printer.put(writer, verdict).unwrap();
        }
        let change = change
            .replace("{row}", &(row + 1).to_string())
            .replace("{column}", &(col + 1).to_string());
        assert_eq!(str::from_utf8(writer.held()), Ok(&*format!("{change}\n{even}\n{corrupt}\n")));
    });
}
