//! Patterns as people type them, and as older programs wrote them.

use std::collections::BTreeSet;

use ninefold::life::{Cell, Pattern};
use proptest::prelude::*;

type Cells = BTreeSet<(i64, i64)>;

/// The test shape has no symmetry, so a reading that swaps or inverts anything is caught.
const SHAPE: [(i64, i64); 5] = [(0, 0), (1, 0), (3, 0), (0, 1), (2, 2)];

fn read(text: &str) -> (Cells, String) {
    let pattern: Pattern = text.parse().unwrap_or_else(|error| panic!("{text:?} gave: {error}"));
    (pattern.cells().map(|Cell { x, y }| (x, y)).collect(), pattern.notices().join(" "))
}

/// Checks that each text reads as [`SHAPE`], with a notice that has the words given beside it, or with none.
fn assert_all_give_the_shape(cases: &[(&str, &str)]) {
    for (clean, words) in cases {
        let pasted = format!("\u{feff}Look at this:\n\n```\n{clean}\n```\nNice, isn't it?");
        for text in
            [*clean, &clean.replace('\n', " \r\n"), &pasted, &format!("> {}", clean.replace('\n', "\n> "))]
        {
            let (cells, notices) = read(text);
            assert_eq!(cells, SHAPE.into(), "{text:?}");
            assert!(notices.contains(words), "{text:?} gave: {notices}");
            assert_eq!(notices.is_empty(), words.is_empty(), "{text:?} gave: {notices}");
            assert_eq!(notices.contains("ine "), words.contains("ine "), "{text:?} gave: {notices}");
        }
    }
}

#[test]
fn a_picture_is_read_in_any_two_symbols() {
    assert_all_give_the_shape(&[
        ("OO.O\nO\n..O", ""),
        ("O O . O\nO . . .\n. . O .", ""),
        ("##.#\n#...\n..#.", "4 cells wide and 3 high, with '#' for a live cell and '.' for a dead one"),
        ("# A comment\n##.#\n#\n#N Name\n..#", "'#' for a live"),
        ("# # . #\n# . . .\n. . # .", "'#' for a live"),
        ("00.0\n0...\n..0.", "'0' for a live"),
        ("XX-X\nX---\n--X-", "'X' for a live"),
        ("XXOX\nXOOO\nOOXO", "'X' for a live"),
        ("$$.$\n$...\n..$.", "'$' for a live"),
        ("##~#\n#~~~\n~~#~", "'#' for a live"),
        ("aada\naddd\nddad", "'a' for a live"),
        ("⬛\u{fe0f}⬛⬜⬛\n⬛⬜⬜⬜\n⬜⬜⬛⬜", "'⬛' for a live"),
        ("** *\n*\n  *", "'*' for a live cell and a blank"),
        ("## #\n#\n  #", "'#' for a live cell and a blank"),
        ("* *   *\n*\n    *", "a space between cells"),
        ("4x3\n##.#\n#...\n..#.", "'#' for a live"),
    ]);
}

#[test]
fn a_grid_of_digits_is_read_however_it_is_set_out() {
    let words = "'1' for a live";
    assert_all_give_the_shape(&[
        ("1101\n1000\n0010", words),
        ("3 4\n1101\n1000\n0010", words),
        ("4\n3\n1 1 0 1\n1 0 0 0\n0 0 1 0", words),
        ("10 3\n1101000000\n1000000000\n0010000000", words),
        ("10\n1101000000\n1000000000\n0010000000", words),
        ("1101$\n1000$\n0010!", words),
        ("1101$1000$0010", words),
        ("a,b,c,d\n1,1,0,1\n1,0,0,0\n0,0,1,0", words),
        ("1;1;0;1;\n1;0;0;0;\n0;0;1;0;", words),
        ("\"1\"|\"1\"|\"0\"|\"1\"\n1|0|0|0\n0|0|1|0", words),
        ("1,1,,1\n1,,,\n,,1,", words),
        ("1\t1\t\t1\n1\n\t\t1", words),
        ("TRUE\tTRUE\tFALSE\tTRUE\nTRUE\tFALSE\tFALSE\tFALSE\nFALSE\tFALSE\tTRUE\tFALSE", words),
        ("[[1,1,0,1],[1,0,0,0],[0,0,1,0]]", words),
        ("[\n [\n  1,\n  1,\n  0,\n  1\n ],\n [1, 0,\n  0, 0],\n [0, 0, 1, 0]\n]", words),
        ("grid = np.array([[1., 1., 0., 1.],\n    [1., 0., 0., 0.],\n    [0., 0., 1., 0.]])", words),
        ("int grid[3][4] = {\n\t{1, 1, 0, 1},\n\t{1, 0, 0, 0},\n\t{0, 0, 1, 0},\n};", words),
        ("[1 1 0 1; 1 0 0 0; 0 0 1 0]", words),
        ("{\"name\": \"It\", \"width\": 4, \"cells\": [[1,1,0,1],[1,0,0,0],[0,0,1,0]]}", words),
        ("[\n  'OO.O',\n  'O...',\n  '..O.',\n]", ""),
        (&format!("{:#?}", [[1, 1, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]]).replace(",\n    ]", "\n    ]"), words),
        ("1E+00,1E+00,0E+00,1E+00\n1,0,0,0\n0,0,1,0", words),
        ("1101\n\n1000\n\n0010", "Blank lines, as above line "),
        ("4 4\n1101\n1000\n0010", "ine "),
    ]);
}

