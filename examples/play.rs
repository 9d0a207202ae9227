//! Play tic-tac-toe against the computer in a terminal, with hints.
//!
//! `cargo run --no-default-features --example play` plays on 3x3. For a larger board, add its size and the
//! number in a row, such as `-- 15 5`.

use std::{env, error::Error, io, time::Duration};

use ninefold::tictactoe::{Budget, Game, Level, Mark, Outcome, Position, Rules, choose_move, coach};

const THINKING_TIME: Duration = Duration::from_secs(1);

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Vec<u8> = env::args().skip(1).map(|text| text.parse()).collect::<Result<_, _>>()?;
    let rules = match numbers[..] {
        [] => Rules::CLASSIC,
        [side, k] => Rules::new(side, side, k)?,
        _ => return Err("give the size of the board and the number in a row, or nothing".into()),
    };
    println!("{} You are X.", rules.how_to_win());

    let mut game = Game::starting_at(Position::new(rules));
    while let Some(mover) = game.position().to_move() {
        let square = if mover == Mark::O {
            choose_move(game.position(), Level::Medium, THINKING_TIME, rand::random())
        } else {
            let position = game.position();
            println!("\n{}", position.to_string().replace('/', "\n"));
            let example = position.legal_moves().next().map(|square| coach::square_name(rules, square));
            println!("Type a square, such as \"{}\", or \"hint\":", example.unwrap_or_default());
            let Some(line) = io::stdin().lines().next().transpose()? else { return Ok(()) };
            if line.trim() == "hint" {
                coach::hint(position, &Budget::of(THINKING_TIME)).inspect(|hint| println!("{hint}"));
                continue;
            }
            position
                .legal_moves()
                .find(|&square| coach::square_name(rules, square).eq_ignore_ascii_case(line.trim()))
        };
        let Some(square) = square else {
            println!("That is not an empty square.");
            continue;
        };
        println!("{mover} plays {}.", coach::square_name(rules, square));
        game.play(square)?;
    }

    println!("\n{}", game.position().to_string().replace('/', "\n"));
    match game.final_outcome().and_then(Outcome::winner) {
        Some(winner) => println!("{winner} wins."),
        None => println!("It is a draw."),
    }
    println!("{}", coach::review(&game, THINKING_TIME).summary.expect("every move was analysed"));
    Ok(())
}
