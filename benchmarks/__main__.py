"""Prints each figure beside its baseline and its target."""

import argparse
import re
import shutil
import sys
from functools import partial
from itertools import count, pairwise
from pathlib import Path

from benchmarks import baselines, corpus, growth, prose
from benchmarks.measure import command, measure

PYTHON, PROGRAM = sys.executable, Path(sys.executable).with_name("accord-archive")
BASELINE = (PYTHON, "-m", "benchmarks.baselines")


def row(work, ours, baseline, target):
    ratio = ours.seconds / baseline.seconds
    verdict = "" if target is None else f"{target:.2g} {'met' if ratio <= target else 'MISSED'}"
    times = " | ".join(f"{seconds:.3g}" for cost in (ours, baseline) for seconds in (cost.seconds, cost.cpu))
    print(f"| {work} | {times} | {ratio:.2f} | {verdict} |", flush=True)


def first_view(site, page):
    """The page with its styles and scripts, and the modules that those import."""
    named = re.findall(r'(?:href|src)="([^":]+\.(?:css|js|png))"', page.read_text())
    modules = [site / "assets/accord-archive" / name for name in ("dom.js", "sealed.js")]
    return sum(file.stat().st_size for file in {page, *modules, *(page.parent / name for name in named)})


def _gone(path):
    return partial(shutil.rmtree, path, ignore_errors=True)


def at_size(work, size, repeat):
    """Each command's cost, with `size` runs."""
    logs, key = corpus.write_runs(work / f"logs-{size}", size), work / "key"
    archive, site, numbers, costs = work / "archive", work / "site", count(10**5), {}
    using, verify = (
        ("--archive", archive, "--key", key),
        (PROGRAM, "verify", archive, "--trust", f"{key}.pub"),
    )

    def compare(name, ours, baseline, target, at):
        row(f"{name}, {size:,} runs", ours, baseline, target if size == at else None)

    def one_more():
        (work / "more.jsonl").write_text(corpus.run_log(next(numbers)))

    parsed, costs["check"], costs["seal"] = measure(
        command(*BASELINE, "parse", logs),
        command(PROGRAM, "check", logs, "--fail-on", "never"),
        command(PROGRAM, "seal", logs, *using, before=_gone(archive)),
        repeat=repeat,
    )
    compare("`check`", costs["check"], parsed, 3, 10_000)
    compare("`seal`", costs["seal"], costs["check"], 2, 10_000)
    hashed, costs["verify --no-recompute"] = measure(
        command(*BASELINE, "verify", archive), command(*verify, "--no-recompute"), repeat=repeat
    )
    compare("`verify --no-recompute`", costs["verify --no-recompute"], hashed, 2, 10_000)
    (costs["verify"],) = measure(command(*verify), repeat=repeat if size <= 1000 else 1)
    building = command(PROGRAM, "site", "--site", site, *using, before=_gone(site))
    if size <= 1000:
        _gone(work / "stock")()
        baselines.markdown_pages(logs, work / "stock", size)
        mkdocs = command(PYTHON, "-m", "mkdocs", "build", "--quiet", "-f", work / "stock/mkdocs.yml")
        stock, costs["site"] = measure(mkdocs, building, repeat=repeat)
        compare("`site`", costs["site"], stock, 1 / 6, 1000)
    else:
        (costs["site"],) = measure(building)
    publish = partial(command, PYTHON, "-m", "benchmarks.publish", archive, site, key, times_itself=True)
    (cold,) = measure(publish(before=_gone(site)))
    (costs["seal one more"],) = measure(
        command(PROGRAM, "seal", work / "more.jsonl", *using, before=one_more), repeat=3
    )
    compare("`site` after more runs", *measure(publish()), cold, 0.1, 10_000)
    heaviest = max(
        first_view(site, page)
        for page in [
            *site.glob("*/index.html"),
            *site.glob("*/*1/index.html"),
            *site.glob("*/*1/*/index.html"),
        ]
    )
    return (
        costs,
        f"{size:,} runs: the site takes "
        f"{sum(file.stat().st_size for file in site.rglob('*.*')) / 1e6:,.0f} MB; heaviest first view "
        f"{heaviest / 1e3:,.0f} kB",
    )


def start_up(work, options):
    imports, one = measure(
        command(PYTHON, "-c", "from pydantic import BaseModel; import click"),
        command(PROGRAM, "check", corpus.write_runs(work / "logs-1", 1), "--fail-on", "never"),
        repeat=15,
    )
    row("`check`, one run", one, imports, 3)


