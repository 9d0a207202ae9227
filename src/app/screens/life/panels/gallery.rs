//! The library's Hunt section: the hunt's controls, and a card for each find. Only the cards in view are laid
//! out.

use std::collections::HashMap;

use bevy::prelude::{Commands, World};
use bevy_egui::egui::{self, CursorIcon, Rect, RichText, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use crate::{
    app::{
        runtime::pace::{FramePacer, SLOW_FRAME},
        screens::life::{
            document::rule_name,
            hunt::{Hunt, HuntCollection, HuntCommand, OpenSoup},
        },
        ui::{
            Palette, drawings, lists,
            widgets::{self, Button, ButtonStyle, icon},
        },
    },
    life::{
        Pattern,
        analysis::hunt::{Find, Haul, Recipe, phases_of},
    },
    wording::{capitalised, counted, grouped, roughly},
};

const CARD_HEIGHT: f32 = 108.0;
const MIN_CARD_WIDTH: f32 = 118.0;
const MAX_PICTURES: usize = 500;

struct FindCard {
    title: String,
    detail: String,
    /// The recipe and the number of the soup that a click opens.
    soup: Option<(Recipe, u64)>,
    /// The object's apgcode, or `None` on the card of a long-lived soup.
    apgcode: Option<String>,
}

#[derive(Default)]
pub struct Gallery {
    shows_soups: bool,
    cards: Vec<FindCard>,
    /// How many kinds of object there are, in all the hauls.
    kinds: usize,
    /// The cache key of `cards`: the first haul's recipe, the number of soups, `shows_soups`, and whether the
    /// cards were held in their old order.
    cards_for: Option<(Recipe, u64, bool, bool)>,
    /// The frames of each card's picture, by [`FindCard::key`].
    phases: HashMap<String, Vec<Pattern>>,
}

impl Gallery {
    /// With `moves`, the pictures of oscillators and spaceships are animated.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        hunt: &Hunt,
        collection: &HuntCollection,
        moves: bool,
        commands: &mut Commands,
    ) {
        controls(ui, hunt, collection, commands);
        let hauls: Vec<_> = collection.of(hunt.rule).collect();
        let Some((recipe, _)) = hauls.first() else {
            ui.label(widgets::detail(
                "A soup is a patch of random cells. A hunt runs soups by the thousand, and collects each kind of \
                 object that they leave. \
                 The rarest turn up once in millions.",
            ));
            return;
        };
        let speed = if hunt.is_running() && hunt.rate > 0.0 {
            format!(", {} a second", roughly(hunt.rate.round()))
        } else {
            format!(" in {}", rule_name(recipe.rule))
        };
        let soups = hauls.iter().map(|(_, haul)| haul.soups).fold(0, u64::saturating_add);
        ui.add(egui::Label::new(RichText::new(counted(soups, "soup") + &speed).small().weak()).truncate());
        let objects = counted(self.kinds as u64, "find");
        widgets::choice(ui, &mut self.shows_soups, &[(false, &objects), (true, "Longest-lived")]);
        // A card must not move from under the pointer.
        self.make_cards(&hauls, soups, ui.rect_contains_pointer(ui.available_rect_before_wrap()));

        let time =
            if moves { (ui.input(|input| input.time) / SLOW_FRAME.as_secs_f64() / 2.0) as usize } else { 0 };
        let (width, mut is_moving) = (ui.available_width(), false);
        let columns = ((width / MIN_CARD_WIDTH) as usize).max(1);
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        let list = egui::ScrollArea::vertical().id_salt(self.shows_soups).auto_shrink(false);
        list.show_rows(ui, CARD_HEIGHT, self.cards.len().div_ceil(columns), |ui, rows| {
            let size = vec2(ui.available_width() / columns as f32, CARD_HEIGHT);
            for row in self.cards.chunks(columns).take(rows.end).skip(rows.start) {
                let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), size.y), Sense::hover());
                for (column, card) in row.iter().enumerate() {
                    let phases =
                        self.phases.entry(card.key().to_owned()).or_insert_with(|| match &card.apgcode {
                            Some(apgcode) => phases_of(apgcode, recipe.rule),
                            None => card.soup.iter().map(|(recipe, soup)| recipe.soup(*soup)).collect(),
                        });
                    is_moving |= moves && phases.len() > 1;
                    let rect = Rect::from_min_size(line.min + vec2(size.x * column as f32, 0.0), size);
                    if card.show(ui, rect, phases, time)
                        && let Some((recipe, soup)) = card.soup.clone()
                    {
                        commands.write_message(OpenSoup { recipe, soup, apgcode: card.apgcode.clone() });
                    }
                }
            }
        });
        if is_moving {
            commands.queue(|world: &mut World| world.resource_mut::<FramePacer>().request_slow_frames());
        }
    }

    /// Rebuilds the cards if they are out of date. `hauls` must not be empty, and `soups` is their total.
    /// While the gallery `is_pointed_at`, the cards keep their order and new ones go last.
    fn make_cards(&mut self, hauls: &[&(Recipe, Haul)], soups: u64, is_pointed_at: bool) {
        let recipe = &hauls[0].0;
        let last = self.cards_for.as_ref().map(|(recipe, _, shows_soups, _)| (recipe, *shows_soups));
        let keeps_places = is_pointed_at && last == Some((recipe, self.shows_soups));
        let key = Some((recipe.clone(), soups, self.shows_soups, keeps_places));
        if self.cards_for == key {
            return;
        }
        if self.phases.len() > MAX_PICTURES || last.is_some_and(|(last, _)| last != recipe) {
            self.phases.clear();
        }
        let mut sum = Haul::default();
        for (_, haul) in hauls {
            sum.add(haul);
        }
        self.kinds = sum.objects.len();
        // A soup's number means something only with the recipe of its own haul.
        let of_soup = |entry @ &(lifespan, soup): &(u64, u64)| FindCard {
            title: counted(lifespan, "generation"),
            detail: format!("Soup {soup}"),
            soup: hauls
                .iter()
                .find(|(_, haul)| haul.longest_lived.contains(entry))
                .map(|(recipe, _)| (recipe.clone(), soup)),
            apgcode: None,
        };
        let of_object = |(apgcode, find): (&str, Find)| FindCard {
            title: capitalised(&Find::describe(apgcode, recipe.rule)),
            detail: match find.count {
                1 => "Once".to_owned(),
                count => format!("{} times", grouped(count)),
            },
            soup: hauls
                .iter()
                .find_map(|(recipe, haul)| Some((recipe.clone(), haul.objects.get(apgcode)?.soup?))),
            apgcode: Some(apgcode.to_owned()),
        };
        let mut cards: Vec<_> = if self.shows_soups {
            sum.longest_lived.iter().map(of_soup).collect()
        } else {
            sum.by_count().into_iter().rev().map(of_object).collect()
        };
        if keeps_places {
            let places: HashMap<_, _> = self.cards.iter().map(FindCard::key).zip(0..).collect();
            cards.sort_by_key(|card| places.get(card.key()).copied().unwrap_or(usize::MAX));
        }
        (self.cards, self.cards_for) = (cards, key);
    }
}

