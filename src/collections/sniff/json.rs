//! Guesses the layout of a JSON input. It parses a *sample* from the start of the input, and looks
//! at every value for puzzles. Each puzzle suggests a possible layout (a *candidate*), which says
//! which values are the records and where a record holds its puzzle. `choice.rs` picks the best.

use super::candidates::Candidates;
use super::choice::{choose_on_sample, try_all};
use super::request::Request;
use super::trial::{Sample, Sniffed};
use crate::collections::container::Json;
use crate::collections::item::{FieldKind, Item, characters};
use crate::collections::layout::{Container, Extent, JsonRecords, Layout, PuzzlePlace};
use crate::collections::names::{means_puzzle, means_solution};
use crate::collections::place::keys_below;
use crate::collections::steps::CellReader;
use crate::collections::text_pattern::path_below;
use crate::simd::bits;
use crate::stream::reader::Reader;
use crate::stream::{Failure, Result};
use arrayvec::ArrayVec;

/// One JSON value on the way from a top-level value down to the current value.
#[derive(Clone, Copy)]
struct TrailNode {
    /// The index of the value in the sample's list of fields.
    field: usize,
    /// The position of the value in its array or object, from 0.
    index: usize,
}

/// The state of a depth-first walk over all the values in the sample.
struct Walk<'a, 'r> {
    candidates: &'a mut Candidates<'r>,
    item: &'a Item,
    /// The settings that all candidates share. Each candidate fills in its own depth and path.
    records: JsonRecords,
    /// True if the input has more than one top-level value, as JSON Lines has.
    has_several_roots: bool,
    /// The current value and all the values that enclose it, outermost first.
    trail: ArrayVec<TrailNode, 33>,
}

/// Chooses a JSON layout. Returns `None` if the text starts with a bracket but is not JSON, such as
/// an array in source code. `is_json` is true if the caller already knows that it is JSON.
pub(super) fn sniff(
    reader: &mut Reader,
    request: &Request,
    mut is_json: bool,
) -> Result<Option<Sniffed>> {
    let mut records =
        JsonRecords { is_fragment: request.is_json_fragment, ..JsonRecords::default() };
    let start = reader.position();
    // If the sample is not the whole input, the depth at which later records are expected.
    let mut unseen = None;
    let sniffed = choose_on_sample(reader, request, |reader, count| {
        let item = &mut Item::default();
        let (has_ended, len) = reader.look_ahead(|reader| {
            let mut json = Json::new(JsonRecords { is_json_lines: false, ..records }, false);
            let has_ended = Failure::in_text(json.read_sample(reader, item, count))?;
            Ok((has_ended, reader.looked_through()))
        })?;
        // After a syntax error, make the sample one byte longer, so that each candidate meets the
        // same error when it is tried.
        let sample =
            Sample { len: len + usize::from(has_ended.is_err()), is_whole: has_ended != Ok(false) };
        let roots = item.siblings(0, item.fields.len());
        let line_of = |index: usize| item.position(item.fields[index].range.start).line;
        let is_one_line = |root: usize| line_of(root) == line_of(item.fields[root].next - 1);
        let has_several_roots = roots.clone().nth(1).is_some();
        records.is_json_lines =
            has_several_roots && !request.is_json_fragment && roots.clone().all(is_one_line);
        // An array in source code has no keys and is not nested this deeply, so either of these
        // shows that the text is JSON.
        let is_deep =
            item.fields.iter().take_while(|field| field.kind == FieldKind::Array).count() > 4;
        is_json |= is_deep || !item.keys.is_empty() || (has_ended.is_ok() && !has_several_roots);
        unseen = (!sample.is_whole).then(|| depth_of_longest_list(item));
        let candidates = &mut Candidates::new(request);
        Walk { candidates, item, records, has_several_roots, trail: ArrayVec::new() }
            .visit_all(0, item.fields.len())?;
        Ok((try_all(reader, candidates, sample)?, sample))
    })?;
    match sniffed {
        None if is_json && request.reading.column.is_some() => Err(request.no_such_column(start)),
        None if is_json => {
            // The sample has no puzzle. It may have ended in a long list, such as one of ids. A
            // later list of puzzles probably has its values at the same depth.
            let records = JsonRecords {
                depth: unseen.unwrap_or(0),
                path: unseen.map_or(Some(0), |_| None),
                ..records
            };
            let layout = request.layout(
                Container::Json(records),
                PuzzlePlace::Whole,
                Extent::Puzzle,
                request.default_spelling(),
            );
            Ok(Some(Sniffed::by_default(layout)))
        }
        Some(mut sniffed) => {
            let holds_solutions =
                means_solution(sniffed.layout.name.as_bytes()) && !sniffed.layout.is_place_given;
            if let (Container::Json(records), true) =
                (&mut sniffed.layout.container, holds_solutions)
            {
                records.path = None;
                sniffed.layout.name.clear();
            }
            Ok(Some(sniffed))
        }
        None => Ok(None),
    }
}

