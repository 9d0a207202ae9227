//! The shape and place of each cell in a picture: a square, a hexagon or a triangle.
//!
//! Cells are always stored in rows and columns, and two systems of coordinates are in use:
//!
//! - On the *plane*, the cell `(x, y)` owns the unit square whose top left corner is `(x, y)`.
//! - The *picture* is a linear image of the plane, in which the cells have their true shapes. A cell's shape
//!   is centred on the image of its unit square, and pokes a little way out of that.
//!
//! ```text
//!   Hexagons: each row is half a cell       Triangles: those with an even x + y
//!   to the left of the row above.           point down, and the others up.
//!
//!      0,0   1,0   2,0                        \ 0,0 /   \ 2,0 /
//!   0,1   1,1   2,1                            \   / 1,0 \   /
//! ```
//!
//! `cells.wgsl` repeats [`Tiling::locate`] for the graphics card.

use super::{Bounds, Cell, Lattice, LimitError, Orientation, Rule, cell_set::CellSet};
use crate::progress::Progress;

/// A position or an offset, to the right and down.
pub(crate) type Point = [f64; 2];

/// The distance between two rows of hexagons that are one unit wide: half the square root of 3.
const HEXAGON_ROW: f64 = 0.866_025_403_784_438_6;
/// The height of a triangle of unit area, which is the fourth root of 3. Half its base is the reciprocal.
const TRIANGLE_ROW: f64 = 1.316_074_012_952_492_4;

/// How a rule's cells fit together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tiling {
    pub lattice: Lattice,
    /// 1 if the triangle at the origin points up. On a bounded grid, it is the top left one that points down.
    parity: i64,
}

impl Rule {
    pub(crate) fn tiling(self) -> Tiling {
        let lattice = self.family.lattice();
        let grid = self.grid.filter(|_| lattice == Lattice::Triangular).map(super::rule::Grid::bounds);
        Tiling { lattice, parity: grid.map_or(0, |grid| (grid.x ^ grid.y) & 1) }
    }
}

impl Tiling {
    pub fn is_square(self) -> bool {
        self.lattice == Lattice::Square
    }

    /// Returns whether `cell` is a triangle that points up.
    pub fn points_up(self, cell: Cell) -> bool {
        self.lattice == Lattice::Triangular && (cell.x ^ cell.y ^ self.parity) & 1 == 1
    }

    pub fn to_picture(self, [x, y]: Point) -> Point {
        match self.lattice {
            Lattice::Square => [x, y],
            Lattice::Hexagonal => [x - y / 2.0, y * HEXAGON_ROW],
            Lattice::Triangular => [x / TRIANGLE_ROW, y * TRIANGLE_ROW],
        }
    }

    pub fn to_plane(self, [x, y]: Point) -> Point {
        match self.lattice {
            Lattice::Square => [x, y],
            Lattice::Hexagonal => [x + y / HEXAGON_ROW / 2.0, y / HEXAGON_ROW],
            Lattice::Triangular => [x * TRIANGLE_ROW, y / TRIANGLE_ROW],
        }
    }

    /// Returns how far a cell's shape reaches beyond its unit square, along each axis of the plane.
    pub fn overhang(self) -> Point {
        match self.lattice {
            Lattice::Square => [0.0; 2],
            Lattice::Hexagonal => [1.0 / 6.0; 2],
            Lattice::Triangular => [0.5, 0.0],
        }
    }

    /// Returns the size of the upright rectangle in the picture that holds an area of this size.
    pub fn picture_size(self, [width, height]: Point) -> Point {
        let [right, down] = self.overhang();
        self.to_picture([width + 2.0 * right, -height - 2.0 * down]).map(f64::abs)
    }

