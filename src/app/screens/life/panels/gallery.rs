//! The library's Hunt section: the hunt's controls, and a card for each find. Only the cards in view are laid
//! out.

use std::collections::HashMap;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Rect, RichText, Sense, Ui, vec2};

use super::{find_card::FindCard, find_pictures::FindPictures};
use crate::{
    app::{
        runtime::{
            job::Jobs,
            pace::{FramePacer, SLOW_FRAME},
        },
        screens::life::{
            document::rule_name,
            hunt::{HaulFile, Hunt, HuntCollection, HuntCommand},
        },
        ui::{
            Device, lists,
            widgets::{self, Button, ButtonStyle, icon},
        },
    },
    life::{
        Rule,
        analysis::hunt::{Find, Haul, Recipe},
    },
    wording::{capitalised, counted, grouped, one_line, roughly},
};

#[derive(SystemParam)]
pub struct Finds<'w> {
    hunt: Res<'w, Hunt>,
    collection: Res<'w, HuntCollection>,
    file: Res<'w, HaulFile>,
    jobs: Res<'w, Jobs>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
enum List {
    #[default]
    Objects,
    LongestLived,
    SetAside,
}

/// Which cards the player has asked for.
#[derive(Clone, Default, PartialEq)]
struct Query {
    list: List,
    filter: String,
}

#[derive(Default)]
pub struct Gallery {
    query: Query,
    cards: Vec<FindCard>,
    /// How many kinds of object there are, in all the hauls.
    kinds: usize,
    /// The cache key of `cards`: the first haul's recipe, the query, the number of soups, and whether the cards
    /// were held in their old order.
    cards_for: Option<(Recipe, Query, u64, bool)>,
    pictures: FindPictures,
}

impl Gallery {
    /// With `moves`, the pictures of oscillators and spaceships are animated.
    pub fn show(&mut self, ui: &mut Ui, finds: &Finds, moves: bool, commands: &mut Commands) {
        let Finds { hunt, collection, file, jobs } = finds;
        let hauls: Vec<_> = if let Some((name, hauls)) = &file.shown {
            file_heading(ui, name, commands);
            hauls.iter().collect()
        } else {
            controls(ui, hunt, collection, commands);
            collection.of(hunt.rule).map(|(recipe, haul)| (recipe, haul)).collect()
        };
        let Some((recipe, _)) = hauls.first() else {
            ui.label(widgets::detail(
                "A soup is a patch of random cells. A hunt runs soups by the thousand, and collects each kind of \
                 object that they leave. \
                 The rarest turn up once in millions.",
            ));
            let open = Button::new(icon::FOLDER_OPEN, "Open a haul…").width(ui.available_width());
            open.show_and_send(ui, commands, HuntCommand::OpenHaul);
            return;
        };
        let speed = if hunt.is_running() && hunt.rate > 0.0 {
            format!(", {} a second", roughly(hunt.rate.round()))
        } else {
            format!(" in {}", rule_name(recipe.rule))
        };
        let soups = hauls.iter().map(|(_, haul)| haul.soups).fold(0, u64::saturating_add);
        ui.add(egui::Label::new(RichText::new(counted(soups, "soup") + &speed).small().weak()).truncate());
        let has_set_aside = hauls.iter().any(|(_, haul)| !haul.first_set_aside.is_empty());
        self.query.edit(ui, self.kinds, has_set_aside, commands);
        // A card must not move from under the pointer.
        self.make_cards(&hauls, soups, ui.rect_contains_pointer(ui.available_rect_before_wrap()));
        if self.cards.is_empty() && self.query.list == List::Objects {
            ui.weak("Nothing has that name, kind or code.");
        }
        self.show_cards(ui, recipe.rule, moves, jobs, commands);
    }

    fn show_cards(&mut self, ui: &mut Ui, rule: Rule, moves: bool, jobs: &Jobs, commands: &mut Commands) {
        let time =
            if moves { (ui.input(|input| input.time) / SLOW_FRAME.as_secs_f64() / 2.0) as usize } else { 0 };
        let (width, mut is_moving) = (ui.available_width(), false);
        let columns = ((width / FindCard::MIN_WIDTH) as usize).max(1);
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        let list = egui::ScrollArea::vertical().id_salt(self.query.list).auto_shrink(false);
        let height = FindCard::height(ui);
        list.show_rows(ui, height, self.cards.len().div_ceil(columns), |ui, rows| {
            let size = vec2(ui.available_width() / columns as f32, height);
            for row in self.cards.chunks(columns).take(rows.end).skip(rows.start) {
                let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), size.y), Sense::hover());
                for (column, card) in row.iter().enumerate() {
                    let phases = self.pictures.of(card, rule, jobs);
                    is_moving |= moves && phases.len() > 1;
                    let rect = Rect::from_min_size(line.min + vec2(size.x * column as f32, 0.0), size);
                    card.show(ui, rect, phases, time, commands);
                }
            }
        });
        if is_moving {
            commands.queue(|world: &mut World| world.resource_mut::<FramePacer>().request_slow_frames());
        }
    }

    /// Rebuilds the cards if they are out of date. `hauls` must not be empty, and `soups` is their total.
    /// While the gallery `is_pointed_at`, the cards keep their order and new ones go last.
    fn make_cards(&mut self, hauls: &[(&Recipe, &Haul)], soups: u64, is_pointed_at: bool) {
        let recipe = hauls[0].0;
        let last = self.cards_for.as_ref().map(|(recipe, query, ..)| (recipe, query));
        let keeps_places = is_pointed_at && last == Some((recipe, &self.query));
        let key = Some((recipe.clone(), self.query.clone(), soups, keeps_places));
        if self.cards_for == key {
            return;
        }
        if last.is_some_and(|(last, _)| last != recipe) {
            self.pictures = FindPictures::default();
        }
        let mut sum = Haul::default();
        for (_, haul) in hauls {
            sum.add(haul);
        }
        self.kinds = sum.objects.len();
        let mut cards = self.query.cards(hauls, &sum);
        if keeps_places {
            let places: HashMap<_, _> = self.cards.iter().map(FindCard::key).zip(0..).collect();
            cards.sort_by_cached_key(|card| places.get(&card.key()).copied().unwrap_or(usize::MAX));
        }
        (self.cards, self.cards_for) = (cards, key);
    }
}

