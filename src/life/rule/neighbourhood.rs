//! The neighbourhoods of Larger than Life, each of which is a mask of weights round a cell.
//!
//! Most are named by one character, and give every neighbour the weight 1. These have a range of 2:
//!
//! ```text
//!   NN         NB         NX         N#         NH         N3
//!   . . 1 . .  . 1 . 1 .  1 . . . 1  . 1 . 1 .  1 1 1 . .  . . 1 . .
//!   . 1 1 1 .  1 . 1 . 1  . 1 . 1 .  1 1 1 1 1  1 1 1 1 .  . . 1 . .
//!   1 1 . 1 1  . 1 . 1 .  . . . . .  . 1 . 1 .  1 1 . 1 1  1 1 . . .
//!   . 1 1 1 .  1 . 1 . 1  . 1 . 1 .  1 1 1 1 1  . 1 1 1 1  . . . 1 .
//!   . . 1 . .  . 1 . 1 .  1 . . . 1  . 1 . 1 .  . . 1 1 1  . . . . 1
//! ```
//!
//! Two list their masks in hexadecimal, row by row. `N@` has a bit for each cell but the middle. `NW` has one
//! digit or two for each cell, whose top bit is the sign, and may go on to a comma and a factor for each
//! state. Either may end in `H` or `L`, for a lattice of hexagons or triangles.

use std::{
    fmt::{self, Write},
    ops::RangeInclusive,
};

/// The limit on the range of a mask in which every cell can have its own weight, since each such cell costs
/// the engine a pass over the pattern. It is Golly's limit for the Gaussian neighbourhood.
const MAX_WEIGHTED_RANGE: i32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Shape {
    Square,
    Diamond,
    Circle,
    /// A circle of exactly the range. `Circle` is half a cell larger.
    Euclidean,
    Cross,
    Saltire,
    Star,
    Hash,
    /// The cells of the square that have the opposite colour to the middle on a chessboard.
    Checkerboard,
    /// The cells of the square that have the same colour as the middle.
    AlignedCheckerboard,
    Hexagon,
    Asterisk,
    Tripod,
    /// The neighbourhood on a lattice of triangles, which point up and down alternately.
    Triangles,
    Gaussian,
    Custom,
    Weighted,
}

/// Each shape with its character, in the order of the enum.
const SHAPES: [(Shape, char); 17] = [
    (Shape::Square, 'M'),
    (Shape::Diamond, 'N'),
    (Shape::Circle, 'C'),
    (Shape::Euclidean, '2'),
    (Shape::Cross, '+'),
    (Shape::Saltire, 'X'),
    (Shape::Star, '*'),
    (Shape::Hash, '#'),
    (Shape::Checkerboard, 'B'),
    (Shape::AlignedCheckerboard, 'D'),
    (Shape::Hexagon, 'H'),
    (Shape::Asterisk, 'A'),
    (Shape::Tripod, '3'),
    (Shape::Triangles, 'L'),
    (Shape::Gaussian, 'G'),
    (Shape::Custom, '@'),
    (Shape::Weighted, 'W'),
];

/// A part of a mask whose cells all have one weight, as inclusive offsets from the middle.
#[derive(Clone, Copy)]
pub(crate) struct Rectangle {
    pub left: i32,
    pub right: i32,
    pub top: i32,
    pub bottom: i32,
    pub weight: i32,
}

/// The cells that count towards a cell's sum, and how much each counts.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Neighbourhood {
    pub range: i32,
    shape: Shape,
    /// The mask of a custom or weighted neighbourhood, row by row. It is empty for the other shapes.
    weights: Vec<i8>,
    /// The factor for each state. If this is empty, state 1 counts once and the others do not count.
    pub state_weights: Vec<u8>,
    /// The `H` or `L` that follows a listed mask.
    suffix: Option<char>,
}