    /// Finds the cell whose shape contains a point of the plane, which is measured from the top left corner
    /// of the unit square of `origin`. Also returns how deep in that shape the point is, in picture units.
    pub fn locate(self, origin: Cell, [x, y]: Point) -> (Cell, f64) {
        let cell_at =
            |x: f64, y: f64| Cell::new(origin.x.saturating_add(x as i64), origin.y.saturating_add(y as i64));
        let (column, row) = (x.floor(), y.floor());
        let (right, down) = (x - column - 0.5, y - row - 0.5);
        match self.lattice {
            Lattice::Square => (cell_at(column, row), 0.5 - right.abs().max(down.abs())),
            Lattice::Hexagonal => {
                // The point is in the unit square's own hexagon, or in that of one of its four edge neighbours.
                let depth = |[across, along]: Point| {
                    let [x, y] = self.to_picture([right - across, down - along]).map(f64::abs);
                    0.5 - x.max(x / 2.0 + y * HEXAGON_ROW)
                };
                let steps = [[0.0, 0.0], [right.signum(), 0.0], [0.0, down.signum()]];
                let ([across, along], depth) = (steps.into_iter().map(|step| (step, depth(step))))
                    .fold(([0.0; 2], f64::MIN), |best, next| if next.1 > best.1 { next } else { best });
                (cell_at(column + across, row + along), depth)
            }
            Lattice::Triangular => {
                // Half the width of the unit square's own triangle, at the height of the point.
                let own = if self.points_up(cell_at(column, row)) { 0.5 + down } else { 0.5 - down };
                let (step, half_width) =
                    if right.abs() > own { (right.signum(), 1.0 - own) } else { (0.0, own) };
                let from_side = (half_width - (right - step).abs()) * TRIANGLE_ROW / 2.0;
                (cell_at(column + step, row), from_side.min((1.0 - half_width) * TRIANGLE_ROW))
            }
        }
    }

    /// Returns the cells turned or flipped about the origin. Only squares have quarter turns, so hexagons and
    /// triangles turn by 60°. For them, `way` must be one of the three named orientations.
    pub async fn reoriented(
        self,
        cells: &CellSet,
        way: Orientation,
        progress: &Progress,
    ) -> Result<CellSet, LimitError> {
        if self.is_square() {
            cells.reoriented(way, progress).await
        } else {
            cells.remapped(&|cell| self.image(cell, way), progress).await
        }
    }

