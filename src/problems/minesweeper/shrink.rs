//! Makes a failing Minesweeper test smaller: fewer fields, rows, columns and mines.

use super::read::{RowReader, read_header};
use super::statement::Statement;
use super::write::Fields;
use crate::problems::shrinker::{Part, Scope, Shrinkable, Test, Trials};
use crate::stream::Result;
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::writer::Writer;

impl Statement {
    pub fn read(&self, reader: &mut Reader, test: &mut Test, warnings: &Warnings) -> Result<()> {
        let mut row_reader = RowReader::new(self.dialect, warnings);
        while let Some([rows, cols]) = read_header(reader)?.filter(|&size| size != [0, 0]) {
            test.start_case([rows, cols], reader.position())?;
            row_reader.start_field();
            for _ in 0..rows {
                let row = row_reader.read_any_row(reader, cols, false)?;
                row.iter().try_for_each(|&mark| test.push_cell(mark))?;
            }
            if self.dialect.is_single {
                break;
            }
        }
        reader.finish(warnings, "the last field")
    }
}

impl Shrinkable for Statement {
    fn write(&self, test: &Test, writer: &mut Writer) -> Result<()> {
        let mut fields = Fields { writer, dialect: self.dialect };
        test.cases().try_for_each(|case| fields.write(case.size, |row, col| case.get(row, col)))?;
        fields.end()
    }

    fn simplify(&self, trials: &mut Trials, scope: Scope) -> Result<()> {
        trials.remove(Part::Rows, scope)?;
        trials.remove(Part::Columns, scope)?;
        trials.remove(Part::Marks, scope)
    }

    fn least_side(&self) -> usize {
        self.limits.min_size
    }
}
