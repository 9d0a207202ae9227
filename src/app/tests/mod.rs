//! The whole game with no display, played through the events that a real window would send.

mod backup;
mod building;
mod coach;
mod commands;
mod courses;
mod drafts;
mod duel;
mod editing;
mod files;
mod folder;
mod harness;
mod hunt;
mod instance;
mod jobs;
mod keeping;
mod keyboard;
mod life;
mod links;
mod monkey;
mod shell;
mod sound;
mod states;
mod tabs;
mod tictactoe;
mod touch;
mod understanding;
