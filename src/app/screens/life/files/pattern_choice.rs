//! Opens or stamps the patterns that the player has chosen in a dialog.

use bevy::prelude::*;

use crate::{
    app::{
        Phase,
        runtime::Notices,
        screens::life::{
            document::{DeferringReader, Document},
            editing::FloatPattern,
        },
    },
    life::{Pattern, rule::Family},
};

pub fn plugin(app: &mut App) {
    app.add_message::<PatternChoice>()
        .add_systems(Update, open_chosen.after(Phase::Input).before(Phase::Apply));
}

#[derive(Message, Clone)]
pub enum PatternChoice {
    /// Opens each pattern in a tab of its own, and shows the first.
    Open(Vec<Pattern>),
    Stamp(Box<Pattern>),
}

fn open_chosen(
    mut queue: DeferringReader<PatternChoice>,
    mut document: Document,
    mut notices: ResMut<Notices>,
    mut floats: MessageWriter<FloatPattern>,
) {
    while let Some(choice) = queue.next(&mut document.editor) {
        match choice {
            PatternChoice::Stamp(pattern) => {
                notices.explain(
                    &[pattern.notices(), &losses_in_paste(&pattern, document.live().rule.family)].concat(),
                );
                floats.write(FloatPattern(*pattern));
            }
            PatternChoice::Open(patterns) => {
                let about = |pattern: &Pattern| {
                    let name = format!(
                        "{:.60}: ",
                        pattern.name().filter(|_| patterns.len() > 1).unwrap_or_default()
                    );
                    (!pattern.notices.is_empty())
                        .then(|| name.trim_start_matches(": ").to_owned() + &pattern.notices.join(" "))
                };
                let sentences: Vec<String> = patterns.iter().filter_map(about).take(3).collect();
                match document.open_in_tabs(patterns) {
                    Ok(()) => notices.explain(&sentences),
                    Err(error) => notices.report(&error.to_string()),
                }
            }
        }
    }
}

/// Returns sentences about what `pattern` loses by being pasted under a rule of the family `canvas`.
pub(super) fn losses_in_paste(pattern: &Pattern, canvas: Family) -> Vec<String> {
    let (own, mut sentences) = (pattern.rule.family, Vec::new());
    if own != canvas && !(own.is_life_like() && canvas.is_life_like() && own.table() == canvas.table()) {
        sentences
            .push(format!("It was made for {}, which it keeps only if you open it by itself.", pattern.rule));
    }
    let kept = own.states_kept_in(canvas);
    if pattern.cells.has_states()
        && pattern.cells.state_counts().iter().any(|&(state, _)| u16::from(state) >= kept)
    {
        sentences.push(if own.has_marks() {
            "This rule has no place for all of its marks. Its live cells stay alive.".to_owned()
        } else {
            format!("Here, its cells in states above {} are dropped.", kept - 1)
        });
    }
    sentences
}
