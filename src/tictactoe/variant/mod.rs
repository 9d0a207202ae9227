//! The variants of the game, one to a file.
//!
//! To add a variant, implement [`VariantRules`] in a new file here, declare its module, and add it to the
//! `variants!` list below. That gives it a command-line flag, a place in the window's list of games, a stored
//! name, a solver, the four computer players and the coach. Other code asks a variant for a property, and
//! never which variant it is.

mod exact;
mod gravity;
mod misere;
mod standard;
pub(super) mod stored;
mod ultimate;

use super::{IllegalMove, Line, Mark, Square, setup::Setup, shape::BoardShape};

/// Defines [`Variant`] from a list of `Name => implementation of VariantRules`.
macro_rules! variants {
    ($($(#[$attribute:meta])* $name:ident => $rules:path,)*) => {
        /// The rules of play, apart from the size of the board.
        ///
        /// ```
        /// use ninefold::tictactoe::{Rules, Variant};
        ///
        /// let rules = Rules::new(4, 4, 3)?.with_variant(Variant::Misere);
        /// assert_eq!(rules.variant().name(), "misere");
        /// assert_eq!(rules.how_to_win(), "Whoever makes 3 in a row loses.");
        /// # Ok::<(), ninefold::tictactoe::RulesError>(())
        /// ```
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Variant {
            $($(#[$attribute])* $name,)*
        }

        impl Variant {
            /// Every variant, in the order of the window's list of games.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub(super) fn rules(self) -> &'static dyn VariantRules {
                match self {
                    $(Self::$name => &$rules,)*
                }
            }
        }
    };
}

variants! {
    /// Any empty square may be played, and `k` or more marks in a row win.
    #[default]
    Standard => standard::Standard,
    /// As the standard game, but a run of more than `k` marks does not win.
    Exact => exact::Exact,
    /// Each mark falls to the lowest empty square of its column: see [`Rules::FOUR_IN_A_ROW`](super::Rules::FOUR_IN_A_ROW).
    Gravity => gravity::Gravity,
    /// Any empty square may be played, and whoever makes `k` marks in a row loses.
    Misere => misere::Misere,
    /// Nine small boards in one: see [`Rules::ULTIMATE`](super::Rules::ULTIMATE).
    Ultimate => ultimate::Ultimate,
}

/// Everything that differs between variants. The default methods describe the standard rules, so a variant
/// overrides only what it changes.
pub(super) trait VariantRules {
    /// Returns the variant's names, and the boards on which it is offered.
    fn info(&self) -> VariantInfo;

    /// Returns the name of the game on a board of this shape, for the window's list of games.
    fn title(&self, shape: BoardShape) -> String;

    /// Returns the sentence or two that the window shows as the rules of the game.
    fn how_to_win(&self, shape: BoardShape) -> String;

    /// Checks whether the player to move may mark `square`, which is empty and on the board. A game in which
    /// no square may be marked is a draw.
    fn check_move(&self, _setup: &Setup, _square: Square) -> Result<(), IllegalMove> {
        Ok(())
    }

    /// Returns the lines that end the game, each with its owner. If the `last` move is given, the game had
    /// not ended before it, so only the lines that it affects need to be examined.
    fn deciding_lines(&self, setup: &Setup, last: Option<Square>) -> Vec<(Mark, Line)> {
        setup.filled_lines(last)
    }

    /// Returns whether the owner of a deciding line loses, instead of winning.
    fn line_loses(&self) -> bool {
        false
    }

    /// Updates any state that the variant keeps in `setup` besides the marks: from scratch if `last` is
    /// `None`, and otherwise after that square has been marked.
    fn update(&self, _setup: &mut Setup, _last: Option<Square>) {}

    /// Rejects a parsed board that this variant's play could not produce, with a message for the user. The
    /// numbers of marks and the deciding lines are checked for every variant, and need no check here.
    fn check_setup(&self, _setup: &Setup) -> Result<(), String> {
        Ok(())
    }

    /// Returns which algorithms are valid for the variant. The default is right for any rules.
    fn algorithms(&self) -> Algorithms {
        Algorithms::General
    }

    /// Returns the largest board, in squares, on which the solver settles any position in a fraction of a
    /// second. On boards up to this size the window lets the computer think without a time limit.
    fn max_quickly_solved_area(&self) -> usize {
        9
    }
}

/// The constant facts about a variant.
pub(super) struct VariantInfo {
    /// The lower-case name used as a command-line flag, and in stored games and links. It must never change.
    pub name: &'static str,
    /// The help text of the command-line flag.
    pub summary: &'static str,
    /// The boards that the window's list of games offers.
    pub presets: &'static [BoardShape],
    /// The variant's button in the "Another board" dialog, under the caption "Making a line". `None` means
    /// that the variant exists only on its first preset.
    pub custom_board_label: Option<&'static str>,
}

/// The solver, the search and the coach's explanations that suit a variant. The specialised ones are much
/// faster and stronger than the general ones, but give wrong answers unless their assumptions hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Algorithms {
    /// A solver and a Monte Carlo search that learn the rules only by playing moves on a `Position`.
    General,
    /// The bitboard solver, the alpha-beta search, and hints about threats and forks. They assume that any
    /// empty square may be played, and that any `k` marks in a row end the game.
    KInARow,
    /// As `KInARow` where a longer run does not count. The bitboard solver cannot play that, so it has the
    /// general one.
    ExactlyK,
    /// The solver for four in a row if the board suits it, and otherwise the general algorithms.
    Gravity,
    /// No solver, and a Monte Carlo search on bitboards that have Ultimate's rules built in.
    SmallBoards,
}

impl Variant {
    /// Returns the permanent lower-case name, such as `misere`, which is also the command-line flag.
    pub fn name(self) -> &'static str {
        self.rules().info().name
    }

    /// Returns a one-line description, such as `Making a line loses`.
    pub fn summary(self) -> &'static str {
        self.rules().info().summary
    }

    /// Returns whether the variant is played on only one size of board.
    pub fn has_fixed_board(self) -> bool {
        self.custom_board_label().is_none()
    }

    /// Returns whether [`solve`](super::solve) accepts positions of this variant.
    pub fn is_solvable(self) -> bool {
        self.rules().algorithms() != Algorithms::SmallBoards
    }

    pub(crate) fn custom_board_label(self) -> Option<&'static str> {
        self.rules().info().custom_board_label
    }
}
