//! Pictures: one line for each row, and one symbol for each cell. Plaintext is the usual kind.

mod alphabet;
mod layout;
mod reader;

pub(super) use self::{
    alphabet::{Alphabet, EMPTY_FIELD},
    layout::{Layout, stated_size},
    reader::{PictureReader, recognise},
};
