//! Modal dialogs, and the controls that complete them.
//!
//! An open dialog is an entity with the [`Dialog`] marker, plus a component of its own type that holds what
//! is being edited. A system that queries for that component draws it with [`ask`] or [`show`]. At most one
//! dialog is open, and it is despawned when its screen is left.

use bevy::{ecs::system::ScheduleSystem, prelude::*};
use bevy_egui::{
    EguiInput, EguiPrimaryContextPass,
    egui::{self, Align, Layout, Ui, vec2},
};

use super::{
    Device, Gui, Palette, UiLayer,
    widgets::{
        Button, ButtonStyle, control_height, equal_width, fitted_line, icon, select_in_field, text_field,
    },
    workarounds::MIN_SCROLL_BAR_LENGTH,
};
use crate::app::{Phase, Screen};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (swallow_opening_key, note_opening).after(Phase::Apply).run_if(any_match_filter::<Added<Dialog>>),
    );
}

#[derive(Component)]
pub struct Dialog;

/// Adds the system that draws the dialog with the component `D`, to run while that dialog is open.
pub fn register<D: Component, M>(app: &mut App, draw: impl IntoScheduleConfigs<ScheduleSystem, M>) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(UiLayer::Overlay).run_if(any_with_component::<D>));
}

/// Opens a dialog whose state is `contents`, closing any other.
pub fn open(commands: &mut Commands, contents: impl Bundle) {
    close(commands);
    commands.queue(|world: &mut World| {
        world.spawn((Dialog, contents, DespawnOnExit(**world.resource::<State<Screen>>())));
    });
}

pub fn close(commands: &mut Commands) {
    commands.queue(|world: &mut World| {
        if let Ok(open) = world.query_filtered::<Entity, With<Dialog>>().single(world) {
            world.despawn(open);
        }
    });
}

/// Drops this frame's typed text, so that the key which opened a dialog is not also typed into it.
fn swallow_opening_key(mut input: Single<&mut EguiInput>) {
    input.events.retain(|event| !matches!(event, egui::Event::Text(_)));
}

/// A marker in egui's memory, from when a dialog opens until its [`entry`] field is first shown.
#[derive(Clone, Default)]
struct JustOpened;

fn note_opening(gui: Res<Gui>) {
    gui.data_mut(|data| data.insert_temp(egui::Id::NULL, JustOpened));
}

/// Draws the open dialog, with `contents` under its title. When `contents` returns an answer, this closes
/// the dialog and returns the answer. The close button and a click outside also close it.
pub fn ask<T>(
    ctx: &egui::Context,
    commands: &mut Commands,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> Option<T>,
) -> Option<T> {
    let mut answer = None;
    let device = Device::of(ctx);
    let (margin, around) = if device.is_small() {
        (14, vec2(44.0, 48.0 + control_height(ctx)))
    } else {
        (24, vec2(88.0, 130.0))
    };
    let room = (ctx.content_rect().size() - around).max(vec2(1.0, MIN_SCROLL_BAR_LENGTH));
    let frame = egui::Frame::window(&ctx.global_style()).inner_margin(margin);
    let modal = egui::Modal::new(title.to_owned().into()).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(room.x));
        let heading = ui.horizontal(|ui| {
            ui.set_height(control_height(ui));
            let (font, room) = (egui::TextStyle::Heading.resolve(ui.style()), ui.available_width());
            ui.label(fitted_line(ui, title, font, Palette::of(ui).text, room - control_height(ui) - 8.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                Button::icon_only(icon::X, "Close").show(ui)
            })
        });
        egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
            let pages = ui.input(|input| {
                i8::from(input.key_pressed(egui::Key::PageUp))
                    - i8::from(input.key_pressed(egui::Key::PageDown))
            });
            if pages != 0 {
                ui.scroll_with_delta(vec2(0.0, f32::from(pages) * room.y * 0.8));
            }
            answer = contents(ui);
        });
        heading.inner.inner.clicked()
    });
    if answer.is_some() || modal.inner || modal.backdrop_response.clicked() {
        close(commands);
    }
    answer
}

/// Draws a dialog that has no answer, and so stays open until the player closes it. See [`ask`].
pub fn show(
    ctx: &egui::Context,
    commands: &mut Commands,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) {
    ask(ctx, commands, title, width, |ui| {
        contents(ui);
        None::<()>
    });
}

/// Shows a text field, focused and with its text selected, beside a button labelled `action`.
///
/// Returns the text as parsed by `read` when the player presses `Enter` or the button. The button is
/// disabled while `read` returns `None`. `name` labels the field for screen readers.
pub fn entry<T>(
    ui: &mut Ui,
    name: &str,
    action: &str,
    text: &mut String,
    read: impl Fn(&str) -> Option<T>,
) -> Option<T> {
    // Select all of the text, because egui would restore the caret from when the field was last shown. A
    // field that already has focus is left alone, since its dialog has made its own selection.
    if !ui.is_sizing_pass()
        && ui.data_mut(|data| data.remove_temp::<JustOpened>(egui::Id::NULL)).is_some()
        && !ui.memory(|memory| memory.has_focus(egui::Id::new(name)))
    {
        select_in_field(ui, name, text.chars().count());
    }
    let action_width = (0.3 * ui.available_width()).min(100.0);
    let row = ui.horizontal(|ui| {
        let field = text_field(ui, name, text, ui.available_width() - action_width - 8.0);
        let is_entered = is_entered(&field);
        if !ui.is_sizing_pass() && !ui.ctx().egui_wants_keyboard_input() {
            field.request_focus();
        }
        let value = read(text);
        let button = Button::new("", action).look(ButtonStyle::Main).width(action_width);
        let is_clicked = button.enabled(value.is_some()).show(ui).clicked();
        value.filter(|_| is_clicked || is_entered)
    });
    row.inner
}

/// Returns whether `Enter` was pressed in `field`.
pub fn is_entered(field: &egui::Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// Shows a dialog's primary button, and returns whether it was pressed. `Enter` also presses it, unless
/// another control has keyboard focus.
pub fn confirm(ui: &mut Ui, action: &str) -> bool {
    let is_entered =
        ui.input(|input| input.key_pressed(egui::Key::Enter)) && !ui.ctx().egui_wants_keyboard_input();
    Button::new("", action).look(ButtonStyle::Main).width(ui.available_width()).show(ui).clicked()
        || is_entered
}

/// Shows two equal buttons, and returns whether the one that was pressed is `yes`. `Enter` presses neither, so
/// this suits a question whose answer cannot be undone.
pub fn no_or_yes(ui: &mut Ui, no: &str, yes: &str) -> Option<bool> {
    let half = equal_width(ui, 2);
    let row = ui.horizontal(|ui| [no, yes].map(|name| Button::new("", name).width(half).show(ui).clicked()));
    row.inner.iter().position(|&is_clicked| is_clicked).map(|index| index == 1)
}
