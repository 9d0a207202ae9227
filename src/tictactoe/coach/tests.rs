//! Checks the coach's words against a 3x3 board that shares no code with the coach.

use std::{
    collections::{BTreeMap, HashSet},
    time::Duration,
};

use super::{Analyses, Review, Summary, explain, hint, review};
use crate::tictactoe::{
    Line, Mark, Position, Rating, Rules, Square, Value, budget::Budget, game::Game, record::Record, solve,
};

const PLENTY: Duration = Duration::from_hours(1);
const SQUARES: [&str; 9] =
    ["top left", "top", "top right", "left", "centre", "right", "bottom left", "bottom", "bottom right"];
const LINES: [(&str, [usize; 3]); 8] = [
    ("the top row", [0, 1, 2]),
    ("the middle row", [3, 4, 5]),
    ("the bottom row", [6, 7, 8]),
    ("the left column", [0, 3, 6]),
    ("the middle column", [1, 4, 7]),
    ("the right column", [2, 5, 8]),
    ("the diagonal from top left", [0, 4, 8]),
    ("the diagonal from top right", [2, 4, 6]),
];

#[derive(Clone, Copy)]
struct Grid([Option<Mark>; 9]);

impl Grid {
    fn with(mut self, square: usize, mark: Mark) -> Self {
        assert_eq!(self.0[square].replace(mark), None);
        self
    }

    fn empty(self) -> impl Iterator<Item = usize> {
        (0..9).filter(move |&square| self.0[square].is_none())
    }

    fn count(self, line: [usize; 3], mark: Mark) -> usize {
        line.iter().filter(|&&square| self.0[square] == Some(mark)).count()
    }

    fn has_line(self, mark: Mark) -> bool {
        LINES.iter().any(|&(_, line)| self.count(line, mark) == 3)
    }

    fn threatens(self, line: [usize; 3], mark: Mark) -> bool {
        (self.count(line, mark), self.count(line, mark.other())) == (2, 0)
    }

    fn winning_squares(self, mark: Mark) -> Vec<usize> {
        self.empty().filter(|&square| self.with(square, mark).has_line(mark)).collect()
    }

    fn can_fork(self, mark: Mark) -> bool {
        self.empty().any(|square| self.with(square, mark).winning_squares(mark).len() >= 2)
    }
}

fn unfinished(rules: Rules) -> Vec<Position> {
    let (mut pending, mut seen) = (vec![Position::new(rules)], HashSet::new());
    while let Some(position) = pending.pop() {
        if position.outcome().is_none() && seen.insert(position.clone()) {
            pending.extend(position.legal_moves().map(|square| position.play(square).unwrap()));
        }
    }
    seen.into_iter().collect()
}

/// Checks the hint for `position`, and returns the kind of reason that it gave.
fn check_hint(position: &Position) -> &'static str {
    let hint = hint(position, &Budget::default()).unwrap();
    let (text, solution) = (hint.to_string(), solve(position, PLENTY).unwrap());
    let (me, them) = (hint.mover, hint.mover.other());
    let square = Rules::CLASSIC.shape.index(hint.square);
    assert!(solution.best_moves().contains(&hint.square) && position.to_move() == Some(me));

    let before =
        Grid(std::array::from_fn(|index| position.mark_at(Square::new(index as u8 / 3, index as u8 % 3))));
    let after = before.with(square, me);
    let indices = |line: Line| -> [usize; 3] {
        line.squares()
            .map(|square| Rules::CLASSIC.shape.index(square))
            .collect::<Vec<_>>()
            .try_into()
            .unwrap()
    };
    let drawn = |mark| {
        hint.lines.iter().filter(|line| line.0 == mark).map(|line| indices(line.1)).collect::<Vec<_>>()
    };
    let threatened = |grid: Grid, mark| {
        LINES.map(|(_, line)| line).into_iter().filter(move |&line| grid.threatens(line, mark))
    };
    let draws_my_threats = threatened(after, me).all(|line| drawn(me).contains(&line));

    let rest = text.strip_prefix(&format!("The {} square ", SQUARES[square])).unwrap();
    let (reason, outlook) = rest.split_once('.').unwrap();
    let named = LINES.iter().find(|(name, _)| reason.contains(name)).map(|&(_, line)| line);
    let blocks = || {
        named.is_some_and(|line| {
            line.contains(&square) && before.threatens(line, them) && drawn(them) == [line]
        })
    };
    let forks =
        after.winning_squares(me).len() >= 2 && after.winning_squares(them).is_empty() && draws_my_threats;
    let forced = match after.winning_squares(me)[..] {
        [reply] if after.winning_squares(them).is_empty() && draws_my_threats => {
            Some(after.with(reply, them))
        }
        _ => None,
    };
    let numbers: Vec<usize> = reason.split(' ').filter_map(|word| word.parse().ok()).collect();
    let replies = solve(&position.play(hint.square).unwrap(), PLENTY).unwrap();
    let losing = replies.moves().iter().filter(|(_, value)| matches!(value, Value::Loss(_))).count();
    let open: Vec<_> = LINES
        .map(|(_, line)| line)
        .into_iter()
        .filter(|&line| line.contains(&square) && after.count(line, them) == 0)
        .collect();

    let claims: [(&str, &dyn Fn() -> bool); 14] = [
        ("wins", &|| !drawn(me).is_empty() && drawn(me).iter().all(|&line| after.count(line, me) == 3)),
        (" and makes two threats at once", &|| blocks() && forks),
        ("blocks ", &blocks),
        ("makes two threats at once", &|| forks),
        ("forces a reply, and a fork follows", &|| forced.is_some_and(|grid| grid.can_fork(me))),
        ("stops a fork", &|| {
            let is_drawn = before.empty().any(|at| {
                let lines: Vec<_> = threatened(before.with(at, them), them).collect();
                lines.len() >= 2 && drawn(them).iter().all(|line| lines.contains(line))
            });
            is_drawn && drawn(them).len() >= 2 && !after.can_fork(them)
        }),
        ("forces a reply that leaves no fork", &|| {
            before.can_fork(them) && forced.is_some_and(|grid| grid.winning_squares(them).len() < 2)
        }),
        ("threatens ", &|| {
            named.is_some_and(|line| line.contains(&square) && after.threatens(line, me)) && draws_my_threats
        }),
        ("prepares a fork", &|| after.empty().all(|reply| after.with(reply, them).can_fork(me))),
        ("sets a trap", &|| losing > 0 && numbers == [losing, replies.moves().len()]),
        ("still open", &|| numbers == [open.len()] && open.iter().all(|line| drawn(me).contains(line))),
        ("is as good as any", &|| solution.best_moves().len() == solution.moves().len()),
        ("makes no line", &|| !after.has_line(me)),
        ("makes a line and loses", &|| before.winning_squares(me).len() == solution.moves().len()),
    ];
    let (kind, holds) = claims.into_iter().find(|(words, _)| reason.contains(words)).unwrap();
    assert!(holds(), "{position}: {text}");

    let expected = match solution.value().unwrap() {
        Value::Win(1) | Value::Loss(1) => String::new(),
        Value::Win(plies) => format!(" {me} wins in {}.", plies.div_ceil(2)),
        Value::Draw => " With best play it is a draw.".to_owned(),
        Value::Loss(plies) => format!(" Even so, {them} can win in {}.", plies.div_ceil(2)),
    };
    assert_eq!(outlook, expected, "{position}");
    kind
}

