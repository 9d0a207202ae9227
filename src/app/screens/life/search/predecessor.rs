//! The What came before? dialog, which finds a predecessor of the pattern, the selection or a typed word.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::solver::{self, Solver};
use crate::{
    app::{
        runtime::{job::Jobs, pace::FramePacer},
        screens::life::files::{PatternChoice, Purpose, SharePattern},
        ui::{
            Gui, Settings, dialog,
            widgets::{self, Button, ButtonStyle, icon},
        },
    },
    life::{
        Pattern, Rule,
        picture::Picture,
        search::{Search, lettering},
    },
    wording::counted,
};

pub fn plugin(app: &mut App) {
    app.insert_resource(TypedWord("Hello".to_owned()));
    dialog::register::<PredecessorDialog, _>(app, show);
}

const MAX_MARGIN: u32 = 16;
const WORD_FIELD: &str = "Word";

/// The word that was last in the dialog, for when it opens again.
#[derive(Resource)]
struct TypedWord(String);

#[derive(Component)]
pub struct PredecessorDialog {
    /// The cells on the canvas that can be the target, and what they are called.
    drawn: Pattern,
    drawn_name: &'static str,
    question: Question,
    /// The search for the question as it was last drawn, with its target.
    current: Option<(Question, Option<Pattern>, Solver)>,
}

#[derive(Clone, PartialEq)]
struct Question {
    is_of_word: bool,
    word: String,
    generations: u32,
    margin: u32,
}

/// What to do with the predecessor.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Play,
    /// This leaves the dialog open. The others close it, and keep the predecessor in a tab of its own.
    Link,
    Gif,
}

impl PredecessorDialog {
    pub fn new(live: &Pattern, selected: Option<Pattern>) -> Self {
        let drawn_name = if selected.is_some() { "The selection" } else { "The pattern" };
        let drawn = selected.unwrap_or_else(|| live.clone());
        let question =
            Question { is_of_word: drawn.is_empty(), word: String::new(), generations: 1, margin: 3 };
        Self { drawn, drawn_name, question, current: None }
    }
}

impl Question {
    fn edit(&mut self, ui: &mut Ui, drawn_name: &str, typed: &mut String) {
        let picked = widgets::pick(ui, &self.is_of_word, &[(false, drawn_name), (true, "A word")]);
        self.is_of_word = picked.unwrap_or(self.is_of_word);
        if self.is_of_word {
            widgets::text_field(ui, WORD_FIELD, typed, ui.available_width());
        }
        self.word.clone_from(typed);
        // This must follow the field, which gives up the focus at a click elsewhere.
        if picked == Some(true) {
            widgets::select_in_field(ui, WORD_FIELD, self.word.chars().count());
        }
        ui.columns_const(|[left, right]| {
            widgets::caption(left, &format!("Generations: {}", self.generations));
            let (range, width) = (1..=Search::MAX_GENERATIONS, left.available_width());
            widgets::slider(left, "Generations", &mut self.generations, range, width);
            widgets::caption(right, &format!("Margin: {}", counted(self.margin.into(), "cell")));
            widgets::slider(right, "Margin", &mut self.margin, 0..=MAX_MARGIN, width);
        });
    }

    fn start(&self, drawn: &Pattern, jobs: &Jobs) -> (Self, Option<Pattern>, Solver) {
        let target = if self.is_of_word {
            // A word is written under the canvas's rule, if a search can use that.
            let rule = drawn.unmarked().rule;
            let rule = if Search::suits(rule) { rule } else { Rule::default() };
            lettering::write(&self.word).map(|word| Pattern { rule, ..word })
        } else {
            Ok(drawn.clone())
        };
        let search = target.clone().and_then(|target| {
            Search::predecessor(&target, self.generations, self.margin).map_err(|error| error.to_string())
        });
        (self.clone(), target.ok().filter(|_| search.is_ok()), Solver::start(search, jobs))
    }

    /// Returns `predecessor` with a script that plays it slowly, and pauses on the target. The name does not give the
    /// word away.
    fn presented(&self, predecessor: &Pattern) -> Pattern {
        let script = format!("[[ AUTOSTART GPS 1 STOP {} ]]", self.generations);
        Pattern { comments: vec![script], ..predecessor.clone().with_name("What came before") }
    }
}

fn show(
    gui: Res<Gui>,
    mut open: Single<&mut PredecessorDialog>,
    mut typed: ResMut<TypedWord>,
    jobs: Res<Jobs>,
    settings: Res<Settings>,
    mut pace: ResMut<FramePacer>,
    mut commands: Commands,
) {
    let PredecessorDialog { drawn, drawn_name, question, current } = &mut **open;
    let mut to_link = None;
    let chosen = dialog::ask(&gui, &mut commands, "What came before?", 480.0, |ui| {
        question.edit(ui, drawn_name, &mut typed.0);
        current.take_if(|(asked, ..)| asked != question);
        let (_, target, solver) = current.get_or_insert_with(|| question.start(drawn, &jobs));
        let area = target.as_ref().and_then(Pattern::bounds).map(|area| area.grown(question.margin.into()));
        let later = format!("{} later", counted(question.generations.into(), "generation"));
        solver::show_pictures(ui, area, [("Before", solver.best()), (&later, target.as_ref())]);
        solver.show(ui, "Proved: nothing within the margin becomes it. Try a wider one.", &jobs, &mut pace);
        let wanted = buttons(ui, solver.best().is_some())?;
        let pattern = question.presented(solver.best()?);
        if wanted == Use::Link {
            to_link = Some(pattern);
            return None;
        }
        Some((wanted, pattern))
    });
    if let Some(pattern) = to_link {
        commands.write_message(SharePattern(pattern));
    }
    let Some((wanted, pattern)) = chosen else { return };
    commands.write_message(PatternChoice::Open(vec![pattern.clone()]));
    if wanted == Use::Gif {
        let colours = settings.palette().for_pictures();
        let picture = Picture { colours, ..Picture::reveal(question.generations) };
        commands.write_message(Purpose::Export(pattern, picture));
    }
}

fn buttons(ui: &mut Ui, has_answer: bool) -> Option<Use> {
    let width = widgets::equal_width(ui, 3);
    let buttons = [
        (Button::new(icon::PLAY, "Play it").look(ButtonStyle::Main), Use::Play),
        (Button::new("", "Copy link"), Use::Link),
        (Button::new("", "Save GIF…"), Use::Gif),
    ];
    let row = ui.horizontal(|ui| {
        buttons.map(|(button, wanted)| {
            button.width(width).enabled(has_answer).show(ui).clicked().then_some(wanted)
        })
    });
    row.inner.into_iter().flatten().next()
}