fn controls(ui: &mut Ui, hunt: &Hunt, collection: &HuntCollection, commands: &mut Commands) {
    let (is_running, current) = (hunt.is_running(), collection.symmetry_for(hunt.rule));
    let width = widgets::equal_width(ui, 3);
    ui.horizontal_top(|ui| {
        if is_running {
            Button::new(icon::PAUSE, "Stop").width(width).show_and_send(ui, commands, HuntCommand::Stop);
        } else {
            let start = Button::new(icon::SPARKLE, "Start").look(ButtonStyle::Main).width(width);
            start.show_and_send(ui, commands, HuntCommand::Start);
        }
        let options =
            collection.symmetries(hunt.rule).into_iter().map(|symmetry| (symmetry, symmetry.in_words()));
        let list = ui.vertical(|ui| lists::drop_down(ui, "Symmetry", &current.in_words(), &current, options));
        if let Some(symmetry) = list.inner {
            commands.write_message(HuntCommand::SetSymmetry(symmetry));
        }
    });
}

impl FindCard {
    fn key(&self) -> &str {
        self.apgcode.as_ref().unwrap_or(&self.detail)
    }

    /// Shows the card, and returns whether it was clicked.
    fn show(&self, ui: &mut Ui, rect: Rect, phases: &[Pattern], time: usize) -> bool {
        let palette = Palette::of(ui);
        let response = ui.interact(rect, ui.id().with((self.key(), &self.title)), Sense::click());
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(self.detail.clone()),
            ..WidgetInfo::labeled(WidgetType::Button, true, &self.title)
        });
        widgets::scroll_to_focus(&response);
        if response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, widgets::RADIUS, palette.hovered);
        }
        widgets::focus_ring(ui, &response, rect);
        let picture = rect.shrink(4.0).with_max_y(rect.bottom() - 42.0);
        ui.painter().rect_filled(picture, 6, palette.canvas);
        // Use the same bounds for every phase, so that the animation does not jump about.
        let tiling = phases.first().map(|phase| phase.rule.tiling()).unwrap_or_default();
        let frames = phases.iter().filter_map(|phase| tiling.frame_of(&phase.cells));
        if let Some(frame) = frames.reduce(|all, frame| tiling.union(all, frame)) {
            drawings::paint_area(ui, &phases[time % phases.len()], frame, picture.shrink(5.0), 8.0);
        }
        for (text, down, colour) in
            [(&self.title, 3.0, palette.text), (&self.detail, 20.0, palette.faint_text)]
        {
            let at = pos2(picture.left() + 2.0, picture.bottom() + down);
            drawings::paint_line(ui, RichText::new(text).size(13.0), at, rect.right() - 2.0, colour);
        }
        let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
            ui.label(RichText::new(&self.title).font(widgets::bold(14.5)));
            ui.label(widgets::detail(self.key()));
        });
        if response.clicked() {
            // Give up the focus, so that the next keys go to the canvas.
            response.surrender_focus();
        }
        response.clicked()
    }
}