#[test]
fn every_hint_is_a_best_move_and_its_words_and_lines_are_true() {
    let mut kinds = BTreeMap::new();
    for position in unfinished(Rules::CLASSIC) {
        *kinds.entry(check_hint(&position)).or_insert(0) += 1;
    }
    assert_eq!(kinds.values().sum::<u32>(), 4520);
    for kind in
        ["wins", "blocks ", "makes two threats at once", "stops a fork", "forces a reply that leaves no fork"]
    {
        assert!(kinds.contains_key(kind), "no hint says {kind:?}: {kinds:?}");
    }
}

#[test]
fn hints_are_true_in_misere_too() {
    let kinds: HashSet<_> = unfinished(Rules::CLASSIC.with_misere(true)).iter().map(check_hint).collect();
    assert_eq!(kinds, ["sets a trap", "makes no line", "makes a line and loses"].into());
}

fn game(rules: Rules, moves: &[usize]) -> Game {
    let mut game = Game::starting_at(Position::new(rules));
    for &index in moves {
        game.play(rules.squares().nth(index).unwrap()).unwrap();
    }
    assert!(game.final_outcome().is_some());
    game
}

#[test]
fn a_review_names_the_last_chance_that_was_missed() {
    let words = |rules, moves: &[usize]| review(&game(rules, moves), PLENTY).summary.unwrap().to_string();
    assert_eq!(
        words(Rules::CLASSIC, &[0, 1, 4, 8, 6, 3, 2]),
        "Move 2, O at top, threw it away. The centre square would have held the draw."
    );
    assert_eq!(
        words(Rules::CLASSIC, &[0, 3, 1, 4, 8, 5]),
        "Move 5, X at bottom right, threw away a win. The top right square would have won."
    );
    assert!(words(Rules::CLASSIC, &[0, 1, 2, 4, 7, 6, 3, 5, 8]).contains("threw away a win"));
    assert_eq!(
        review(&game(Rules::CLASSIC, &[4, 0, 2, 6, 3, 5, 1, 7, 8]), PLENTY).summary,
        Some(Summary::Flawless)
    );
    let first_player_wins = Rules::new(4, 4, 3).unwrap();
    assert_eq!(
        review(&game(first_player_wins, &[5, 0, 6, 4, 7]), PLENTY).summary,
        Some(Summary::LostFromStart(Mark::O))
    );
}

#[test]
fn a_review_marks_every_mistake_and_scores_every_position() {
    // O loses the draw, X lets the win go, and O loses the draw again.
    let review = review(&game(Rules::CLASSIC, &[0, 1, 2, 3, 4, 5, 8]), PLENTY);
    assert_eq!(review.mistakes.iter().map(|mistake| mistake.after).collect::<Vec<_>>(), [1, 2, 3]);
    assert_eq!(review.scores, [0.5, 0.5, 1.0, 0.5, 1.0, 1.0, 1.0, 1.0].map(Some));
}

#[test]
fn a_loss_that_a_later_search_proves_takes_the_place_of_an_estimate() {
    let game = Record::parse("h8 i7", Rules::GOMOKU).unwrap().game().clone();
    let (played, other) = (game.moves()[1], Square::new(6, 6));
    let mut analyses = Analyses::default();
    analyses.insert(
        game.positions()[1].clone(),
        vec![(played, Rating::Estimate(0.41)), (other, Rating::Estimate(0.4))],
    );
    analyses.insert(game.positions()[2].clone(), vec![(other, Rating::Within(Value::Win(13)))]);
    analyses.back_up(&game);
    let (position, ratings) = (&game.positions()[1], analyses.get(&game.positions()[1]).unwrap());
    assert_eq!(ratings[1], (played, Rating::Within(Value::Loss(14))));
    assert_eq!(explain(position, ratings, &Budget::default()).unwrap().square, other);
    assert_eq!(Review::of(&game, &analyses).mistakes[0].better, other);
}
