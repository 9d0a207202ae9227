//! Which game is being played: a variant on a board of a given size.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    Square, Variant,
    shape::BoardShape,
    small_boards,
    variant::{Algorithms, stored::StoredVariant},
};

/// The size of the board, the length of a line, and the [`Variant`].
///
/// ```
/// use ninefold::tictactoe::Rules;
///
/// let gomoku = Rules::new(15, 15, 5)?;
/// assert_eq!(gomoku.title(), "Gomoku");
/// assert!(Rules::presets().any(|preset| preset == gomoku));
/// # Ok::<(), ninefold::tictactoe::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "StoredRules", try_from = "StoredRules")]
pub struct Rules {
    pub(crate) shape: BoardShape,
    variant: Variant,
}

/// Why [`Rules::new`] refused a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A side is shorter than 3 or longer than 20.
    #[error("a board has from 3 to 20 rows and columns")]
    Size,
    /// The line is shorter than 3 or does not fit on the board.
    #[error("the number in a row must be from 3 to the board's longer side")]
    LineLength,
}

impl Rules {
    /// The numbers of rows, and of columns, that a board may have.
    pub const SIDES: RangeInclusive<u8> = 3..=20;

    /// Three in a row on three by three.
    pub const CLASSIC: Self = Self { shape: BoardShape::CLASSIC, variant: Variant::Standard };

    /// Freestyle gomoku: five or more in a row on 15x15.
    pub const GOMOKU: Self = Self { shape: BoardShape::GOMOKU, variant: Variant::Standard };

    /// Four in a row on 7 columns and 6 rows, where each mark falls to the lowest empty square of its column.
    pub const FOUR_IN_A_ROW: Self = Self { shape: BoardShape::FOUR_IN_A_ROW, variant: Variant::Gravity };

    /// Nine boards of three by three, seen as one of nine by nine. A move's place in its board names
    /// the board that the opponent must play in, and three boards in a line win.
    pub const ULTIMATE: Self = Self { shape: small_boards::WHOLE_BOARD, variant: Variant::Ultimate };

    /// Returns the standard game in which `k` or more marks in a row, column or diagonal win.
    pub fn new(rows: u8, columns: u8, k: u8) -> Result<Self, RulesError> {
        if !Self::SIDES.contains(&rows) || !Self::SIDES.contains(&columns) {
            Err(RulesError::Size)
        } else if !(3..=rows.max(columns)).contains(&k) {
            Err(RulesError::LineLength)
        } else {
            Ok(Self { shape: BoardShape { rows, columns, k }, variant: Variant::Standard })
        }
    }

    /// Returns the well-known games of every variant, in the order in which the window lists them.
    pub fn presets() -> impl Iterator<Item = Self> {
        Variant::ALL.iter().flat_map(|&variant| {
            variant.rules().info().presets.iter().map(move |&shape| Self { shape, variant })
        })
    }

    /// Returns `variant` on this board, or on its own if it [has a fixed board](Variant::has_fixed_board).
    #[must_use]
    pub fn with_variant(self, variant: Variant) -> Self {
        let shape = if variant.has_fixed_board() { variant.rules().info().presets[0] } else { self.shape };
        Self { shape, variant }
    }

    /// Switches between the standard and misère variants. Any other variant is returned unchanged.
    #[must_use]
    pub const fn with_misere(self, misere: bool) -> Self {
        match (self.variant, misere) {
            (Variant::Standard, true) => Self { variant: Variant::Misere, ..self },
            (Variant::Misere, false) => Self { variant: Variant::Standard, ..self },
            _ => self,
        }
    }

    /// Returns whether the variant is [`Variant::Misere`].
    pub const fn is_misere(self) -> bool {
        matches!(self.variant, Variant::Misere)
    }

    /// Returns the rules of play.
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// Returns the height of the board.
    pub const fn rows(self) -> u8 {
        self.shape.rows
    }

    /// Returns the width of the board.
    pub const fn columns(self) -> u8 {
        self.shape.columns
    }

    /// Returns how many marks make a line.
    pub const fn k(self) -> u8 {
        self.shape.k
    }

    /// Returns the number of squares.
    pub fn area(self) -> usize {
        self.shape.area()
    }

    /// Returns every square, in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        self.shape.squares()
    }

    /// Returns the name of the game, such as `Classic` or `5×5, 4 in a row`.
    pub fn title(self) -> String {
        self.variant.rules().title(self.shape)
    }

    /// Returns a sentence or two that tell a player how the game is won.
    pub fn how_to_win(self) -> String {
        self.variant.rules().how_to_win(self.shape)
    }

    /// Returns whether the player who makes a line loses.
    pub fn line_loses(self) -> bool {
        self.variant.rules().line_loses()
    }

    /// Returns whether the board is divided into nine small ones.
    pub fn has_small_boards(self) -> bool {
        self.algorithms() == Algorithms::SmallBoards
    }

    /// Returns whether marks fall, so that a move is a choice of column.
    pub fn has_gravity(self) -> bool {
        self.algorithms() == Algorithms::Gravity
    }

    /// Returns whether this is five in a row, freestyle or exact, on a board of at least 9x9.
    pub fn is_gomoku(self) -> bool {
        matches!(self.variant, Variant::Standard | Variant::Exact)
            && self.k() == 5
            && self.rows().min(self.columns()) >= 9
    }

    /// Returns whether the best level has an opening book, with which it plays a whole game perfectly and promptly.
    pub fn has_opening_book(self) -> bool {
        self == Self::FOUR_IN_A_ROW
    }

    /// Returns whether any position of this game can be solved in a fraction of a second.
    pub fn is_quickly_solved(self) -> bool {
        self.area() <= self.variant.rules().max_quickly_solved_area()
    }

    pub(super) fn algorithms(self) -> Algorithms {
        self.variant.rules().algorithms()
    }

    pub(crate) fn is_three_by_three(self) -> bool {
        self.shape == BoardShape::CLASSIC
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::CLASSIC
    }
}

/// [`Rules`] as files and links hold them.
#[derive(Serialize, Deserialize)]
struct StoredRules {
    rows: u8,
    columns: u8,
    k: u8,
    #[serde(flatten)]
    variant: StoredVariant,
}

impl From<Rules> for StoredRules {
    fn from(Rules { shape: BoardShape { rows, columns, k }, variant }: Rules) -> Self {
        Self { rows, columns, k, variant: StoredVariant::new(variant) }
    }
}

impl TryFrom<StoredRules> for Rules {
    type Error = RulesError;

    fn try_from(StoredRules { rows, columns, k, variant }: StoredRules) -> Result<Self, RulesError> {
        Ok(Self::new(rows, columns, k)?.with_variant(variant.restore()))
    }
}