impl Query {
    fn edit(&mut self, ui: &mut Ui, kinds: usize, has_set_aside: bool, commands: &mut Commands) {
        let objects = counted(kinds as u64, "find");
        let lists = [
            (List::Objects, &objects[..]),
            (List::LongestLived, "Long-lived"),
            (List::SetAside, "Set aside"),
        ];
        if !has_set_aside && self.list == List::SetAside {
            self.list = List::Objects;
        }
        let mut choose =
            |ui: &mut Ui| widgets::choice(ui, &mut self.list, &lists[..2 + usize::from(has_set_aside)]);
        // On a phone in landscape, the filter shares the row, to leave some height for the cards.
        if Device::of(ui).is_short() {
            ui.horizontal_top(|ui| {
                ui.allocate_ui(vec2(0.58 * ui.available_width(), widgets::control_height(ui)), choose);
                filter_row(ui, &mut self.filter, commands);
            });
        } else {
            choose(ui);
            if self.list == List::Objects {
                filter_row(ui, &mut self.filter, commands);
            }
        }
    }

    /// Returns the cards of `hauls`, whose total is `sum`. A soup's number means something only with the recipe of
    /// its own haul.
    fn cards(&self, hauls: &[(&Recipe, &Haul)], sum: &Haul) -> Vec<FindCard> {
        let of_soup = |title, recipe: &Recipe, soup| FindCard {
            title,
            detail: format!("Soup {soup}"),
            soup: Some((recipe.clone(), soup)),
            apgcode: None,
        };
        let of_long_lived = |entry @ &(lifespan, soup): &(u64, u64)| {
            let (recipe, _) = hauls.iter().find(|(_, haul)| haul.longest_lived.contains(entry))?;
            Some(of_soup(counted(lifespan, "generation"), recipe, soup))
        };
        let of_object = |(apgcode, find): (&str, Find)| FindCard {
            title: capitalised(&Find::describe(apgcode, hauls[0].0.rule)),
            detail: match find.count {
                1 => "Once".to_owned(),
                count @ ..1_000_000_000 => format!("{} times", grouped(count)),
                // All the digits would not fit on a card.
                count => format!("{} times", roughly(count as f64)),
            },
            soup: hauls
                .iter()
                .find_map(|&(recipe, haul)| Some((recipe.clone(), haul.objects.get(apgcode)?.soup?))),
            apgcode: Some(apgcode.to_owned()),
        };
        match self.list {
            List::Objects => {
                sum.by_count().into_iter().rev().map(of_object).filter(|card| self.admits(card)).collect()
            }
            List::LongestLived => sum.longest_lived.iter().filter_map(of_long_lived).collect(),
            List::SetAside => hauls
                .iter()
                .flat_map(|&(recipe, haul)| haul.first_set_aside.iter().map(move |&soup| (recipe, soup)))
                .map(|(recipe, soup)| of_soup("Did not settle".to_owned(), recipe, soup))
                .collect(),
        }
    }

    /// Returns whether each word of the filter is in the card's name, its kind or its code. A number must be a whole
    /// word of the first two, or "period 3" would find every code with a 3 in it.
    fn admits(&self, card: &FindCard) -> bool {
        let code = card.key();
        let words = format!("{} {}", card.title, Find::kind_of(&code)).to_lowercase();
        self.filter.to_lowercase().split_whitespace().all(|word| {
            if word.parse::<u64>().is_ok() {
                words.split([' ', '-']).any(|own| own == word)
            } else {
                words.contains(word) || code.contains(word)
            }
        })
    }
}

fn filter_row(ui: &mut Ui, filter: &mut String, commands: &mut Commands) {
    let width = ui.available_width() - widgets::control_height(ui) - ui.spacing().item_spacing.x;
    let hint = if Device::of(ui).is_short() { "Filter" } else { "Name, kind or code" };
    ui.horizontal_top(|ui| {
        widgets::search_field(ui, "Filter", hint, filter, width);
        Button::icon_only(icon::FOLDER_OPEN, "Open a haul").show_and_send(
            ui,
            commands,
            HuntCommand::OpenHaul,
        );
    });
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

fn file_heading(ui: &mut Ui, name: &str, commands: &mut Commands) {
    egui::Sides::new().height(widgets::control_height(ui)).shrink_left().truncate().show(
        ui,
        |ui| ui.label(RichText::new(one_line(name)).font(widgets::bold(15.5))),
        |ui| Button::new("", "My finds").show_and_send(ui, commands, HuntCommand::CloseHaul),
    );
}
