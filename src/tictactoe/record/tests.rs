//! Tests of reading records as people write them, of the messages for bad ones, and of round trips.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use super::Record;
use crate::tictactoe::{Game, Mark, Position, Rules, Square, Variant};

fn parse(text: &str) -> Record {
    Record::parse(text, Rules::CLASSIC).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn every_way_of_writing_a_game_gives_the_same_one() {
    let expected = parse("h8 i7 i10");
    assert_eq!(expected.position().rules(), Rules::GOMOKU);
    assert_eq!(expected.game().moves(), [(7, 7), (8, 8), (5, 8)].map(|(row, col)| Square::new(row, col)));
    for text in [
        "h8i7i10",
        "\u{feff} H8, I7, I10.\r\n",
        "1. h8 i7 2. i10",
        "1.h8 2.i7?! 3.i10!! 1-0",
        "1) h8 {book} 2) i7 (or j7) 3) i10 1/2-1/2",
        "1 h8 i7\n2 i10 *",
        "h8-i7–i10",
        "“h8\u{a0}i7 i10”",
        "(;GM[4]SZ[15];B[hh];W[ii];B[if])",
        "My game:\n(\n;FF[4] C[a \\] and a (bracket\\\\] PB[Zoë]\n;B[hh]C[;W[aa\\]]\n; W [ii]\n;B[if]\n)\nThanks",
        "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,9,1250\r\n9,6,31\r\na.zip\r\nb.zip\r\n-1\r\n1,Freestyle\r\n",
    ] {
        assert_eq!(parse(text), expected, "{text}");
    }
    let utf16: Vec<u8> = "\u{feff}h8 i7 i10".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Record::read(&utf16[..], Rules::CLASSIC), Ok(expected));
}

#[test]
fn a_list_is_of_the_usual_game_if_it_fits_and_otherwise_of_a_known_one() {
    let rules = |text| parse(text).position().rules();
    assert_eq!(
        ["b2 a1", "4453", "t20"].map(rules),
        [Rules::CLASSIC, Rules::FOUR_IN_A_ROW, Rules::new(20, 20, 5).unwrap()]
    );
    for text in ["4 4 5 3", "1. 4 4 2. 5 3", "4453.", "d1 d2 e1 c1"] {
        assert_eq!(Record::parse(text, Rules::FOUR_IN_A_ROW), Ok(parse("4453")), "{text}");
    }
    assert_eq!(parse("(;RU[Standard];B[hh])").position().rules().variant(), Variant::Exact);
}

#[test]
fn a_bad_record_gets_a_message_that_names_the_move() {
    for (text, message) in [
        ("h8 i7 h8", r#"move 3, "h8", cannot be played: that square is taken"#),
        ("h8 z9", r#"move 2, "z9", cannot be played: that square is off the board"#),
        ("h8 i0", r#"move 2, "i0""#),
        ("h8 i7 9 j9", r#"move 3, "9""#),
        ("h8 pass", r#"move 2, "pass""#),
        ("h8 é7", r#"move 2, "é7""#),
        ("4444444", r#"move 7, "4", cannot be played: that column is full"#),
        ("448", r#"move 3, "8", cannot be played: there is no such column"#),
        ("12121212", r#"move 8, "2", cannot be played: the game is over"#),
        ("(;B[hh];B[ii])", r#"move 2, "B[ii]", cannot be played: it is the other player's turn"#),
        ("(;B[hh];W[])", r#"move 2, "W[]""#),
        ("(;B[hh];AB[aa])", "only before the first move"),
        ("(;B[hh];W[i", "cut short"),
        ("(;B[hh])(;B[ii])", "several games"),
        ("(;GM[1]SZ[19];B[pd])", "a game of Go"),
        ("(;SZ[25])", "from 3 to 20"),
        ("Piskvorky 20x20, 11:11, 0\n1,1,0\n2;2,0\n3,3,0\n", r#"move 2, "2;2,0""#),
        ("Piskvorky 15x15, 11:11, 0\n1,1,0\n-1\n3,Renju\n", "a game of renju"),
        (" \n", "no moves"),
        (&"h8 ".repeat(400_000), "1 MB"),
    ] {
        let error = Record::parse(text, Rules::CLASSIC).unwrap_err().to_string();
        assert!(error.contains(message), "{text:.40} gave: {error}");
    }
}

#[test]
fn trying_moves_makes_variations_and_leaves_the_game_alone() {
    let (mut record, game) = (parse("a3 a2 b3 b2 c3"), parse("a3 a2 b3 b2 c3").game().moves().to_vec());
    record.go_to(3);
    record.play(Square::new(0, 2)).unwrap();
    assert_eq!((record.line_index(), record.branch_point(1), record.game().moves()), (1, 3, &game[..]));
    record.go_to(3);
    record.play(game[3]).unwrap();
    assert_eq!((record.line_index(), record.lines().len()), (0, 2));
    record.select(1, 4);
    record.delete_variation();
    assert_eq!((record.lines().len(), record.line().played()), (1, 3));

    let (mut resigned, mut copy) = (parse("h8 i7"), parse("h8 i7"));
    resigned.try_move(Square::new(0, 0)).unwrap();
    copy.merge(&parse(&resigned.to_sgf()));
    assert_eq!((copy.lines(), copy.game().moves().len()), (resigned.lines(), 2));
}

fn random_record(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Record {
    let play = |record: &mut Record, moves: usize, rng: &mut Xoshiro256PlusPlus| {
        for _ in 0..moves {
            let Some(square) = record.position().legal_moves().choose(rng) else { break };
            record.play(square).unwrap();
        }
    };
    let mut before =
        Record::new(Game::starting_at(Position::opening(rules, Mark::BOTH[rng.random_range(0..2)])));
    play(&mut before, rng.random_range(0..3), rng);
    let mut record = Record::new(Game::starting_at(before.position().clone()));
    for _ in 0..rng.random_range(1..5) {
        record.go_to(rng.random_range(0..4));
        play(&mut record, 12, rng);
    }
    record.select(0, usize::MAX);
    record
}

#[test]
fn whatever_is_written_is_read_back_and_damage_to_it_never_panics() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(3);
    let wide = Rules::new(4, 12, 3).unwrap().with_variant(Variant::Gravity);
    for rules in Rules::presets().chain([wide]).flat_map(|rules| [rules; 20]) {
        let record = random_record(rules, rng);
        let read = Record::parse(&record.to_sgf(), Rules::CLASSIC).unwrap();
        assert_eq!((read.game(), read.lines().len()), (record.game(), record.lines().len()));
        assert!(
            record.lines().iter().all(|line| read.lines().iter().any(|other| other.moves() == line.moves()))
        );
        let plain = [record.to_move_list(), record.to_psq()].into_iter().flatten();
        for text in plain.clone() {
            assert_eq!(Record::parse(&text, rules).unwrap().game(), record.game(), "{text}");
        }
        for text in plain.chain([record.to_sgf()]) {
            let mut symbols: Vec<char> = text.chars().collect();
            for _ in 0..10 {
                let place = rng.random_range(0..symbols.len());
                symbols[place] = "()[];:,\\\n 09azAZé½".chars().choose(rng).unwrap();
                if let Ok(damaged) = Record::parse(&symbols.iter().collect::<String>(), rules) {
                    assert_eq!(Record::parse(&damaged.to_sgf(), rules).unwrap().game(), damaged.game());
                }
            }
        }
    }
}