impl Neighbourhood {
    /// Parses what follows the `N` of a rule with this `range` and number of `states`.
    pub(super) fn parse(text: &str, range: i32, states: u16) -> Result<Self, &'static str> {
        const KNOWN: &str = "the neighbourhood is N and then one of M N C 2 + X * # B D H A 3 L G @ W";
        let text = text.to_ascii_uppercase();
        let &(shape, _) = SHAPES.iter().find(|(_, symbol)| text.starts_with(*symbol)).ok_or(KNOWN)?;
        let mut parsed = Self { range, shape, weights: Vec::new(), state_weights: Vec::new(), suffix: None };
        if matches!(shape, Shape::Gaussian | Shape::Custom | Shape::Weighted) && range > MAX_WEIGHTED_RANGE {
            return Err("with NG, N@ or NW the range is from 1 to 50");
        }
        if !matches!(shape, Shape::Custom | Shape::Weighted) {
            return if text.len() == 1 { Ok(parsed) } else { Err(KNOWN) };
        }
        parsed.suffix = text.chars().last().filter(|last| matches!(last, 'H' | 'L'));
        let text = &text[1..text.len() - usize::from(parsed.suffix.is_some())];
        let (mask, factors) = text.split_once(',').unwrap_or((text, ""));
        let (digits, cells) = (hex_digits(mask)?, (2 * range as usize + 1).pow(2));
        if shape == Shape::Custom {
            if digits.len() != cells / 4 {
                return Err("N@ is followed by a hex digit for every four cells, without the middle one");
            }
            parsed.weights = (0..cells - 1).map(|bit| (digits[bit / 4] >> (3 - bit % 4) & 1) as i8).collect();
            parsed.weights.insert(cells / 2, 0);
        } else {
            let width = digits.len() / cells;
            if !matches!(width, 1 | 2) || !digits.len().is_multiple_of(cells) {
                return Err("NW is followed by one hex digit for each cell of the square, or by two");
            }
            let sign = 1 << (4 * width - 1);
            let numbers =
                digits.chunks(width).map(|number| number.iter().fold(0, |all, digit| 16 * all + digit));
            parsed.weights = numbers
                .map(|number| if number < sign { number as i8 } else { -((number - sign) as i8) })
                .collect();
        }
        parsed.state_weights = hex_digits(factors)?;
        if text.contains(',') && parsed.state_weights.len() != usize::from(states) {
            return Err("the weights of the states are one hex digit for each state");
        }
        Ok(parsed)
    }

    /// Returns the character that names the shape.
    pub(super) fn symbol(&self) -> char {
        SHAPES[self.shape as usize].1
    }

    /// Returns whether the count is more than the number of live neighbours.
    #[cfg(any(feature = "gui", test))]
    pub fn is_weighted(&self) -> bool {
        matches!(self.shape, Shape::Gaussian | Shape::Weighted)
    }

    pub fn is_hexagonal(&self) -> bool {
        matches!(self.shape, Shape::Hexagon | Shape::Asterisk | Shape::Tripod) || self.suffix == Some('H')
    }

    pub fn is_triangular(&self) -> bool {
        self.shape == Shape::Triangles || self.suffix == Some('L')
    }

    /// Returns the greatest distance to a neighbour along either axis.
    pub fn reach(&self) -> i32 {
        if self.shape == Shape::Triangles { 2 * self.range } else { self.range }
    }

    /// For a checkerboard, returns the parity of `right + down` at the cells that it leaves out.
    pub fn skipped_parity(&self) -> Option<usize> {
        [Shape::Checkerboard, Shape::AlignedCheckerboard].iter().position(|&shape| shape == self.shape)
    }

    /// Returns the weight of the cell at this offset, which is 0 if it is no neighbour. `is_odd` says whether
    /// `x + y` is odd at the middle, which matters only for triangles.
    #[cfg(any(feature = "gui", test))]
    pub fn weight(&self, right: i32, down: i32, is_odd: bool) -> i32 {
        let is_skipped = self.skipped_parity() == Some(((right ^ down) & 1) as usize);
        let is_near = down.unsigned_abs() <= self.range as u32 && self.span(down, is_odd).contains(&right);
        if is_skipped || !is_near {
            return 0;
        }
        self.weight_in_span(right, down, is_odd) - if (right, down) == (0, 0) { self.surplus() } else { 0 }
    }

    /// Returns the mask as rectangles that do not overlap. Two things keep their number down: a checkerboard
    /// is given as its whole square (see [`Self::skipped_parity`]), and the middle cell can be included
    /// although it is no neighbour (see [`Self::surplus`]).
    pub fn rectangles(&self, is_odd: bool) -> Vec<Rectangle> {
        let mut all: Vec<Rectangle> = Vec::new();
        // The indices of the rectangles that reach the row above, and of those that reach this row.
        let (mut above, mut here) = (Vec::new(), Vec::new());
        for down in -self.range..=self.range {
            let (mut left, last) = self.span(down, is_odd).into_inner();
            while left <= last {
                let weight = self.weight_in_span(left, down, is_odd);
                let differs = |&right: &i32| self.weight_in_span(right + 1, down, is_odd) != weight;
                let right = if self.is_solid() { last } else { (left..last).find(differs).unwrap_or(last) };
                let continued = above.iter().copied().find(|&index: &usize| {
                    (all[index].left, all[index].right, all[index].weight) == (left, right, weight)
                });
                if let Some(index) = continued {
                    all[index].bottom = down;
                    here.push(index);
                } else if weight != 0 {
                    here.push(all.len());
                    all.push(Rectangle { left, right, top: down, bottom: down, weight });
                }
                left = right + 1;
            }
            above = std::mem::take(&mut here);
        }
        all
    }

    /// Returns how much the [rectangles](Self::rectangles) add to the sum of a live cell by including it.
    pub fn surplus(&self) -> i32 {
        let has_own_middle = matches!(self.shape, Shape::Gaussian | Shape::Custom | Shape::Weighted);
        i32::from(!has_own_middle && self.shape != Shape::Checkerboard)
    }

    /// Returns the total of the negative weights, and that of the positive ones.
    pub(super) fn totals(&self) -> [i32; 2] {
        if self.skipped_parity().is_some() {
            return [0, (2 * self.range + 1).pow(2) / 2];
        }
        let mut totals = [0, -self.surplus()];
        for Rectangle { left, right, top, bottom, weight } in self.rectangles(false) {
            totals[usize::from(weight > 0)] += weight * (right - left + 1) * (bottom - top + 1);
        }
        totals
    }

    /// Returns the factor by which a neighbour's `state` multiplies its weight.
    pub fn state_weight(&self, state: u8) -> i32 {
        self.state_weights.get(usize::from(state)).map_or((state == 1).into(), |&factor| factor.into())
    }

    /// Returns the columns that the shape's outline takes in, in the row that is `down` rows below the
    /// middle.
    fn span(&self, down: i32, is_odd: bool) -> RangeInclusive<i32> {
        let range = self.range;
        let half = match self.shape {
            Shape::Diamond => range - down.abs(),
            Shape::Circle => (range * range + range - down * down).isqrt(),
            Shape::Euclidean => (range * range - down * down).isqrt(),
            Shape::Cross => range * i32::from(down == 0),
            Shape::Hexagon => return down.max(0) - range..=down.min(0) + range,
            Shape::Triangles => 2 * range - down.abs() + i32::from(if is_odd { down > 0 } else { down < 0 }),
            _ => range,
        };
        -half..=half
    }

    /// Returns whether [`Self::weight_in_span`] is always 1, so that a large mask need not be scanned.
    fn is_solid(&self) -> bool {
        use Shape::{Asterisk, Custom, Gaussian, Hash, Saltire, Star, Tripod, Weighted};
        !matches!(self.shape, Saltire | Star | Hash | Asterisk | Tripod | Gaussian | Custom | Weighted)
    }

    /// Returns the weight that the [rectangles](Self::rectangles) give to a cell within the outline.
    fn weight_in_span(&self, right: i32, down: i32, is_odd: bool) -> i32 {
        let range = self.range;
        i32::from(match self.shape {
            Shape::Saltire => right.abs() == down.abs(),
            Shape::Star => right.abs() == down.abs() || right * down == 0,
            Shape::Hash => right.abs() == 1 || down.abs() == 1 || (right, down) == (0, 0),
            Shape::Asterisk => right == down || right * down == 0,
            Shape::Tripod => (right == down && down > 0) || right.max(down) == 0 && right * down == 0,
            // As in Golly, a live cell counts towards its own Gaussian sum.
            Shape::Gaussian => return (range + 1 - right.abs()) * (range + 1 - down.abs()),
            Shape::Custom | Shape::Weighted => {
                // A mask is listed for one kind of triangle, and is upside down for the other.
                let row = if is_odd && self.is_triangular() { range - down } else { range + down };
                return self.weights[(row * (2 * range + 1) + range + right) as usize].into();
            }
            _ => true,
        })
    }
}

fn hex_digits(text: &str) -> Result<Vec<u8>, &'static str> {
    let digits = text.chars().map(|digit| Some(digit.to_digit(16)? as u8));
    digits.collect::<Option<_>>().ok_or("N@ and NW are followed by hex digits, and perhaps by H or L")
}

/// Writes what follows the `N`.
impl fmt::Display for Neighbourhood {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.symbol())?;
        if self.shape == Shape::Custom {
            let (before, after) = self.weights.split_at(self.weights.len() / 2);
            for four in [before, &after[1..]].concat().chunks(4) {
                write!(f, "{:x}", four.iter().fold(0, |digit, &bit| 2 * digit + bit as u8))?;
            }
        } else {
            let width = if self.weights.iter().all(|weight| weight.abs() < 8) { 1 } else { 2 };
            for &weight in &self.weights {
                write!(f, "{:0width$x}", weight.unsigned_abs() | u8::from(weight < 0) << (4 * width - 1))?;
            }
        }
        for (state, factor) in self.state_weights.iter().enumerate() {
            write!(f, "{}{factor:x}", if state == 0 { "," } else { "" })?;
        }
        self.suffix.map_or(Ok(()), |suffix| f.write_char(suffix))
    }
}
