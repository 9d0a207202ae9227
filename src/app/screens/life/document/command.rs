//! The commands that act on the pattern as a whole, such as Reset, Clear, Undo and changing the rule.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{changes::Document, editor::Editor, notes::NotesDialog, queue::DeferringReader, undo::Direction};
use crate::{
    app::{
        Phase, Screen,
        input::commands,
        runtime::Notices,
        screens::common::shell::Subtitle,
        ui::{
            dialog,
            keys::{Binding, Chord, HasShortcuts},
        },
    },
    life::{
        Pattern, Rule, RuleError,
        rule::{Family, Grid},
    },
};

pub fn plugin(app: &mut App) {
    commands::register::<DocumentCommand, _>(app, &[Screen::Life], apply_commands);
    app.add_systems(Update, show_name.in_set(Phase::Present).run_if(in_state(Screen::Life)));
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum DocumentCommand {
    StepBack,
    Reset,
    AskGeneration,
    GoTo(u128),
    Clear,
    RandomSoup,
    OpenFromLibrary(&'static str),
    AskRule,
    SetRule(Rule),
    /// Switches between a rule and its History variant, such as Life and `LifeHistory`.
    ToggleHistory,
    /// Turns the `STOP` and `LOOP` of the pattern's script off or on.
    ToggleScriptTime,
    AskNotes,
    Undo,
    /// Undoes until the pattern with this identity is back.
    UndoTo(u64),
    Redo,
}

impl HasShortcuts for DocumentCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("previous-generation", &[Chord::Key(Key::B)], Self::StepBack, "Previous generation")
            .repeating(),
        Binding::new("reset-to-the-start", &[Chord::Key(Key::R)], Self::Reset, "Reset to the start"),
        Binding::new("go-to-generation", &[Chord::Key(Key::G)], Self::AskGeneration, "Go to generation"),
        Binding::new("random-soup", &[Chord::Key(Key::S)], Self::RandomSoup, "Random cells (a soup)"),
        Binding::new("clear", &[Chord::Key(Key::C)], Self::Clear, "Clear"),
        Binding::new("change-the-rule", &[], Self::AskRule, "Change the rule…"),
        Binding::new("history-on-or-off", &[Chord::Shift(Key::H)], Self::ToggleHistory, "History on or off"),
        Binding::new("name-and-comments", &[Chord::Shift(Key::I)], Self::AskNotes, "Name and comments…"),
        Binding::new("undo", &[Chord::Ctrl(Key::Z)], Self::Undo, "Undo").repeating(),
        Binding::new("redo", &[Chord::Ctrl(Key::Y), Chord::CtrlShift(Key::Z)], Self::Redo, "Redo")
            .repeating(),
    ];
}

/// The open Go to generation dialog, with the text in its field.
#[derive(Component)]
pub(super) struct GoToDialog(pub String);

#[derive(Component)]
pub(super) struct RuleDialog {
    pub text: String,
    /// Caches the last text that was parsed, with its result, since parsing may search folders for a rule
    /// file.
    pub read: (String, Result<Rule, RuleError>),
}

fn apply_commands(
    mut queue: DeferringReader<DocumentCommand>,
    mut document: Document,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    while let Some(command) = queue.next(&mut document.editor) {
        let rule = document.live.rule;
        match command {
            DocumentCommand::StepBack => document.step_back(),
            DocumentCommand::Reset => document.reset(),
            DocumentCommand::AskGeneration => dialog::open(&mut commands, GoToDialog(String::new())),
            DocumentCommand::GoTo(generation) => document.go_to(generation),
            DocumentCommand::Clear => document.clear(),
            DocumentCommand::RandomSoup => {
                document.open(random_soup(rule), None);
                let caption = "A soup is a patch of random cells. Watch what it settles into.";
                document.editor.caption = Some((caption, document.editor.revision));
            }
            DocumentCommand::OpenFromLibrary(name) => document.open_from_library(name),
            DocumentCommand::AskRule => dialog::open(
                &mut commands,
                RuleDialog { text: rule.to_string(), read: (rule.to_string(), Ok(rule)) },
            ),
            DocumentCommand::SetRule(rule) => set_rule(rule, &mut document, &mut notices),
            DocumentCommand::ToggleHistory => match rule.family.with_history_toggled() {
                Some(family) => set_rule(Rule { family, ..rule }, &mut document, &mut notices),
                None => notices.report("History is only for rules with two states and eight neighbours."),
            },
            DocumentCommand::ToggleScriptTime => document.editor.ignores_script_time ^= true,
            DocumentCommand::AskNotes => {
                dialog::open(&mut commands, NotesDialog::of(document.editor.start()))
            }
            DocumentCommand::Undo => document.take_step(Direction::Undo),
            DocumentCommand::UndoTo(identity) => {
                while document.editor.identity != identity && document.editor.name_in_undo(identity).is_some()
                {
                    document.take_step(Direction::Undo);
                }
            }
            DocumentCommand::Redo => document.take_step(Direction::Redo),
        }
    }
}

fn set_rule(rule: Rule, document: &mut Document, notices: &mut Notices) {
    match document.set_rule(rule) {
        Ok(sentences) => notices.explain(&sentences),
        Err(error) => notices.report(&format!("Could not change the rule: {error}.")),
    }
}

fn random_soup(rule: Rule) -> Pattern {
    let (width, height) = rule.grid.map_or((0, 0), Grid::size);
    // Fill a bounded grid, up to a size that can be made within a frame or so.
    let side = |length: i64, usual: u16| if length == 0 { usual } else { length.min(1200) as u16 };
    // With a large neighbourhood, a sparse soup is sparse everywhere and dies at once.
    let density = if let Family::Larger(_) = rule.family { 0.5 } else { 0.35 };
    let soup = Pattern::soup(side(width, 160), side(height, 120), density, &mut rand::rng());
    Pattern { name: Some("Random soup".to_owned()), rule, ..soup }
}

fn show_name(editor: Res<Editor>, mut subtitle: ResMut<Subtitle>) {
    subtitle.set_if_neq(Subtitle(format!("Life - {}", editor.name())));
}
