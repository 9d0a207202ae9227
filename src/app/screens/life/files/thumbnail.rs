//! A small picture and a one-line summary of a pattern file, for lists of patterns.

use std::io::Read;

use super::collection::ListedFile;
use crate::{
    app::screens::life::document::rule_name,
    life::{
        Cell, LimitError, Pattern, Rule,
        cell_set::{CellSet, CellSetBuilder},
        format::{self, rule_files::RuleSources},
        limit::Memory,
        raster::{Frame, Raster},
    },
    wording::{self, roughly},
};

/// A larger file gets no picture, since reading it would keep the rest of the list waiting.
const MAX_BYTES: u64 = 4 << 20;
/// The size to which a pattern is scaled down, in cells of the picture.
const MAX_SIDE: u64 = 40;

#[derive(Default)]
pub struct Thumbnail {
    /// The pattern, scaled down by a power of two if it is large.
    pub picture: Pattern,
    pub summary: String,
}

impl Thumbnail {
    pub fn of(item: &ListedFile, mut rules: RuleSources) -> Self {
        let opened = item.open(&mut rules).map_err(|error| wording::io_error(&error));
        Self::of_pattern(opened.and_then(|(length, input)| {
            if length > MAX_BYTES {
                return Err(format!("{}B", roughly(length as f64)));
            }
            format::read(input.take(MAX_BYTES), &rules, Memory::megabytes(100))
                .map_err(|error| error.to_string())
        }))
    }

    /// Makes the thumbnail of a pattern. For an error, the picture is empty and the summary is the message.
    pub fn of_pattern(pattern: Result<Pattern, String>) -> Self {
        let made = pattern.and_then(|pattern| {
            let cells = shrunk(&pattern.cells).map_err(|error| error.to_string())?;
            let is_life = pattern.rule.family == Rule::default().family;
            let rule = if is_life { String::new() } else { format!(", {}", rule_name(pattern.rule)) };
            let plural = if pattern.population() == 1 { "" } else { "s" };
            let summary = format!("{} cell{plural}{rule}", roughly(pattern.population() as f64));
            Ok(Self { picture: Pattern { cells, rule: pattern.rule, ..Pattern::default() }, summary })
        });
        made.unwrap_or_else(|cause| Self { summary: wording::capitalised(&cause), ..Self::default() })
    }
}

fn shrunk(cells: &CellSet) -> Result<CellSet, LimitError> {
    let Some(bounds) = cells.bounds()? else { return Ok(CellSet::default()) };
    let shrink = bounds.width.max(bounds.height).div_ceil(MAX_SIDE).next_power_of_two().ilog2();
    let side = MAX_SIDE as usize + 2;
    let (left, top) = ((bounds.x >> shrink) - 1, (bounds.y >> shrink) - 1);
    let mut raster = Raster::new(Frame { shrink, left, top, width: side, height: side });
    cells.draw_states(&mut raster);
    let mut picture = CellSetBuilder::new(Memory::default());
    for (index, state) in raster.into_shades().into_iter().enumerate().filter(|&(_, state)| state > 0) {
        picture.add_states(Cell::new(left + (index % side) as i64, top + (index / side) as i64), 1, state)?;
    }
    picture.build()
}
