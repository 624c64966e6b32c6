"use strict";
// Only one sheet of images is ever in the layout, so a key costs the same with any number of them.
const sheetSize = 32;
const element = (id) => document.getElementById(id);
const { id, images } = JSON.parse(element("data").textContent);
const storageKey = `anfe-review-${id}`;

// Progress is stored as one letter an image.
const undecided = "-";
const decisionNames = { f: "female", m: "male", c: "child", b: "bad" };
let decisions = images.map(() => undecided);
let position = 0;
let unsaved = false;
let started = false; // until then, a key or a click would overwrite the kept progress
const undoSteps = [];

function restore() {
  try {
    const kept = JSON.parse(localStorage.getItem(storageKey));
    if (kept?.decisions?.length !== images.length) return;
    decisions = [...kept.decisions];
    position = kept.position;
  } catch {
    element("warning").hidden = false;
  }
}

function store() {
  try {
    localStorage.setItem(storageKey, JSON.stringify({ position, decisions: decisions.join("") }));
  } catch {
    element("warning").hidden = false;
  }
}

const sheetStart = () => position - (position % sheetSize);
const sheetIndices = () =>
  Array.from({ length: Math.min(sheetSize, images.length - sheetStart()) }, (_, i) => sheetStart() + i);
const sheetColumns = () => getComputedStyle(element("sheet")).gridTemplateColumns.split(" ").length;

function stateOf(index) {
  const decision = decisionNames[decisions[index]];
  const { label, flag } = images[index];
  if (!decision) return { style: flag ? "flagged" : "", text: label || "no label" };
  if (decision === label) return { style: "confirmed", text: `✓ ${decision}` };
  if (decision === "child" || decision === "bad") return { style: "rejected", text: `✕ ${decision}` };
  return { style: "relabelled", text: `→ ${decision}` };
}

function showPicture(target, index) {
  // A picture is whole once the browser has read past it.
  const holder = element(`picture-${index}`);
  const source = holder?.nextSibling ? holder.textContent : "";
  if (!source) target.removeAttribute("src");
  else if (target.getAttribute("src") !== source) target.src = source;
  if (!holder?.nextSibling && document.readyState === "loading") showSoon();
}

let showTimer;
function showSoon() {
  clearTimeout(showTimer);
  showTimer = setTimeout(show, 50);
}

function show() {
  const image = images[position];
  const decided = decisions.filter((decision) => decision !== undecided).length;
  const advice = decided === images.length && unsaved ? ". All done: save the CSV." : "";
  element("progress").textContent = `Image ${position + 1} of ${images.length}, ${decided} decided${advice}`;
  element("verdict").textContent = stateOf(position).text;
  element("flag").textContent = image.flag;
  element("name").textContent = image.name;
  element("facts").textContent = image.facts.join("\n");
  document.querySelector("[data-action=confirm]").disabled = !image.label;
  showPicture(element("picture"), position);

  [...element("sheet").children].forEach((figure, offset) => {
    const index = sheetStart() + offset;
    figure.hidden = index >= images.length;
    if (figure.hidden) return;
    const { style, text } = stateOf(index);
    figure.className = style;
    figure.title = images[index].name;
    figure.setAttribute("aria-current", index === position);
    figure.lastChild.textContent = text;
    showPicture(figure.firstChild, index);
  });
}

function moveTo(index) {
  position = Math.max(0, Math.min(images.length - 1, index));
  store();
  show();
}

// `changes` are pairs of an index and a letter. They are undone together.
function change(changes, next) {
  if (changes.length) {
    undoSteps.push({ position, earlier: changes.map(([index]) => [index, decisions[index]]) });
    for (const [index, letter] of changes) decisions[index] = letter;
    unsaved = true;
  }
  moveTo(next);
}

const decide = (letter) => change([[position, letter]], position + 1);

// The byte-order mark tells spreadsheets that the text is UTF-8.
function decisionsCsv() {
  const lines = images.flatMap((image, index) =>
    decisions[index] === undecided ? [] : [`${image.row}${decisionNames[decisions[index]]}\n`],
  );
  return `\uFEFFpath,digest,label,decision\n${lines.join("")}`;
}

