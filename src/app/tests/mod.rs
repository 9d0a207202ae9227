//! The whole game with no display, played through the events that a real window would send.

mod coach;
mod editing;
mod files;
mod harness;
mod jobs;
mod keeping;
mod keyboard;
mod life;
mod monkey;
mod shell;
mod tictactoe;
mod understanding;
