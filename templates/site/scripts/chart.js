// An entry's PR against the PV of every attack in the campaign; or a weapon's PV against every PR.
"use strict";

const calc = dcapCalculator(RULES);

function attacksOn({ guard }) {
  const points = ENTRIES.flatMap((entry) =>
    entry.attacks
      .filter((attack) => attack.pv != null)
      .map((attack) => ({ entry, detail: attack.name, group: words(attack.weapon_class), value: attack.pv, isThrough: calc.penetrates(attack, guard) })));
  return { title: "Against the campaign’s weapons", own: "PR", limit: guard.pr, other: "PV", noun: "attack", verb: "Its main body is open to", points };
}

function targetsOf(attack) {
  const points = ENTRIES.filter((entry) => entry.guard).map((entry) => (
    { entry, group: KIND_NAMES[entry.kind], value: entry.guard.pr, isThrough: calc.penetrates(attack, entry.guard) }));
  return { title: "Against the campaign’s targets", own: "PV", limit: attack.pv, other: "PR", noun: "target", verb: "Its best attack gets through", points };
}

function grouped(items, keyOf) {
  const groups = new Map(items.map((item) => [keyOf(item), []]));
  for (const item of items) groups.get(keyOf(item)).push(item);
  return [...groups.values()];
}

const dot = ({ isThrough }, attributes = {}) => el("i", { class: isThrough ? "dot through" : "dot", ...attributes });
const tally = (points) => figure(points.filter((point) => point.isThrough).length);

/** One line of the chart, which opens to list what its dots stand for. */
function strip(points, other, place) {
  const dots = grouped(points, (point) => `${point.value} ${point.isThrough}`).map(([first, ...rest]) =>
    dot(first, {
      style: `--at: ${place(first.value)}; --size: ${Math.min(10 + 2 * Math.ceil(Math.log(1 + rest.length)), 18)}px`,
      title: `${other} ${first.value}: ${first.entry.name}${rest.length ? ` and ${figure(rest.length)} more` : ""}`,
    }));
  const list = el("ul", {});
  const item = (point) => el("li", {},
    dot(point, { role: "img", "aria-label": point.isThrough ? "gets through" : "stopped" }),
    el("b", {}, `${other} ${figure(point.value)} `),
    el("a", { href: entryUrl(point.entry.id) }, point.entry.name), " ", el("small", {}, point.detail));
  return el("details", { ontoggle: () => list.replaceChildren(...points.map(item)) },
    el("summary", {},
      points[0].group,
      el("span", { class: "strip", "aria-hidden": true }, dots),
      el("small", {}, `${tally(points)} of ${figure(points.length)}`)),
    list);
}

function drawChart(section, entry) {
  const best = entry.attacks.reduce(stronger, null);
  const chart = entry.guard ? attacksOn(entry) : best?.pv != null && targetsOf(best);
  if (!chart?.points?.length) return;
  const { title, own, limit, other, noun, verb, points } = chart;
  points.sort((a, b) => a.value - b.value);
  // A logarithmic scale, since pistols have PV 3 and missiles 300.
  const most = Math.max(points.at(-1).value, limit, 10);
  const place = (value) => `${(4 + (92 * Math.log1p(value)) / Math.log1p(most)).toFixed(1)}%`;
  const ticks = [0, 3, 10, 30, 100, 300, 1000, 10000].filter((tick) => tick <= most);
  const scale = (name, labels) => el("div", { class: "scale", "aria-hidden": true }, el("small", {}, name), el("span", { class: "strip" }, labels));
  section.append(
    el("h2", {}, title),
    el("p", {}, `${verb} `, el("b", {}, tally(points)), ` of ${counted(points.length, noun)}.`),
    scale("", el("b", { class: own.toLowerCase(), style: `--at: ${place(limit)}` }, `${own} ${figure(limit)}`)),
    ...grouped(points, (point) => point.group).sort((a, b) => b.at(-1).value - a.at(-1).value).map((group) => strip(group, other, place)),
    scale(other, ticks.map((tick) => el("small", { style: `--at: ${place(tick)}` }, figure(tick)))),
    el("p", { class: "legend" }, dot({ isThrough: true }), " gets through. ", dot({}), " is stopped. A larger dot stands for more. ",
      el("span", { class: "screen-only" }, "Open a line for the names.")));
  section.style.setProperty("--limit", place(limit));
  section.classList.toggle("of-weapon", !entry.guard);
  section.hidden = false;
}
