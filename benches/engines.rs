//! Criterion benchmarks of the engines' kernels, in cell updates per second, on soups that keep them busy.

#![expect(clippy::unwrap_used, reason = "a benchmark")]

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use ninefold::life::{Cell, Engine, Pattern, Universe};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

fn soup(side: i64, rule: &str) -> Pattern {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let range = -side / 2..side / 2;
    let cells = range.clone().flat_map(|y| range.clone().map(move |x| Cell::new(x, y)));
    Pattern::from_cells(cells.filter(|_| rng.random())).unwrap().with_rule(rule.parse().unwrap()).unwrap()
}

fn kernels(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("cell updates");
    group.sample_size(10);
    for (name, engine, side, rule, generations) in [
        ("tiles, Conway", Engine::Tiles, 1024, "B3/S23", 100),
        ("tiles, Life-like", Engine::Tiles, 1024, "B3678/S34678", 100),
        ("tiles, Hensel", Engine::Tiles, 1024, "B37/S2-i34q", 100),
        ("tiles, torus", Engine::Tiles, 2048, "B3/S23:T2048,2048", 100),
        ("flat array, torus", Engine::Auto, 2048, "B3/S23:T2048,2048", 100),
        ("hashlife, chaos", Engine::HashLife, 512, "B3/S23", 128),
    ] {
        let pattern = soup(side, rule);
        group.throughput(Throughput::Elements((side * side) as u64 * generations));
        group.bench_function(name, |bencher| {
            let load = || Universe::from_pattern(&pattern, engine).unwrap();
            bencher.iter_batched_ref(
                load,
                |universe| universe.advance(generations.into()).unwrap(),
                BatchSize::PerIteration,
            );
        });
    }
    group.finish();
}

criterion_group!(benches, kernels);
criterion_main!(benches);