    /// Returns where a hexagon or a triangle goes in a turn or a flip.
    fn image(self, cell: Cell, way: Orientation) -> Cell {
        let (x, y) = (i128::from(cell.x), i128::from(cell.y));
        let (x, y) = match (self.lattice, way) {
            (Lattice::Triangular, Orientation::TURN_CLOCKWISE) => {
                // Turn the triangle's centroid, which is a third or two thirds of the way down its row, about
                // a corner of the triangle at the origin.
                let pivot = 1 - i128::from(self.parity);
                let (right, thirds_down) = (x - pivot, 3 * y + 1 + i128::from(self.points_up(cell)));
                (pivot + (right - thirds_down) / 2, (3 * right + thirds_down).div_euclid(6))
            }
            (Lattice::Triangular, Orientation::FLIP_ACROSS) => (-x, y),
            (Lattice::Triangular, _) => (x, -1 - y),
            (_, Orientation::TURN_CLOCKWISE) => (x - y, x),
            (_, Orientation::FLIP_ACROSS) => (y - x, y),
            _ => (x - y, -y),
        };
        let [x, y] = [x, y].map(|value| value.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        Cell::new(x, y)
    }

    /// Returns the part of the picture that `cells` take up, with no more room round them than is needed,
    /// unless they are too many to look at.
    pub fn frame_of(self, cells: &CellSet) -> Option<PictureArea> {
        const MAX_CELLS: u128 = 100_000;
        let bounds = cells.bounds().ok()??;
        if self.lattice == Lattice::Hexagonal && cells.population() <= MAX_CELLS {
            cells.cells().map(|cell| self.frame(Bounds::spanning(cell, cell))).reduce(|a, b| self.union(a, b))
        } else {
            Some(self.frame(bounds))
        }
    }

    /// Returns the part of the picture that holds all of `area`.
    pub fn frame(self, area: Bounds) -> PictureArea {
        let size = match (self.lattice, area.width as f64, area.height as f64) {
            (Lattice::Hexagonal, width, height) => {
                [width + (height - 1.0) / 2.0, (height + 1.0 / 3.0) * HEXAGON_ROW]
            }
            (_, width, height) => self.picture_size([width, height]),
        };
        let half_cell = |length: u64| (length % 2) as f64 / 2.0;
        PictureArea { anchor: area.centre(), centre: [half_cell(area.width), half_cell(area.height)], size }
    }

    /// Returns the smallest part of the picture that holds both.
    pub fn union(self, first: PictureArea, second: PictureArea) -> PictureArea {
        let apart = self.to_picture(second.centre_from(first.anchor));
        let own = self.to_picture(first.centre);
        let [across, down] = [0, 1].map(|axis| {
            let start = (own[axis] - first.size[axis] / 2.0).min(apart[axis] - second.size[axis] / 2.0);
            let end = (own[axis] + first.size[axis] / 2.0).max(apart[axis] + second.size[axis] / 2.0);
            (start.midpoint(end), end - start)
        });
        PictureArea { centre: self.to_plane([across.0, down.0]), size: [across.1, down.1], ..first }
    }
}

#[cfg(any(feature = "gui", test))]
impl Tiling {
    /// Returns the corners of a cell's shape, clockwise, in picture units from the middle of its unit square.
    /// With each comes the step to the neighbour across the edge that starts there.
    pub fn corners(self, cell: Cell) -> &'static [(Point, (i64, i64))] {
        const RADIUS: f64 = 0.5 / HEXAGON_ROW;
        const X: f64 = 1.0 / TRIANGLE_ROW;
        const Y: f64 = TRIANGLE_ROW / 2.0;
        match self.lattice {
            Lattice::Square => &[
                ([-0.5, -0.5], (0, -1)),
                ([0.5, -0.5], (1, 0)),
                ([0.5, 0.5], (0, 1)),
                ([-0.5, 0.5], (-1, 0)),
            ],
            Lattice::Hexagonal => &[
                ([0.0, -RADIUS], (0, -1)),
                ([0.5, -RADIUS / 2.0], (1, 0)),
                ([0.5, RADIUS / 2.0], (1, 1)),
                ([0.0, RADIUS], (0, 1)),
                ([-0.5, RADIUS / 2.0], (-1, 0)),
                ([-0.5, -RADIUS / 2.0], (-1, -1)),
            ],
            Lattice::Triangular if self.points_up(cell) => {
                &[([0.0, -Y], (1, 0)), ([X, Y], (0, 1)), ([-X, Y], (-1, 0))]
            }
            Lattice::Triangular => &[([-X, -Y], (0, -1)), ([X, -Y], (1, 0)), ([0.0, Y], (-1, 0))],
        }
    }

    /// Returns an unbroken line of cells, with both its ends.
    pub fn line(self, from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
        let [right, down] = to.offset_from(from);
        let longer = right.abs().max(down.abs());
        let steps = match self.lattice {
            Lattice::Square => longer,
            Lattice::Hexagonal => longer.max((right - down).abs()),
            // The line can cross just the corner of a triangle, so it is sampled more finely.
            Lattice::Triangular => 4.0 * longer,
        };
        let mut last = None;
        // Starting a little off centre keeps the line from running along the edges between cells.
        let along = move |share: f64| [0.501 + right * share, 0.503 + down * share];
        (0..=steps as u64)
            .map(move |step| self.locate(from, along(step as f64 / steps.max(1.0))).0)
            .filter(move |&cell| last.replace(cell) != Some(cell))
    }
}

