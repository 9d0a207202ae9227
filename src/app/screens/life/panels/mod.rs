//! Everything that egui draws round the Life canvas and over it.
//!
//! `layout` has the one system that draws the panels, in the order in which they take their space. Each panel
//! declares the resources that it reads as a `SystemParam` in its own file, and changes the game by writing
//! commands. `side_panels` decides which of the library and the inspector are open.
//!
//! | Place | Files |
//! |---|---|
//! | Top | `toolbar` with `file_menu`, then `tabs`, `states` and `lessons_offer` |
//! | Bottom | `status` |
//! | Top and bottom, on a small screen | `compact` |
//! | Left | `library`, with `folder`, and `gallery` with `find_card` and `find_pictures` |
//! | Right | `inspector`, with `findings`, `period_map` and `plot` |
//! | Over the canvas | `overlay` with `labels`, and `edit_bar` or `advice` |
//! | Dialogs that list patterns | `unsaved_work`, `post_list` and `placement_list` |

mod advice;
mod compact;
mod edit_bar;
mod file_menu;
mod find_card;
mod find_pictures;
mod findings;
mod folder;
mod frame_log;
mod gallery;
mod inspector;
mod labels;
mod layout;
mod lessons_offer;
mod library;
mod overlay;
mod pattern_row;
mod period_map;
mod placement_list;
mod plot;
mod post_list;
mod side_panels;
mod states;
mod status;
mod tabs;
mod toolbar;
mod unsaved_work;

use bevy::prelude::*;

pub use self::find_pictures::CutOutSource;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        side_panels::plugin,
        layout::plugin,
        frame_log::plugin,
        unsaved_work::plugin,
        post_list::plugin,
        placement_list::plugin,
    ));
}
