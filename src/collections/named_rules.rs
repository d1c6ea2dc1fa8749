//! Rejects a record that names rules of its own, such as `"diagonal": true`. Only flags can set the
//! rules, so such a puzzle would otherwise be solved under the wrong rules. `names.rs` has the
//! words that are recognised, and `record_reader` calls these checks.

use super::item::Item;
use super::names::RuleName;
use super::other_fields::ColumnNames;
use crate::memory::TryGrow;
use crate::stream::message::excerpt;
use crate::stream::{Failure, Result};

/// The table columns whose names suggest rules, such as `cages` or `type`, sorted by column index.
#[derive(Default)]
pub(super) struct RuleColumns(Vec<(usize, RuleName)>);

impl RuleColumns {
    pub fn of(names: &ColumnNames) -> Result<Self> {
        let mut columns = Vec::new();
        for (index, name) in names.iter().enumerate() {
            if let Some(name) = RuleName::of(name) {
                columns.try_push((index, name))?;
            }
        }
        Ok(Self(columns))
    }

    /// Returns true if `value`, found in the column at `index`, asks for special rules.
    #[inline]
    pub fn names_rules(&self, index: usize, value: &[u8]) -> bool {
        let column = self.0.binary_search_by_key(&index, |column| column.0);
        column.is_ok_and(|at| self.0[at].1.asks_for_rules(value))
    }

    pub fn refuse_rules_in_row(&self, row: &Item, names: &ColumnNames) -> Result<()> {
        let column =
            self.0.iter().find(|&&(index, name)| name.asks_for_rules(row.field_text(index)));
        match column.map(|column| column.0) {
            Some(index) => Err(unapplied_rules(row, index, names.get(index))),
            None => Ok(()),
        }
    }
}

/// Fails if a JSON record asks for special rules. Checks the name of the list that holds the
/// record, and every key inside the record.
pub(super) fn refuse_rules_in_json(value: &Item) -> Result<()> {
    let asks_for_rules = |name: &[u8], index: usize| {
        RuleName::of(name).is_some_and(|name| name.asks_for_rules(value.field_text(index)))
    };
    if asks_for_rules(&value.list_name, 0) {
        return Err(unapplied_rules(value, 0, &value.list_name));
    }
    let names_rules = |&index: &usize| asks_for_rules(value.key(index), index);
    match (0..value.fields.len()).find(names_rules) {
        Some(index) => Err(unapplied_rules(value, index, value.key(index))),
        None => Ok(()),
    }
}

#[cold]
fn unapplied_rules(item: &Item, field: usize, name: &[u8]) -> Failure {
    let name = excerpt(&name[..name.len().min(24)], 0);
    item.fault(
        item.fields[field].range.start,
        format_args!(
            "{name} names rules, but only flags can set rules; give a flag such as --diagonal, \
             or give --column to ignore the field"
        ),
    )
}
