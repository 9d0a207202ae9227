//! The alpha-beta search's board, which updates its counts of threats incrementally as marks come and go.
//!
//! A *window* is `k` squares in a line. It is *open* to a player while the opponent has no mark in it, and
//! its *need* is the number of squares that the player has yet to fill. In five in a row, a window that
//! needs one is a "four", and one that needs two is part of a "three".
//!
//! ```text
//!  . X X X . O      k = 5
//!  [-------]        open to X, with a need of 2
//!    [-------]      open to neither
//! ```
//!
//! Where only exactly `k` wins, a window is also closed to a player who has a mark on one of its two *flanks*, the
//! squares just beyond its ends.
//!
//! Each square holds the sum of the open windows through it, for each player. A move changes at most `4 * k`
//! windows, so nothing is ever recounted, and the sums answer "who threatens what, where?" by a look-up.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::tictactoe::{Line, Mark, Position, variant::Algorithms};

/// A square's index in reading order.
pub(super) type SquareIndex = usize;

/// The weight of an open window, indexed by its need; greater needs use the last entry. The weights are
/// estimates, in which each further mark multiplies a window's weight by four or five.
pub(super) const WINDOW_WEIGHTS: [i32; 6] = [0, 400, 90, 22, 4, 1];

/// A sum over one player's open windows, either those through one square or all on the board.
#[derive(Clone, Copy, Default)]
pub(super) struct WindowCounts {
    pub weight: i32,
    pub need_one: i16,
    pub need_two: i16,
}

impl WindowCounts {
    fn of_window(need: u8) -> Self {
        Self {
            weight: WINDOW_WEIGHTS[usize::from(need).min(5)],
            need_one: (need == 1).into(),
            need_two: (need == 2).into(),
        }
    }

    fn add(&mut self, other: Self, sign: i16) {
        self.weight += other.weight * i32::from(sign);
        self.need_one += other.need_one * sign;
        self.need_two += other.need_two * sign;
    }
}

pub(super) struct ThreatBoard {
    k: u8,
    /// The squares of every window, `k` at a time.
    squares: Vec<u16>,
    /// For each square, the windows that it is in.
    through: Vec<Vec<u16>>,
    /// For each square, the windows that it is a flank of. These are empty unless only exactly `k` wins.
    flanked: Vec<Vec<u16>>,
    /// For each window and player, how many marks close it: the opponent's in it, and their own on its flanks.
    closers: Vec<[u8; 2]>,
    /// For each window, how many marks each player has in it.
    marks: Vec<[u8; 2]>,
    is_empty: Vec<bool>,
    /// For each player and square, the sum of the open windows through the square.
    tallies: [Vec<WindowCounts>; 2],
    /// For each player, the sum of all open windows.
    totals: [WindowCounts; 2],
    /// The Zobrist key of each player's mark on each square. `hash` is the XOR of those on the board.
    keys: Vec<[u64; 2]>,
    pub hash: u64,
    pub turn: Mark,
    pub line_loses: bool,
    pub empty_count: usize,
}

impl ThreatBoard {
    /// Builds the board for `position`, whose game must not be over.
    pub fn of(position: &Position) -> Self {
        let (rules, mut rng) = (position.rules(), Xoshiro256PlusPlus::seed_from_u64(0));
        let window_squares = rules.shape.lines().flat_map(Line::squares);
        let squares: Vec<u16> = window_squares.map(|square| rules.shape.index(square) as u16).collect();
        let mut board = Self {
            k: rules.k(),
            through: vec![Vec::new(); rules.area()],
            flanked: vec![Vec::new(); rules.area()],
            closers: vec![[0; 2]; squares.len() / usize::from(rules.k())],
            marks: vec![[0; 2]; squares.len() / usize::from(rules.k())],
            squares,
            is_empty: vec![true; rules.area()],
            tallies: Mark::BOTH.map(|_| vec![WindowCounts::default(); rules.area()]),
            totals: Default::default(),
            keys: rules.squares().map(|_| rng.random()).collect(),
            hash: 0,
            line_loses: rules.line_loses(),
            turn: position.to_move().unwrap_or(Mark::X),
            empty_count: rules.area(),
        };
        for (place, &square) in board.squares.iter().enumerate() {
            board.through[usize::from(square)].push((place / usize::from(rules.k())) as u16);
        }
        if rules.algorithms() == Algorithms::ExactlyK {
            for (window, line) in rules.shape.lines().enumerate() {
                for flank in line.flanks().filter(|&flank| rules.shape.contains(flank)) {
                    board.flanked[rules.shape.index(flank)].push(window as u16);
                }
            }
        }
        for window in 0..board.marks.len() {
            for mark in Mark::BOTH {
                board.add_to_window(window, mark, WindowCounts::of_window(rules.k()), 1);
            }
        }
        for (index, square) in rules.squares().enumerate() {
            if let Some(mark) = position.mark_at(square) {
                board.toggle(index, mark);
            }
        }
        board
    }

