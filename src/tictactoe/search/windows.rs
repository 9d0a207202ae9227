//! A board that keeps count of threats as marks come and go.
//!
//! A *window* is `k` squares in a line. It is open to a player while the other has no mark in it,
//! and its *need* is how many squares that player has yet to fill. In five in a row, a window that
//! needs one is a four, and one that needs two is part of a three.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::tictactoe::{Line, Mark, Position};

/// A square's place in reading order.
pub(super) type Index = usize;

/// What an open window is worth, by its need. Those that need more count as the last.
const WORTH: [i32; 6] = [0, 400, 90, 22, 4, 1];

/// The open windows of one player, through one square or on the whole board.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub worth: i32,
    pub need_one: i16,
    pub need_two: i16,
}

impl Tally {
    fn of_window(need: u8) -> Self {
        Self {
            worth: WORTH[usize::from(need).min(5)],
            need_one: (need == 1).into(),
            need_two: (need == 2).into(),
        }
    }

    fn add(&mut self, other: Self, sign: i16) {
        self.worth += other.worth * i32::from(sign);
        self.need_one += other.need_one * sign;
        self.need_two += other.need_two * sign;
    }
}

pub(super) struct Windows {
    k: u8,
    /// The squares of every window, `k` at a time.
    squares: Vec<u16>,
    /// For each square, the windows that it is in.
    through: Vec<Vec<u16>>,
    /// For each window, how many marks each player has in it.
    marks: Vec<[u8; 2]>,
    is_empty: Vec<bool>,
    /// For each player and square.
    tallies: [Vec<Tally>; 2],
    totals: [Tally; 2],
    keys: Vec<[u64; 2]>,
    pub hash: u64,
    pub turn: Mark,
    pub is_misere: bool,
    pub empties: usize,
}

impl Windows {
    /// The game must not be over.
    pub fn of(position: &Position) -> Self {
        let (rules, mut rng) = (position.rules(), Xoshiro256PlusPlus::seed_from_u64(0));
        let squares: Vec<u16> =
            rules.lines().flat_map(Line::squares).map(|square| rules.index(square) as u16).collect();
        let mut board = Self {
            k: rules.k(),
            through: vec![Vec::new(); rules.area()],
            marks: vec![[0; 2]; squares.len() / usize::from(rules.k())],
            squares,
            is_empty: vec![true; rules.area()],
            tallies: Mark::BOTH.map(|_| vec![Tally::default(); rules.area()]),
            totals: Default::default(),
            keys: rules.squares().map(|_| rng.random()).collect(),
            hash: 0,
            is_misere: rules.is_misere(),
            turn: position.to_move().unwrap_or(Mark::X),
            empties: rules.area(),
        };
        for (place, &square) in board.squares.iter().enumerate() {
            board.through[usize::from(square)].push((place / usize::from(rules.k())) as u16);
        }
        for window in 0..board.marks.len() {
            for mark in Mark::BOTH {
                board.count(window, mark, Tally::of_window(rules.k()), 1);
            }
        }
        for (index, square) in rules.squares().enumerate() {
            if let Some(mark) = position.mark_at(square) {
                board.toggle(index, mark);
            }
        }
        board
    }

    pub fn play(&mut self, square: Index) {
        self.toggle(square, self.turn);
        self.turn = self.turn.other();
    }

    pub fn take_back(&mut self, square: Index) {
        self.turn = self.turn.other();
        self.toggle(square, self.turn);
    }

    /// Puts `mark` on an empty square, or takes it off again.
    fn toggle(&mut self, square: Index, mark: Mark) {
        let is_placing = self.is_empty[square];
        let sign = if is_placing { 1 } else { -1 };
        self.is_empty[square] = !is_placing;
        self.empties = self.empties.wrapping_add_signed((-sign).into());
        self.hash ^= self.keys[square][mark as usize];
        for place in 0..self.through[square].len() {
            let window = usize::from(self.through[square][place]);
            let marks = &mut self.marks[window];
            let without = marks[mark as usize] - u8::from(!is_placing);
            marks[mark as usize] = without + u8::from(is_placing);
            let opposing = marks[mark.other() as usize];
            if opposing == 0 {
                let mut gain = Tally::of_window(self.k - without - 1);
                gain.add(Tally::of_window(self.k - without), -1);
                self.count(window, mark, gain, sign);
            }
            if without == 0 {
                self.count(window, mark.other(), Tally::of_window(self.k - opposing), -sign);
            }
        }
    }

    #[inline]
    fn count(&mut self, window: usize, mark: Mark, change: Tally, sign: i16) {
        let k = usize::from(self.k);
        self.totals[mark as usize].add(change, sign);
        for &square in &self.squares[window * k..][..k] {
            self.tallies[mark as usize][usize::from(square)].add(change, sign);
        }
    }

    pub fn total(&self, mark: Mark) -> Tally {
        self.totals[mark as usize]
    }

    pub fn tally(&self, mark: Mark, square: Index) -> Tally {
        self.tallies[mark as usize][square]
    }

    /// The empty squares, each with the tally of `mark`.
    pub fn empty_squares(&self, mark: Mark) -> impl Iterator<Item = (Index, Tally)> {
        let tallies = self.tallies[mark as usize].iter().copied().enumerate();
        tallies.zip(&self.is_empty).filter_map(|(entry, &is_empty)| is_empty.then_some(entry))
    }

    /// The squares on which `mark` would complete a line.
    pub fn finishing_squares(&self, mark: Mark) -> impl Iterator<Item = Index> {
        let squares = (self.total(mark).need_one > 0).then(|| self.empty_squares(mark));
        squares.into_iter().flatten().filter(|(_, tally)| tally.need_one > 0).map(|(square, _)| square)
    }

    /// The squares that `mark` would threaten to finish on after playing `square`, with repeats.
    pub fn threats_from(&self, mark: Mark, square: Index) -> impl Iterator<Item = Index> {
        let k = usize::from(self.k);
        (self.through[square].iter().map(|&window| usize::from(window)))
            .filter(move |&window| {
                let marks = self.marks[window];
                marks[mark as usize] + 2 == self.k && marks[mark.other() as usize] == 0
            })
            .flat_map(move |window| self.squares[window * k..][..k].iter().map(|&other| usize::from(other)))
            .filter(move |&other| other != square && self.is_empty[other])
    }

    /// A square on which `mark` would make two threats at once.
    pub fn fork(&self, mark: Mark) -> Option<Index> {
        if self.total(mark).need_two < 2 {
            return None;
        }
        self.empty_squares(mark).filter(|(_, tally)| tally.need_two >= 2).map(|(square, _)| square).find(
            |&square| {
                let mut threats = self.threats_from(mark, square);
                threats.next().is_some_and(|first| threats.any(|other| other != first))
            },
        )
    }
}
