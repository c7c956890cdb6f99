"""Time the site of a large campaign against a small one's, in Chromium: `python -m benchmarks.big_site`."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

SAMPLE = Path(__file__).parent.parent / "raw" / "ashfall-marches.txt"
COPIES = (2, 105)  # of its 48 entries
DCAP = str(Path(sys.executable).with_name("dcap"))
REPEATS = 5
# Each gives milliseconds, through to the layout of what it changed.
TYPE = """text => [...text].map((_, at) => {
  const start = performance.now(), box = document.querySelector("[name=q]");
  box.value = text.slice(0, at + 1);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  document.body.offsetHeight;
  return performance.now() - start;
})"""
SORT = """column => {
  const start = performance.now();
  document.querySelector(`[data-sort=${column}]`).click();
  document.body.offsetHeight;
  return performance.now() - start;
}"""
LOADED = "document.body.offsetHeight, performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"


def written(folder: Path, copies: int) -> dict[str, float]:
    (folder / "raw").mkdir(parents=True)
    for number in range(copies):
        (folder / "raw" / f"book-{number}.txt").write_bytes(SAMPLE.read_bytes() + b"\n" * number)
    subprocess.run([DCAP, "convert", "--format", "csv"], cwd=folder, check=True, capture_output=True)
    start = time.perf_counter()
    subprocess.run([DCAP, "render", "--format", "site"], cwd=folder, check=True, capture_output=True)
    seconds = {"`dcap render --format site`, s": time.perf_counter() - start}
    files = list((folder / "output" / "site").rglob("*.*"))
    entries = sum("entries" in path.parts for path in files)
    return {"Entries": entries, "Size, MB": sum(path.stat().st_size for path in files) / 10**6} | seconds


def browsed(page: Page, folder: Path) -> dict[str, float]:
    def opened(path: str) -> float:
        page.goto("about:blank")
        page.goto((folder / "output" / "site" / path).as_uri())
        return page.evaluate(LOADED)

    def visit() -> dict[str, float]:
        return {
            "Opening an entry, ms": opened("entries/book-0/basalt-main-battle-tank.html"),
            "Opening the list, ms": opened("index.html"),
            "Slowest sort, ms": max(page.evaluate(SORT, column) for column in ("pv", "book", "name")),
            "Slowest key of a search, ms": max(page.evaluate(TYPE, "armor heavy")),
        }

    visits = [visit() for _ in range(REPEATS)]
    return {name: median(each[name] for each in visits) for name in visits[0]}


def main(root: Path) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        small, large = (written(root / str(each), each) | browsed(page, root / str(each)) for each in COPIES)
    print("| | Small | Large | Ratio |\n|:--|--:|--:|--:|")
    for name in small:
        print(f"| {name} | {small[name]:,.1f} | {large[name]:,.1f} | {large[name] / small[name]:.1f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