/// An upright rectangle in the picture. On hexagons, no rectangle of cells has this shape.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct PictureArea {
    /// A cell nearby, since an `f64` alone would lose precision far from the origin.
    pub anchor: Cell,
    /// The middle of the rectangle, as a point of the plane that is measured from `anchor`.
    pub centre: Point,
    /// The width and the height, in picture units.
    pub size: Point,
}

impl PictureArea {
    /// Returns the middle of the rectangle, as a point of the plane that is measured from `origin`.
    pub fn centre_from(self, origin: Cell) -> Point {
        let [right, down] = self.anchor.offset_from(origin);
        [right + self.centre[0], down + self.centre[1]]
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::life::Pattern;

    const RULES: [&str; 4] = ["B3/S23", "34/2/4H", "R1,C3,S3-5,B3-4,NL", "R2,C2,S5-12,B6-9,NL:P202,200"];

    fn tilings() -> [Tiling; 4] {
        RULES.map(|rule| rule.parse::<Rule>().unwrap().tiling())
    }

    #[test]
    fn a_point_is_located_in_the_shape_that_is_drawn_round_it() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for tiling in tilings().repeat(500) {
            let origin = Cell::new(rng.random_range(-9..9), (1 << 60) + rng.random_range(0..2));
            let point = [(); 2].map(|()| rng.random_range(-5.0..5.0));
            let (cell, depth) = tiling.locate(origin, point);
            let [right, down] = cell.offset_from(origin);
            let [x, y] = tiling.to_picture([point[0] - right - 0.5, point[1] - down - 0.5]);
            let corners = tiling.corners(cell);
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let inside = edges.map(|(([ax, ay], _), ([bx, by], _))| {
                ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / (bx - ax).hypot(by - ay)
            });
            let nearest = inside.fold(f64::MAX, f64::min);
            assert!(depth >= 0.0 && (nearest - depth).abs() < 1e-9, "{tiling:?} {point:?}");
        }
    }

    #[test]
    fn the_neighbour_across_an_edge_has_that_edge_too() {
        for (tiling, cell) in tilings().into_iter().flat_map(|it| [0, 1].map(|x| (it, Cell::new(x, 0)))) {
            for &([x, y], (right, down)) in tiling.corners(cell) {
                let [across, along] = tiling.to_picture([right as f64, down as f64]);
                let mut theirs = tiling.corners(cell.moved(right, down)).iter();
                assert!(theirs.any(|([u, v], _)| (u + across - x).hypot(v + along - y) < 1e-9));
            }
        }
    }

    #[test]
    fn a_line_of_hexagons_has_no_gaps() {
        let (tiling, from) = (tilings()[1], Cell::new(3, -4));
        for to in from.around(9) {
            let line: Vec<Cell> = tiling.line(from, to).collect();
            assert_eq!((line[0], line[line.len() - 1]), (from, to));
            let touch =
                |[a, b]: &[Cell; 2]| tiling.corners(*a).iter().any(|(_, (x, y))| a.moved(*x, *y) == *b);
            assert!(line.array_windows().all(touch), "{to:?}");
        }
    }

    #[test]
    fn turning_a_pattern_and_running_it_can_be_done_in_either_order() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
        for (rule, full_turn) in RULES.into_iter().zip([4, 6, 6, 6]) {
            let start = Pattern::soup(14, 11, 0.4, &mut rng).moved(9, -7).unwrap();
            let start = start.with_rule(rule.parse().unwrap()).unwrap();
            let ways: [(fn(&Pattern) -> Result<Pattern, LimitError>, i32); 3] = [
                (|pattern| pattern.rotated(1), full_turn),
                (Pattern::flipped_left_right, 2),
                (Pattern::flipped_top_bottom, 2),
            ];
            for (way, order) in ways {
                let later = way(&start.after(3).unwrap()).unwrap();
                assert!(!later.is_empty());
                assert_eq!(way(&start).unwrap().after(3).unwrap(), later, "{rule}");
                assert_eq!((0..order).fold(start.clone(), |pattern, _| way(&pattern).unwrap()), start);
            }
        }
    }
}
