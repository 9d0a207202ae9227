//! The commands for board games: `solve`, `move` and `gomocup`.

use crate::cli::{assert_refused, ninefold, output_of};

#[test]
fn solve_answers_each_position_on_a_line() {
    assert_eq!(
        output_of("solve XXX/OO./... - --json", "XOX/XOO/OXX\r\n\r\nXOX/OXX/..O\n"),
        [
            r#"{"to_move":null,"winner":"X","value":null,"plies":null,"moves":[]}"#,
            r#"{"to_move":null,"winner":null,"value":null,"plies":null,"moves":[]}"#,
            concat!(
                r#"{"to_move":"O","winner":null,"value":"draw","plies":null,"moves":["#,
                r#"{"row":2,"col":0,"value":"draw","plies":null},{"row":2,"col":1,"value":"loss","plies":2}]}"#
            ),
        ]
        .join("\n")
    );
    assert!(output_of("solve XO./.../...", "").starts_with("XO./.../...: X to move, win in 5 plies\n"));
}

#[test]
fn move_plays_the_best_move_and_repeats_with_a_seed() {
    assert_eq!(output_of("move X../.../... --json", ""), r#"{"row":1,"col":1}"#);
    assert_eq!(output_of("move .../.../... --misere", ""), "row 1, column 1");
    let easy = |seed| output_of(&format!("move .../.../... --level easy --seed {seed}"), "");
    assert_eq!(easy(1), easy(1));
    assert!((2..9).any(|seed| easy(seed) != easy(1)));
}

#[test]
fn either_mark_may_have_moved_first() {
    assert_eq!(output_of("move O../.../...", ""), "row 1, column 1");
    assert_eq!(output_of("move XX./OO./...", ""), "row 0, column 2");
    assert_eq!(output_of("move XX./OO./... --first O", ""), "row 1, column 2");
    assert!(output_of("solve XXX/OO./O.. --first o --json", "").contains(r#""winner":"X""#));
    assert_refused("solve XXX/OO./O..", "", "add --first o");
    assert_refused("move X../.../... --first o", "", "O cannot have moved first");
    let ultimate = format!("X...O..../{}", ["........."; 8].join("/"));
    assert!(
        output_of(&format!("move {ultimate} --ultimate --first o --last 0,0 --level easy"), "")
            .contains("row")
    );
    assert_refused(&format!("move {ultimate} --ultimate --last 0,0"), "", "the last move was O's");
}

#[test]
fn move_obeys_the_last_move_in_ultimate() {
    let board = format!("..X......{}", "/.........".repeat(8));
    let answer = output_of(&format!("move {board} --ultimate --last 0,2 --time-ms 5 --json"), "");
    let square: serde_json::Value = serde_json::from_str(&answer).unwrap();
    assert!(square["row"].as_u64().unwrap() < 3 && square["col"].as_u64().unwrap() >= 6, "{answer}");
    assert_refused(&format!("move {board} --ultimate --last 4,4"), "", "row 4, column 4 has no X");
    assert_refused("move .../.../... --ultimate", "", "9 rows of 9");
    assert_eq!(ninefold(&format!("move {board} --last 0,2"), "").0, 2);
}

#[test]
fn solve_says_when_a_board_is_too_large() {
    let empty = |side: usize| vec![".".repeat(side); side].join("/");
    assert_refused(&format!("solve {}", empty(15)), "", "the limit is 64 empty squares");
    assert_refused(&format!("solve {} --time-ms 1", empty(8)), "", "time limit of 1ms");
}

#[test]
fn solve_and_move_take_lists_of_moves() {
    assert_eq!(output_of("solve - --json", "1. b2 a3 2. c1\n"), output_of("solve O../.X./..X --json", ""));
    assert_eq!(output_of("move 121212", ""), "1");
    assert_eq!(output_of("move h8a1h9a2h10a3h11h12 --exact --json", ""), r#"{"row":8,"col":7,"move":"h7"}"#);
    assert_eq!(
        output_of("move h8a1h9a2h10a3h11h12 --size 20 --json", ""),
        r#"{"row":13,"col":7,"move":"h7"}"#
    );
    assert!(output_of("solve ..../..../.X../XO.O --gravity --json", "").contains(r#"{"row":1,"col":1,"#));
    let (status, _, errors) = ninefold("move h8i7h8", "");
    assert!(status == 1 && errors.contains(r#"move 3, "h8""#), "{errors}");
}

#[test]
fn gomocup_answers_a_manager() {
    let answers = |commands: &str| {
        output_of("gomocup", &format!("INFO timeout_turn 20\r\n{}", commands.replace("; ", "\r\n")))
    };
    let four = "BOARD; 0,0,1; 0,5,2; 1,0,1; 1,5,2; 2,0,1; 2,5,2; 3,0,1; 9,9,2; DONE";
    assert_eq!(answers(&format!("START 20; {four}; TAKEBACK 4,0; RESTART; END; ABOUT")), "OK\n4,0\nOK\nOK");
    let six = "BOARD; 0,0,1; 1,0,1; 2,0,1; 4,0,1; 5,0,1; 0,5,2; 1,5,2; 2,5,2; 3,5,2; 9,9,2; DONE";
    assert_eq!(answers(&format!("start 15; {six}; INFO rule 1; {six}")), "OK\n3,0\n4,5");
    let refusals = answers("BEGIN; START 30; FOO; RECTSTART 20,10; TURN 3,15; INFO rule 4; BEGIN");
    let kinds: Vec<&str> = refusals.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(kinds, ["ERROR", "ERROR", "UNKNOWN", "OK", "ERROR", "ERROR"]);

    assert_eq!(answers("START 15; SWAP2BOARD; DONE").matches(',').count(), 3);
    // The first opening leaves the second player an open three to make, and the other leaves them one to
    // block.
    assert!(answers("START 15; SWAP2BOARD; 0,0; 7,7; 14,0; 8,7; 0,14; DONE").contains(','));
    assert_eq!(answers("START 15; SWAP2BOARD; 7,7; 0,0; 8,7; 14,0; 8,8; DONE"), "OK\nSWAP");
}
