//! Fuzz targets. Each takes any bytes, and may refuse them, but must neither panic nor hang.

mod dice;
mod exercise;
mod invention;
mod readers;
mod stored;

pub type Target = fn(&[u8]);

/// Each has a folder in `seeds/`, with inputs to begin from and those that once made it fail.
pub const TARGETS: [(&str, Target); 12] = [
    ("betza", readers::betza),
    ("definition", readers::definition),
    ("fen", readers::fen),
    ("game", invention::game),
    ("ini", readers::ini),
    ("matrix", readers::matrix),
    ("moves", readers::moves),
    ("pgn", readers::pgn),
    ("popeye", readers::popeye),
    ("protocol", readers::protocol),
    ("sgf", readers::sgf),
    ("stored", stored::any),
];

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    #[test]
    fn no_seed_makes_its_target_fail() {
        for (name, target) in super::TARGETS {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(name);
            let seeds: Vec<_> =
                fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
            assert!(!seeds.is_empty(), "{name} has no seed");
            for seed in seeds {
                println!("{}", seed.display());
                target(&fs::read(seed).unwrap());
            }
        }
    }
}
