//! Reading RLE.

use std::{collections::HashSet, fmt::Write};

use ninefold::life::{Cell, Engine, Pattern, Universe};
use proptest::prelude::*;

fn read(bytes: &[u8]) -> HashSet<Cell> {
    Pattern::read(bytes).unwrap().cells().collect()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved_or_pasted() {
    let clean = "#N Boat\nx = 12, y = 4, rule = B3/S23\n2o$obo2$11bo!\n";
    let expected = [(0, 0), (1, 0), (0, 1), (2, 1), (11, 3)].map(Cell::from).into();
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(&utf16), expected);
    assert_eq!(read(&[b"#C caf\xe9\n", clean.as_bytes()].concat()), expected);
    for text in [
        clean,
        &format!("\u{feff}{clean}"),
        &clean.replace('\n', "\r\n"),
        &clean.replace('\n', "\r"),
        &clean.replace('\n', "\n\n\t  "),
        &clean.replace(' ', "\u{a0}"),
        &format!("Code: Select all\n```\n{clean}```\nIt costs $3, boo!"),
        "2o$obo2$11bo!",
        "oo\n$obo$$1\n1bo!",
        "x=1,y=1\n2o$obo2$11bo",
        "x = 12, y = 4, rule = 23/3 2o$obo2$11bo!",
        "x = 12, y = 4 2o$obo2$11bo!",
    ] {
        assert_eq!(read(text.as_bytes()), expected, "{text:?}");
    }
}

#[test]
fn position_generation_and_name_are_kept() {
    let pattern: Pattern = "#CXRLE Pos=-5,70 Gen=12\n#N  Dot \nx = 2, y = 1\nbo!".parse().unwrap();
    assert_eq!(pattern.name(), Some("Dot"));
    assert_eq!(pattern.cells().collect::<Vec<_>>(), [Cell::new(-4, 70)]);
    assert_eq!(Universe::from_pattern(&pattern, Engine::Auto).unwrap().generation(), 12);
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause_and_line() {
    for (text, line, cause) in [
        (" \n", None, "empty"),
        ("Dear Bob,\nhello!", None, "no RLE pattern"),
        ("<!DOCTYPE html>\nx = 1, y = 1\no!", None, "web page"),
        ("#C\nx = 1, y = 1, rule = B36/S23\no!", Some(2), "B36/S23"),
        ("x = 1, y = 1, rule = B3/S23:T8,8\no!", Some(1), "B3/S23:T8,8"),
        ("x = 1, y = 1\no$\n2b*!", Some(3), "'*'"),
        ("bo%$\no$o!", Some(1), "'%'"),
        ("x = 1, y = 1\no$12", Some(2), "cut off"),
        ("#CXRLE Pos=1;2\nx = 1, y = 1\no!", Some(1), "Pos=1;2"),
        ("x = 1, y = 1\n99999999999999999999bo!", Some(2), "limit"),
        ("x = 1, y = 1\n4611686018427387904b2o!", Some(2), "coordinate limit"),
        ("x = 1, y = 1\n1000000000000o!", Some(2), "memory limit"),
    ] {
        let error = text.parse::<Pattern>().unwrap_err();
        assert!(error.line() == line && error.to_string().contains(cause), "{text:?} gave: {error}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn runs_give_their_cells_wherever_lines_break(
        runs in prop::collection::vec((1_i64..150, prop::sample::select(&['b', 'o', '$'][..])), 0..40),
        (left, top) in (-200_i64..200, -200_i64..200),
        width in 1_usize..70,
    ) {
        let (mut rows, mut expected, mut pen) = (String::new(), HashSet::new(), Cell::new(left, top));
        for (count, symbol) in runs {
            write!(rows, "{count}{symbol}").unwrap();
            if symbol == 'o' {
                expected.extend((0..count).map(|step| Cell::new(pen.x + step, pen.y)));
            }
            pen = if symbol == '$' { Cell::new(left, pen.y + count) } else { Cell::new(pen.x + count, pen.y) };
        }
        let wrapped = rows.as_bytes().chunks(width).collect::<Vec<_>>().join(&b'\n');
        let file = [format!("#CXRLE Pos={left},{top}\nx = 0, y = 0\n").as_bytes(), &wrapped, b"!"].concat();
        prop_assert_eq!(read(&file), expected);
    }

    #[test]
    fn any_text_is_read_or_refused_in_one_line(text in "(x ?= ?[0-9]|, ?y ?= ?|, ?rule ?= ?|#(C|N|r|CXRLE) |Pos=|[0-9]{1,3}[bo$]|[bo$!,\n\r é-]|\\PC){0,30}") {
        match text.parse::<Pattern>() {
            Ok(pattern) => prop_assert_eq!(pattern.cells().count() as u128, pattern.population()),
            Err(error) => prop_assert_eq!(error.to_string().lines().count(), 1),
        }
    }
}