#[test]
fn coordinates_are_read_however_they_are_listed() {
    let words = "x and then y";
    assert_all_give_the_shape(&[
        ("0 0\n1 0\n3 0\n0 1\n2 2", words),
        ("5\n0 0\n1 0\n3 0\n0 1\n2 2", words),
        ("(0, 0)\n(1, 0)\n(3, 0)\n(0, 1)\n(2, 2)", words),
        ("cells = {(0, 0), (1, 0), (3, 0),\n    (0, 1), (2, 2)}", words),
        ("[\n  [0, 0], [1, 0],\n  [\n    3,\n    0\n  ], [0, 1], [2, 2]\n]", words),
        ("[0, 0, 1, 0, 3, 0, 0, 1, 2, 2]", words),
        ("0,0 1,0 3,0 0,1 2,2", words),
        ("x,y\n0,0\n1,0\n3,0\n0,1\n2,2", ""),
        ("\"Row\";\"Col\"\n0;0\n0;1\n0;3\n1;0\n2;2", ""),
        ("[{\"y\":0,\"x\":0},{\"y\":0,\"x\":1},{\"y\":0,\"x\":3},{\"y\":1,\"x\":0},{\"x\":2,\"y\":2}]", ""),
        ("6\n0 0\n1 0\n3 0\n0 1\n2 2", "ine "),
    ]);
}

#[test]
fn the_files_of_older_programs_are_read() {
    assert_all_give_the_shape(&[
        ("#A\n0 0\n1 0\n3 0\n#R 1 1\n-1 0\n1 1", ""),
        ("#Life 1.05\n#P0 0\n**.*\n*\n#P+2 2\n*", ""),
        ("#B dot\n#P\n*\n#E\n#I :dot 2 2\n#P\n**.*\n*", ""),
        // Flipped top to bottom, and then turned clockwise.
        ("#I :outer 1 0 1 -1 0\n#B outer\n#I :inner 0 -1\n#E\n#B inner\n#P\n**\n*\n..*\n*\n#E", ""),
        ("! A comment\n2O.O\nO\n2.O", ""),
        ("2k3h@!\n2j3l@!\n2O.O\nO\n2.O", ""),
        ("#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D Text\n#L 2A.A$A$\n#L2.A", ""),
        ("y = 3, rule = B3/S23, x = 4\n2obo$o$2bo!", ""),
        ("x = 4, y = 3, skip = 2 2obo$o$2bo!", "\"skip\" on line "),
    ]);
}

#[test]
fn a_block_with_a_delay_is_drawn_once_the_rest_has_run() {
    let (cells, _) = read("#B dot\n#P\n*\n#E\n#P -1 0\n***\n#I :dot 9 9 0 1 1");
    assert_eq!(cells, [(0, -1), (0, 0), (0, 1), (9, 9)].into());
}

#[test]
fn the_rule_is_found_wherever_it_is_stated() {
    for (text, rule) in [
        ("#r23/36\nx = 1, y = 1\no!", "B36/S23"),
        ("#RB36/S23\nx = 1, y = 1\no!", "B36/S23"),
        ("#Life 1.05\n#R23/36\n#P\n*", "B36/S23"),
        ("#Life 1.05\n#Rule: HighLife\n#P\n*", "B36/S23"),
        ("#R 10 20\n#Replicators follow\nx = 1, y = 1\no!", "B3/S23"),
        ("rule = B36/S23:T9,8, fps = 3, x = 1, y = 1\no!", "B36/S23:T9,8"),
        ("x = 1, y = 1, rule = B3/S23:K10,12\no!", "B3/S23:K10,12*"),
        ("x = 1, y = 1, rule = leap life\no!", "B2n3/S23-q"),
        ("{\"rule\": \"B36/S23\", \"cells\": [[2, 3], [4, 5]]}", "B36/S23"),
        ("#MCell 4.20\n#RULE 23/36\n#BOARD 20x10\n#WRAP 1\n#L A", "B36/S23:T20,10"),
        ("#MCell 4.20\n#BOARD 20x10\n#WRAP 0\n#GOLLY HighLife\n#L A", "B36/S23:P20,10"),
    ] {
        assert_eq!(text.parse::<Pattern>().unwrap().rule().to_string(), rule, "{text:?}");
    }
}

