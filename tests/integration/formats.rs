//! Reading and writing pattern files.

use std::{collections::HashSet, fmt::Write, fs, io::Read};

use ninefold::life::{Cell, Engine, Format, Pattern, Universe};
use proptest::prelude::*;

fn read(bytes: &[u8]) -> HashSet<Cell> {
    Pattern::read(bytes).unwrap().cells().collect()
}

#[test]
fn no_stray_byte_in_a_comment_refuses_a_file() {
    for byte in (0..=u8::MAX).filter(|byte| !b"\r\n".contains(byte)) {
        for (comment, cells) in [("#N a", "x = 2, y = 1\n2o!"), ("#C a", "2o$!"), ("!a", "OO")] {
            let bytes = [comment.as_bytes(), &[byte], b"z\n", cells.as_bytes()].concat();
            assert_eq!(read(&bytes).len(), 2, "{byte} after {comment}");
        }
    }
}

#[test]
fn utf16_with_no_mark_is_refused_by_name() {
    let bytes: Vec<u8> = "#N Row\nx = 2, y = 1\n2o!".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(Pattern::read(&bytes[..]).unwrap_err().to_string().contains("UTF-16 with no byte-order mark"));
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
        "x = 12, y = 4\n```\n2o$obo2$11bo!\n```",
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
        ("Dear Bob,\nhello!", None, "no pattern"),
        ("<!DOCTYPE html>\nx = 1, y = 1\no!", None, "web page"),
        ("#C\nx = 1, y = 1, rule = Codd\nA!", Some(2), "no Codd.rule"),
        ("x = 1, y = 1\n.AC!", Some(2), "state 3"),
        ("x = 1, y = 1\no$o\nsorry", Some(3), "final !"),
        ("!Name: typo\n.O.\n..0\nOOO", Some(3), "'0'"),
        (" O\n..O\nOOO", Some(3), "indented"),
        ("Try this: bo$2bo$\n3o!", Some(1), "line of their own"),
        ("Glider: .O.\n..O\nOOO", Some(1), "line of their own"),
        ("See this: [code]x = 1, y = 1, rule = B9/S\no!", Some(1), "B9/S"),
        ("rule = B9/S\no$o!", Some(1), "B9/S"),
        ("#Life 1.06\n0 0\n1 2 3", Some(3), "two whole numbers"),
        ("[M2]\n*$\n4 1 0 0 2", Some(3), "itself"),
        ("[M2]\n*$\n5 1 0 0 0", Some(3), "one level below"),
        ("[M2]\n*$\n4 1 0 0 0\n**$", Some(4), "cut off"),
        ("xs5_33", Some(1), "as many cells"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", Some(1), "does not spell out"),
        ("\u{1}\0\0\u{2}", None, "binary"),
        ("x = 1, y = 1\no$\n2b*!", Some(3), "'*'"),
        ("bo%$\no$o!", Some(1), "'%'"),
        ("x = 1, y = 1\no$12", Some(2), "cut off"),
        ("#CXRLE Pos=1;2\nx = 1, y = 1\no!", Some(1), "Pos=1;2"),
        ("x = 1, y = 1\n99999999999999999999bo!", Some(2), "limit"),
        ("x = 1, y = 1\n4611686018427387904b2o!", None, "coordinate limit"),
        ("x = 1, y = 1\n1000000000000o!", Some(2), "memory limit"),
    ] {
        let error = text.parse::<Pattern>().unwrap_err();
        assert!(error.line() == line && error.to_string().contains(cause), "{text:?} gave: {error}");
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    flate2::read::GzEncoder::new(bytes, flate2::Compression::fast()).read_to_end(&mut packed).unwrap();
    packed
}

#[test]
fn every_format_is_told_by_its_content_and_survives_the_same_abuse() {
    let expected = [(0, 0), (1, 0), (0, 1), (2, 1), (1, 3)].map(Cell::from).into();
    for clean in [
        "2o$obo2$bo!\n",
        "!Name: It\nOO\nO.O\n\n.O\n",
        "**.\n*.*\n...\n.*.\n",
        "#Life 1.05\n#N\n#P 0 0\n**\n*.*\n#P 1 3\n*\n",
        "#Life 1.06\n0 0\n1 0\n0 1\n2 1\n1 3\n",
        "[M2] (golly 4.3)\n$$$$$$$**$\n*.*$$.*$\n4 0 1 0 2\n",
        "xs5_392\n",
        "x = 3, y = 4, rule = LifeSuper\nAC$EBpA2$.G!\n",
    ] {
        let (first, second) = clean.as_bytes().split_at(5);
        let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            clean.into(),
            gzip(&utf16),
            [gzip(first), gzip(second)].concat(),
            clean.replace('\n', "\r").into_bytes(),
            clean.replace('\n', " \r\r\n").into_bytes(),
            format!("\u{feff}Look at this:\n\n```\n{clean}```\nNice, isn't it?").into_bytes(),
            format!("> {}", clean.replace('\n', "\n> ")).into_bytes(),
        ] {
            assert_eq!(read(&bytes), expected, "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn very_long_lines_read_as_short_ones_do() {
    let expected = (0..90_000).map(|x| Cell::new(3 * x + 2, 0)).chain([Cell::new(0, 1)]).collect();
    assert!(read(format!("x = 1, y = 1 {}$o!", "2bo".repeat(90_000)).as_bytes()) == expected);
    assert!(read(format!("{}\nO", "..O".repeat(90_000)).as_bytes()) == expected);
}

#[test]
fn what_is_changed_on_the_way_in_gets_a_notice() {
    for (text, population, notice) in [
        ("x = 9, y = 1, rule = B3/S23:P4,4\n9o!", 4, "5 of 9"),
        ("bo$2bo$\n3o!\nx = 1, y = 1\no!", 1, "Line 1 looks like cells"),
        ("```\n.O\nOO\n```\n```\nOO.\n```", 3, "only the first"),
        ("x = 2, y = 9\n2o$o", 3, "cut off"),
        ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!", 1, "only the first"),
    ] {
        let pattern: Pattern = text.parse().unwrap();
        assert!(pattern.population() == population && pattern.notices().join(" ").contains(notice), "{text}");
    }
}

#[test]
fn gzip_that_is_cut_off_or_never_ends_is_refused() {
    let packed = gzip(b"x = 1, y = 1\no!\n");
    assert!(Pattern::read(&packed[..packed.len() - 3]).unwrap_err().to_string().contains("gzip"));
    let bomb = gzip(&vec![b' '; 1 << 20]).repeat(1025);
    assert!(Pattern::read(&bomb[..]).unwrap_err().to_string().contains("limit of 1 GiB"));
}

/// Returns a pattern with a block in each 8x8 square of a square of side `2^level`.
fn field_of_blocks(level: u32) -> String {
    (4..=level).fold("[M2]\n**$**$\n".to_owned(), |text, level| {
        format!("{text}{level} {0} {0} {0} {0}\n", level - 3)
    })
}

#[test]
fn a_huge_macrocell_is_counted_and_saved_but_never_listed() {
    let huge: Pattern = field_of_blocks(36).parse().unwrap();
    assert_eq!(huge.population(), 1 << 68);
    let mut universe = Universe::from_pattern(&huge, Engine::Auto).unwrap();
    universe.advance(1000).unwrap();
    assert!(universe.remove(Cell::new(0, 1)) && universe.len() == (1 << 68) - 1);
    let folder = tempfile::tempdir().unwrap();
    for name in ["old.rle", "old.cells.gz", "old.lif"] {
        let path = folder.path().join(name);
        fs::write(&path, "precious").unwrap();
        assert!(huge.save(&path).unwrap_err().to_string().contains("macrocell"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    }
    let path = folder.path().join("huge.MC.gz");
    huge.save(&path).unwrap();
    assert_eq!(Pattern::open(&path).unwrap().population(), 1 << 68);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4, "no temporary file is left");
    assert!(field_of_blocks(64).parse::<Pattern>().unwrap_err().to_string().contains("coordinate limit"));
}

fn place() -> impl Strategy<Value = i64> {
    prop_oneof![-100_i64..100, -(1_i64 << 61)..1 << 61]
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn each_format_gives_back_what_it_can_hold(
        near in prop::collection::hash_set((0_i64..140, 0_i64..140), 0..400),
        (left, top) in (place(), place()),
        rule in prop::sample::select(&["B3/S23", "B2-a/S12", "B2/S34H", "B017/S01"][..]),
        generation: u128,
        name in "[!-~]([ -~é]{0,20}[!-~])?",
        comments in prop::collection::vec("(#|!|x = 3, y = 3|o\\$o!|\\[M2\\]| |R |é|```){0,4}\\.", 0..4),
    ) {
        let cells: HashSet<Cell> = near.iter().map(|(x, y)| Cell::new(left + x, top + y)).collect();
        let mut rle = Vec::new();
        Pattern::from_cells(cells.iter().copied()).unwrap().with_rule(rule.parse().unwrap()).unwrap().write(&mut rle, Format::Rle).unwrap();
        let notes = comments.iter().fold(format!("#CXRLE Gen={generation}\n#N {name}\n"), |notes, comment| format!("{notes}#C {comment}\n"));
        let pattern = Pattern::read(notes.as_bytes().chain(&rle[..])).unwrap();

        for format in [Format::Rle, Format::Macrocell, Format::Life106, Format::Plaintext] {
            let mut text = Vec::new();
            pattern.write(&mut text, format).unwrap();
            let again = Pattern::read(&text[..]).unwrap();
            prop_assert_eq!((again.name(), again.comments()), (Some(&name[..]), &comments[..]));
            let shift = match format {
                Format::Plaintext => (cells.iter().map(|cell| cell.x).min(), cells.iter().map(|cell| cell.y).min()),
                _ => (None, None),
            };
            let moved_back = again.cells().map(|cell| Cell::new(cell.x + shift.0.unwrap_or(0), cell.y + shift.1.unwrap_or(0)));
            prop_assert_eq!(&moved_back.collect::<HashSet<_>>(), &cells);
            prop_assert!(format == Format::Plaintext || again.rule().to_string() == rule);
            prop_assert!(matches!(format, Format::Plaintext | Format::Life106) || again.generation() == generation);
        }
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
