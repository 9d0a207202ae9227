//! Round-trip tests: whatever a writer produces, the readers must read back.

use std::convert::Infallible;

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use super::*;
use crate::life::{COORDINATE_LIMIT, Cell, cell_set::CellSet};

const FORMATS: [Format; 4] = [Format::Rle, Format::Macrocell, Format::Life106, Format::Plaintext];

fn runs(cells: &CellSet) -> Vec<(Cell, u64, u8)> {
    let mut runs = Vec::new();
    let Ok(()) = cells.for_each_run::<Infallible>(&mut |start, length, state| {
        runs.push((start, length, state));
        Ok(())
    });
    runs
}

fn round_trip(pattern: &Pattern, format: Format) -> Result<Pattern, WriteError> {
    let mut text = Vec::new();
    pattern.write(&mut text, format)?;
    Ok(Pattern::read(&text[..]).unwrap_or_else(|error| panic!("{format:?}: {error}")))
}

/// Generates metadata that a reader could mistake for something else, or that is too long for one piece.
fn note() -> impl Strategy<Value = String> {
    let lookalikes = vec![
        "x = 3, y = 1, rule = Seeds",
        "3o$bo!",
        "..O.",
        "1 2",
        "0,1,1",
        "x,y,Remarks",
        "xq4_153",
        "#R 23/36",
        "#P 0 0",
        "#Life 1.06",
        "#@ @RULE Own",
        "@RULE Own",
        "@VERSION 1",
        "[M2]",
        "[code]",
        "```",
        "<html>",
        "> !",
        "rule: B2/S",
        "\"(",
    ];
    prop_oneof![
        4 => select(lookalikes).prop_map(str::to_owned),
        4 => "[!-~é✓][ -~é✓]{0,30}[!-~é✓]",
        1 => select(vec!["2o$", "é", "word, "]).prop_map(|piece| piece.repeat(50_000) + "o!"),
    ]
}

fn rule() -> impl Strategy<Value = Rule> {
    let notations = [
        "B3/S23",
        "B/S",
        "B017/S01",
        "B2-a/S12:K30*+1,20",
        "MAPIUgY15p5dCggZIT9qeB4SA/3",
        "//256",
        "B2/S34HHistory",
        "LifeSuper:T0,20",
        "R2,C2,S5-9,B0-3,NL:T14,12",
        "R5,C3,S,B",
        "WireWorld",
    ];
    let table = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n020002";
    let own_files =
        [("Own", "# Short.".to_owned()), ("Maze", "Long. ".repeat(30_000))].map(|(name, about)| {
            let text = format!("x = 0, y = 0, rule = {name}\n!\n@RULE {name}\n{about}\n{table}");
            text.parse::<Pattern>().unwrap().rule
        });
    select(notations.into_iter().map(|text| text.parse().unwrap()).chain(own_files).collect::<Vec<_>>())
}

fn pattern() -> impl Strategy<Value = Pattern> {
    let coordinate = || prop_oneof![30 => -6_i64..6, 1 => select(vec![-COORDINATE_LIMIT, COORDINATE_LIMIT])];
    let cells = prop::collection::btree_map((coordinate(), coordinate()), any::<u16>(), 0..8);
    let notes = (prop::option::of(note()), prop::option::of(note()), prop::collection::vec(note(), 0..4));
    let generation = select(vec![0, 7, u128::MAX]);
    (rule(), cells, generation, notes).prop_map(|(rule, states, generation, (name, author, comments))| {
        let mut cells = CellSetBuilder::new(Memory::default());
        for (cell, state) in states.into_iter().filter(|&(cell, _)| rule.is_on_grid(cell.into())) {
            cells.add_states(cell.into(), 1, (1 + state % (rule.family.state_count() - 1)) as u8).unwrap();
        }
        Pattern {
            cells: cells.build().unwrap(),
            rule,
            generation,
            name,
            author,
            comments,
            ..Pattern::default()
        }
    })
}

/// Returns all the metadata as one sorted list, because a very long name or author is read back as a comment,
/// with its label.
fn notes_of(pattern: &Pattern) -> Vec<&str> {
    let notes = pattern.name.iter().chain(&pattern.author).chain(&pattern.comments);
    let mut notes: Vec<&str> =
        notes.map(|text| text.trim_start_matches("Name: ").trim_start_matches("Author: ")).collect();
    notes.sort_unstable();
    notes
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(9), failure_persistence: None, max_shrink_iters: 200, ..Config::default() })]

    #[test]
    fn each_format_gives_back_all_that_it_can_hold(pattern in pattern()) {
        let is_huge = pattern.cells.bounds()?.is_some_and(|bounds| bounds.width.max(bounds.height) > 100);
        for format in FORMATS {
            let Ok(read) = round_trip(&pattern, format) else {
                prop_assert!(is_huge && matches!(format, Format::Rle | Format::Plaintext), "{:?}", format);
                continue;
            };
            let mut expected = pattern.clone();
            if matches!(format, Format::Life106 | Format::Plaintext) {
                (expected.cells, expected.generation) = (pattern.live().in_state(1), 0);
            }
            if format == Format::Plaintext {
                expected.rule = Rule::default();
                expected.move_to_origin(expected.cells.bounds()?.map_or(Cell::default(), Bounds::top_left));
            }
            prop_assert_eq!(runs(&read.cells), runs(&expected.cells), "{:?}", format);
            prop_assert_eq!((read.rule, read.generation), (expected.rule, expected.generation), "{:?}", format);
            prop_assert!(notes_of(&read) == notes_of(&expected), "{:?}", format);
        }
    }
}

#[test]
fn as_many_notes_as_can_be_read_after_the_cells_can_be_written_above_them() {
    for (note, count, is_whole) in [("Just a line of notes.", 70_000, true), ("z", 200_000, false)] {
        let pattern: Pattern =
            format!("x = 2, y = 1\n2o!\n{}", format!("{note}\n").repeat(count)).parse().unwrap();
        assert_eq!((pattern.comments.len() == count, pattern.notices.is_empty()), (is_whole, is_whole));
        for format in FORMATS {
            let read = round_trip(&pattern, format).unwrap();
            assert!(read.population() == 2 && read.comments == pattern.comments, "{format:?}");
        }
    }
}

#[test]
fn notes_that_were_typed_past_the_limit_do_not_cost_the_cells() {
    let pattern = Pattern { comments: vec!["word ".repeat(200); 8000], .."2o$o!".parse().unwrap() };
    for format in FORMATS {
        assert_eq!(round_trip(&pattern, format).unwrap().population(), 3, "{format:?}");
        assert!(format.loss(&pattern).unwrap().contains("4 MiB"));
    }
}

#[test]
fn what_could_not_be_read_back_is_not_written() {
    let solid = CellSet::filling(Bounds { x: 0, y: 0, width: 1 << 40, height: 4 }).unwrap();
    let tall = CellSet::from_cells([Cell::new(0, 0), Cell::new(0, 1 << 27)]).unwrap();
    for (cells, format) in [(solid, Format::Rle), (tall, Format::Plaintext)] {
        let pattern = Pattern { cells, ..Pattern::default() };
        assert!(
            pattern.write(io::sink(), format).unwrap_err().to_string().contains("macrocell"),
            "{format:?}"
        );
        assert_eq!(round_trip(&pattern, Format::Macrocell).unwrap().population(), pattern.population());
    }
}
