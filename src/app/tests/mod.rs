//! The whole game with no display, played through the events that a real window would send.

mod coach;
mod editing;
mod files;
mod frame_times;
mod harness;
mod life;
mod shell;
mod tictactoe;
mod understanding;