#[test]
fn mcell_is_placed_on_its_board_where_golly_places_it() {
    for (side, width, corner) in [(10, 1, 0), (10, 2, -1), (10, 3, -1), (11, 2, 0), (11, 3, -1), (11, 4, -1)]
    {
        let rows = vec!["A".repeat(width); width].join("$");
        let (cells, _) = read(&format!("#MCell 4.20\n#BOARD {side}x{side}\n#L {rows}"));
        assert_eq!(cells.first(), Some(&(corner, corner)), "{width} on {side}");
    }
}

#[test]
fn what_is_left_over_is_named_with_its_line() {
    for (text, population, words) in [
        ("###\n#..\n...", 4, "'#' for a live"),
        ("#.\n##\nThat is all.", 3, "Line 3 is not cells"),
        ("0 0\n5 5\nThe end", 2, "Line 3 is not cells"),
        ("x,y\nNaN,0\n1,0\n3,0", 2, "Line 2 looks like cells"),
        ("#DIV/0!,1,0\n1,0,0\n0,0,1", 2, "Line 1 looks like cells"),
        ("NaN,1,0\n1,0,0\n0,0,1", 2, "Line 1 looks like cells"),
        ("7 7 7\n.O\nOO", 3, "Line 1 looks like cells"),
        ("x = 1, y = 1\no!\n0 1 1", 1, "Line 3 looks like more cells"),
        ("x = 1, y = 1\no!2o$2o!", 1, "Line 2 looks like more cells"),
        ("#Life 1.05\n#P\n##\n##", 0, "Line 3 looks like cells"),
        ("#P\n**\n#B spare\n#P\n*\n#E", 2, "block at line 3"),
        ("!Rule: B36/S23\n.O\nOO", 3, "also names the rule B36/S23"),
        ("0 1\n1 0\n1 1", 3, "could also be a grid"),
    ] {
        let (cells, notices) = read(text);
        assert_eq!(cells.len(), population, "{text:?}");
        assert!(notices.contains(words), "{text:?} gave: {notices}");
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_line() {
    let doubling = (1..40).map(|n| format!("#B b{n}\n#I :b{0}\n#I :b{0} 1\n#E\n", n - 1)).collect::<Vec<_>>();
    let multiplying = format!("#I :b39\n#B b0\n#P\n{}\n#E\n{}", "*".repeat(1000), doubling.concat());
    for (text, line, cause) in [
        ("#.\n##\nand then\n.#", Some(3), "not cells"),
        ("1,0,1\n0,1,1\nand then\n1,1,0", Some(3), "not cells"),
        ("2 3\n4 5\nand then\n6 7", Some(3), "not cells"),
        ("Boat: 110\n101\n010", Some(1), "not cells"),
        ("1101\n1021\n0010\n0110", Some(2), "'2'"),
        ("#.x#\n##..\n..#.", Some(1), "'x'"),
        ("1,0,1\n0,1,1\n1,12,0", Some(3), "\"12\""),
        ("[[1,0,1],\n[0,1,1],\n[1,1", Some(3), "bracket"),
        ("2 3\n4 5\n6 7 8\n9 9", Some(3), "two whole numbers"),
        ("x = 3, y = 2\n110$\n011!", Some(2), "header"),
        ("x=1, y=2\nx=3, y=4", Some(2), "header"),
        ("#P\n*\n#I other.l 5 5", Some(3), "another file"),
        ("#I :missing", Some(1), "no #B"),
        ("#I :a\n#B a\n#I :a\n#E", Some(3), "within itself"),
        ("#I :a\n#B a\n#P\n*", Some(2), "no #E"),
        (&multiplying, None, "limit"),
        ("#MCell 4.20\n#GAME Margolus\n#L A", Some(2), "Margolus"),
        ("#MCell 4.20\n#GAME Rules table\n#RULE 3,0,0,2\n#L A", Some(3), "1 or 2"),
        ("#MCell 4.20\n#GAME Weighted Life\n#L A", Some(2), "#RULE"),
        ("#MCell 4.20\n#GAME Weighted Life\n#RULE NW1,XX2\n#L A", Some(3), "NW1,NN2"),
        ("#MCell 4.20\n#GAME Weighted Life\n#RULE HI3,RB2\n#L C", None, "only 3 states"),
        ("#MCell 4.20\n#L B", Some(2), "state 2"),
        ("#r23/39\nx = 1, y = 1\no!", Some(1), "23/39"),
    ] {
        let error = text.parse::<Pattern>().unwrap_err();
        assert!(error.to_string().contains(cause), "{text:.80?} gave: {error}");
        assert!(line.is_none() || error.line() == line, "{text:?} gave: {error}");
    }
}

#[test]
fn a_long_table_is_read_past_its_first_lines() {
    let empty = ["0"; 700].join(",") + "\n";
    let (cells, _) = read(&format!("{}0,1\n", empty.repeat(400)));
    assert_eq!(cells, [(1, 400)].into());
    let row = format!("[{}1]", "0, ".repeat(100_000));
    assert_eq!(read(&format!("[[1, 0, 0], {row}, {row}]")).0, [(0, 0), (100_000, 1), (100_000, 2)].into());
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn any_grid_is_read_as_it_was_drawn(
        mut rows in (3_usize..9).prop_flat_map(|width| prop::collection::vec(prop::collection::vec(any::<bool>(), width), 2..7)),
        symbols in prop::sample::select(&[[".", "#"], [".", "x"], [".", "0"], ["-", "X"], ["0", "1"], ["_", "@"], ["□", "■"]][..]),
        between in prop::sample::select(&["", " ", ",", ";", "\t", " | "][..]),
    ) {
        (rows[0][0], rows[1][1]) = (true, false);
        let line = |row: &Vec<bool>| row.iter().map(|&is_alive| symbols[usize::from(is_alive)]).collect::<Vec<_>>().join(between);
        let text = rows.iter().map(line).collect::<Vec<_>>().join("\n");
        let alive = (0..).zip(&rows).flat_map(|(y, row)| (0..).zip(row).filter(|(_, is_alive)| **is_alive).map(move |(x, _)| (x, y)));
        prop_assert_eq!(read(&text).0, alive.collect::<Cells>(), "{}", text);
    }

    #[test]
    fn any_typed_text_is_read_or_refused_in_one_line(
        text in "(#(P|R|A|E|B a|I :a|L|MCell|BOARD 3x3)|-?[0-9]{1,2}|[01#.O*A@hx]{1,3}|[\\[\\](){},;:=$!\"\t é]|\n){0,40}",
    ) {
        match text.parse::<Pattern>() {
            Ok(pattern) => prop_assert!(pattern.notices().iter().all(|notice| notice.lines().count() == 1)),
            Err(error) => prop_assert_eq!(error.to_string().lines().count(), 1),
        }
    }
}

#[test]
fn coordinates_are_read_from_among_other_columns() {
    let table = |header: &str, row: fn(i64, i64) -> String| {
        let rows = SHAPE.map(|(x, y)| row(x, y));
        format!("{header}{}", rows.join("\n"))
    };
    assert_all_give_the_shape(&[
        (&table("x,y,Remarks\n", |x, y| format!("{x},{y},a cell")), "other columns"),
        (
            &table("x,y,Remarks\n", |x, y| {
                format!("{x},{y}{}", if x == 3 { ",\"far, 7\n8,9\"" } else { "" })
            }),
            "other columns",
        ),
        (&table("\"Y\";\"X\";\"Note\"\n", |x, y| format!("{y}.0;{x}E+00;")), ""),
        (&table("id\trow\tcol\n", |x, y| format!("#7\t{y}\t{x}")), "other columns"),
        (&table(",x,y\n", |x, y| format!("1,{x},{y}")), "other columns"),
        (&table("x y alive\n5 5 FALSE\n", |x, y| format!("{x} {y} TRUE")), ""),
        (&table("", |x, y| format!("{x},{y},a cell")), "each as x and then y"),
    ]);
    for (text, cause) in [
        ("x,y,state\n0,0,1\n1,0,2", "line 3: there is a cell in state 2"),
        ("x,y,state\n0,0,1\n1,0,maybe", "line 3: unexpected \"maybe\""),
        ("x,y,Remarks\n0,0,a\n1,two,b\n2,0,c", "line 3: unexpected \"two\""),
        ("x,y,Remarks\nn/a,n/a,a\n1,0,b", "line 2: this line is not cells"),
        ("x,y,Remarks\n#N/A,0,a\n1,0,b", "line 2: unexpected \"#N/A\""),
        ("x,y,Remarks\n0,0,a\n(1),0,b", "line 3: unexpected \"(1)\""),
        ("x,y,Remarks\n0,0,a\n1.5,0,b", "line 3: unexpected \"1.5\""),
        ("x,y,Remarks\n0,0,\"a\n1,0,b", "quotation mark is not closed"),
    ] {
        let error = text.parse::<Pattern>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text:?} gave: {error}");
    }
}
