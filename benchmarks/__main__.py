"""Prints each figure beside its baseline and its target."""

import argparse
import re
import shutil
import sys
from itertools import count, pairwise
from pathlib import Path

from benchmarks import baselines, corpus, prose
from benchmarks.measure import measure

PYTHON, PROGRAM = sys.executable, Path(sys.executable).with_name("accord-archive")
BASELINE = (PYTHON, "-m", "benchmarks.baselines")


def row(work, ours, baseline, target):
    verdict = "" if target is None else f"{target:g} {'met' if ours / baseline <= target else 'MISSED'}"
    print(f"| {work} | {ours:.2f} | {baseline:.2f} | {ours / baseline:.2f} | {verdict} |", flush=True)


def first_view(site, page):
    """The page with its styles and scripts, and the modules that those import."""
    named = re.findall(r'(?:href|src)="([^":]+\.(?:css|js|png))"', page.read_text())
    modules = [site / "assets/accord-archive" / name for name in ("dom.js", "sealed.js")]
    return sum(file.stat().st_size for file in {page, *modules, *(page.parent / name for name in named)})


def at_size(work, size, largest):
    """Each command's cost, with `size` runs."""
    logs, key, archive, site = (
        corpus.write_runs(work / f"logs-{size}", size),
        work / "key",
        work / "archive",
        work / "site",
    )
    using, numbers, repeat = ("--archive", archive, "--key", key), count(10**5), 3 if size < 10_000 else 1

    def one_more():
        (work / "more.jsonl").write_text(corpus.run_log(next(numbers)))

    shutil.rmtree(archive, ignore_errors=True)
    costs = {
        "check": measure(PROGRAM, "check", logs, "--fail-on", "never", repeat=3),
        "seal": measure(PROGRAM, "seal", logs, *using),
    }
    row(
        f"`check`, {size:,} runs",
        costs["check"].seconds,
        measure(*BASELINE, "parse", logs, repeat=3).seconds,
        10 if largest else None,
    )
    verify = (PROGRAM, "verify", archive, "--trust", f"{key}.pub")
    costs |= {
        "verify": measure(*verify, repeat=repeat),
        "verify --no-recompute": measure(*verify, "--no-recompute", repeat=3),
    }
    row(
        f"`verify --no-recompute`, {size:,} runs",
        costs["verify --no-recompute"].seconds,
        measure(*BASELINE, "verify", archive, repeat=3).seconds,
        2 if largest else None,
    )
    costs["site"] = measure(
        PROGRAM,
        "site",
        "--site",
        site,
        *using,
        repeat=repeat,
        before=lambda: shutil.rmtree(site, ignore_errors=True),
    )
    if size <= 1000:
        shutil.rmtree(work / "stock", ignore_errors=True)
        baselines.markdown_pages(logs, work / "stock", size)
        stock = measure(
            PYTHON, "-m", "mkdocs", "build", "--quiet", "--config-file", work / "stock/mkdocs.yml"
        )
        row(f"`site`, {size:,} runs", costs["site"].seconds, stock.seconds, 0.25 if size == 1000 else None)
    publish = (PYTHON, "-m", "benchmarks.publish", archive, site, key)
    cold = measure(*publish, output=True, before=lambda: shutil.rmtree(site))
    costs["seal one more"] = measure(PROGRAM, "seal", work / "more.jsonl", *using, repeat=3, before=one_more)
    row(
        f"`site` after more runs, {size:,} runs",
        float(measure(*publish, output=True).output),
        float(cold.output),
        0.1 if largest else None,
    )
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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 1000, 10_000])
    parser.add_argument("--host-bytes", type=int, default=10**9)
    parser.add_argument("--work", type=Path, default=Path("build/benchmark"))
    options = parser.parse_args()
    work, sizes = options.work.absolute(), options.sizes
    if not (work / "key").exists():
        measure(PROGRAM, "keygen", work / "key")
    print("| Work | Seconds | Baseline | Ratio | Target |\n|---|--:|--:|--:|---|")
    one = corpus.write_runs(work / "logs-1", 1)
    imports = measure(PYTHON, "-c", "from pydantic import BaseModel; import click", repeat=15)
    row(
        "`check`, one run",
        measure(PROGRAM, "check", one, "--fail-on", "never", repeat=15).seconds,
        imports.seconds,
        3,
    )
    log = corpus.write_host_log(work / "session.jsonl", options.host_bytes)
    host = measure(PROGRAM, "check", log, repeat=2)
    row(
        f"`check`, a {options.host_bytes / 1e9:g} GB host log",
        host.seconds,
        measure(*BASELINE, "parse", log, repeat=2).seconds,
        1.5,
    )
    log.unlink()
    results = {size: at_size(work, size, size == 10_000) for size in sizes}
    costs = {size: result[0] for size, result in results.items()}
    row(
        f"`seal` one more into {sizes[-1]:,}",
        costs[sizes[-1]]["seal one more"].seconds,
        costs[sizes[0]]["seal one more"].seconds,
        3,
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
    print(
        f"\nThe host log took {host.megabytes:,.0f} MB.",
        *(result[1] for result in results.values()),
        prose.summary(work),
        sep="\n",
    )


if __name__ == "__main__":
    main()