    pub fn play(&mut self, square: SquareIndex) {
        self.toggle(square, self.turn);
        self.turn = self.turn.other();
    }

    pub fn take_back(&mut self, square: SquareIndex) {
        self.turn = self.turn.other();
        self.toggle(square, self.turn);
    }

    /// Puts `mark` on an empty square, or takes it off again.
    fn toggle(&mut self, square: SquareIndex, mark: Mark) {
        let is_placing = self.is_empty[square];
        let sign = if is_placing { 1 } else { -1 };
        self.is_empty[square] = !is_placing;
        self.empty_count = self.empty_count.wrapping_add_signed((-sign).into());
        self.hash ^= self.keys[square][mark as usize];
        for place in 0..self.through[square].len() {
            let window = usize::from(self.through[square][place]);
            let marks = &mut self.marks[window];
            // The mover's marks in the window, not counting this square.
            let own = marks[mark as usize] - u8::from(!is_placing);
            marks[mark as usize] = own + u8::from(is_placing);
            if self.closers[window][mark as usize] == 0 {
                let mut gain = WindowCounts::of_window(self.k - own - 1);
                gain.add(WindowCounts::of_window(self.k - own), -1);
                self.add_to_window(window, mark, gain, sign);
            }
            self.toggle_closer(window, mark.other(), is_placing);
        }
        for place in 0..self.flanked[square].len() {
            self.toggle_closer(self.flanked[square][place].into(), mark, is_placing);
        }
    }

    /// Counts one more or one fewer of the marks that close `window` to `mark`.
    #[inline]
    fn toggle_closer(&mut self, window: usize, mark: Mark, is_placing: bool) {
        let closers = &mut self.closers[window][mark as usize];
        let others = *closers - u8::from(!is_placing);
        *closers = others + u8::from(is_placing);
        if others == 0 {
            let counts = WindowCounts::of_window(self.k - self.marks[window][mark as usize]);
            self.add_to_window(window, mark, counts, if is_placing { -1 } else { 1 });
        }
    }

    /// Adds `change`, times `sign`, to the total of `mark` and to every square of `window`.
    #[inline]
    fn add_to_window(&mut self, window: usize, mark: Mark, change: WindowCounts, sign: i16) {
        let k = usize::from(self.k);
        self.totals[mark as usize].add(change, sign);
        for &square in &self.squares[window * k..][..k] {
            self.tallies[mark as usize][usize::from(square)].add(change, sign);
        }
    }

    pub fn total(&self, mark: Mark) -> WindowCounts {
        self.totals[mark as usize]
    }

    pub fn tally(&self, mark: Mark, square: SquareIndex) -> WindowCounts {
        self.tallies[mark as usize][square]
    }

    /// Returns the empty squares, each with the sum of the windows through it that are open to `mark`.
    pub fn empty_squares(&self, mark: Mark) -> impl Iterator<Item = (SquareIndex, WindowCounts)> {
        let tallies = self.tallies[mark as usize].iter().copied().enumerate();
        tallies.zip(&self.is_empty).filter_map(|(entry, &is_empty)| is_empty.then_some(entry))
    }

    /// Returns the squares on which `mark` would complete a line.
    pub fn finishing_squares(&self, mark: Mark) -> impl Iterator<Item = SquareIndex> {
        let squares = (self.total(mark).need_one > 0).then(|| self.empty_squares(mark));
        squares.into_iter().flatten().filter(|(_, tally)| tally.need_one > 0).map(|(square, _)| square)
    }

    /// Returns the windows through `square` that are open to `mark`, and have this `need`.
    pub fn open_windows(&self, mark: Mark, square: SquareIndex, need: u8) -> impl Iterator<Item = usize> {
        self.through[square].iter().map(|&window| usize::from(window)).filter(move |&window| {
            self.marks[window][mark as usize] + need == self.k && self.closers[window][mark as usize] == 0
        })
    }

    /// Returns the squares that `mark` would threaten to win on after playing `square`, perhaps with repeats.
    pub fn threats_from(&self, mark: Mark, square: SquareIndex) -> impl Iterator<Item = SquareIndex> {
        let squares = self.open_windows(mark, square, 2).flat_map(|window| self.empty_squares_in(window));
        squares.filter(move |&other| other != square)
    }

    pub fn empty_squares_in(&self, window: usize) -> impl Iterator<Item = SquareIndex> {
        let k = usize::from(self.k);
        self.squares[window * k..][..k]
            .iter()
            .map(|&square| usize::from(square))
            .filter(|&square| self.is_empty[square])
    }

    /// Finds a square on which `mark` would make two threats at once.
    pub fn fork(&self, mark: Mark) -> Option<SquareIndex> {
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
