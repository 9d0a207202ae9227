//! Storage for tiles of either size: an arena of parallel arrays, with links between neighbours.
//!
//! A tile is an index into the arrays. A hash map finds a tile by its place, but stepping follows the links
//! and does no hashing. The overview of [`tiles`](super::tiles) explains parity, and why three neighbours are
//! enough.

use hashbrown::HashMap;

pub(super) type TileId = u32;

/// A sentinel for every tile that does not exist. It is always empty, so it can be read without a branch.
pub(super) const ABSENT: TileId = 0;

/// Below this many tiles, looking for ones to free is not worth the time. An estimate.
pub(super) const FIRST_SWEEP: usize = 256;

/// A tile's column and row, counted in tiles.
pub(super) type Place = (i64, i64);

/// For the step from each parity, the offsets of the three neighbours that are read: *beside* (east or west),
/// *beyond* (south or north) and *diagonal*. A *side* is an index among those three.
const DIRECTIONS: [[Place; 3]; 2] = [[(1, 0), (0, 1), (1, 1)], [(-1, 0), (0, -1), (-1, -1)]];

pub(super) fn neighbour((x, y): Place, parity: usize, side: usize) -> Place {
    let (dx, dy) = DIRECTIONS[parity][side];
    (x + dx, y + dy)
}

pub(super) fn current_and_next<T>([even, odd]: &mut [Vec<T>; 2], parity: usize) -> (&[T], &mut [T]) {
    if parity == 0 { (even, odd) } else { (odd, even) }
}

/// Each `Vec` is indexed by [`TileId`], and each pair of them by the generation's parity.
pub(super) struct Arena<Bitmap> {
    /// Each tile has `depth` consecutive bitmaps: one for each layer of its states.
    pub bitmaps: [Vec<Bitmap>; 2],
    pub depth: usize,
    /// The neighbours in the [`DIRECTIONS`], or [`ABSENT`].
    pub links: [Vec<[TileId; 3]>; 2],
    pub places: Vec<Place>,
    by_place: HashMap<Place, TileId>,
    /// The free list: tiles that are empty and unlinked.
    vacant: Vec<TileId>,
}

/// The default `Bitmap` must be the empty one.
impl<Bitmap: Copy + Default + PartialEq> Arena<Bitmap> {
    /// Reserves room for `tiles`. Untouched capacity takes no memory, whereas growing in steps leaves freed
    /// memory with the allocator.
    pub fn with_room_for(tiles: usize, depth: usize) -> Self {
        let mut arena = Self {
            bitmaps: [0; 2].map(|_| Vec::with_capacity(tiles * depth)),
            depth,
            links: Default::default(),
            places: Vec::new(),
            by_place: HashMap::new(),
            vacant: Vec::new(),
        };
        arena.push();
        arena
    }

    #[inline]
    pub fn layers(&self, parity: usize, tile: TileId) -> &[Bitmap] {
        &self.bitmaps[parity][tile as usize * self.depth..][..self.depth]
    }

    /// Returns one more than the highest id.
    pub fn slots(&self) -> usize {
        self.places.len()
    }

    pub fn in_use(&self) -> usize {
        self.by_place.len()
    }

    pub fn find(&self, place: Place) -> Option<TileId> {
        self.by_place.get(&place).copied()
    }

    /// Adds an empty tile at a place that has none.
    pub fn create(&mut self, place: Place) -> TileId {
        let tile = self.vacant.pop().unwrap_or_else(|| self.push());
        self.places[tile as usize] = place;
        self.by_place.insert(place, tile);
        for parity in 0..2 {
            for side in 0..3 {
                if let Some(other) = self.find(neighbour(place, parity, side)) {
                    self.links[parity][tile as usize][side] = other;
                    self.links[1 - parity][other as usize][side] = tile;
                }
            }
        }
        tile
    }

    /// Frees the tiles that are empty at both parities, except those that are `needed`.
    pub fn sweep(&mut self, needed: impl Fn(TileId) -> bool) {
        let already_vacant = self.vacant.len();
        self.by_place.retain(|_, &mut tile| {
            let mut bitmaps =
                self.bitmaps.iter().flat_map(|all| &all[tile as usize * self.depth..][..self.depth]);
            let keep = needed(tile) || bitmaps.any(|bitmap| *bitmap != Bitmap::default());
            if !keep {
                self.vacant.push(tile);
            }
            keep
        });
        for &tile in &self.vacant[already_vacant..] {
            for parity in 0..2 {
                let links = std::mem::take(&mut self.links[parity][tile as usize]);
                for (side, other) in links.into_iter().enumerate() {
                    self.links[1 - parity][other as usize][side] = ABSENT;
                }
            }
        }
        // Low ids are used again first, which keeps the busy part of the arena compact.
        self.vacant.sort_unstable_by(|a, b| b.cmp(a));
    }

    fn push(&mut self) -> TileId {
        for parity in 0..2 {
            self.bitmaps[parity].extend(std::iter::repeat_n(Bitmap::default(), self.depth));
            self.links[parity].push([ABSENT; 3]);
        }
        self.places.push((0, 0));
        (self.places.len() - 1) as TileId
    }
}