def host_log(work, options):
    log = corpus.write_host_log(work / "session.jsonl", options.host_bytes)
    parsed, host = measure(
        command(*BASELINE, "parse", log), command(PROGRAM, "check", log), repeat=options.repeat
    )
    name = f"`check`, a {options.host_bytes / 1e9:g} GB host log, in {host.megabytes:,.0f} MB"
    row(name, host, parsed, 1.5)
    log.unlink()


def folders(work, options):
    councils = growth.write_councils(work / f"councils-{options.councils}", options.councils)
    parsed, checked = measure(
        command(*BASELINE, "markdown", councils), command(PROGRAM, "check", councils), repeat=options.repeat
    )
    name = f"`check`, {options.councils:,} council folders, in {checked.megabytes:,.0f} MB"
    row(name, checked, parsed, 3)


def pulls(work, options):
    folder, settings = corpus.write_pulls(work / "pulls", options.sizes[-1]), work / "pulls.toml"
    settings.write_text('[charters.merges]\nmembers = "any"\npass = 1\nveto = "any"\n')
    parsed, checked = measure(
        command(*BASELINE, "parse_whole", folder),
        command(PROGRAM, "check", folder, "--config", settings, "--fail-on", "never"),
        repeat=options.repeat,
    )
    row(f"`check`, {options.sizes[-1]:,} pull requests", checked, parsed, 3)


def tenfold(work, options):
    for name, (size, prepared) in growth.CASES.items():
        _gone(work / "growth")()
        commands = [command(PROGRAM, *prepared(work / f"growth/{n}", n)) for n in (1, size, 10 * size)]
        one, few, many = measure(*commands, repeat=options.repeat)
        row(f"{10 * size:,} {name}, against {size:,}, less the time for one", many - one, few - one, 12)


def interfaces(work, options):
    through = partial(command, PYTHON, "-m", "benchmarks.interfaces", times_itself=True)
    few, many = options.sizes[0], options.sizes[-1]
    logs = [corpus.write_runs(work / f"logs-{size}", size) for size in (few, many)]
    archives = [work / f"sealed-{size}" for size in (few, many)]
    for folder, archive in zip(logs, archives, strict=True):
        measure(command(PROGRAM, "seal", folder, "--archive", archive, "--key", work / "key"))
    for interface in ("library", "MCP"):
        parsed, checked = measure(command(*BASELINE, "parse", logs[1]), through(interface, "check", logs[1]))
        row(f"`check` through {interface}, {many:,} runs", checked, parsed, 3)
        for kind, places in (("logs", logs), ("sealed runs", archives)):
            small, large = measure(*(through(interface, "look-up", place) for place in places))
            row(f"A look-up through {interface}, among {many:,} {kind}, against {few:,}", large, small, 3)


def patterns(work, options):
    print(prose.summary(work))


def runs(work, options):
    sizes = options.sizes
    results = {size: at_size(work, size, options.repeat) for size in sizes}
    costs = {size: result[0] for size, result in results.items()}
    row(
        f"`seal` one more into {sizes[-1]:,}",
        costs[sizes[-1]]["seal one more"],
        costs[sizes[0]]["seal one more"],
        1.5,
    )
    print(
        "\n| Command | "
        + " | ".join(f"{size:,} runs" for size in sizes)
        + " | Steepest step | Memory |\n|---|"
        + "--:|" * (len(sizes) + 2)
    )
    for name in costs[sizes[0]]:
        own = [costs[size][name] for size in sizes]
        steepest = max((after.seconds / before.seconds for before, after in pairwise(own)), default=1)
        print(
            f"| `{name}` | "
            + " | ".join(f"{cost.seconds:.2f} s" for cost in own)
            + f" | {steepest:.1f} | {own[-1].megabytes:,.0f} MB |"
        )
    print("", *(result[1] for result in results.values()), sep="\n")


PARTS = {
    part.__name__: part for part in (start_up, host_log, folders, pulls, tenfold, runs, interfaces, patterns)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 1000, 10_000])
    parser.add_argument("--councils", type=int, default=1000)
    parser.add_argument("--host-bytes", type=int, default=10**9)
    parser.add_argument("--repeat", type=int, default=3)
    parser.add_argument("--work", type=Path, default=Path("build/benchmark"))
    options = parser.parse_args()
    work = options.work.absolute()
    if not (work / "key").exists():
        measure(command(PROGRAM, "keygen", work / "key"))
    print("| Work | Seconds | CPU | Baseline | CPU | Ratio | Target |\n|---|--:|--:|--:|--:|--:|---|")
    for name in options.only:
        PARTS[name](work, options)


if __name__ == "__main__":
    main()
