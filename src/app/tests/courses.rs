//! Lessons, challenges and puzzles, by mouse and by keyboard.

use bevy::prelude::*;

use super::harness::{CLIPBOARD, Player};
use crate::{
    app::{
        Screen,
        feedback::achievements::Achievements,
        screens::{
            lessons::{Attempt, view_of},
            puzzles,
        },
        ui::Stage,
    },
    life::{Cell, exercise::LESSONS},
    tictactoe::{Square, budget::Budget, puzzle::Verdict},
};

impl Player {
    pub fn click_cell(&mut self, cell: Cell) {
        let view = view_of(self.resource(), self.resource::<Stage>());
        self.click_at(self.stage().center() + view.centre_of(cell));
    }

    fn marks(&self) -> usize {
        self.resource::<Attempt>().marks.len()
    }

    /// Presses the main button, and watches to the end.
    pub fn run_exercise(&mut self) {
        self.press(KeyCode::Space);
        self.wait_until(12, |player| !player.shows("Skip"));
    }

    pub fn solve_exercise(&mut self) {
        for &cell in &self.resource::<Attempt>().exercise().scene.solution {
            self.click_cell(cell);
        }
        self.run_exercise();
    }

    pub fn puzzle(&self) -> &puzzles::PuzzleAttempt {
        self.resource()
    }

    pub fn answer(&mut self, square: Square) {
        self.click_at(self.place_of(square));
        self.wait_until(6, |player| player.puzzle().verdict.is_some());
    }

    pub fn solve_puzzle(&mut self) {
        while self.puzzle().verdict != Some(Verdict::Solved) {
            self.answer(self.puzzle().puzzle.hint(&self.puzzle().game, &Budget::default()).unwrap().square);
        }
    }

    fn achievements(&self) -> &Achievements {
        self.resource()
    }
}

#[test]
fn every_lesson_is_done_by_mouse_in_a_small_window_and_the_players_pattern_is_untouched() {
    let mut player = Player::on(Screen::Life);
    player.resize(800.0, 600.0);
    let before = player.live();
    player.click("Start the lessons");
    for exercise in &LESSONS.items {
        assert!(player.shows(&exercise.task));
        player.solve_exercise();
        assert!(player.shows(exercise.moral.as_ref().unwrap()), "{}", exercise.title);
        player.click("Next");
    }
    assert_eq!(player.screen(), Screen::Menu);
    assert_eq!(player.achievements().lessons.len(), LESSONS.items.len());
    player.click("Life");
    assert_eq!(player.live(), before);
    assert!(!player.shows("New to Life?"));
}

#[test]
fn a_wrong_answer_is_explained_on_its_cell_until_a_mark_changes() {
    let mut player = Player::on(Screen::Learn);
    player.click("Loneliness, 2 of 2");
    player.click_cell(Cell::new(2, 2));
    player.run_exercise();
    assert!(player.shows("This cell does not die."));
    assert!(player.shows("This live cell has 2 live neighbours."));
    assert!(player.achievements().lessons.is_empty());
    player.click_cell(Cell::new(2, 2));
    assert!(!player.shows("2 live neighbours"));
}

#[test]
fn the_keyboard_alone_finishes_a_lesson() {
    use KeyCode::{ArrowDown as Down, ArrowLeft as Left, ArrowRight as Right, ArrowUp as Up, Enter};
    let mut player = Player::on(Screen::Menu);
    player.press(KeyCode::Digit3);
    player.press(Up);
    for key in [Up, Right, Down, Down, Left, Left, Up, Up] {
        player.press(key);
        player.press(Enter);
    }
    player.run_exercise();
    for key in [KeyCode::Space, Up, Up, Enter, Down, Down, Enter] {
        player.press(key);
    }
    player.run_exercise();
    assert!(player.shows("Finished!"));
}

