//! Ultimate as bitboards, small enough to copy, for fast Monte Carlo playouts.
//!
//! Each small board is nine bits, and so is each set of small boards. A move is `9 * board + place`.
//!
//! ```text
//!  0 1 2      The bits of a 3x3 grid. With marks at bits 0 and 1, the table
//!  3 4 5      of finishing places gives bit 2, so testing for a line is one
//!  6 7 8      look-up, both within a board and among the boards.
//! ```

use std::sync::LazyLock;

use rand::Rng;

use super::playout::{Move, Playout};
use crate::tictactoe::{Mark, Outcome, Position, Rules, Square, small_boards};

const FULL: u16 = 0x1ff;

/// Look-up tables, indexed by a set of nine bits.
struct Tables {
    /// The places that would complete a line of these marks.
    finishing: [u16; 512],
    /// The indices of the set bits, in order.
    places: [[u8; 9]; 512],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let classic = Rules::CLASSIC.shape;
    let lines: Vec<u16> = classic
        .lines()
        .map(|line| line.squares().map(|square| 1 << classic.index(square)).sum::<u16>())
        .collect();
    Tables {
        finishing: std::array::from_fn(|marks| {
            let needs = lines.iter().map(|line| line & !(marks as u16));
            needs.filter(|need| need.is_power_of_two()).fold(0, |all, need| all | need)
        }),
        places: std::array::from_fn(|bits| {
            let mut places = (0..9).filter(|place| bits >> place & 1 == 1);
            std::array::from_fn(|_| places.next().unwrap_or(0))
        }),
    }
});

fn finishing(marks: u16) -> u16 {
    TABLES.finishing[usize::from(marks & FULL)]
}

fn places(bits: u16) -> &'static [u8] {
    &TABLES.places[usize::from(bits & FULL)][..bits.count_ones() as usize]
}

#[derive(Clone, Copy)]
pub(super) struct UltimateBoard {
    /// The places that each player holds in each board.
    marks: [[u16; 9]; 2],
    /// For each board, the empty places, or none if it is closed.
    empty: [u16; 9],
    /// The boards that each player has won.
    won: [u16; 2],
    /// The boards that are neither won nor full.
    open: u16,
    /// The boards in which the next move may be made.
    playable: u16,
    turn: Mark,
}

impl UltimateBoard {
    /// Returns `None` unless `position` is an unfinished game on small boards.
    pub fn of(position: &Position) -> Option<Self> {
        let (boards, turn) = (position.small_boards()?, position.to_move()?);
        let bits = |has: &dyn Fn(Square) -> bool| {
            let numbered = (0..).zip(Rules::CLASSIC.squares());
            numbered.map(|(bit, square)| u16::from(has(square)) << bit).sum::<u16>()
        };
        let holding = |mark: Option<Mark>| -> [u16; 9] {
            std::array::from_fn(|board| {
                let board = small_boards::board_of(Self::square_of(9 * board as Move));
                let is_relevant = mark.is_some() || boards.outcome_of(board).is_none();
                bits(&|place| is_relevant && position.mark_at(small_boards::square_at(board, place)) == mark)
            })
        };
        Some(Self {
            marks: Mark::BOTH.map(|mark| holding(Some(mark))),
            empty: holding(None),
            won: Mark::BOTH.map(|mark| bits(&|board| boards.winner_of(board) == Some(mark))),
            open: bits(&|board| boards.outcome_of(board).is_none()),
            playable: bits(&|board| boards.is_playable(board)),
            turn,
        })
    }
}

impl Playout for UltimateBoard {
    fn square_of(played: Move) -> Square {
        let on_grid = |index: Move| Square::new(index as u8 / 3, index as u8 % 3);
        small_boards::square_at(on_grid(played / 9), on_grid(played % 9))
    }

    fn turn(&self) -> Mark {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        let in_board = |&board: &u8| {
            places(self.empty[usize::from(board)]).iter().map(move |place| Move::from(9 * board + place))
        };
        places(self.playable).iter().flat_map(in_board)
    }

    #[inline]
    fn play(&mut self, played: Move) -> Option<Outcome> {
        let (board, place) = (usize::from(played / 9), 1 << (played % 9));
        let (mover, side) = (self.turn, self.turn as usize);
        self.turn = mover.other();
        self.empty[board] &= !place;
        if finishing(self.marks[side][board]) & place != 0 {
            if finishing(self.won[side]) >> board & 1 == 1 {
                return Some(Outcome::Win(mover));
            }
            self.won[side] |= 1 << board;
            self.empty[board] = 0;
        }
        self.marks[side][board] |= place;
        if self.empty[board] == 0 {
            self.open &= !(1 << board);
        }
        self.playable = if self.open & place == 0 { self.open } else { place };
        (self.open == 0).then_some(Outcome::Draw)
    }

    /// Plays at random, except that a move that wins the game is always taken. Also taking every small board
    /// on offer makes the search weaker.
    fn play_out(mut self, rng: &mut impl Rng) -> Outcome {
        loop {
            let side = self.turn as usize;
            let winning_places =
                |board: u8| finishing(self.marks[side][usize::from(board)]) & self.empty[usize::from(board)];
            if places(finishing(self.won[side]) & self.playable)
                .iter()
                .any(|&board| winning_places(board) != 0)
            {
                return Outcome::Win(self.turn);
            }
            let random = rng.next_u64();
            let pick = |bits: u16, random: u32| {
                let choices = places(bits);
                choices[((u64::from(random) * choices.len() as u64) >> 32) as usize]
            };
            let board = pick(self.playable, random as u32);
            let choices = self.empty[usize::from(board)];
            if let Some(outcome) = self.play(Move::from(9 * board + pick(choices, (random >> 32) as u32))) {
                return outcome;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

    use super::*;

    #[test]
    fn it_plays_the_same_game_as_a_position() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..300 {
            let mut position = Position::new(Rules::ULTIMATE);
            let mut bitboard = UltimateBoard::of(&position).unwrap();
            while let Some(fresh) = UltimateBoard::of(&position) {
                let moves: Vec<Move> = bitboard.moves().collect();
                assert_eq!(moves, fresh.moves().collect::<Vec<_>>());
                assert_eq!(moves.len(), position.legal_moves().count());
                let played = *moves.choose(&mut rng).unwrap();
                position = Position::play(&position, UltimateBoard::square_of(played)).unwrap();
                assert_eq!(bitboard.play(played), position.outcome());
            }
        }
    }
}
