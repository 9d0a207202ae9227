//! The dialog that offers the patterns of a post, with a picture of each.

use bevy::prelude::*;

use super::pattern_row::{Clicked, PatternRow};
use crate::{
    app::{
        screens::life::{
            document::{MAX_TABS, Tabs},
            files::{PatternChoice, PostDialog},
        },
        ui::{
            Gui, dialog,
            widgets::{self, Button, ButtonStyle, icon},
        },
    },
    life::Pattern,
    wording::one_line,
};

pub fn plugin(app: &mut App) {
    dialog::register::<PostDialog, _>(app, show);
}

fn show(gui: Res<Gui>, post: Single<&PostDialog>, tabs: Res<Tabs>, mut commands: Commands) {
    let choice = dialog::ask(&gui, &mut commands, &format!("{} patterns", post.0.len()), 460.0, |ui| {
        let readable = || post.0.iter().filter_map(|(pattern, _)| pattern.as_ref());
        let (mut choice, has_room) = (None, tabs.count() + readable().count() <= MAX_TABS);
        let all = Button::new(icon::FILE_PLUS, "Open all as tabs")
            .look(ButtonStyle::Main)
            .width(ui.available_width());
        if all.enabled(has_room && readable().next().is_some()).show(ui).clicked() {
            choice = Some(PatternChoice::Open(readable().cloned().collect()));
        }
        let crowded = format!("They would pass the limit of {MAX_TABS} tabs, so choose one.");
        ui.label(widgets::detail(if has_room { "Or choose one." } else { &crowded }).weak());
        ui.spacing_mut().item_spacing.y = 2.0;
        for (number, (pattern, thumbnail)) in (1..).zip(&post.0) {
            let Some(pattern) = pattern else {
                ui.label(
                    widgets::detail(format!("Pattern {number} cannot be read. {}.", thumbnail.summary))
                        .weak(),
                );
                continue;
            };
            let name = format!("{:.100}", one_line(pattern.name().unwrap_or_default()));
            let row = PatternRow {
                picture: &thumbnail.picture,
                name: &name,
                summary: &thumbnail.summary,
                button: (icon::STAMP, &format!("Stamp {name} into the pattern")),
                is_current: false,
            };
            match row.show(ui, &number.to_string(), |ui| _ = ui.label(introduction(pattern, &name))) {
                Some(Clicked::Row) => choice = Some(PatternChoice::Open(vec![pattern.clone()])),
                Some(Clicked::Button) => choice = Some(PatternChoice::Stamp(pattern.clone().into())),
                None => {}
            }
        }
        choice
    });
    if let Some(choice) = choice {
        commands.write_message(choice);
    }
}

/// Returns the first of the pattern's comments, which is often the line of the post that introduces it.
fn introduction(pattern: &Pattern, name: &str) -> String {
    let prose = pattern.comments.iter().find(|comment| !comment.is_empty() && !comment.contains("[["));
    format!("{:.300}", one_line(prose.map_or(name, String::as_str)))
}
