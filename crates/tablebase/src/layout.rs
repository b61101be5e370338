//! Numbers the positions of an ending, so that those which a symmetry joins share one entry.
//!
//! Like men form a group, whose cells are one combination. The first two men are the lead: a table
//! gives the class of their placement, and the symmetries that turn it into the class's first member.

use heterodox_rules::{Bits, Cell, Side, Spec};

use crate::Material;
use crate::geometry::Geometry;
use crate::material::{Cells, MOST_MEN};
use crate::symmetry::Symmetry;

/// `CHOOSE[k][n]` is the number of ways to choose `k` of `n`.
static CHOOSE: [[u64; Cell::LIMIT + 1]; MOST_MEN + 1] = {
    let mut table = [[1; Cell::LIMIT + 1]; MOST_MEN + 1];
    let mut k = 1;
    while k <= MOST_MEN {
        table[k][0] = 0;
        let mut n = 1;
        while n <= Cell::LIMIT {
            table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    table
};

struct Group {
    /// Its first slot among the material's men.
    first: usize,
    count: usize,
    domain: Vec<Cell>,
    /// Each cell's place in `domain`.
    places: [u8; Cell::LIMIT],
    size: usize,
}

impl Group {
    #[inline(always)]
    fn rank(&self, cells: &Cells, symmetry: &Symmetry) -> usize {
        let place = |slot: usize| usize::from(self.places[symmetry.of(cells[slot]).index()]);
        if self.count == 1 {
            return place(self.first);
        }
        let slots = self.first..self.first + self.count;
        let below = |slot| slots.clone().filter(|&other| place(other) < place(slot)).count();
        slots.clone().map(|slot| CHOOSE[below(slot) + 1][place(slot)] as usize).sum()
    }

    #[inline]
    fn unrank(&self, mut rank: usize, cells: &mut Cells) {
        for man in (1..self.count).rev() {
            let place = CHOOSE[man + 1].partition_point(|&ways| ways <= rank as u64) - 1;
            cells[self.first + man] = self.domain[place];
            rank -= CHOOSE[man + 1][place] as usize;
        }
        cells[self.first] = self.domain[rank];
    }
}

#[inline(always)]
fn rank(groups: &[Group], cells: &Cells, symmetry: &Symmetry) -> usize {
    groups.iter().fold(0, |rank, group| rank * group.size + group.rank(cells, symmetry))
}

#[inline]
fn unrank(groups: &[Group], mut rank: usize, cells: &mut Cells) {
    for group in groups.iter().rev() {
        group.unrank(rank % group.size, cells);
        rank /= group.size;
    }
}

pub struct Layout {
    pub material: Material,
    /// The identity is first.
    symmetries: Vec<Symmetry>,
    lead: Vec<Group>,
    rest: Vec<Group>,
    /// For each placement of the lead, its class and the symmetries that lead to the first member.
    classes: Vec<(usize, Vec<u16>)>,
    first_members: Vec<Cells>,
    /// Exact even where `rest_size` would overflow, so that such a table can be refused.
    pub entries: u128,
    rest_size: usize,
}

impl Layout {
    pub fn new(spec: &Spec, geometry: &Geometry, material: Material) -> Layout {
        let (mut lead, mut first) = (Vec::new(), 0);
        for like in material.men().chunk_by(|a, b| a == b) {
            let domain: Vec<Cell> = geometry.domain(like[0]).cells().collect();
            let mut places = [0; Cell::LIMIT];
            domain.iter().enumerate().for_each(|(place, cell)| places[cell.index()] = place as u8);
            let size = CHOOSE[like.len()][domain.len()] as usize;
            lead.push(Group { first, count: like.len(), domain, places, size });
            first += like.len();
        }
        // Royal pieces lead, since their placements are illegal together and so compress well.
        let is_royal = |group: &Group| spec.piece(material.men()[group.first].kind()).royal;
        lead.sort_by_key(|group| (group.count, !is_royal(group)));
        let men = |groups: usize| lead[..groups].iter().map(|group| group.count).sum::<usize>();
        let leading = (0..=lead.len()).rfind(|&groups| men(groups) <= 2).unwrap_or(0);
        let rest = lead.split_off(leading);

        let symmetries = geometry.symmetries(spec, &material);
        let (mut classes, mut first_members) = (Vec::<(usize, Vec<u16>)>::new(), Vec::new());
        for placement in 0..lead.iter().map(|group| group.size).product() {
            let mut cells = Cells::default();
            unrank(&lead, placement, &mut cells);
            let images: Vec<usize> = symmetries.iter().map(|it| rank(&lead, &cells, it)).collect();
            let least = images.iter().copied().min().unwrap_or(placement);
            let class = classes.get(least).map_or(first_members.len(), |known| known.0);
            if least == placement {
                first_members.push(cells);
            }
            let ways = (0..images.len() as u16).filter(|&way| images[usize::from(way)] == least);
            classes.push((class, ways.collect()));
        }
        let rest_size: u128 = rest.iter().map(|group| group.size as u128).product();
        let entries = 2 * first_members.len() as u128 * rest_size;
        let rest_size = rest_size as usize;
        Layout { material, symmetries, lead, rest, classes, first_members, entries, rest_size }
    }

    pub fn symmetry_count(&self) -> usize {
        self.symmetries.len()
    }

    /// The entries for one side to move. White's come first.
    #[inline]
    pub fn half(&self) -> usize {
        self.first_members.len() * self.rest_size
    }

    #[inline(always)]
    fn images(&self, cells: &Cells, side: Side) -> impl Iterator<Item = usize> {
        let (class, ways) = &self.classes[rank(&self.lead, cells, &self.symmetries[0])];
        let start = side as usize * self.half() + class * self.rest_size;
        ways.iter().map(move |&way| start + rank(&self.rest, cells, &self.symmetries[way as usize]))
    }

    /// The men must stand on different cells, each within its domain.
    #[inline]
    pub fn index(&self, cells: &Cells, side: Side) -> usize {
        self.images(cells, side).fold(usize::MAX, usize::min)
    }

    #[inline]
    pub fn position(&self, index: usize) -> (Cells, Side) {
        let side = if index < self.half() { Side::White } else { Side::Black };
        let index = index - side as usize * self.half();
        let mut cells = self.first_members[index / self.rest_size];
        unrank(&self.rest, index % self.rest_size, &mut cells);
        (cells, side)
    }

    /// The positions that an entry stands for: none if two men share a cell or another entry has them.
    #[inline]
    pub fn weight(&self, index: usize, cells: &Cells, side: Side) -> usize {
        let used = &cells[..self.material.men().len()];
        if (1..used.len()).any(|slot| used[..slot].contains(&used[slot])) {
            return 0;
        }
        let mut fixed = 0;
        for image in self.images(cells, side) {
            if image < index {
                return 0;
            }
            fixed += usize::from(image == index);
        }
        self.symmetries.len() / fixed
    }
}