const actions = {
  confirm: () => images[position].label && decide(images[position].label[0]),
  female: () => decide("f"),
  male: () => decide("m"),
  child: () => decide("c"),
  bad: () => decide("b"),
  clear: () => change([[position, undecided]], position),
  previous: () => moveTo(position - 1),
  next: () => moveTo(position + 1),
  up: () => moveTo(position - sheetColumns()),
  down: () => moveTo(position + sheetColumns()),
  first: () => moveTo(0),
  last: () => moveTo(images.length - 1),
  previousSheet: () => moveTo(sheetStart() - sheetSize),
  nextSheet: () => moveTo(sheetStart() + sheetSize),
  confirmSheet() {
    const open = sheetIndices().filter((index) => decisions[index] === undecided && images[index].label);
    change(open.map((index) => [index, images[index].label[0]]), sheetStart() + sheetSize);
  },
  nextUndecided() {
    const later = decisions.indexOf(undecided, position + 1);
    const index = later >= 0 ? later : decisions.indexOf(undecided);
    if (index >= 0) moveTo(index);
  },
  undo() {
    const step = undoSteps.pop();
    if (!step) return;
    for (const [index, letter] of step.earlier) decisions[index] = letter;
    unsaved = true;
    moveTo(step.position);
  },
  restart() {
    if (confirm("Clear all decisions on this page?")) change(images.map((_, index) => [index, undecided]), 0);
  },
  save() {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([decisionsCsv()], { type: "text/csv" }));
    link.download = "decisions.csv";
    link.click();
    unsaved = false;
    show();
  },
};

const keys = {
  enter: "confirm", " ": "confirm", f: "female", m: "male", c: "child", b: "bad",
  u: "undo", backspace: "undo", delete: "clear", a: "confirmSheet", n: "nextUndecided", s: "save",
  arrowleft: "previous", arrowright: "next", arrowup: "up", arrowdown: "down",
  home: "first", end: "last", pageup: "previousSheet", pagedown: "nextSheet",
};

document.addEventListener("keydown", (event) => {
  if (!started || event.ctrlKey || event.metaKey || event.altKey) return;
  // On a Korean or Russian layout, a letter is known by its place on the keyboard.
  const byPlace = event.code.startsWith("Key") && !/^[ -~]$/.test(event.key);
  const action = keys[(byPlace ? event.code.slice(3) : event.key).toLowerCase()];
  if (!action || (action === "confirm" && event.target instanceof HTMLButtonElement)) return;
  event.preventDefault();
  // A key that is held down may move, but must not decide on images that nobody saw.
  if (!event.repeat || /^(Arrow|Page)/.test(event.key)) actions[action]();
});

for (const button of document.querySelectorAll("[data-action]")) {
  button.addEventListener("click", (event) => {
    if (event.detail > 0) button.blur(); // after a click with the mouse, Enter confirms again
    if (started) actions[button.dataset.action]();
  });
}

for (let offset = 0; offset < sheetSize; ++offset) {
  const figure = document.createElement("figure");
  figure.append(Object.assign(new Image(), { alt: "" }), document.createElement("figcaption"));
  figure.addEventListener("click", () => started && moveTo(sheetStart() + offset));
  element("sheet").append(figure);
}

addEventListener("beforeunload", (event) => {
  if (unsaved && !element("warning").hidden) event.preventDefault();
});

document.addEventListener("DOMContentLoaded", () => started && show());

function start() {
  // A second tab would else overwrite this one's decisions with older ones.
  addEventListener("storage", (event) => {
    if (event.key !== storageKey) return;
    restore();
    show();
  });
  restore();
  show();
  started = true;
}

// Chromium now and then gives a page that opens localStorage at once a store that keeps nothing. After a round
// trip to the browser it does not.
Promise.resolve(navigator.storage?.estimate()).then(start, start);