/// Finds the longest of the arrays and objects that are still open at the end of the sample, and
/// returns the nesting depth of the values in it.
fn depth_of_longest_list(item: &Item) -> usize {
    let last_root = item.siblings(0, item.fields.len()).last();
    let open = std::iter::successors(last_root, |&parent| item.children(parent).last());
    (1..)
        .zip(open)
        .max_by_key(|&(_, parent)| item.children(parent).count())
        .map_or(0, |(depth, _)| depth)
}

impl Walk<'_, '_> {
    fn visit_all(&mut self, first: usize, end: usize) -> Result<()> {
        let steps = self
            .item
            .siblings(first, end)
            .enumerate()
            .map(|(index, field)| TrailNode { field, index });
        let named = steps.clone().find(|step| means_puzzle(self.item.key(step.field)));
        for step @ TrailNode { field, .. } in steps {
            self.trail.push(step);
            self.try_value(field, named)?;
            self.visit_all(field + 1, self.item.fields[field].next)?;
            self.trail.pop();
        }
        Ok(())
    }

    /// Adds the candidates under which the value at `field` is a puzzle. `named` is a member of the
    /// same object with a key such as `puzzle`, if there is one.
    fn try_value(&mut self, field: usize, named: Option<TrailNode>) -> Result<()> {
        let item = self.item;
        let request = self.candidates.request;
        let sides = match item.fields[field].kind {
            FieldKind::Text => self.candidates.sides_of(item, item.fields[field].range.clone())[1],
            FieldKind::Array => {
                let count = item.children(field).count();
                request
                    .sides()
                    .filter(|side| count == *side || count == side * side)
                    .fold(0, |set, side| set | 1 << side)
            }
            FieldKind::Object => 0,
        };
        let read = &|reader: &mut CellReader, layout: &Layout| {
            reader.picked.pieces.clear();
            reader
                .picked
                .pick_value(layout, item, field, layout.cells_per_item())
                .and_then(|()| reader.spell(item))
        };
        for side in bits(sides) {
            for layout in self.layouts().into_iter().flatten() {
                let full = self.candidates.try_side(&layout, side, item, read)?;
                if let (Some(full), Some(named)) = (full, named) {
                    self.add_named_member(&full, named)?;
                }
            }
        }
        Ok(())
    }

    /// Adds a candidate for the member `named`, which has a key such as `puzzle` and is next to a
    /// grid without blanks. That grid is probably the solution, so `named` counts as the puzzle
    /// even if it cannot be read.
    fn add_named_member(&mut self, full: &Layout, named: TrailNode) -> Result<()> {
        let last = self.trail.len() - 1;
        let own = std::mem::replace(&mut self.trail[last], named);
        let [named, _] = self.layouts();
        self.trail[last] = own;
        named.map_or(Ok(()), |named| {
            self.candidates.add_named(&Layout { spelling: full.spelling, ..named }, self.item)
        })
    }

    /// Returns true if the value at this `depth` of the trail seems to be one of a series: it is in
    /// an array, or is one of several top-level values, or has a key that ends in a digit.
    fn is_listed(&self, depth: usize) -> bool {
        let has_id = self.item.key(self.trail[depth].field).last().is_some_and(u8::is_ascii_digit);
        let in_array =
            |parent: usize| self.item.fields[self.trail[parent].field].kind == FieldKind::Array;
        has_id || depth.checked_sub(1).map_or(self.has_several_roots, in_array)
    }

    /// Returns up to two layouts in which the current value is the puzzle. The value may be a whole
    /// record, a member of a record that is an object, or an element of a record such as
    /// `[puzzle, solution]`.
    fn layouts(&self) -> [Option<Layout>; 2] {
        let item = self.item;
        let request = self.candidates.request;
        let own = self.trail.len() - 1;
        let keys =
            |from: usize, to: usize| self.trail[from..to].iter().map(|step| item.key(step.field));
        let name = keys(0, own + 1)
            .rfind(|key| !key.is_empty() && !key.iter().all(u8::is_ascii_digit))
            .unwrap_or_default();
        let layout = |depth: usize, place| {
            let records = JsonRecords {
                depth,
                path: Some(keys(0, depth + 1).fold(0, path_below)),
                ..self.records
            };
            let mut layout = request.layout(
                Container::Json(records),
                place,
                Extent::Puzzle,
                request.default_spelling(),
            );
            layout.set_name(characters(name));
            let number = if place == PuzzlePlace::Whole { 0 } else { self.trail[own].index + 1 };
            request.may_hold_puzzles(name, number).then_some(layout)
        };
        let has_key = !item.key(self.trail[own].field).is_empty();
        if own == 0 || (self.is_listed(own) && !(has_key && request.reading.column.is_some())) {
            let is_in_listed_array = own > 0 && !has_key && self.is_listed(own - 1);
            return [
                layout(own, PuzzlePlace::Whole),
                is_in_listed_array
                    .then(|| layout(own - 1, PuzzlePlace::Field(self.trail[own].index)))
                    .flatten(),
            ];
        }
        let record = (0..own).rfind(|&depth| self.is_listed(depth)).unwrap_or(own - 1);
        [layout(record, PuzzlePlace::Keys(keys(record + 1, own + 1).fold(0, keys_below))), None]
    }
}