#[test]
fn a_challenge_keeps_to_its_area_and_budget_and_remembers_the_best_stars() {
    let mut player = Player::on(Screen::Challenges);
    player.click("The generation before, 1 of 5");
    let exercise = player.resource::<Attempt>().exercise();
    player.click_cell(Cell::new(0, 0));
    assert_eq!(player.marks(), 0);
    exercise.scene.area.iter().for_each(|&cell| player.click_cell(cell));
    assert_eq!(Some(player.marks()), exercise.budget);
    assert!(player.shows("You have only"));

    let stars = |player: &Player| player.achievements().challenges["before-the-block"];
    for (cells, earned, best) in [(4, 2, 2), (3, 3, 3), (4, 2, 3)] {
        player.press(KeyCode::KeyC);
        exercise.target.0.iter().take(cells).for_each(|&cell| player.click_cell(cell));
        player.run_exercise();
        assert_eq!((player.resource::<Attempt>().stars(), stars(&player)), (earned, best));
    }
}

#[test]
fn a_failed_run_says_why_and_hints_come_in_steps() {
    let mut player = Player::on(Screen::Challenges);
    player.click("Make it vanish, 2 of 5");
    player.run_exercise();
    assert!(player.shows("will never die"));
    player.click("Hint");
    let hinted = |player: &Player| player.resource::<Attempt>().hinted_marks().count();
    assert!(player.shows(&player.resource::<Attempt>().exercise().hint));
    assert_eq!(hinted(&player), 0);
    player.click("More help");
    assert_eq!(hinted(&player), 1);
}

#[test]
fn a_wrong_move_is_refuted_and_the_ladder_leaves_the_players_game_alone() {
    let mut player = super::tictactoe::two_people();
    player.play(&[4, 0]);
    player.click("Puzzles");
    player.click("Forks, 3 of 8");
    let start = player.puzzle().game.position().clone();
    let solution = crate::tictactoe::solve(&start, std::time::Duration::MAX).unwrap();
    player.answer(solution.moves().iter().min_by_key(|(_, value)| value).unwrap().0);
    assert!(player.shows("replies: The "));
    assert_eq!(player.puzzle().game.played(), 2);
    player.click("Try again");
    assert_eq!(*player.puzzle().game.position(), start);

    player.solve_puzzle();
    assert_eq!(player.achievements().puzzles.len(), 1);
    player.click("Next puzzle");
    assert_eq!(player.window().title, "Ninefold - Puzzles - Forks, 4 of 8");
    player.press(KeyCode::Digit2);
    assert_eq!(player.board(), "O../.X./...");
}

#[test]
fn the_puzzle_of_the_day_begins_a_streak_which_a_reset_ends_after_a_question() {
    let mut player = Player::on(Screen::Puzzles);
    player.click("Puzzle of the day");
    player.wait_until(0, |player| player.puzzle().game.position().rules().rows() == 5);
    player.solve_puzzle();
    assert!(player.shows("Streak: 1 day."));
    player.click("Copy result");
    assert!(CLIPBOARD.take().contains("solved at the first try, with no hints. Streak: 1 day. #puzzles/"));
    for (answer, longest) in [("Keep it", 1), ("Reset", 0)] {
        player.press_with_ctrl(KeyCode::Comma);
        player.click("Reset progress…");
        player.click(answer);
        assert_eq!(player.achievements().daily.longest, longest);
    }
}

#[test]
fn next_puzzle_passes_over_those_that_are_solved() {
    let mut player = Player::on(Screen::Puzzles);
    for name in ["One move wins, 2 of 8", "One move wins, 1 of 8"] {
        player.click(name);
        player.solve_puzzle();
    }
    player.click("Next puzzle");
    assert_eq!(player.window().title, "Ninefold - Puzzles - One move wins, 3 of 8");

    player.solve_puzzle();
    player.click("Puzzle of the day");
    player.wait_until(0, |player| player.puzzle().game.position().rules().rows() == 5);
    player.solve_puzzle();
    player.click("Next puzzle");
    assert_eq!(player.window().title, "Ninefold - Puzzles - One move wins, 4 of 8");
}
