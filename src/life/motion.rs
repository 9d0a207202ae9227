//! The kinds of pattern, and the period and speed of one that repeats.

use serde::{Deserialize, Serialize};

/// What a pattern is, or eventually becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PatternKind {
    /// It never changes.
    StillLife,
    /// It repeats in place.
    Oscillator,
    /// It repeats in a new place.
    Spaceship,
    /// It grows for ever from a part that repeats in place.
    Gun,
    /// It grows for ever from a part that repeats as it moves. This includes rakes.
    Puffer,
    /// All of its cells die.
    Dies,
    /// It comes apart into periodic objects, some of which may be escaping spaceships.
    Settles,
}

/// How long a pattern takes to repeat, and how far it has then moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Motion {
    /// The period, in generations.
    pub period: u64,
    /// The cells moved to the right in one period.
    pub dx: i64,
    /// The cells moved down in one period.
    pub dy: i64,
}

impl Motion {
    /// Returns whether the pattern is in a new place after each period.
    pub fn moves(self) -> bool {
        (self.dx, self.dy) != (0, 0)
    }

    /// Returns the cells moved in each generation, to the right and down.
    pub fn velocity(self) -> (f64, f64) {
        (self.dx as f64 / self.period as f64, self.dy as f64 / self.period as f64)
    }

    /// Returns the kind of a pattern that repeats exactly with this motion.
    pub(crate) fn periodic_kind(self) -> PatternKind {
        match (self.moves(), self.period) {
            (true, _) => PatternKind::Spaceship,
            (false, 1) => PatternKind::StillLife,
            (false, _) => PatternKind::Oscillator,
        }
    }

    /// Returns the same velocity over a period `parts` times shorter, if that is a whole number of
    /// generations and of cells.
    pub(crate) fn divided_by(self, parts: u64) -> Option<Self> {
        let is_whole =
            [self.period, self.dx.unsigned_abs(), self.dy.unsigned_abs()].iter().all(|n| n % parts == 0);
        is_whole.then(|| Self {
            period: self.period / parts,
            dx: self.dx / parts as i64,
            dy: self.dy / parts as i64,
        })
    }

    pub(crate) fn has_velocity_of(self, other: Self) -> bool {
        let scaled = |motion: Self, by: Self| [motion.dx, motion.dy].map(|cells| cells * by.period as i64);
        scaled(self, other) == scaled(other, self)
    }

    /// Returns the speed in the usual notation, such as `c/4` or `(2,1)c/6`, where `c` is one cell per
    /// generation.
    pub fn speed(self) -> String {
        let (across, down) = (self.dx.unsigned_abs(), self.dy.unsigned_abs());
        let common = greatest_common_divisor(self.period, greatest_common_divisor(across, down));
        let (longer, shorter) = (across.max(down) / common, across.min(down) / common);
        let cells = match longer {
            _ if shorter != 0 && shorter != longer => format!("({longer},{shorter})"),
            1 => String::new(),
            _ => longer.to_string(),
        };
        if self.period == common { format!("{cells}c") } else { format!("{cells}c/{}", self.period / common) }
    }

    /// Returns a compass direction such as `south-east`, with north at the top. It is empty if nothing moves.
    pub fn direction(self) -> String {
        let words =
            [("north", self.dy < 0), ("south", self.dy > 0), ("west", self.dx < 0), ("east", self.dx > 0)];
        words.into_iter().filter_map(|(word, applies)| applies.then_some(word)).collect::<Vec<_>>().join("-")
    }

    /// Returns the speed under a hexagonal rule, where `c` is one hexagon per generation. It is the same in
    /// all twelve orientations. Off the rows of hexagons it is written as in `(2,1)c/6`: two hexagons in all,
    /// one of them after a sixth of a turn.
    pub fn hexagonal_speed(self) -> String {
        // These are the moves across the three directions of rows. The longest is the sum of the others.
        let mut moves = [self.dx, self.dy, self.dx.saturating_sub(self.dy)].map(i64::saturating_abs);
        moves.sort_unstable();
        Self { dx: moves[2], dy: moves[0], ..self }.speed()
    }

    /// Returns the compass direction under a hexagonal rule, in which each row lies half a cell to the west
    /// of the one above. So straight down the stored cells is `south-west`.
    pub fn hexagonal_direction(self) -> String {
        Self { dx: self.dx.saturating_mul(2).saturating_sub(self.dy), ..self }.direction()
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

pub(super) fn least_common_multiple(a: u64, b: u64) -> u64 {
    (a / greatest_common_divisor(a, b)).saturating_mul(b)
}
