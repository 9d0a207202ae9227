//! Prints the opening book of four in a row, and its progress on standard error. A change to the solver's order
//! of moves needs a new book:
//!
//! ```sh
//! cargo run --release --no-default-features --example make_book > book && mv book assets/four-in-a-row.book
//! ```

fn main() {
    print!("{}", ninefold::internal::make_opening_book(|line| eprint!("{line}")));
}
