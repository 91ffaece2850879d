
// The axis has a column for each version, counted from 1.
const versions = [...(form.elements.version?.options ?? [])].map((option) => option.value).filter(Boolean).reverse();
const lastColumn = Math.max(versions.length, 1);
const columnOf = (version) => versions.indexOf(version) + 1;
const covers = ({ dataset: { first, last } }, column) => Number(first) <= column && column <= Number(last);

// The kinds of change, with those that need action first.
const changeKinds = ["Removed", "Locked", "Default changed", "Deprecated", "Promoted", "Added", "Changed"];
const needsAction = (kind) => changeKinds.slice(0, 3).includes(kind);

const gates = items.map(({ element }) => ({
  element,
  segments: [...element.querySelectorAll(".life li")],
  stateLine: element.querySelector(".state"),
  today: element.querySelector(".state").textContent,
}));

// stateAt returns nothing where the gate does not exist.
function stateAt(gate, column) {
  const isEverywhere = !gate.element.querySelector(".on-axis");
  const segment = gate.segments.find((segment) => isEverywhere || covers(segment, column));
  if (!segment || segment.dataset.stage === "removed") {
    return null;
  }
  const { stage, state } = segment.dataset;
  return { stage, words: state, on: segment.classList.contains("on"), locked: segment.classList.contains("locked") };
}

// absence says why a gate does not exist in a column.
function absence(gate, column) {
  const past = gate.segments.findLast((segment) => segment.dataset.stage !== "removed" && Number(segment.dataset.last) < column);
  const next = gate.segments.find((segment) => segment.dataset.stage !== "removed" && Number(segment.dataset.first) > column);
  if (past) {
    return { words: `Removed in ${versions[past.dataset.last]}`, wasJustRemoved: Number(past.dataset.last) === column - 1 };
  }
  return { words: next ? `Comes in ${versions[next.dataset.first - 1]}` : gate.today };
}

function kindOfChange(before, after) {
  if (before?.words === after?.words) return null;
  if (!after) return "Removed";
  if (!before) return "Added";
  if (after.locked && !before.locked) return "Locked";
  if (after.on !== before.on) return "Default changed";
  if (after.stage === "deprecated" && before.stage !== "deprecated") return "Deprecated";
  return ["alpha beta", "alpha ga", "beta ga"].includes(`${before.stage} ${after.stage}`) ? "Promoted" : "Changed";
}

// Each view returns a gate's state, the words for it, and whether it belongs in the list.
function viewAt(gate, column, stage) {
  if (!column) {
    return { state: stateAt(gate, lastColumn), words: gate.today, belongs: true };
  }
  const state = stateAt(gate, column);
  if (state) {
    return { state, words: `In ${versions[column - 1]}: ${state.words}`, belongs: true };
  }
  const { words, wasJustRemoved } = absence(gate, column);
  return { words, belongs: stage === "removed" && wasJustRemoved };
}

function viewOfChange(gate, from, to) {
  const before = stateAt(gate, from);
  const state = stateAt(gate, to);
  const kind = kindOfChange(before, state);
  if (!kind) {
    return { state, words: state ? `No change: ${state.words}` : `In neither version. ${absence(gate, to).words}`, belongs: false };
  }
  const steps = state ? [before?.words, state.words].filter(Boolean).join(" → ") : `was ${before.words}`;
  return { state, kind, words: `${kind}: ${steps}`, belongs: true };
}

// chosenColumns returns the column to show, and the one to compare it with. Each is 0 if there is none.
function chosenColumns(choice) {
  const from = columnOf(choice.get("from"));
  const to = columnOf(choice.get("to"));
  if (!from && !to) {
    return { at: columnOf(choice.get("version")), from: 0 };
  }
  return { at: to || lastColumn, from: from || Math.max(to - 1, 1) };
}

function showDependencies(gate, column) {
  const needs = gate.element.querySelector(".needs");
  if (!needs) {
    return;
  }
  const links = [...needs.querySelectorAll("a")];
  links.forEach((link) => (link.hidden = column ? !covers(link, column) : "ended" in link.dataset));
  needs.hidden = links.every((link) => link.hidden);
}

function markColumn(name, column) {
  main.classList.toggle(name, column > 0);
  main.style.setProperty(`--${name}`, column);
}

// arrange moves the gates only if their order changes, since a move takes the focus away.
function arrange(views) {
  const rank = ({ kind, belongs }) => (belongs ? changeKinds.indexOf(kind) : changeKinds.length);
  const wanted = [...views.keys()].sort((a, b) => rank(views.get(a)) - rank(views.get(b)));
  const list = document.querySelector("#gates");
  if (wanted.some((element, i) => list.children[i] !== element)) {
    list.append(...wanted);
  }
}

// A version and a comparison are two ways to look, so choosing one ends the other.
form.addEventListener("input", ({ target }) => {
  const others = { version: ["from", "to"], from: ["version"], to: ["version"] }[target.name] ?? [];
  others.forEach((name) => (form.elements[name].value = ""));
});

startPage((choice, patterns) => {
  const { at, from } = chosenColumns(choice);
  const stage = choice.get("stage");
  const value = choice.get("default");
  const views = new Map();
  for (const gate of gates) {
    const view = from ? viewOfChange(gate, from, at) : viewAt(gate, at, stage);
    if (gate.stateLine.textContent !== view.words) {
      gate.stateLine.textContent = view.words;
    }
    gate.stateLine.classList.toggle("urgent", needsAction(view.kind));
    showDependencies(gate, at);
    views.set(gate.element, view);
  }
  arrange(views);
  markColumn("marked", at);
  markColumn("compared", from);
  document.querySelector("#incomplete")?.toggleAttribute("hidden", !(from || at) || (from || at) === lastColumn);

  return (element) => {
    const { state, belongs } = views.get(element);
    const hasStage = !stage || stage === (state?.stage ?? "removed");
    const hasValue = !value || (state && state.on === (value === "on"));
    // A gate that is asked for by name is shown even where it does not belong, with the reason.
    const isAskedFor = !stage && patterns.length > 0 && patterns.every((pattern) => pattern.test(element.dataset.name));
    return hasStage && hasValue && (belongs || isAskedFor);
  };
});
