//! Reads pictures: text with one line for each row and one symbol for each cell. Plaintext (`.cells`) is the
//! standard kind, but people draw with any pair of symbols, or with one symbol and spaces:
//!
//! ```text
//! .O.      010      -#-       X
//! ..O      001      --#        X
//! OOO      111      ###      XXX
//! ```
//!
//! `alphabet` infers which symbols mean live and dead, `layout` infers where the rows start and how they are
//! spaced, and `reader` reads the rows. Where a guess could be wrong, the opposite reading is also collected,
//! so that it can be offered to the user.

mod alphabet;
mod layout;
mod reader;

pub(super) use self::{
    alphabet::{Alphabet, EMPTY_FIELD},
    layout::{Layout, stated_size},
    reader::{PictureReader, recognise},
};
